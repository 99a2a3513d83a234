"""What inferring a format returns."""

from dataclasses import field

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
    statement: str = ""
    """The file that was read, if any."""
    origins: dict[str, str] = field(default_factory=dict)
    """For each rule, the statement's words in quotes, or else a name for where it came from."""
    unread: tuple[str, ...] = ()
    """The statement's sentences about the input that were not understood."""
    refuted: tuple[str, ...] = ()
    """The statement's rules that a test breaks. They are dropped."""
    unbounded: tuple[str, ...] = ()
    """The values for which no upper bound was read."""
    judging: tuple[str, ...] = ()
    """The limits and the comparison that the statement asks for."""
    needs_checker: bool = False
    """Whether the statement allows several answers. The source then holds a `check` to be finished."""

    @property
    def ok(self) -> bool:
        return not self.failure

    @property
    def exit_code(self) -> int:
        return int(not self.ok)
