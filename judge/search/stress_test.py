"""The stress test as a whole."""

import os
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.core.errors import ProblemError, UsageError
from judge.core.input import File
from judge.core.problem import Problem, Test
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.counterexample import Counterexample, DiagnosisKind, Validity
from judge.core.results.stress import StressResult
from judge.core.spool import Spool
from judge.core.text import decode
from judge.core.verdict import Verdict
from judge.grading.grader import precompile_peers
from judge.grading.jobs import sandbox_job
from judge.problems.generation.reference import Reference, lack_of_read
from judge.sandbox.runner import Runner
from judge.search.investigation import Investigator, failure_job, without_witness
from judge.search.known_programs import known_programs
from judge.search.plan import Plan
from judge.search.planning import tests_of
from judge.search.rounds import BY_OUTPUT, Miss, build_job
from judge.search.search import Search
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
        self._executor, self._problem, self._plan, self._candidate = executor, problem, plan, candidate
        self._progress = progress
        self._search = Search(executor, plan, [candidate], progress)
        self._warnings = [*problem.warnings, *plan.notes]
        self._miss: Miss | None = None
        self._origin, self._is_trusted = "", True

    def run(self, effort: Effort, from_file: str | None = None) -> StressResult:
        started, sandbox = time.monotonic(), self._executor.submit(sandbox_job).result()
        try:
            found, interrupted = self._counterexample(effort, from_file), False
        except KeyboardInterrupt:
            found, interrupted = self._unfinished(), True
        if found and any(each.kind is DiagnosisKind.REFERENCE_SUSPECT for each in found.diagnoses):
            raise ProblemError(
                f"{self._plan.reference.path}: the reference is suspect. The candidate and the brute force "
                f"agree with each other against it on this input:\n{found.input}"
            )
        tally, files = self._search.tally, int(bool(self._origin))
        if not (found or interrupted or files or tally.compared):
            raise ProblemError(f"nothing was compared: {'; '.join(tally.gaps()) or 'no input was made'}")
        if self._plan.is_bare and tally.inputs >= 16 and len(tally.distinct) <= 2:
            spread = f"{tally.inputs} seeds gave {len(tally.distinct)} distinct inputs"
            self._warnings.append(f"the generator ignores its seed, or nearly: {spread}")
        return StressResult(
            self._problem.id,
            self._plan.seed,
            cases_tried=tally.cases or files,
            seconds=round(time.monotonic() - started, 3),
            counterexample=found,
            title=self._problem.title,
            candidate=self._candidate.name,
            inputs_tried=tally.inputs,
            sandbox=sandbox,
            warnings=tuple(self._warnings),
            interrupted=interrupted,
            cases_compared=tally.compared or files,
            large_cases=tally.large_cases,
            large_share=round(tally.large_seconds / (tally.seconds or 1), 3),
            notes=() if found or from_file else tuple(self._reach()),
        )

    def _counterexample(self, effort: Effort, from_file: str | None) -> Counterexample | None:
        executor, plan, candidate = self._executor, self._plan, self._candidate
        compiling = executor.submit(build_job, plan, candidate, precompile_peers([], effort.is_repeated))
        executor.submit(reference_build_job, plan).result()
        problem, tests = self._problem, tests_of(self._problem)
        investigator = Investigator(
            executor, problem, plan, tests, known_programs(problem), effort.shrink_seconds
        )
        if executor.slots > 1 and not compiling.done():  # A core would stand idle.
            investigator.compile_ahead(candidate)
        failure, log = compiling.result()
        if failure:
            stopped = "it does not compile"
            return Counterexample(Verdict.CE, "", "", "", stderr=log or failure, shrink_stopped=stopped)
        if from_file:
            self._origin, self._is_trusted = from_file, plan.vouches
            self._miss = executor.submit(failure_job, plan, candidate, File(from_file), from_file).result()
        elif not self._fails_a_sample(tests):
            self._look_for_a_failure(without_witness(investigator.search_plan(), candidate), effort)
        if self._miss is None:
            return None
        self._progress(Progress("shrinking", 0, None, "case"))
        return investigator.investigate(candidate, self._miss, self._origin, self._is_trusted)

    def _fails_a_sample(self, tests: Sequence[Test]) -> bool:
        """A failure on one of the problem's own tests is beyond doubt, so the small ones come first."""
        plan = self._plan
        small = (test for test in tests if os.path.getsize(test.input.path) <= _SAMPLE_BYTES)
        samples = [test for test in small if not (test.args or test.files)][:_MOST_SAMPLES]
        if not samples:
            return False
        wrong, failed = self._executor.submit(samples_job, plan, self._candidate, samples).result()
        if wrong:
            self._warnings.append(
                f"the reference does not pass {wrong}: it is wrong, or the problem needs a checker"
            )
        if failed:
            self._origin, self._miss = failed
        return failed is not None

    def _look_for_a_failure(self, plan: Plan, effort: Effort) -> None:
        if not plan.makes_inputs:
            raise UsageError(
                f"there is nothing to make inputs from: {lack_of_read(plan.rules)}, and no format could be "
                "inferred; pass --generator, or --from FILE"
            )
        self._search = Search(self._executor, plan, [self._candidate], self._progress)
        self._is_trusted = not plan.rules.schema.is_inferred
        if effort.seconds is None and effort.most_cases is None:
            self._search.run(DEFAULT_SECONDS, None, overtime=DEFAULT_SECONDS)
        else:
            self._search.run(effort.seconds, effort.most_cases)
        self._miss = self._search.misses.get(0)

    def _unfinished(self) -> Counterexample | None:
        miss = self._miss or self._search.misses.get(0)
        if miss is None:
            return None
        return Counterexample(
            miss.result.verdict,
            miss.input,
            expected=decode(miss.answer),
            got=miss.got,
            failures=miss.result.failures[:50],
            origin=self._origin,
            shrink_stopped="interrupted",
            validity=Validity.VALIDATED if self._is_trusted or self._plan.vouches else Validity.INFERRED,
            assumed_rules=() if self._plan.vouches else self._search.plan.assumed_rules,
            has_answer=bool(miss.answer) or miss.result.verdict in BY_OUTPUT,
        )

    def _reach(self) -> Iterator[str]:
        if self._search.plan.rules.schema.is_inferred:
            yield "the inputs were made from an inferred format, which `judge infer` shows"
            yield "small samples give small inputs; to go further, widen its bounds and pass it with --read"
        yield from self._search.tally.gaps()
        if not self._search.has_reached_the_bounds:
            yield "it ended before every shape was tried at the largest size"


def reference_build_job(runner: Runner, plan: Plan) -> None:
    Reference(runner, plan.reference, plan.rules)


def samples_job(
    runner: Runner, plan: Plan, candidate: Program, tests: Sequence[Test]
) -> tuple[str, tuple[str, Miss] | None]:
    """The first test that the reference answers wrongly, and the first that only the candidate fails."""
    reference, trial = (plan.trial(runner, each) for each in (plan.reference, candidate))
    wrong = ""
    for test in tests:
        data = test.given, Spool.of_file(test.answer.path), test.checker
        verdict = reference.test(*data, cut_off=1)[0].verdict
        if verdict is Verdict.TLE:
            break
        if verdict is not Verdict.AC:
            wrong = wrong or test.name
        elif trial.test(*data)[0].verdict.is_rejection and (
            miss := failure_job(runner, plan, candidate, test.input, test.name, test.answer)
        ):
            return wrong, (test.name, miss)
    return wrong, None
