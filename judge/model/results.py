"""What the jobs return. Field names are the keys of the JSON formats: add fields, never change one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from judge.model.comparison import Failure
from judge.model.problem import Limits
from judge.model.sandbox import Sandbox
from judge.model.verdict import Verdict


@dataclass(frozen=True)
class TestResult:
    """One run of a candidate on one test file."""

    __test__ = False  # Its name would make pytest collect it.

    name: str
    verdict: Verdict
    cpu_seconds: float = 0.0
    wall_seconds: float = 0.0
    memory_bytes: int = 0
    failures: tuple[Failure, ...] = ()
    cases: int = 1
    wrong_cases: int = 0
    message: str = ""
    team_message: str = ""
    stderr: str = ""
    transcript: str = ""
    credit: float | None = None
    points: float | None = None
    runs: int = 1
    worker: str = ""


@dataclass(frozen=True)
class SetResult:
    name: str
    verdict: Verdict
    score: float | None
    max_score: float | None
    hidden: bool = False
    tests: tuple[str, ...] = ()


@dataclass(frozen=True)
class CaseView:
    """The input of a failed case, for showing."""

    input: str
    drawing: str = ""
    whole_file: bool = False
    """The file could not be split into cases, so this is its beginning."""
    clipped: bool = False


@dataclass(frozen=True)
class Diagnosis:
    kind: str
    message: str


@dataclass(frozen=True)
class Counterexample:
    verdict: Verdict
    input: str
    expected: str
    got: str
    failures: tuple[Failure, ...] = ()
    diagnoses: tuple[Diagnosis, ...] = ()
    drawings: tuple[str, ...] = ()
    stderr: str = ""
    origin: str = ""
    """The test or file that it was cut from; empty for a random input."""
    original_bytes: int = 0
    shrink_runs: int = 0
    shrink_stopped: str = ""


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    late: bool = False
    status: str = "graded"
    """'graded', 'missing' (no program), 'absent' (handed in nothing), 'ambiguous' or 'refused'."""
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class SourceText:
    name: str
    text: str


@dataclass(frozen=True)
class SubmissionResult:
    name: str
    path: str
    language: str
    verdict: Verdict
    score: float | None
    tests: tuple[TestResult, ...] = ()
    sets: tuple[SetResult, ...] = ()
    message: str = ""
    """Why it has no test results: a missing toolchain, a compile error, nothing to run."""
    compile_log: str = ""
    notes: tuple[str, ...] = ()
    time_limit_seconds: float = 0.0
    toolchain: str = ""
    source_digest: str = ""
    declared: tuple[Verdict, ...] = ()
    counterexample: Counterexample | None = None
    student: Student | None = None
    sources: tuple[SourceText, ...] = ()

    @property
    def accepted(self) -> bool:
        return self.verdict is Verdict.AC

    @property
    def deciding_test(self) -> TestResult | None:
        return next((test for test in self.tests if test.verdict is self.verdict and test.failures), None)


@dataclass(frozen=True)
class Change:
    """A submission whose verdict or score differs from an earlier result."""

    id: str
    name: str
    verdict_before: Verdict | None
    verdict_after: Verdict | None
    score_before: float | None
    score_after: float | None
    reasons: tuple[str, ...] = ()


@dataclass(frozen=True)
class PortAgreement:
    name: str
    agrees: bool
    cases_tried: int = 0
    time_ratio: float | None = None
    memory_ratio: float | None = None


@dataclass(frozen=True)
class GradeResult:
    """From `grade`, `ports`, `demo` and batches."""

    problem: str
    submissions: Sequence[SubmissionResult]
    kind: str = "grade"
    title: str = ""
    max_score: float | None = 100
    limits: Limits = field(default_factory=Limits)
    sandbox: Sandbox = Sandbox()
    cases: dict[str, CaseView] = field(default_factory=dict)
    """By 'test#case'."""
    test_digests: dict[str, str] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    interrupted: bool = False
    changes: tuple[Change, ...] | None = None
    ports: tuple[PortAgreement, ...] = ()
    reference_suspect: bool = False
    seed: int | None = None
    reused: int = 0
    """How many submissions --resume did not have to run."""

    @property
    def ok(self) -> bool:
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        if self.interrupted:
            return 130
        outcomes = {
            (each.verdict, each.verdict in (each.declared or [Verdict.AC])) for each in self.submissions
        }
        if any(verdict is Verdict.JE for verdict, _ in outcomes):
            return 3
        return 0 if all(as_wanted for _, as_wanted in outcomes) else 1


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what had been finished."""

    def __init__(self, result: GradeResult) -> None:
        self.result = replace(result, interrupted=True)


@dataclass(frozen=True)
class StressResult:
    problem: str
    seed: int
    cases_tried: int
    seconds: float
    counterexample: Counterexample | None
    kind: str = "stress"
    title: str = ""
    candidate: str = ""
    inputs_tried: int = 0
    sandbox: Sandbox = Sandbox()
    warnings: tuple[str, ...] = ()
    interrupted: bool = False
    kept: str = ""
    input_path: str = ""
    answer_path: str = ""
    reproduce: str = ""

    @property
    def ok(self) -> bool:
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        return 130 if self.interrupted else int(self.counterexample is not None)


@dataclass(frozen=True)
class Check:
    """One line of an audit or of `judge doctor`."""

    name: str
    status: str
    """'pass', 'fail', 'warn' or 'skip'."""
    summary: str
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class SolutionAudit:
    name: str
    declared: str
    verdict: Verdict
    status: str
    sets: dict[str, Verdict] = field(default_factory=dict)
    slowest_seconds: float = 0.0
    time_limit_seconds: float = 0.0
    score: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Mutant:
    line: int
    change: str
    fate: str
    """'killed', 'hole' (it passes the tests, yet is wrong) or 'not told apart'."""
    killed_by: str = ""
    counterexample: Counterexample | None = None
    kept: str = ""


@dataclass(frozen=True)
class AuditResult:
    problem: str
    checks: tuple[Check, ...]
    kind: str = "audit"
    title: str = ""
    solutions: tuple[SolutionAudit, ...] = ()
    mutated: str = ""
    mutants: tuple[Mutant, ...] = ()
    sandbox: Sandbox = Sandbox()
    warnings: tuple[str, ...] = ()

    @property
    def holes(self) -> tuple[Mutant, ...]:
        return tuple(mutant for mutant in self.mutants if mutant.fate == "hole")

    @property
    def ok(self) -> bool:
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        if any(solution.verdict is Verdict.JE and solution.status == "fail" for solution in self.solutions):
            return 3
        return int(any(check.status == "fail" for check in self.checks))


Result = GradeResult | StressResult | AuditResult


def case_key(test: str, case: int | None) -> str:
    return f"{test}#{case or 0}"
