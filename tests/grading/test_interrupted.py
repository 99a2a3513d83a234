"""What Ctrl-C leaves of a grading."""

from pathlib import Path

import pytest
from support import ADD_PY, pairs, write

import judge
from judge.core.results.grade import GradeResult, Interrupted
from judge.reports.notices import notices
from judge.search.explain import Explainer


@pytest.mark.slow
def test_a_candidate_that_was_graded_is_kept_while_it_is_explained(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(Explainer, "__call__", interrupt)
    with pytest.raises(Interrupted) as stop:
        judge.grade(pairs(), write("a.py", "print(4)"), explain=True, reference=write("r.py", ADD_PY))
    assert [each.verdict for each in stop.value.result.submissions] == ["WA"]


def test_a_result_from_before_any_run_says_nothing_of_confinement():
    result = Interrupted(GradeResult("p", ())).result
    judge.write_report(result, html="a.html")
    assert notices(result) == [] and "confined" not in Path("a.html").read_text()
