"""Picks the failed cases that a report will show, and fetches their inputs and drawings."""

import dataclasses
from collections.abc import Iterable
from itertools import chain, islice, zip_longest

from judge.core.errors import JudgeError
from judge.core.input import spool_of
from judge.core.problem import Problem, Test
from judge.core.results.grade import CaseView, SubmissionResult, case_key
from judge.core.text import clip, decode
from judge.grading.inferred_cases import ExampleTests
from judge.workers.executor import Executor

Wanted = tuple[str, int, int | None]
"""A test's name, its number of cases, and one case."""
_MOST_FILES = 5
_SHOWN_OF_A_FILE = 1000
_MOST_INFERRED = 24
"""Tests for which a format may be inferred, each within its own budget."""


def failed_cases(submission: SubmissionResult, most: int) -> list[Wanted]:
    """The deciding failure first, then a turn for each failed test."""
    failed = submission.failed_tests[:most]
    by_test = [[(test.name, test.cases, each.case) for each in test.failures[:most]] for test in failed]
    return list(islice(filter(None, chain.from_iterable(zip_longest(*by_test))), most))


def shown_files(test: Test) -> dict[str, str]:
    """The beginning of each of a test's first few files."""
    shown = {}
    for name, file in test.files[:_MOST_FILES]:
        start = spool_of(file).read(0, _SHOWN_OF_A_FILE + 1)
        shown[name] = "(not text)" if b"\0" in start else clip(decode(start), _SHOWN_OF_A_FILE)
    return shown


def fetch_views(
    executor: Executor, problem: Problem, wishes: Iterable[list[Wanted]], most: int, budget: int
) -> dict[str, CaseView]:
    """Takes a turn from each submission's wishes, up to `most` cases and `budget` characters."""
    lists = list(wishes)
    firsts = {each[0] for each in lists if each}
    wanted = list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*lists)))))[
        : max(most, len(firsts))
    ]
    if not wanted:
        return {}
    from judge.grading.view_job import views_job  # It loads the readers and the drawings.

    by_test: dict[tuple[str, int], list[int | None]] = {}
    for name, total, case in wanted:
        by_test.setdefault((name, total), []).append(case)
    tests, evidence = {test.name: test for test in problem.tests}, ExampleTests(problem.tests)
    inferred = list(by_test)[: min(len(firsts) + 3, _MOST_INFERRED)]
    futures = {
        (name, total): executor.submit(
            views_job,
            problem.rules,
            tests[name],
            total,
            cases,
            evidence.about(tests[name]) if (name, total) in inferred else (),
        )
        for (name, total), cases in by_test.items()
    }
    fetched: dict[Wanted, CaseView] = {}
    for key, future in futures.items():
        try:
            test = tests[key[0]]
            shown = (
                dataclasses.replace(view, args=test.args, files=shown_files(test)) for view in future.result()
            )
            fetched |= {(*key, case): view for case, view in zip(by_test[key], shown, strict=True)}
        except JudgeError as error:  # The verdicts stand without their illustrations.
            missing = CaseView("", whole_file=True, note=f"the input could not be shown: {error}")
            fetched |= {(*key, case): missing for case in by_test[key][:1]}
    views = {}
    # After each submission's first failure, small cases come first: they explain more, and more of them fit.
    for wish in sorted(
        (each for each in wanted if each in fetched),
        key=lambda each: 0 if each in firsts else 1 + len(fetched[each].input) // 300,
    ):
        view = fetched[wish]
        if len(view.input) + len(view.drawing) > budget:
            if wish not in firsts:
                continue
            view = dataclasses.replace(view, drawing="")
        budget -= len(view.input) + len(view.drawing)
        views[case_key(wish[0], wish[2])] = view
    return views
