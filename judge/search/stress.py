"""The stress test as a whole."""

import os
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
from judge.core.results.stress import SlowestInput, StressResult
from judge.core.text import clip
from judge.core.verdict import Verdict
from judge.grading.grader import precompile_peers
from judge.grading.jobs import sandbox_job
from judge.problems.generation.reference import lack_of_read
from judge.problems.paired_tests import read_arguments
from judge.sandbox.runner import Runner
from judge.search.answers import Answers, stored_answer
from judge.search.corpus import Corpus, Miss
from judge.search.counterexamples import CounterexampleMaker, file_miss_job
from judge.search.diagnosis import as_counterexample
from judge.search.growth.measuring import growth_job
from judge.search.hunting import Hunt, hunting_plan
from judge.search.loop import SearchLoop
from judge.search.plan import Plan
from judge.search.planning import tests_of
from judge.search.reference_check import check_reference
from judge.search.tester import Tester
from judge.search.unchecked import unchecked_fault_job
from judge.workers.executor import Executor

DEFAULT_SECONDS = 10.0
_MOST_SAMPLES, _SAMPLE_BYTES = 12, 2000
_SLOW_ENOUGH_TO_TELL, _SHARE_WORTH_A_CHART = 0.01, 0.1


class Effort(NamedTuple):
    seconds: float | None
    most_cases: int | None
    shrink_seconds: float
    is_repeated: bool = False
    """Whether more edits of the candidate are to come."""


class _FailedRun(NamedTuple):
    program: Program
    miss: Miss


class StressTest:
    """With no reference, one candidate is checked by itself, and several against each other."""

    def __init__(
        self,
        executor: Executor,
        problem: Problem,
        plan: Plan,
        candidates: Sequence[Program],
        progress: OnProgress,
    ) -> None:
        self._tested = list(candidates)
        if not (plan.reference or plan.rules.checker.interactive):
            plan, self._tested = replace(plan, rivals=tuple(candidates)), [candidates[0]]
        self._executor, self._problem, self._plan, self._candidates = executor, problem, plan, candidates
        self._progress, self._tests = progress, tests_of(problem)
        self._search = SearchLoop(executor, plan, self._tested)
        self._warnings = [*problem.warnings, *plan.notes]
        self._failure: _FailedRun | None = None

    def run(self, effort: Effort, from_file: str | None = None) -> StressResult:
        started, sandbox = time.monotonic(), self._executor.submit(sandbox_job).result()
        try:
            found, interrupted = self._counterexample(effort, from_file), False
        except KeyboardInterrupt:
            self._failure, interrupted = self._failure or _first_of(self._search.corpus, self._tested), True
            found = self._failure and replace(
                as_counterexample(self._search.plan, self._failure.miss), shrink_stopped="interrupted"
            )
        plan, totals = self._search.plan, self._search.corpus.totals
        if found and any(each.kind is DiagnosisKind.REFERENCE_SUSPECT for each in found.diagnoses):
            raise ProblemError(
                f"{plan.reference and plan.reference.path}: the reference is suspect. The candidate and the "
                f"brute force agree with each other against it on this input:\n{found.input}"
            )
        files = int(bool(from_file or (found and found.origin)))
        if not (found or interrupted or files or (totals.cases if plan.rivals else totals.compared)):
            raise ProblemError(
                f"nothing was compared: {'; '.join(totals.gaps(plan.guess)) or 'no input was made'}"
            )
        distinct = totals.range.distinct
        if plan.named_generator and totals.inputs >= 16 and totals.compared == totals.cases and distinct <= 2:
            spread = f"{totals.inputs} seeds gave {distinct} distinct inputs"
            self._warnings.append(f"the generator ignores its seed, or nearly: {spread}")
        is_one_at_fault = self._failure and not (found and found.outputs)
        named = [self._failure.program] if self._failure and is_one_at_fault else self._candidates
        return StressResult(
            self._problem.id,
            plan.seed,
            cases_tried=totals.cases or files,
            seconds=round(time.monotonic() - started, 3),
            counterexample=found,
            title=self._problem.title,
            candidate=", ".join(each.name for each in named),
            inputs_tried=totals.inputs,
            sandbox=sandbox,
            warnings=tuple(dict.fromkeys([*self._warnings, *plan.notes])),
            interrupted=interrupted,
            cases_compared=totals.compared or files,
            large_cases=totals.large_cases,
            large_share=round(totals.large_seconds / (totals.seconds or 1), 3),
            notes=(*self._unchecked(), *(() if found or from_file else self._reach())),
            distinct_inputs=distinct or files,
            input_range=str(totals.range) if distinct else "",
            search_seconds=round(self._search.seconds, 3),
            answers_checked=not plan.rivals,
            slowest=None if found or interrupted else self._slowest(),
        )

    def _counterexample(self, effort: Effort, from_file: str | None) -> Counterexample | None:
        executor, plan, peers = self._executor, self._plan, precompile_peers([], effort.is_repeated)
        compiling = [executor.submit(_build_job, plan, each, peers) for each in self._candidates]
        reference_build = executor.submit(_reference_build_job, plan)
        maker = CounterexampleMaker(executor, self._problem, plan, self._tests, effort.shrink_seconds)
        search_plan = plan if from_file else maker.search_plan()
        reference_build.result()
        if executor.slots > 1 and not compiling[0].done():  # A core would stand idle.
            maker.compile_ahead(self._candidates[0])
        for candidate, build in zip(self._candidates, compiling, strict=True):
            if (log := build.result()) is not None:
                self._candidates = [candidate]
                return Counterexample(
                    Verdict.CE, "", "", "", stderr=log, shrink_stopped="it does not compile"
                )
        if from_file:
            self._failure = self._failed_file(self._saved(from_file))
        else:
            self._failure = self._failed_sample() or self._searched(search_plan, effort)
        if self._failure is None:
            return None
        self._progress(Progress("shrinking", 0, None, "case"))
        return maker.make(*self._failure)

    def _saved(self, path: str) -> Input:
        """Its arguments are in the .args file beside it, if there is one."""
        given = replace(self._plan.template, stdin=File(path), origin=path, basis=Basis.BEYOND_SAMPLES)
        beside = Path(path).with_suffix(".args")
        return replace(given, args=read_arguments(beside)) if beside.is_file() else given

    def _failed_file(self, given: Input) -> _FailedRun | None:
        for program in self._tested:
            if miss := self._executor.submit(file_miss_job, self._plan, program, given, None).result():
                return _FailedRun(program, miss)
        return None

    def _failed_sample(self) -> _FailedRun | None:
        """A failure on one of the problem's own tests is beyond doubt, so the small ones come first."""
        executor, plan = self._executor, self._plan
        alike = [test for test in self._tests if test.checker == self._tests[-1].checker]  # As the plan's is.
        small = [test for test in alike if os.path.getsize(test.input.path) <= _SAMPLE_BYTES]
        samples = {test.name: test for test in small[:_MOST_SAMPLES]}
        if plan.reference and samples:
            failed = executor.submit(
                _failed_tests_job, plan, plan.reference, list(samples.values()), 1
            ).result()
            for miss in failed:
                del samples[miss.given.origin]
            if wrong := [miss.given.origin for miss in failed if miss.result.verdict is not Verdict.TLE]:
                self._warnings.append(
                    f"the reference does not pass {wrong[0]}: it is wrong, or the problem needs a checker"
                )
        for program in self._candidates if samples else ():
            for miss in executor.submit(
                _failed_tests_job, plan, program, list(samples.values()), None
            ).result():
                # Only a test that is to be shrunk must fit `read`, whose bounds may have been narrowed.
                stored = samples[miss.given.origin]
                if again := executor.submit(file_miss_job, plan, program, miss.given, stored).result():
                    return _FailedRun(program, again)
        return None

    def _searched(self, plan: Plan, effort: Effort) -> _FailedRun | None:
        if not plan.sources:
            raise UsageError(
                f"there is nothing to make inputs from: {lack_of_read(plan.rules)}, and no format could be "
                "inferred; pass --generator, or --from FILE"
            )
        for candidate in self._candidates:
            plan = plan.without_witness(candidate)
        plan = hunting_plan(self._executor, plan, self._candidates, self._tests)
        hunt = Hunt(plan)
        self._search = SearchLoop(self._executor, plan, self._tested, self._progress, hunt)
        if effort.seconds is None and effort.most_cases is None:
            corpus = self._search.run(DEFAULT_SECONDS, overtime=DEFAULT_SECONDS)
        else:
            corpus = self._search.run(effort.seconds, effort.most_cases)
        if corpus.totals.compared:
            self._warnings += check_reference(self._executor, plan, corpus.totals, self._tests)
        if 0 < corpus.totals.compared < corpus.totals.cases and not corpus.misses:
            self._warnings += self._unchecked_faults(plan, corpus)
        return _first_of(corpus, self._tested)

    def _unchecked_faults(self, plan: Plan, corpus: Corpus) -> Iterator[str]:
        if plan.rules.debug or not plan.sources[0].outline:
            return
        for who, program in enumerate(self._tested):
            slowest = [corpus.slowest[who].given] if who in corpus.slowest else []
            if warning := self._executor.submit(unchecked_fault_job, plan, program, slowest).result():
                yield warning

    def _slowest(self) -> SlowestInput | None:
        """Of the first program that was slow enough to be timed."""
        runs, limits = self._search.corpus.slowest, self._plan.rules.limits
        who = max(runs, key=lambda each: runs[each].cpu_seconds, default=None)
        if who is None or runs[who].cpu_seconds < _SLOW_ENOUGH_TO_TELL:
            return None
        (seconds, given), program = runs[who], self._tested[who]
        limit, growth = limits.seconds_for(program.language.id), None
        if seconds > _SHARE_WORTH_A_CHART * limit:
            growth = self._executor.submit(growth_job, self._search.plan, program, given).result()
        return SlowestInput(
            program.name,
            round(seconds, 3),
            limit,
            len(given.read()),
            clip(given.read()[:1000].decode(errors="replace"), 500),
            growth,
        )

    def _unchecked(self) -> Iterator[str]:
        plan = self._plan
        if plan.rivals and len(self._candidates) > 1:
            yield "there is no reference: the programs were compared with each other, and all may be wrong"
        elif plan.rivals:
            sanitizers = ", sanitizer reports" if self._candidates[0].language.sanitize else ""
            yield (
                f"answers were not checked, since there is no reference; it looked for crashes, timeouts, "
                f"memory{sanitizers} and unsteady output"
            )

    def _reach(self) -> Iterator[str]:
        plan = self._search.plan
        if plan.rules.schema.basis is Basis.STATEMENT:
            yield "the inputs were made from the statement; `judge infer` shows what was understood"
            yield from (f"not understood: {sentence}" for sentence in plan.unread)
        elif plan.rules.schema.is_inferred and not plan.rules.function:
            yield "the inputs were made from an inferred format, which `judge infer` shows"
            yield "samples say little of the bounds; --statement FILE or --bounds gives the real ones"
        yield from self._search.corpus.totals.gaps(plan.guess)
        if not self._search.has_reached_the_bounds:
            yield "it ended before every shape was tried at the largest size"


def _first_of(corpus: Corpus, programs: Sequence[Program]) -> _FailedRun | None:
    return next((_FailedRun(programs[who], miss) for who, miss in sorted(corpus.misses.items())), None)


def _build_job(runner: Runner, plan: Plan, candidate: Program, peers: Sequence[str]) -> str | None:
    """The compiler's messages, if the candidate does not compile."""
    built = Tester(runner, plan, candidate, peers).judged.build
    return (built.log or built.failure) if built.failure else None


def _reference_build_job(runner: Runner, plan: Plan) -> None:
    Answers(runner, plan)


def _failed_tests_job(
    runner: Runner, plan: Plan, program: Program, tests: Sequence[Test], cut_off: float | None
) -> list[Miss]:
    """Once it is too slow, the later tests count as timeouts too."""
    tester, failed = Tester(runner, plan, program), list[Miss]()
    for test in tests:
        if failed and failed[-1].result.verdict is Verdict.TLE:
            failed.append(failed[-1]._replace(given=test.given))
        elif miss := tester.miss(test.given, stored_answer(test), cut_off):
            failed.append(miss)
    return failed
