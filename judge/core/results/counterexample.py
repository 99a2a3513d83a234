"""A failing input, and what is known about it."""

from dataclasses import replace
from enum import StrEnum

from judge.core.comparison import Failure
from judge.core.input import Basis
from judge.core.record import record
from judge.core.results.growth import Growth
from judge.core.verdict import Verdict


class Validity(StrEnum):
    VALIDATED = "validated"
    """A written `read` or a validator accepted it, or it is a test or a generator's own output."""
    INFERRED = "inferred"
    """It may break a rule of the statement that the judge does not know."""


class DiagnosisKind(StrEnum):
    SANITIZER = "sanitizer"
    KNOWN_MISTAKE = "known-mistake"
    REFERENCE_SUSPECT = "reference-suspect"
    NOT_DETERMINISTIC = "not-deterministic"
    RESPONSIBLE_CASE = "responsible-case"
    BETWEEN_CASES = "between-cases"
    CARRIED_STATE = "carried-state"
    CONDITION = "condition"


@record
class Diagnosis:
    kind: DiagnosisKind
    message: str


@record
class SharedOutput:
    """What one or more of several programs did on the same input."""

    programs: tuple[str, ...]
    output: str
    failure: str = ""
    """How they crashed or broke a limit, if they did."""


@record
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
    validity: Validity = Validity.VALIDATED
    assumed_rules: tuple[str, ...] = ()
    """What the inferred format took for granted, if there was one."""
    unshrunk_input: str = ""
    """The failure as it was found, beside one that is only inferred."""
    unshrunk_expected: str = ""
    text_drawings: tuple[str, ...] = ()
    case_inputs: tuple[str, ...] = ()
    """The text of each case that is in `drawings`."""
    from_hidden: bool = False
    """Whether it was cut from a hidden test, or rests on what was learned from one."""
    is_smallest: bool = False
    """Whether a search of every valid input with fewer values proved that none fails in this way."""
    has_answer: bool = True
    """False if there is no reference, or the input is too large for it."""
    basis: Basis | None = None
    """Why the input is taken to be legal. None for a compile error, and in an older result."""
    args: tuple[str, ...] = ()
    """The arguments that go with the input."""
    files: tuple[str, ...] = ()
    """The names of the files that go with it."""
    call: str = ""
    """For a function, the input as a call."""
    unread: tuple[str, ...] = ()
    """The sentences of the statement that were not understood, and that the input may break."""
    step_beyond: str = ""
    """What must be allowed, beyond what the samples show, for the input to be legal: 'n may be 1'."""
    outputs: tuple[SharedOutput, ...] = ()
    """Who printed what, where several programs, or two runs of one, were compared."""
    found_by: str = ""
    """The attack or other special source that made the input."""
    growth: Growth | None = None
    """For a timeout: how the cost grows with the size of such inputs."""
    exit_code: int = 0
    """The one that is expected."""

    def for_students(self, allow_inferred: bool = False) -> "Counterexample | None":
        if self.from_hidden or (self.validity is Validity.INFERRED and not allow_inferred):
            return None
        return replace(self, unshrunk_input="", unshrunk_expected="")
