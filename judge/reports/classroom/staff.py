"""The staff report: an index of the class, and a page for each student."""

import statistics
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from judge.core import files
from judge.core.results.assignment import AssignmentResult
from judge.core.results.grade import GradeResult, SubmissionResult
from judge.core.results.student import Student
from judge.core.verdict import Verdict
from judge.reports.classroom.feedback import content_for, student_page
from judge.reports.classroom.gradebook import remarks
from judge.reports.classroom.overview import overview_of
from judge.reports.classroom.page_folder import file_names, write_pages
from judge.reports.notices import notices
from judge.reports.pages import render
from judge.reports.summary import summary_line

ONE_PAGE_UP_TO = 12


class StaffRow(NamedTuple):
    student: Student
    link: str
    state: str
    score: float | None
    language: str
    summary: str
    verdict: Verdict


def write_staff_report(result: GradeResult, index: Path) -> None:
    positions = range(len(result.submissions))
    contents = (content_for(result, position, None) for position in positions)
    parts = (
        [(each.name, each.result) for each in result.problems] if isinstance(result, AssignmentResult) else []
    )
    is_one_page = len(positions) <= ONE_PAGE_UP_TO and not parts
    links = [f"#s{position}" for position in positions]
    if not is_one_page:
        folder = index.with_name(f"{index.stem}-students")
        write_pages(
            result, folder, (student_page(result, each, quote(f"../{index.name}")) for each in contents)
        )
        links = [quote(f"{folder.name}/{name}") for name in file_names(result)]
    rows = [_row(result, at, each, links[at]) for at, each in enumerate(result.submissions)]
    scores = [row.score for row in rows if row.score is not None]
    overviews = [overview_of(name, graded, links) for name, graded in parts or [("", result)]]
    copies = {
        each.position: f"{overview.name} identical #{number}"
        for overview in overviews
        for number, group in enumerate(overview.same_sources, 1)
        for each in group
    }
    page = render(
        "classroom/assignment.html" if parts else "classroom/staff.html",
        result=result,
        notices=notices(result),
        rows=rows,
        contents=contents if is_one_page else [],
        states=Counter(row.state for row in rows).most_common(),
        scores=scores,
        median=statistics.median(scores) if scores else None,
        spread=_spread(scores, result.max_score),
        overviews=overviews,
        copies=copies,
        ranking=result.ranking() if isinstance(result, AssignmentResult) else [],
    )
    files.write(index, page, like=files.REPORT)


def _row(result: GradeResult, position: int, each: SubmissionResult, link: str) -> StaffRow:
    summary = summary_line(each)
    if isinstance(result, AssignmentResult):
        summary = "; ".join(
            remarks(result, position, with_failures=False) + list(result.standings[position].comments)
        )
    student = each.student or Student(each.name, each.name)
    return StaffRow(student, link, each.state, each.score, each.language, summary, each.verdict)


def _spread(scores: list[float], most: float | None) -> list[tuple[float, int]]:
    """Ten equal bands by their lower ends, and full marks or more in a band of their own."""
    top = most or max(scores, default=0) or 1
    bands = Counter(min(max(0, int(10 * score / top + 1e-9)), 10) for score in scores)
    return [(top * band / 10, bands[band]) for band in range(11)]
