"""Grades programs on a problem, keeping every worker busy."""

import dataclasses
import math
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from itertools import chain
from typing import TypeVar

from judge.core import store
from judge.core.errors import JudgeError, UnavailableError, UsageError
from judge.core.problem import Group, Problem, Test
from judge.core.program import Program
from judge.core.results.cause import plain_cause
from judge.core.results.grade import SetResult, SubmissionResult, TestResult
from judge.core.scoring import Aggregate, StopAfter
from judge.core.verdict import Verdict
from judge.grading.inferred_cases import Evidence, may_have_cases, naming_job
from judge.grading.jobs import Chunk, Setting, tests_job
from judge.grading.scoring import Tally
from judge.workers.executor import Executor

T = TypeVar("T")
R = TypeVar("R")
_MAX_CHUNK = 200
_OUTPUTS_KEPT = 10


def precompile_peers(programs: Sequence[Program], is_repeated: bool = False) -> tuple[str, ...]:
    """What tells a build whether a precompiled header will pay. It does if more edits are to come."""
    if not any(program.language.precompile for program in programs):
        return ()
    from judge.programs.compiler import WATCHING, can_precompile, content_key

    return (
        WATCHING
        if is_repeated
        else tuple(content_key(each) for each in programs if can_precompile(each))[:64]
    )


class Grader:
    def __init__(
        self,
        executor: Executor,
        problem: Problem,
        *,
        peers: Sequence[str] = (),
        on_tests: Callable[[int], None] = lambda count: None,
    ) -> None:
        self.executor, self.problem, self._on_tests = executor, problem, on_tests
        self.tests = list(problem.tests)
        if not self.tests:
            raise UsageError(f"{problem.id}: there are no tests to grade on")
        by_case = any(
            isinstance(each, Group) and each.aggregate == Aggregate.CASES for each in problem.tests.members
        )
        self.rules = dataclasses.replace(problem.rules, names_every_case=by_case)
        self._setting = Setting(
            rules=self.rules,
            first_test=self.tests[0] if self.rules.lenient else None,
            reference=problem.reference if self.rules.schema.source else None,
            peers=peers,
            stops_early=self.rules.fail_fast or _stops_on_rejection(problem.tests),
        )
        self._evidence = Evidence(problem.tests)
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
        self, program: Program, known: Mapping[str, TestResult] | None = None, chunk: Chunk | None = None
    ) -> SubmissionResult:
        """`known` results, and the `chunk` that told of their build, are not made again."""
        results = dict(known or {})
        with self._lock:
            self._active += 1
        try:
            chunk = self._run(program, results) or chunk
        except UnavailableError as error:
            return self.unrun(program, Verdict.JE, str(error))
        finally:
            with self._lock:
                self._active -= 1
                self._on_tests(len(self.tests) - len(results) + len(known or ()))
        if chunk and chunk.compile_failure:
            return self.unrun(program, Verdict.CE, chunk.compile_failure, chunk)
        tally, chunk = Tally(self.problem.tests, results, self.rules.fail_fast), chunk or Chunk([])
        tests = [
            TestResult(test.name, Verdict.SKIPPED) if test.name in tally.skipped else results[test.name]
            for test in self.tests
        ]
        hidden = {name for each in tally.sets if each.hidden for name in each.tests}
        tests = self._with_cases_named(tests, hidden)
        submission = dataclasses.replace(
            self._submission(program, tally.verdict, tally.score, chunk),
            tests=tuple(_with_few_outputs(tests, hidden)),
            sets=tuple(tally.sets),
            accommodations=tuple(
                dict.fromkeys(chain(chunk.accommodations, *(test.accommodations for test in tests)))
            ),
        )
        deciding = submission.deciding_test
        return (
            dataclasses.replace(submission, cause=deciding.cause)
            if deciding and deciding.cause
            else submission
        )

    def _with_cases_named(self, results: list[TestResult], hidden: set[str]) -> list[TestResult]:
        """Infers a format for the first failure, and for the first that a student will see."""
        failed = [index for index, result in enumerate(results) if result.verdict.is_rejection]
        shown = [index for index in failed if results[index].name not in hidden]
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

    def unrun(
        self, program: Program, verdict: Verdict, message: str, chunk: Chunk | None = None
    ) -> SubmissionResult:
        score = 0 if verdict is Verdict.CE else None
        sets = tuple(
            SetResult(each.name, Verdict.SKIPPED, score, each.max_score, each.hidden)
            for each in Tally(self.problem.tests, {}).sets
        )
        submission = self._submission(program, verdict, score, chunk or Chunk([]))
        return dataclasses.replace(submission, sets=sets, message=message)

    def _submission(
        self, program: Program, verdict: Verdict, score: float | None, chunk: Chunk
    ) -> SubmissionResult:
        language = chunk.language or program.language.id
        command = () if program.main else program.language.run
        return SubmissionResult(
            name=program.name,
            path=program.path,
            language=language,
            verdict=verdict,
            score=score,
            compile_log=chunk.compile_log,
            notes=program.notes,
            time_limit_seconds=self.rules.limits.seconds_for(language),
            toolchain=chunk.toolchain,
            source_digest=store.key_of(sorted(content for _, content in program.files), command)[:16],
            cause=chunk.compile_cause or plain_cause(verdict),
            accommodations=chunk.accommodations,
        )

    def _run(self, program: Program, results: dict[str, TestResult]) -> Chunk | None:
        """Fills in `results`. Returns a chunk, for what it says of the build."""
        running: dict[Future[Chunk], list[Test]] = {}
        waiting, last = self._needed(results, running), None
        while waiting or running:
            # Until it is built, one job is enough; after that, workers are shared among the submissions.
            share = max(1, self.executor.slots // self._active)
            while waiting and len(running) < (share if last else 1):
                size = self._chunk_size(len(waiting), share, is_built=last is not None)
                tests = [waiting.popleft() for _ in range(size)]
                running[self.executor.submit(tests_job, self._setting, program, tests)] = tests
            for future in wait(running, 0.25, FIRST_COMPLETED).done:
                tests = running.pop(future)
                try:
                    last = future.result()
                    finished = last.results
                except UnavailableError:
                    raise
                except JudgeError as error:
                    finished = [TestResult.unrun(test.name, str(error)) for test in tests]
                if last and last.compile_failure:
                    return last
                results |= {result.name: result for result in finished}
                with self._lock:
                    self._on_tests(len(finished))
                if any(result.verdict.is_rejection for result in finished) and self._may_skip(finished):
                    waiting = self._needed(results, running)
                else:
                    waiting.extendleft(reversed(tests[len(finished) :]))
            if not waiting and not running:  # What made a test needless may itself be skipped now.
                waiting = self._needed(results, running)
        return last

    def _chunk_size(self, waiting: int, share: int, is_built: bool) -> int:
        if self.executor.slots == 1:
            return min(waiting, _MAX_CHUNK)
        return min(math.ceil(waiting / share / 2), _MAX_CHUNK) if is_built or share == 1 else 1

    def _may_skip(self, finished: list[TestResult]) -> bool:
        return self._setting.stops_early or any(result.verdict is Verdict.TLE for result in finished)

    def _needed(
        self, results: dict[str, TestResult], running: Mapping[Future[Chunk], list[Test]]
    ) -> deque[Test]:
        skipped = Tally(self.problem.tests, results, self.rules.fail_fast).skipped if results else set()
        skipped |= {test.name for tests in running.values() for test in tests}
        return deque(test for test in self.tests if test.name not in results and test.name not in skipped)


def _with_few_outputs(tests: list[TestResult], hidden: set[str]) -> Iterator[TestResult]:
    """A class's whole outputs would fill the memory, so only the first failures keep theirs."""
    failed = [test.name for test in tests if test.expected or test.output]
    kept = {*failed[:1], *[name for name in failed if name not in hidden][:_OUTPUTS_KEPT]}
    dropped = set(failed) - kept
    return (
        dataclasses.replace(test, expected="", output="") if test.name in dropped else test for test in tests
    )


def _stops_on_rejection(group: Group) -> bool:
    inner = (member for member in group.members if isinstance(member, Group))
    return group.stop == StopAfter.REJECTION or bool(group.depends) or any(map(_stops_on_rejection, inner))
