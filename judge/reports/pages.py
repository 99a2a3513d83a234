"""The single-file page of a grading, and what fits on it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from judge.core.comparison import Failure
from judge.core.results.grade import CaseView, GradeResult, SubmissionResult, TestResult, case_key
from judge.core.text import clip
from judge.core.verdict import Verdict
from judge.reports.environment import environment
from judge.reports.notices import notices
from judge.reports.summary import cause_line, mistake_line, remark_lines

MAX_PAGE_BYTES = 1_900_000
_GRID_COLUMNS = 60
_TEST_ROWS = 150
_NUMBERS_LISTED = 200
_LONGEST_TITLE = 300
_TITLES = ("title", "problem")


class ShownTest(NamedTuple):
    """The part of a failed test that fits on the page."""

    test: TestResult
    cases: list[Markup]
    other_numbers: list[int]
    left_out: int


class Detail(NamedTuple):
    submission: SubmissionResult
    rows: list[TestResult]
    failed: list[ShownTest]
    tests_left_out: int
    why: str

    @property
    def mistake(self) -> str:
        return mistake_line(self.submission)

    @property
    def remarks(self) -> list[str]:
        return remark_lines(self.submission)


def render(template: str, **values: Any) -> str:
    """A page repeats its title, so a huge one is cut first."""
    if isinstance(values.get("title"), str):
        values["title"] = clip(values["title"], _LONGEST_TITLE)
    if result := values.get("result"):
        titles = {key: clip(text, _LONGEST_TITLE) for key, text in vars(result).items() if key in _TITLES}
        values["result"] = replace(result, **titles)
    return environment().get_template(template).render(**values)


def detail_of(submission: SubmissionResult, views: Mapping[str, CaseView], budget: int) -> Detail:
    """Spends about `budget` bytes: on the deciding failure, on cases with their input, then on the others."""
    failed = submission.failed_tests
    kept = failed[: max(1, min(40, budget // 25_000))]
    module: Any = environment().get_template("submission.html").module
    options = [(test, index, failure) for test in kept for index, failure in enumerate(test.failures[:400])]
    options.sort(key=lambda each: (each[1] > 0, case_key(each[0].name, each[2].case) not in views))
    chosen: dict[str, dict[int, Markup]] = {test.name: {} for test in kept}
    remaining = budget - sum(2 * len(test.stderr + test.transcript) + 1500 for test in kept)
    for position, (test, index, failure) in enumerate(options):
        view = views.get(case_key(test.name, failure.case))
        if position and remaining < _rough_size(failure, view):
            continue
        if view and index and (view.whole_file or _rough_size(failure, view) > budget):
            view = None
        elif view and _rough_size(failure, view) > budget:
            view = replace(
                view, input=view.input[:2000], drawing="", clipped=view.clipped or len(view.input) > 2000
            )
        chosen[test.name][index] = module.failure(test, failure, view, position == 0)
        remaining -= len(chosen[test.name][index].encode())
    by_interest = sorted(
        submission.tests, key=lambda test: (test.verdict in (Verdict.AC, Verdict.SKIPPED), -test.cpu_seconds)
    )
    listed = {test.name for test in by_interest[: min(_TEST_ROWS, budget // 2000)]}
    rows = [test for test in submission.tests if test.name in listed]
    shown = [_shown_test(test, chosen[test.name]) for test in kept]
    return Detail(submission, rows, shown, len(failed) - len(kept), cause_line(submission))


def _shown_test(test: TestResult, chosen: dict[int, Markup]) -> ShownTest:
    others = [each.case for index, each in enumerate(test.failures) if index not in chosen and each.case]
    named = sum(test.failures[index].case is not None for index in chosen)
    left_out = max(len(test.failures) - len(chosen), test.wrong_cases - named)
    return ShownTest(test, [chosen[index] for index in sorted(chosen)], others[:_NUMBERS_LISTED], left_out)


def _rough_size(failure: Failure, view: CaseView | None) -> int:
    return (
        600 + len(failure.expected) + len(failure.got) + (len(view.input) + len(view.drawing) if view else 0)
    )


def grade_page(result: GradeResult) -> str:
    submissions = list(result.submissions)
    columns = list(dict.fromkeys(test.name for each in submissions for test in each.tests))
    by_set = len(columns) > _GRID_COLUMNS or len(columns) * len(submissions) > 4000
    if by_set:
        columns = list(dict.fromkeys(part.name for each in submissions for part in each.sets))[:_GRID_COLUMNS]
    grid = [
        {part.name: part.verdict for part in (each.sets if by_set else each.tests)} for each in submissions
    ]
    values = {
        "result": result,
        "notices": notices(result),
        "columns": columns,
        "grid": grid,
        "by_set": by_set,
    }
    budget = 1_200_000 // max(1, sum(not each.accepted for each in submissions))
    while True:
        details = [detail_of(each, result.cases, min(budget, 800_000)) for each in submissions]
        page = render("grade.html", details=details, **values)
        if len(page.encode()) <= MAX_PAGE_BYTES or budget < 2000:
            return page
        budget //= 2
