"""What `run` returns."""

from dataclasses import field

from judge.core.comparison import Failure
from judge.core.record import record
from judge.core.results.cause import Cause
from judge.core.results.kinds import ResultKind
from judge.core.sandbox import Sandbox
from judge.core.verdict import Verdict


@record
class ProgramRun:
    """A program's run on one input. Texts are cut at 1 MiB."""

    name: str
    verdict: Verdict | None
    """None if it ended well, and there was no answer to compare with."""
    input: str = ""
    expected: str | None = None
    output: str = ""
    stderr: str = ""
    cpu_seconds: float = 0.0
    memory_bytes: int = 0
    failure: Failure | None = None
    """The first, if there are several."""
    cases: int = 1
    cause: Cause | None = None
    transcript: str = ""
    args: tuple[str, ...] = ()
    files: dict[str, str] = field(default_factory=dict)
    """The beginnings of the first few files that it was given."""

    @property
    def is_rejected(self) -> bool:
        return self.verdict is not None and self.verdict.is_rejection


@record
class RunResult:
    problem: str
    """The program's name, which stands in for a problem's."""
    runs: tuple[ProgramRun, ...] = ()
    kind: ResultKind = ResultKind.RUN
    compile_failure: str = ""
    compile_log: str = ""
    accommodations: tuple[str, ...] = ()
    saved: str = ""
    """Where the given input was saved as a test."""
    sandbox: Sandbox = Sandbox()
    warnings: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        if any(run.verdict is Verdict.JE for run in self.runs):
            return 3
        return 1 if self.compile_failure or any(run.is_rejected for run in self.runs) else 0
