"""Grades programs on a problem, keeping every worker busy."""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from judge.core.errors import JudgeError, UnavailableError, UsageError
from judge.core.input import spool_of
from judge.core.problem import Group, Problem, Test
from judge.core.program import Family, Program
from judge.core.results.cause import plain_cause
from judge.core.results.grade import SubmissionResult, TestResult
from judge.core.scoring import Aggregate, StopAfter
from judge.core.verdict import Verdict
from judge.grading.inferred_cases import ExampleTests, may_have_cases, naming_job
from judge.grading.jobs import GradingSetup, may_skip_others, tests_job, unbuilt
from judge.grading.scoring import ScoreSheet
from judge.programs.includes import WATCHING, can_precompile
from judge.workers.executor import Executor

T = TypeVar("T")
R = TypeVar("R")
_MOST_TESTS_IN_A_JOB = 200
_OUTPUTS_KEPT = 10


def precompile_peers(programs: Sequence[Program], is_repeated: bool = False) -> tuple[str, ...]:
    """What tells a build whether a precompiled header will pay. It does if more edits are to come."""
    return WATCHING if is_repeated else tuple(each.digest for each in programs if can_precompile(each))[:64]


class Grader:
    def __init__(
        self,
        executor: Executor,
        problem: Problem,
        *,
        peers: Sequence[str] = (),
        on_tests: Callable[[int], None] = lambda count: None,
        keeps_outputs: bool = False,
        examines: bool = False,
    ) -> None:
        """With `examines`, a debug build gives the line of a crash, and remarks if the rules ask."""
        self._examines = examines
        self.executor, self.problem, self._on_tests = executor, problem, on_tests
        self.tests = list(problem.tests)
        if not self.tests:
            raise UsageError(f"{problem.id}: there are no tests to grade on")
        by_case = any(
            isinstance(each, Group) and each.aggregate == Aggregate.CASES for each in problem.tests.members
        )
        self.rules = replace(problem.rules, names_every_case=by_case)
        self._hidden = problem.tests.hidden_tests()
        self.setup = GradingSetup(
            rules=self.rules,
            first_test=min(self.tests, key=lambda test: test.name in self._hidden),
            reference=problem.reference if self.rules.schema.source else None,
            peers=peers,
            stops_early=self.rules.fail_fast
            or any(each.stop == StopAfter.REJECTION or each.depends for each in problem.tests.groups()),
            keeps_outputs=keeps_outputs,
        )
        self._evidence = ExampleTests(problem.tests)
        self._active = 0
        self._lock = threading.Lock()

    def each(self, items: Sequence[T], work: Callable[[T], R]) -> Iterator[tuple[int, R]]:
        """Works on several items at once, yielding each one's index and result as it finishes."""
        threads = ThreadPoolExecutor(self.executor.slots + 1)
        try:
            futures = {threads.submit(work, item): index for index, item in enumerate(items)}
            for future in as_completed(futures):
                yield futures.pop(future), future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def grade(
        self,
        program: Program,
        known: Mapping[str, TestResult] | None = None,
        built: SubmissionResult | None = None,
    ) -> SubmissionResult:
        """`known` results are not made again. `built` is the earlier result that they come from."""
        try:
            ran = self.run(program, known, built)
        except UnavailableError as error:
            ran = replace(unbuilt(program, self.rules), verdict=Verdict.JE, message=str(error))
        sheet = ScoreSheet(self.problem.tests, {test.name: test for test in ran.tests}, self.rules.fail_fast)
        if not ran.tests:
            score = 0 if ran.verdict is Verdict.CE else None
            sets = (
                replace(each, verdict=Verdict.SKIPPED, score=score, tests=(), shown=()) for each in sheet.sets
            )
            return replace(ran, score=score, sets=tuple(sets), cause=ran.cause or plain_cause(ran.verdict))
        tests = tuple(_with_few_outputs(self._with_cases_named(ran.tests), self._hidden))
        graded = replace(ran, verdict=sheet.verdict, score=sheet.score, tests=tests, sets=tuple(sheet.sets))
        deciding = graded.deciding_test
        # An earlier result may hold other remarks, which are found afresh.
        warnings = tuple(each for each in ran.remarks if not each.test and sheet.verdict.is_rejection)
        cause = (deciding and deciding.cause) or plain_cause(sheet.verdict)
        return self._examined(program, replace(graded, cause=cause, remarks=warnings, remark_cost=0))

    def _examined(self, program: Program, graded: SubmissionResult) -> SubmissionResult:
        rules = self.rules
        has_remarks = bool(rules.remarks or rules.remark_cost) and program.language.family is Family.C
        is_wanted = self._examines and (has_remarks or graded.verdict is Verdict.RE)
        if not (is_wanted and program.language.sanitize) or rules.debug or rules.checker.interactive:
            return graded
        from judge.grading.examination import examined  # It needs a parser.

        return examined(self.executor, replace(rules, remarks=has_remarks), self.tests, program, graded)

    def run(
        self,
        program: Program,
        known: Mapping[str, TestResult] | None = None,
        built: SubmissionResult | None = None,
    ) -> SubmissionResult:
        """The build and each test's result, unscored. There are no tests if it does not compile.

        A project that is rejected as its own tool builds it is also tried as the judge builds its sources:
        a Makefile's flags, such as -O0 or -DLOCAL, may be meant for its author's machine alone.
        """
        ran, plain = self._run(program, known, built, self._on_tests), program.without_project
        if plain is None or not any(test.verdict.is_rejection for test in ran.tests):
            return ran
        other = self._run(plain, None, None, lambda count: None)
        if self._merit(other) <= self._merit(ran):
            return ran
        return replace(
            other, notes=(*other.notes, "built from its sources alone, as it does better that way")
        )

    def _merit(self, ran: SubmissionResult) -> tuple[float, int]:
        results = {test.name: test for test in ran.tests}
        score = ScoreSheet(self.problem.tests, results, self.rules.fail_fast).score if results else 0
        return score or 0, sum(test.verdict is Verdict.AC for test in ran.tests)

    def _run(
        self,
        program: Program,
        known: Mapping[str, TestResult] | None,
        built: SubmissionResult | None,
        on_tests: Callable[[int], None],
    ) -> SubmissionResult:
        results, bare = dict(known or {}), unbuilt(program, self.rules)
        _withdraw_cut_short(results)
        reused = len(results)
        built = built and replace(built, name=bare.name, path=bare.path, notes=bare.notes)
        with self._lock:
            self._active += 1
        try:
            if not (built and built.verdict is Verdict.CE):
                built = self._run_needed(program, results, on_tests) or built or bare
        finally:
            with self._lock:
                self._active -= 1
                on_tests(len(self.tests) - len(results) + reused)
        if built.verdict is Verdict.CE:
            return built
        skipped = ScoreSheet(self.problem.tests, results, self.rules.fail_fast).skipped
        tests = tuple(
            TestResult(test.name, Verdict.SKIPPED) if test.name in skipped else results[test.name]
            for test in self.tests
        )
        allowed = dict.fromkeys(chain(built.accommodations, *(test.accommodations for test in tests)))
        return replace(built, tests=tests, accommodations=tuple(allowed))

    def _with_cases_named(self, results: Sequence[TestResult]) -> list[TestResult]:
        """Infers a format for the first failure, and for the first that a student will see."""
        failed = [index for index, result in enumerate(results) if result.verdict.is_rejection]
        shown = [index for index in failed if results[index].name not in self._hidden]
        named = list(results)
        for index in {*failed[:1], *shown[:1]}:
            test, result = self.tests[index], results[index]
            if (
                self.rules.schema.source is None
                and may_have_cases(result)
                and (evidence := self._evidence.about(test))
            ):
                job = self.executor.submit(naming_job, self.rules, evidence, test, result)
                named[index] = result if isinstance(job.exception(), JudgeError) else job.result()
        return named

    def _run_needed(
        self, program: Program, results: dict[str, TestResult], on_tests: Callable[[int], None]
    ) -> SubmissionResult | None:
        """Fills in `results`. Returns the last job's result, for what it says of the build."""
        running: dict[Future[SubmissionResult], list[Test]] = {}
        waiting, built = self._needed(results, running), None
        while waiting or running:
            # Until it is built, one job is enough; after that, workers are shared among the submissions.
            share = max(1, self.executor.slots // self._active)
            while waiting and len(running) < (share if built else 1):
                size = self._job_size(len(waiting), share, is_built=built is not None)
                tests = [waiting.popleft() for _ in range(size)]
                setup = self.setup._replace(to_cut_short=self._to_cut_short(results))
                running[self.executor.submit(tests_job, setup, program, tests)] = tests
            for future in wait(running, 0.25, FIRST_COMPLETED).done:
                tests = running.pop(future)
                try:
                    built = future.result()
                    finished = built.tests
                except UnavailableError:
                    raise
                except JudgeError as error:
                    finished = tuple(TestResult.unrun(test.name, str(error)) for test in tests)
                if built and built.verdict is Verdict.CE:
                    return built
                results |= {result.name: result for result in finished}
                with self._lock:
                    withdrawn = _withdraw_cut_short(results)
                    on_tests(len(finished) - withdrawn)
                if withdrawn or any(may_skip_others(self.setup, result) for result in finished):
                    waiting = self._needed(results, running)
                else:
                    waiting.extendleft(reversed(tests[len(finished) :]))
            if not waiting and not running:  # What made a test needless may itself be skipped now.
                waiting = self._needed(results, running)
        return built

    def _to_cut_short(self, results: Mapping[str, TestResult]) -> frozenset[str]:
        """Once it has overrun the whole margin on two tests and ended on none: those that are no smaller.

        The largest always gets the whole margin, since a loop on small inputs says little about it.
        """
        if any(map(_has_ended, results.values())):
            return frozenset()
        stopped = [
            name for name, each in results.items() if each.verdict is Verdict.TLE and not each.cut_short
        ]
        if len(stopped) < 2:
            return frozenset()
        sizes = {test.name: spool_of(test.input).size for test in self.tests}
        least, largest = min(sizes[name] for name in stopped), max(reversed(sizes), key=sizes.__getitem__)
        return frozenset(name for name, size in sizes.items() if size >= least and name != largest)

    def _job_size(self, waiting: int, share: int, is_built: bool) -> int:
        if self.executor.slots == 1:
            return min(waiting, _MOST_TESTS_IN_A_JOB)
        return min(math.ceil(waiting / share / 2), _MOST_TESTS_IN_A_JOB) if is_built or share == 1 else 1

    def _needed(
        self, results: dict[str, TestResult], running: Mapping[Future[SubmissionResult], list[Test]]
    ) -> deque[Test]:
        skipped = ScoreSheet(self.problem.tests, results, self.rules.fail_fast).skipped if results else set()
        skipped |= {test.name for tests in running.values() for test in tests}
        return deque(test for test in self.tests if test.name not in results and test.name not in skipped)


def _has_ended(result: TestResult) -> bool:
    """Whether a run came to its end, if only a late one that was then repeated."""
    return result.verdict not in (Verdict.TLE, Verdict.SKIPPED) or result.runs > 1


def _withdraw_cut_short(results: dict[str, TestResult]) -> int:
    """A program that ends on any test is no endless loop, and is owed the whole margin on all of them."""
    names = [name for name, each in results.items() if each.cut_short]
    if not (names and any(map(_has_ended, results.values()))):
        return 0
    for name in names:
        del results[name]
    return len(names)


def _with_few_outputs(tests: list[TestResult], hidden: set[str]) -> Iterator[TestResult]:
    """A class's whole outputs would fill the memory, so only the first failures keep theirs."""
    failed = [test.name for test in tests if test.expected or test.output]
    kept = {*failed[:1], *[name for name in failed if name not in hidden][:_OUTPUTS_KEPT]}
    dropped = set(failed) - kept
    return (replace(test, expected="", output="") if test.name in dropped else test for test in tests)
