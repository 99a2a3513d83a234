"""Checks ports against the reference: every case set, then the same fresh random cases for all."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import GradeResult, Interrupted, PortAgreement, SubmissionResult, TestResult
from judge.core.results.kinds import ResultKind
from judge.core.spool import Spool
from judge.core.text import count
from judge.core.verdict import Verdict
from judge.grading.candidates import grade_programs
from judge.sandbox.runner import Runner
from judge.search.investigation import Investigator, failure_job
from judge.search.known_programs import known_programs
from judge.search.plan import Plan
from judge.search.planning import tests_of
from judge.search.rounds import BY_OUTPUT, judged
from judge.search.search import Search
from judge.workers.executor import Executor

RANDOM_TEST = "fresh/random"


def check_ports(
    executor: Executor,
    problem: Problem,
    plan: Plan | None,
    ports: Sequence[Program],
    seconds: float,
    progress: OnProgress,
) -> GradeResult:
    """There is no plan if there is no reference."""
    programs = [*ports, plan.reference] if plan else ports
    graded = grade_programs(executor, problem, programs, progress=progress, kind=ResultKind.PORTS)
    results, warnings = list(graded.submissions), [*graded.warnings, *problem.faults]
    baseline = results.pop() if plan else None
    compared: dict[int, int] = {}
    is_suspect, gaps = False, ["there is no reference; name one with --reference"]
    if plan:
        fresh = _FreshCases(executor, problem, plan, ports, results, progress)
        try:
            compared, gaps = fresh.compare(seconds)
            fresh.explain_failed_tests()
            is_suspect = _all_agree_against_reference(executor, plan, ports, results)
        except KeyboardInterrupt:
            raise Interrupted(replace(graded, submissions=tuple(results))) from None
    if gaps and not any(compared.values()):
        tests = count(len(graded.test_digests), "test")
        gaps = [f"the ports were compared on {tests} and on no fresh case: {'; '.join(gaps)}"]
    table = tuple(
        PortAgreement(
            each.name,
            each.accepted and not each.counterexample,
            compared.get(index, 0),
            *_ratios(each, baseline),
        )
        for index, each in enumerate(results)
    )
    return replace(
        graded,
        submissions=tuple(results),
        warnings=tuple(dict.fromkeys([*warnings, *(plan.notes if plan else ()), *gaps])),
        ports=table,
        reference_suspect=is_suspect,
        seed=plan.seed if plan else None,
    )


class _FreshCases:
    """Adds the random test, and any counterexample, to each port's result."""

    def __init__(
        self,
        executor: Executor,
        problem: Problem,
        plan: Plan,
        ports: Sequence[Program],
        results: list[SubmissionResult],
        progress: OnProgress,
    ) -> None:
        self._executor, self._ports, self._results, self._progress = executor, ports, results, progress
        self._tests = {test.name: test for test in problem.tests}
        self._investigator = Investigator(executor, problem, plan, tests_of(problem), known_programs(problem))

    def compare(self, seconds: float) -> tuple[dict[int, int], list[str]]:
        """How many cases each port was compared on, and what was left out."""
        passing = [index for index, result in enumerate(self._results) if result.accepted]
        if not passing:
            return {}, []
        if not seconds:
            return {}, ["--seconds is 0"]
        plan = self._investigator.search_plan()
        if not plan.makes_inputs:
            return {}, ["nothing makes inputs; pass --read or --generator"]
        search = Search(self._executor, plan, [self._ports[index] for index in passing], self._progress)
        search.run(seconds, None)
        is_trusted = not plan.rules.schema.is_inferred
        for who, index in enumerate(passing):
            result, miss = self._results[index], search.misses.get(who)
            if miss:
                self._progress(Progress("shrinking", who, len(passing), "port"))
                found = self._investigator.investigate(self._ports[index], miss, is_trusted=is_trusted)
                result = replace(result, counterexample=found)
            if miss and (is_trusted or plan.vouches):  # An input that is only inferred changes no verdict.
                tests = (*result.tests, replace(miss.result, name=RANDOM_TEST))
                result = replace(result, verdict=miss.result.verdict, score=0, tests=tests)
            elif not miss and search.tally.compared:
                test = TestResult(RANDOM_TEST, Verdict.AC, cases=search.tally.cases)
                result = replace(result, tests=(*result.tests, test))
            self._results[index] = result
        compared = {index: search.compared_by_candidate.get(who, 0) for who, index in enumerate(passing)}
        return compared, list(search.tally.gaps())

    def explain_failed_tests(self) -> None:
        for index, (port, result) in enumerate(zip(self._ports, self._results, strict=True)):
            failed = result.deciding_test
            if result.verdict.is_rejection and failed and (test := self._tests.get(failed.name)):
                self._progress(Progress("shrinking", index, len(self._ports), "port"))
                plan = self._investigator.plan
                job = self._executor.submit(failure_job, plan, port, test.input, test.name, test.answer)
                if miss := job.result():
                    found = self._investigator.investigate(port, miss, test.name)
                    self._results[index] = replace(result, counterexample=found)


def _all_agree_against_reference(
    executor: Executor, plan: Plan, ports: Sequence[Program], results: list[SubmissionResult]
) -> bool:
    ran = [index for index, result in enumerate(results) if result.tests]
    found = [results[index].counterexample for index in ran]
    if len({results[index].source_digest for index in ran}) < 2 or not all(found):
        return False
    examples = [each for each in found if each]
    return executor.submit(agreement_job, plan, [ports[index] for index in ran], examples).result()


def agreement_job(
    runner: Runner, plan: Plan, ports: Sequence[Program], examples: Sequence[Counterexample]
) -> bool:
    """Whether, on every counterexample, each port's output is right if that example's port is right."""
    trials = [plan.trial(runner, port) for port in ports]
    return all(
        example.verdict in BY_OUTPUT
        and all(
            judged(trial, example.input, Spool(example.got.encode())).result.verdict is Verdict.AC
            for trial in trials
        )
        for example in examples
    )


def _ratios(port: SubmissionResult, baseline: SubmissionResult | None) -> tuple[float | None, float | None]:
    """Total CPU time and peak memory, over the tests that both ran."""
    theirs = {test.name: test for test in baseline.tests if test.memory_bytes} if baseline else {}
    pairs = [(test, theirs[test.name]) for test in port.tests if test.name in theirs and test.memory_bytes]
    if not pairs:
        return None, None
    time = sum(ours.cpu_seconds for ours, _ in pairs) / max(
        1e-4, sum(other.cpu_seconds for _, other in pairs)
    )
    memory = max(ours.memory_bytes for ours, _ in pairs) / max(other.memory_bytes for _, other in pairs)
    return round(time, 3), round(memory, 3)
