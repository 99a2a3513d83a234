"""How tests add up to a score."""

from enum import StrEnum

from judge.core.record import record


class ScoringMode(StrEnum):
    ALL = "all"
    FILE = "file"
    CASE = "case"


class Aggregate(StrEnum):
    """How a group's score follows from its members'."""

    SUM = "sum"
    MIN = "min"
    MAX = "max"
    AVG = "avg"
    CASES = "cases"
    """The share of all cases that are right."""

    def of(self, scores: list[float]) -> float:
        if self in (Aggregate.MIN, Aggregate.MAX):
            return min(scores) if self is Aggregate.MIN else max(scores)
        return sum(scores) if self is Aggregate.SUM else sum(scores) / len(scores)


class StopAfter(StrEnum):
    """When a group's remaining members are skipped."""

    NEVER = "never"
    TIMEOUT = "timeout"
    REJECTION = "rejection"


class Passes(StrEnum):
    """Which of its members must pass for a group to pass. If it does not, it scores 0."""

    ALL = "all"
    ANY = "any"
    ALWAYS = "always"


@record
class Scoring:
    """A case set's settings."""

    points: float | None = None
    mode: ScoringMode = ScoringMode.ALL
    depends: tuple[str, ...] = ()
    hidden: bool | None = None
    """If it is not stated, the names of its tests decide."""
