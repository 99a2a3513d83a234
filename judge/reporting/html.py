"""Chooses the page for a result."""

from pathlib import Path

from judge import store
from judge.model.results.any import Result
from judge.model.results.grade import GradeResult
from judge.model.results.kinds import ResultKind
from judge.reporting.notices import notices
from judge.reporting.pages import grade_page, render
from judge.reporting.writers import Audience

_MOST_ON_ONE_PAGE = 100


def write_html(result: Result, path: Path, audience: Audience) -> None:
    if not isinstance(result, GradeResult):
        sets = dict.fromkeys(name for row in getattr(result, "solutions", ()) for name in row.sets)
        page = render(f"{result.kind}.html", result=result, notices=notices(result), sets=list(sets))
        store.write_text(path, [page])
    elif (
        result.kind in (ResultKind.BATCH, ResultKind.ASSIGNMENT)
        or len(result.submissions) > _MOST_ON_ONE_PAGE
    ):
        from judge.reporting.classroom.staff import write_staff_report

        write_staff_report(result, path)
    else:
        store.write_text(path, [grade_page(result)])
