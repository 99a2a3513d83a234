"""The page that a student gets."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.core.results.assignment import AssignmentResult, Standing
from judge.core.results.grade import GradeResult, SetResult, SubmissionResult
from judge.core.results.student import Status
from judge.reports.classroom.page_folder import write_pages
from judge.reports.classroom.student_view import for_student
from judge.reports.pages import Detail, detail_of, render
from judge.reports.writers import Audience

_PAGE_BUDGET = 120_000
_WHAT_TO_DO = {
    Status.MISSING: "No program was found for this. If you wrote one, check that it was among your files, "
    "as source code under the name that was asked for, and hand it in again or tell your teacher.",
    Status.AMBIGUOUS: "This has no score yet, because it is not clear which file to run. "
    "Tell your teacher which one you meant, or hand in that one alone.",
    Status.REFUSED: "This has no score yet, because your files could not be opened. "
    "Hand in the source files alone, or in a plain zip, and tell your teacher.",
    Status.ABSENT: "Nothing of yours was in the download. If you did hand something in, tell your teacher.",
}


class Part(NamedTuple):
    """One problem on a student's page."""

    name: str
    result: GradeResult
    detail: Detail
    max_score: float | None
    advice: str


class Paper(NamedTuple):
    """All of one student's work."""

    total: SubmissionResult
    standing: Standing | None
    parts: list[Part]


def paper_of(result: GradeResult, index: int, audience: Audience | None) -> Paper:
    """For students; with no audience, for the staff."""
    total, standing = result.submissions[index], None
    work = [("", result, total)]
    if isinstance(result, AssignmentResult):
        standing = result.standings[index]
        work = [(problem.name, problem.result, submission) for problem, submission in result.work_of(index)]
    parts: list[Part] = []
    for name, graded, submission in work:
        views, advice = graded.cases, ""
        if audience is not None:
            submission, views = for_student(
                submission, views, audience.show_counterexamples, audience.show_inferred
            )
            advice = _WHAT_TO_DO.get(submission.student.status, "") if submission.student else ""
        if standing and any(each.problem in ("", name) for each in standing.overrides):
            advice = ""  # The teacher has already settled it.
        most = graded.max_score
        if standing:
            points = total.sets[len(parts)]
            submission, most = _as_part(submission, points, most, total.notes), points.max_score
        parts.append(Part(name, graded, detail_of(submission, views, _PAGE_BUDGET), most, advice))
    return Paper(total if standing else parts[0].detail.submission, standing, parts)


def _as_part(
    submission: SubmissionResult, points: SetResult, own_max: float | None, said: tuple[str, ...]
) -> SubmissionResult:
    """Headed by the problem's name and scored in its points, without the notes that are `said` above."""

    def scaled(score: float | None) -> float | None:
        return (
            score * points.max_score / own_max
            if score and points.max_score is not None and own_max
            else score
        )

    sets = (
        dataclasses.replace(s, score=scaled(s.score), max_score=scaled(s.max_score)) for s in submission.sets
    )
    notes = tuple(note for note in submission.notes if note not in said)
    return dataclasses.replace(
        submission, name=points.name, score=points.score, sets=tuple(sets), notes=notes
    )


def student_page(result: GradeResult, paper: Paper, index: str = "") -> str:
    """`index` is the staff report's address, on a page for the staff."""
    title = result.title or result.problem
    return render("classroom/student.html", title=title, max_score=result.max_score, paper=paper, index=index)


def feedback_pages(result: GradeResult, audience: Audience) -> Iterator[str]:
    return (
        student_page(result, paper_of(result, index, audience)) for index in range(len(result.submissions))
    )


def write_feedback(result: GradeResult, folder: Path, audience: Audience) -> list[str]:
    return write_pages(result, folder, feedback_pages(result, audience))
