"""What an audit returns."""

from collections.abc import Sequence
from dataclasses import field, replace
from enum import StrEnum

from judge.core.record import record
from judge.core.results.counterexample import Counterexample
from judge.core.results.kinds import ResultKind
from judge.core.sandbox import Sandbox
from judge.core.verdict import Verdict


class CheckStatus(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    WARN = "warn"
    SKIP = "skip"


class Fate(StrEnum):
    KILLED = "killed"
    HOLE = "hole"
    """It passes the tests, yet is wrong."""
    NOT_TOLD_APART = "not told apart"


@record
class Check:
    """One line of an audit or of `judge doctor`."""

    name: str
    status: CheckStatus
    summary: str
    details: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, summary: str, faults: Sequence[str] = (), doubts: Sequence[str] = ()) -> "Check":
        """It fails if there are faults, and otherwise warns if there are doubts."""
        status = CheckStatus.WARN if doubts else CheckStatus.PASS
        return cls(name, CheckStatus.FAIL if faults else status, summary, (*faults, *doubts))


@record
class SolutionAudit:
    name: str
    declared: str
    verdict: Verdict
    status: CheckStatus
    sets: dict[str, Verdict] = field(default_factory=dict)
    slowest_seconds: float = 0.0
    time_limit_seconds: float = 0.0
    score: float | None = None
    note: str = ""


@record
class Mutant:
    line: int
    change: str
    fate: Fate
    killed_by: str = ""
    counterexample: Counterexample | None = None
    kept: str = ""


@record
class AuditResult:
    problem: str
    checks: tuple[Check, ...]
    kind: ResultKind = ResultKind.AUDIT
    title: str = ""
    solutions: tuple[SolutionAudit, ...] = ()
    mutated: str = ""
    mutants: tuple[Mutant, ...] = ()
    sandbox: Sandbox = Sandbox()
    warnings: tuple[str, ...] = ()
    interrupted: bool = False

    @property
    def holes(self) -> tuple[Mutant, ...]:
        return tuple(mutant for mutant in self.mutants if mutant.fate is Fate.HOLE)

    @property
    def ok(self) -> bool:
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        if self.interrupted:
            return 130
        if any(
            solution.verdict is Verdict.JE and solution.status is CheckStatus.FAIL
            for solution in self.solutions
        ):
            return 3
        return int(any(check.status is CheckStatus.FAIL for check in self.checks))


class AuditInterrupted(KeyboardInterrupt):
    """Ctrl-C, with the checks that had been finished."""

    def __init__(self, result: AuditResult) -> None:
        self.result = replace(result, interrupted=True)
