"""The stress test as a whole."""

import os
import shlex
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import ProblemError, UsageError
from judge.core.input import Basis, File, Input
from judge.core.problem import Problem, Test
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.counterexample import Counterexample, DiagnosisKind
from judge.core.results.stress import StressResult
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.grading.grader import precompile_peers
from judge.grading.jobs import sandbox_job
from judge.problems.generation.reference import lack_of_read
from judge.sandbox.runner import Runner
from judge.search.answers import Answers
from judge.search.corpus import Miss
from judge.search.counterexamples import CounterexampleMaker, file_miss_job
from judge.search.diagnosis import as_counterexample
from judge.search.loop import SearchLoop
from judge.search.plan import Plan
from judge.search.planning import tests_of
from judge.search.reference_check import check_reference
from judge.search.sources.from_tests import TestInputs
from judge.search.tester import Tester
from judge.workers.executor import Executor

DEFAULT_SECONDS = 10.0
_MOST_SAMPLES, _SAMPLE_BYTES = 12, 2000


class Effort(NamedTuple):
    seconds: float | None
    most_cases: int | None
    shrink_seconds: float
    is_repeated: bool = False
    """Whether more edits of the candidate are to come."""


class StressTest:
    def __init__(
        self, executor: Executor, problem: Problem, plan: Plan, candidate: Program, progress: OnProgress
    ) -> None:
        if plan.reference is None:
            raise UsageError(f"{problem.folder} has no reference solution; name one with --reference")
        self._executor, self._problem, self._plan, self._candidate = executor, problem, plan, candidate
        self._progress, self._reference, self._tests = progress, plan.reference, tests_of(problem)
        self._search = SearchLoop(executor, plan, [candidate])
        self._warnings = [*problem.warnings, *plan.notes]
        self._miss: Miss | None = None

    def run(self, effort: Effort, from_file: str | None = None) -> StressResult:
        started, sandbox = time.monotonic(), self._executor.submit(sandbox_job).result()
        try:
            found, interrupted = self._counterexample(effort, from_file), False
        except KeyboardInterrupt:
            miss, interrupted = self._miss or self._search.corpus.misses.get(0), True
            found = miss and replace(as_counterexample(self._search.plan, miss), shrink_stopped="interrupted")
        if found and any(each.kind is DiagnosisKind.REFERENCE_SUSPECT for each in found.diagnoses):
            raise ProblemError(
                f"{self._reference.path}: the reference is suspect. The candidate and the brute force "
                f"agree with each other against it on this input:\n{found.input}"
            )
        totals, files = self._search.corpus.totals, int(bool(from_file or (found and found.origin)))
        if not (found or interrupted or files or totals.compared):
            gaps = "; ".join(totals.gaps(self._search.plan.guess))
            raise ProblemError(f"nothing was compared: {gaps or 'no input was made'}")
        distinct = len(totals.range.digests)
        if (
            self._plan.named_generator
            and totals.inputs >= 16
            and totals.compared == totals.cases
            and distinct <= 2
        ):
            spread = f"{totals.inputs} seeds gave {distinct} distinct inputs"
            self._warnings.append(f"the generator ignores its seed, or nearly: {spread}")
        return StressResult(
            self._problem.id,
            self._plan.seed,
            cases_tried=totals.cases or files,
            seconds=round(time.monotonic() - started, 3),
            counterexample=found,
            title=self._problem.title,
            candidate=self._candidate.name,
            inputs_tried=totals.inputs,
            sandbox=sandbox,
            warnings=tuple(self._warnings),
            interrupted=interrupted,
            cases_compared=totals.compared or files,
            large_cases=totals.large_cases,
            large_share=round(totals.large_seconds / (totals.seconds or 1), 3),
            notes=() if found or from_file else tuple(self._reach()),
            distinct_inputs=distinct or files,
            input_range=str(totals.range) if distinct else "",
        )

    def _counterexample(self, effort: Effort, from_file: str | None) -> Counterexample | None:
        executor, plan, candidate = self._executor, self._plan, self._candidate
        compiling = executor.submit(_build_job, plan, candidate, precompile_peers([], effort.is_repeated))
        executor.submit(_reference_build_job, plan).result()
        maker = CounterexampleMaker(executor, self._problem, plan, self._tests, effort.shrink_seconds)
        if executor.slots > 1 and not compiling.done():  # A core would stand idle.
            maker.compile_ahead(candidate)
        if (log := compiling.result()) is not None:
            return Counterexample(Verdict.CE, "", "", "", stderr=log, shrink_stopped="it does not compile")
        if from_file:
            self._miss = executor.submit(
                file_miss_job, plan, candidate, self._saved(from_file), None
            ).result()
        else:
            self._miss = self._failed_sample() or self._searched(maker.search_plan(), effort)
        if self._miss is None:
            return None
        self._progress(Progress("shrinking", 0, None, "case"))
        return maker.make(candidate, self._miss)

    def _saved(self, path: str) -> Input:
        """Its arguments are in the .args file beside it, if there is one."""
        given = replace(self._plan.template, stdin=File(path), origin=path, basis=Basis.BEYOND_SAMPLES)
        beside = Path(path).with_suffix(".args")
        try:
            return replace(given, args=tuple(shlex.split(beside.read_text()))) if beside.is_file() else given
        except ValueError as error:
            raise UsageError(f"{beside}: {error}") from None

    def _failed_sample(self) -> Miss | None:
        """A failure on one of the problem's own tests is beyond doubt, so the small ones come first."""
        plan = self._plan
        alike = [test for test in self._tests if test.checker == self._tests[-1].checker]  # As the plan's is.
        samples = [test for test in alike if os.path.getsize(test.input.path) <= _SAMPLE_BYTES][
            :_MOST_SAMPLES
        ]
        if not samples:
            return None
        passed, failed = self._executor.submit(
            _reference_on_tests_job, plan, self._reference, samples
        ).result()
        if failed:
            self._warnings.append(
                f"the reference does not pass {failed[0]}: it is wrong, or the problem needs a checker"
            )
        plan = replace(plan, sources=(TestInputs(tuple(passed)),), validators=())
        miss = SearchLoop(self._executor, plan, [self._candidate]).run(cases=len(passed)).misses.get(0)
        if miss is None:
            return None
        # Only a test that is to be shrunk must fit `read`, whose bounds may have been narrowed.
        stored = next(test.answer for test in samples if test.name == miss.given.origin)
        return self._executor.submit(file_miss_job, plan, self._candidate, miss.given, stored).result()

    def _searched(self, plan: Plan, effort: Effort) -> Miss | None:
        if not plan.sources:
            raise UsageError(
                f"there is nothing to make inputs from: {lack_of_read(plan.rules)}, and no format could be "
                "inferred; pass --generator, or --from FILE"
            )
        plan = plan.without_witness(self._candidate)
        self._search = SearchLoop(self._executor, plan, [self._candidate], self._progress)
        if effort.seconds is None and effort.most_cases is None:
            corpus = self._search.run(DEFAULT_SECONDS, overtime=DEFAULT_SECONDS)
        else:
            corpus = self._search.run(effort.seconds, effort.most_cases)
        if corpus.totals.compared:
            self._warnings += check_reference(self._executor, plan, corpus.totals, self._tests)
        return corpus.misses.get(0)

    def _reach(self) -> Iterator[str]:
        plan = self._search.plan
        if plan.rules.schema.is_inferred:
            yield "the inputs were made from an inferred format, which `judge infer` shows"
            yield "small samples give small inputs; to go further, widen its bounds and pass it with --read"
        yield from self._search.corpus.totals.gaps(plan.guess)
        if not self._search.has_reached_the_bounds:
            yield "it ended before every shape was tried at the largest size"


def _build_job(runner: Runner, plan: Plan, candidate: Program, peers: Sequence[str]) -> str | None:
    """The compiler's messages, if the candidate does not compile."""
    built = Tester(runner, plan, candidate, peers).judged.build
    return (built.log or built.failure) if built.failure else None


def _reference_build_job(runner: Runner, plan: Plan) -> None:
    Answers(runner, plan)


def _reference_on_tests_job(
    runner: Runner, plan: Plan, reference: Program, tests: Sequence[Test]
) -> tuple[list[Input], list[str]]:
    """The inputs of the tests that it passes, and the names of those it fails, until it is slow."""
    tester, passed, failed = Tester(runner, plan, reference), [], []
    for test in tests:
        miss = tester.miss(test.given, Spool.of_file(test.answer.path), cut_off=1)
        if miss is None:
            passed.append(test.given)
        elif miss.result.verdict is Verdict.TLE:
            break
        else:
            failed.append(test.name)
    return passed, failed
