"""A failing input, and what is known about it."""

from dataclasses import dataclass
from enum import StrEnum

from judge.model.comparison import Failure
from judge.model.verdict import Verdict


class DiagnosisKind(StrEnum):
    SANITIZER = "sanitizer"
    KNOWN_MISTAKE = "known-mistake"
    REFERENCE_SUSPECT = "reference-suspect"
    NOT_DETERMINISTIC = "not-deterministic"
    RESPONSIBLE_CASE = "responsible-case"
    BETWEEN_CASES = "between-cases"
    CARRIED_STATE = "carried-state"


@dataclass(frozen=True)
class Diagnosis:
    kind: DiagnosisKind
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
