"""What grading returns."""

import shlex
from collections.abc import Sequence
from dataclasses import field, replace

from judge.core.comparison import Failure, Finding
from judge.core.record import record
from judge.core.results.cause import Cause
from judge.core.results.counterexample import Counterexample
from judge.core.results.kinds import ResultKind
from judge.core.results.similar import SimilarPair
from judge.core.results.student import Status, Student
from judge.core.rules import Limits
from judge.core.sandbox import Sandbox
from judge.core.verdict import Verdict


@record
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
    cause: Cause | None = None
    accommodations: tuple[str, ...] = ()
    expected: str = ""
    """The whole answer of a failed test, or its beginning. Only the first few tests keep it."""
    output: str = ""
    staff_only: bool = False
    """Whether `message`, and those of the checker's failures, are a checker program's words for the staff."""
    headerless: bool = False
    """Whether its cases were told apart by the format. For the score, it is then still one case."""
    hint: str = ""
    """What the problem says to someone who fails this test."""
    cut_short: bool = False
    """Whether it was stopped soon after the limit, since the program ends on no test at all."""

    @property
    def is_one_short_case(self) -> bool:
        """Whether its one failure holds the whole answer and output."""
        whole = (self.expected.strip(), self.output.strip())
        return any(whole) and [(each.expected.strip(), each.got.strip()) for each in self.failures] == [whole]

    def place_of(self, failure: Failure) -> str:
        name = f"test {self.name}" if self.name.isdigit() else self.name  # A bare number reads like a score.
        return f"{name}, Case {failure.case}" if failure.case and self.cases > 1 else name

    @classmethod
    def unrun(cls, name: str, message: str) -> "TestResult":
        """A test that the judge could not run."""
        return cls(name, Verdict.JE, failures=Finding.of_run(Verdict.JE, message).failures, message=message)


@record
class SetResult:
    name: str
    verdict: Verdict
    score: float | None
    max_score: float | None
    hidden: bool = False
    tests: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
    """Of a hidden set: its tests that students may see all the same."""


@record
class CaseView:
    """The input of a failed case, for showing."""

    input: str
    drawing: str = ""
    whole_file: bool = False
    """The file could not be split into cases, so this is its beginning."""
    clipped: bool = False
    sketch: str = ""
    """The drawing as text, for a terminal."""
    inferred: bool = False
    """Whether the case was cut out, or drawn, by a format that was inferred from the tests."""
    note: str = ""
    """Why the case itself is not shown."""
    args: tuple[str, ...] = ()
    files: dict[str, str] = field(default_factory=dict)
    """The beginnings of the first few files of its test."""

    @property
    def command_line(self) -> str:
        return shlex.join(self.args)

    @property
    def caption(self) -> str:
        remarks = {"its beginning": self.clipped, "format inferred": self.inferred}
        said = "; ".join(remark for remark, holds in remarks.items() if holds)
        return ("Input file" if self.whole_file else "Input") + (f" ({said})" if said else "")


@record
class SourceText:
    name: str
    text: str


@record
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
    cause: Cause | None = None
    accommodations: tuple[str, ...] = ()
    """What --lenient allowed it."""
    staff_notes: tuple[str, ...] = ()
    remarks: tuple[Cause, ...] = ()
    """Mistakes that a checked build met, and a rejected program's warnings. Neither need be the cause."""
    remark_cost: float = 0
    """The percentage that was taken off the score for them."""

    @property
    def accepted(self) -> bool:
        return self.verdict is Verdict.AC

    @property
    def status(self) -> Status:
        return self.student.status if self.student else Status.GRADED

    @property
    def state(self) -> str:
        """The verdict, or why there is none."""
        if self.status is not Status.GRADED:
            return self.status.value
        return "DIFFERS" if self.differs else self.verdict.value

    @property
    def key(self) -> str:
        """What tells it from a namesake."""
        return self.student.id if self.student else self.name

    @property
    def differs(self) -> bool:
        """Whether it is a port that passes the tests, but differs on an input that may not be legal."""
        return self.accepted and self.counterexample is not None

    @property
    def hidden_tests(self) -> set[str]:
        return {name for each in self.sets if each.hidden for name in each.tests if name not in each.shown}

    @property
    def failed_tests(self) -> list[TestResult]:
        """The deciding one first."""
        deciding = self.deciding_test
        return sorted((test for test in self.tests if test.failures), key=lambda test: test is not deciding)

    @property
    def deciding_test(self) -> TestResult | None:
        return next((test for test in self.tests if test.verdict is self.verdict and test.failures), None)


@record
class Change:
    """A submission whose verdict or score differs from an earlier result."""

    id: str
    name: str
    verdict_before: Verdict | None
    verdict_after: Verdict | None
    score_before: float | None
    score_after: float | None
    reasons: tuple[str, ...] = ()


@record
class ClassAgreement:
    """How a port did on one class of input, such as negative numbers."""

    name: str
    cases: int
    difference: Counterexample | None = None
    """The smallest that was found within the class."""
    cause: str = ""
    """The usual cause of such a difference, where the evidence shows it."""
    is_masked: bool = False
    """Whether it differs here only as it does in an earlier class, so that this one is not settled."""


@record
class PortAgreement:
    name: str
    agrees: bool
    cases_tried: int = 0
    time_ratio: float | None = None
    memory_ratio: float | None = None
    distinct_inputs: int = 0
    """Of the tests and the fresh inputs together."""
    input_range: str = ""
    """How long those inputs were, and how large their numbers."""
    classes: tuple[ClassAgreement, ...] = ()


@record
class GradeResult:
    """From `grade`, `ports`, `demo` and batches."""

    problem: str
    submissions: Sequence[SubmissionResult]
    kind: ResultKind = ResultKind.GRADE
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
    similar: tuple[SimilarPair, ...] = ()
    """For the staff alone."""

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
        all_agree = all(port.agrees for port in self.ports)
        return 0 if all_agree and all(as_wanted for _, as_wanted in outcomes) else 1


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what had been finished."""

    def __init__(self, result: GradeResult) -> None:
        self.result = replace(result, interrupted=True)


def case_key(test: str, case: int | None) -> str:
    return f"{test}#{case or 0}"
