"""Grades every program on the chosen inputs, as it will be graded once they are tests."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from judge.core import store
from judge.core.input import Content, File, spool_of
from judge.core.problem import Group, Problem, Test
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.grade import SubmissionResult, TestResult
from judge.core.text import clip
from judge.grading.grader import Grader
from judge.grading.scoring import ScoreSheet
from judge.search.strengthening.matrix import Prospect
from judge.search.strengthening.placement import Home, Placement, home_job
from judge.search.strengthening.scores import with_new_tests
from judge.workers.executor import Executor


class Trial:
    def __init__(
        self, executor: Executor, problem: Problem, placement: Placement, progress: OnProgress
    ) -> None:
        self._executor, self._problem, self._placement, self._progress = (
            executor,
            problem,
            placement,
            progress,
        )
        self._homes: dict[Prospect, Home] = {}
        self._tests: dict[Prospect, Test] = {}
        self.results: defaultdict[Prospect, dict[int, TestResult]] = defaultdict(dict)
        """By the index of each entrant that has been run on it."""

    def home_of(self, prospect: Prospect) -> Home:
        return self._homes.get(prospect, self._placement.homes[-1])

    def run(self, prospects: Sequence[Prospect], programs: Mapping[int, Program]) -> None:
        """Puts the true verdicts into the prospects, in the place of what the search saw."""
        by_name = {self._test_of(each).name: each for each in prospects}
        root = Group("", tuple(self._tests[each] for each in prospects))
        grader, indexes = Grader(self._executor, replace(self._problem, tests=root)), list(programs)
        for done, (at, ran) in enumerate(grader.each(list(programs.values()), grader.run), 1):
            for result in ran.tests:
                prospect = by_name[result.name]
                self.results[prospect][indexes[at]] = _in_brief(result)
                prospect.failures.pop(indexes[at], None)
                if result.verdict.is_rejection:
                    prospect.failures[indexes[at]] = result.verdict
            self._progress(Progress("confirming", done, len(programs), "program"))

    def _test_of(self, prospect: Prospect) -> Test:
        if prospect not in self._tests:
            given, homes = prospect.given, self._placement.homes
            home = homes[self._executor.submit(home_job, self._problem.rules, homes, given).result()]
            self._homes[prospect] = home
            self._tests[prospect] = Test(
                f"new test {len(self._tests) + 1}",
                _stored(given.stdin),
                _stored(prospect.answer),
                home.like.checker if home.like else None,
                given.args,
                tuple((name, _stored(content)) for name, content in given.files),
                effects=prospect.effects,
            )
        return self._tests[prospect]

    def tree_with(self, added: Sequence[Prospect]) -> Group:
        by_set = defaultdict(list)
        for each in added:
            by_set[self.home_of(each).set].append(self._tests[each])
        return with_new_tests(self._problem, by_set)

    def score(
        self, tree: Group, added: Sequence[Prospect], who: int, before: SubmissionResult
    ) -> float | None:
        new = [self.results[each][who] for each in added if who in self.results[each]]
        return ScoreSheet(tree, {test.name: test for test in (*before.tests, *new)}).score


def _stored(content: Content) -> File:
    return content if isinstance(content, File) else File(str(store.put_blob(spool_of(content).read())))


def _in_brief(result: TestResult) -> TestResult:
    """What its score needs, and the gist of its first failure. A class's outputs would fill the memory."""
    kept = [*result.failures[:1], *[each for each in result.failures[1:] if not each.case][:1]]
    failures = tuple(
        replace(each, expected=clip(each.expected, 200), got=clip(each.got, 200)) for each in kept
    )
    return replace(result, failures=failures, stderr="", transcript="", expected="", output="")
