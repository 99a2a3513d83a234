"""What grading an assignment returns."""

from collections.abc import Iterator
from enum import StrEnum

from judge.core.record import record
from judge.core.results.grade import GradeResult, SubmissionResult


class AdjustmentKind(StrEnum):
    LATE = "late"
    OVERRIDE = "override"
    ADJUST = "adjust"


@record
class Adjustment:
    kind: AdjustmentKind
    points: float
    """What it adds to the total; a penalty is negative."""
    reason: str
    problem: str = ""
    """Empty if it concerns the total."""

    @property
    def words(self) -> str:
        return f"{self.reason} ({self.points:+g})"


@record
class Standing:
    """How one student's total came about."""

    id: str
    raw_score: float | None
    adjustments: tuple[Adjustment, ...]
    score: float | None
    place: int | None = None
    """Equal scores share one."""
    comments: tuple[str, ...] = ()
    """The teacher's words to the student."""

    @property
    def overrides(self) -> list[Adjustment]:
        return [each for each in self.adjustments if each.kind is AdjustmentKind.OVERRIDE]


@record
class GradedProblem:
    name: str
    points: float | None
    result: GradeResult
    """Its scores are the problem's own, before they are scaled to `points`."""


@record
class AssignmentResult(GradeResult):
    """Each of `submissions` is a student's total, with a set for each problem.

    `standings` and each problem's submissions are in the same order.
    """

    problems: tuple[GradedProblem, ...] = ()
    standings: tuple[Standing, ...] = ()
    column: str = ""
    """The column of a Canvas gradebook that is to take the grades."""
    group_standings: tuple[Standing, ...] = ()
    """One for each group's work, without any member's own terms. Its id is that of one member."""

    def __post_init__(self) -> None:
        if any(len(each.result.submissions) != len(self.standings) for each in self.problems):
            raise ValueError("each problem must have a row for each student")
        if self.submissions and len(self.submissions) != len(self.standings):  # A large file's come later.
            raise ValueError("each student must have a total and a standing")

    def work_of(self, index: int) -> Iterator[tuple[GradedProblem, SubmissionResult]]:
        return ((problem, problem.result.submissions[index]) for problem in self.problems)

    def ranking(self) -> list[int]:
        """The students' indexes, the best first, and those without a total last."""
        everyone = len(self.standings)
        return sorted(range(everyone), key=lambda index: self.standings[index].place or everyone + 1)
