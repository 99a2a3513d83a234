"""The page that a student gets."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from judge.core.results.assignment import AdjustmentKind, AssignmentResult, Standing
from judge.core.results.grade import GradeResult, SetResult, SubmissionResult
from judge.core.results.student import Status, Student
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


class PageSection(NamedTuple):
    """One problem on a student's page."""

    name: str
    result: GradeResult
    detail: Detail
    max_score: float | None
    advice: str


class PageContent(NamedTuple):
    """All of one student's work."""

    total: SubmissionResult
    standing: Standing | None
    parts: list[PageSection]
    is_for_group: bool = False


def content_for(
    result: GradeResult, index: int, audience: Audience | None, standing: Standing | None = None
) -> PageContent:
    """For a student; with no audience, for the staff. `standing` replaces the student's own."""
    total = result.submissions[index]
    work = [("", result, total)]
    if isinstance(result, AssignmentResult):
        standing = standing or result.standings[index]
        work = [(problem.name, problem.result, submission) for problem, submission in result.work_of(index)]
    parts: list[PageSection] = []
    for name, graded, submission in work:
        views, advice = graded.cases, ""
        if audience is not None:
            submission, views = for_student(
                submission, views, audience.show_counterexamples, audience.show_inferred
            )
            advice = _WHAT_TO_DO.get(submission.status, "")
        if standing and any(each.problem in ("", name) for each in standing.overrides):
            advice = ""  # The teacher has already settled it.
        most = graded.max_score
        if standing:
            points = total.sets[len(parts)]
            submission, most = _as_part(submission, points, most, total.notes), points.max_score
        parts.append(PageSection(name, graded, detail_of(submission, views, _PAGE_BUDGET), most, advice))
    return PageContent(total if standing else parts[0].detail.submission, standing, parts)


def content_for_group(result: GradeResult, members: Mapping[str, int], audience: Audience) -> PageContent:
    """What a whole group may read: nothing of any one member's. `members` are positions, by id."""
    index, standing = next(iter(members.values())), None
    if isinstance(result, AssignmentResult):
        as_judged = result.standings[index].raw_score
        standing = next(
            (each for each in result.group_standings if each.id in members),
            Standing(next(iter(members)), as_judged, (), as_judged),
        )
        index = members[standing.id]
    content = content_for(result, index, audience, standing)
    is_late = standing is not None and any(each.kind is AdjustmentKind.LATE for each in standing.adjustments)

    def unnamed(row: SubmissionResult, name: str = "") -> SubmissionResult:
        assert row.student
        group = Student(row.student.group, row.student.group, is_late, row.student.status)
        return dataclasses.replace(row, name=name or group.name, student=group)

    parts = [
        part._replace(detail=part.detail._replace(submission=unnamed(part.detail.submission, part.name)))
        for part in content.parts
    ]
    return PageContent(
        dataclasses.replace(unnamed(content.total), notes=()), standing, parts, is_for_group=True
    )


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


def student_page(result: GradeResult, content: PageContent, index: str = "") -> str:
    """`index` is the staff report's address, on a page for the staff."""
    title = result.title or result.problem
    return render(
        "classroom/student.html", title=title, max_score=result.max_score, content=content, index=index
    )


def write_feedback(result: GradeResult, folder: Path, audience: Audience) -> list[str]:
    contents = (content_for(result, index, audience) for index in range(len(result.submissions)))
    return write_pages(result, folder, (student_page(result, content) for content in contents))
