"""What strengthening returns."""

from dataclasses import field, replace

from judge.core.comparison import Failure
from judge.core.input import Basis
from judge.core.record import record
from judge.core.results.kinds import ResultKind
from judge.core.sandbox import Sandbox
from judge.core.text import count
from judge.core.verdict import Verdict

_GROUNDS = {
    Basis.WRITTEN: "the problem's `read` accepts it",
    Basis.VALIDATOR: "the validator accepts it",
    Basis.GENERATOR: "the generator made it",
    Basis.STATEMENT: "it keeps to the bounds that were read from the statement; no validator has seen it",
    Basis.SAMPLES: "it keeps to all that the existing tests show; no validator has seen it",
    Basis.BEYOND_SAMPLES: "it is a guess beyond the existing tests, so check that it is legal",
}


@record
class NewTest:
    name: str
    """Its files' path below the output folder, without their extension."""
    exposes: tuple[str, ...]
    """The programs that pass the existing tests and fail this one."""
    basis: Basis
    input: str = ""
    """Only its beginning, if it is long; and so for `answer`."""
    answer: str = ""
    input_bytes: int = 0
    args: tuple[str, ...] = ()
    set: str = ""
    """The case set or subtask that it joins."""
    mutants: tuple[str, ...] = ()
    """The changes to right programs that only the new tests catch, and that this one does."""
    drawings: tuple[str, ...] = ()
    text_drawings: tuple[str, ...] = ()
    doubt: str = ""
    """Why it was set aside."""
    step_beyond: str = ""
    """How it goes beyond the existing tests, such as 'n may be larger'."""
    backers: int = 0
    """How many distinct programs that pass the existing tests agree with the reference on it."""

    @property
    def grounds(self) -> str:
        """Why its input is taken to be legal."""
        if self.step_beyond:
            agreeing = f"the reference's answer is shared by {count(self.backers, 'program')}"
            return f"the guess that {self.step_beyond}; {agreeing}"
        return _GROUNDS[self.basis]


@record
class FailureGroup:
    """Programs that fail the same new tests in the same way, and so may share a mistake."""

    programs: tuple[str, ...]
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    """By the name of each test that they fail."""
    example: Failure | None = None
    """How the first of them fails the first of those."""


@record
class ScoreMove:
    name: str
    before: float
    after: float


@record
class StrengthenResult:
    problem: str
    kind: ResultKind = ResultKind.STRENGTHEN
    added: tuple[NewTest, ...] = ()
    not_exposed: tuple[str, ...] = ()
    """The programs that pass the existing tests and the added ones."""
    already_rejected: tuple[str, ...] = ()
    set_aside: tuple[NewTest, ...] = ()
    """Tests for a person to read first. They accuse nobody."""
    groups: tuple[FailureGroup, ...] = ()
    scores: tuple[ScoreMove, ...] = ()
    """Those that the added tests would change."""
    max_score: float | None = None
    surviving_mutants: int = 0
    """How many mutants pass the existing tests."""
    title: str = ""
    out: str = ""
    destination: str | None = None
    """The folder of the problem that takes what `out` holds. None if the tests must be entered by hand."""
    inputs_tried: int = 0
    seed: int = 1
    assumed_rules: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    sandbox: Sandbox = Sandbox()
    warnings: tuple[str, ...] = ()
    interrupted: bool = False

    @property
    def exposed(self) -> tuple[str, ...]:
        """The programs that pass the existing tests and fail an added one."""
        return tuple(name for group in self.groups for name in group.programs)

    @property
    def caught_mutants(self) -> int:
        return len({change for test in self.added for change in test.mutants})

    @property
    def ok(self) -> bool:
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        return 130 if self.interrupted else int(bool(self.exposed))


class StrengthenInterrupted(KeyboardInterrupt):
    """Ctrl-C, with the tests that had been found, which are written."""

    def __init__(self, result: StrengthenResult) -> None:
        self.result = replace(result, interrupted=True)
