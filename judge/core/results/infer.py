"""What inferring a format returns."""

from judge.core.record import record
from judge.core.results.kinds import ResultKind


@record
class SplitTest:
    name: str
    case_lines: tuple[int, ...]
    """The line, from 1, on which each case begins."""


@record
class InferResult:
    problem: str
    source: str
    """A Python file with the `read`; empty if there is no format."""
    tests: tuple[SplitTest, ...] = ()
    """Those that it was learned from."""
    kind: ResultKind = ResultKind.INFER
    rules: tuple[str, ...] = ()
    weak_rules: tuple[str, ...] = ()
    """Those of the rules that rest on little evidence."""
    unknown: tuple[str, ...] = ()
    failure: str = ""
    """Why there is no format."""
    out: str = ""
    """The file that the source was written to."""
    warnings: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.failure

    @property
    def exit_code(self) -> int:
        return int(not self.ok)
