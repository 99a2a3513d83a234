"""Chooses the page for a result."""

from pathlib import Path

from judge.core import files
from judge.core.results.any import Result
from judge.core.results.grade import GradeResult
from judge.core.results.kinds import ResultKind
from judge.reports.notices import notices
from judge.reports.pages import grade_page, render
from judge.reports.writers import Audience

_MOST_ON_ONE_PAGE = 100


def write_html(result: Result, path: Path, audience: Audience) -> None:
    if not isinstance(result, GradeResult):
        sets = dict.fromkeys(name for row in getattr(result, "solutions", ()) for name in row.sets)
        page = render(f"{result.kind}.html", result=result, notices=notices(result), sets=list(sets))
        files.write(path, page, like=files.REPORT)
    elif (
        result.kind in (ResultKind.BATCH, ResultKind.ASSIGNMENT)
        or len(result.submissions) > _MOST_ON_ONE_PAGE
    ):
        from judge.reports.classroom.staff import write_staff_report  # Only a class needs it.

        write_staff_report(result, path)
    else:
        files.write(path, grade_page(result), like=files.REPORT)
