"""Checks ports against the reference: every case set, then the same fresh random cases for all."""

import dataclasses
from collections.abc import Sequence

from judge.errors import UsageError
from judge.generation.suite import Suite
from judge.grading.candidates import grade_programs
from judge.grading.trial import Trial
from judge.model.program import Program
from judge.model.progress import OnProgress, Progress
from judge.model.results.counterexample import Counterexample
from judge.model.results.grade import GradeResult, Interrupted, PortAgreement, SubmissionResult, TestResult
from judge.model.results.kinds import ResultKind
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.stressing.investigation import investigate_job
from judge.stressing.plan import SHRINK_SECONDS, Plan, plan_for, with_known_solutions
from judge.stressing.rounds import BY_OUTPUT, judged
from judge.stressing.search import Search
from judge.workers.executor import Executor

RANDOM_TEST = "fresh/random"


def check_ports(
    executor: Executor,
    suite: Suite,
    ports: Sequence[Program],
    seed: int,
    seconds: float,
    fail_fast: bool,
    progress: OnProgress,
) -> GradeResult:
    problem = suite.problem
    if not ports:
        raise UsageError(
            f"there are no ports to check: name some, or put them in reference/{problem.id}/ports/"
        )
    programs = [*ports, *filter(None, [problem.reference])]
    graded = grade_programs(executor, suite, programs, progress=progress, kind=ResultKind.PORTS)
    results = list(graded.submissions)
    baseline = results.pop() if problem.reference else None
    graded = dataclasses.replace(
        graded, submissions=tuple(results), warnings=graded.warnings + suite.faults, seed=seed
    )
    tried: dict[int, int] = {}
    suspect = False
    if problem.reference:
        plan = with_known_solutions(plan_for(problem, seed), problem)
        try:
            tried = _on_fresh_cases(executor, suite, plan, ports, results, seconds, progress)
            suspect = _all_agree_against_reference(executor, plan, ports, results)
        except KeyboardInterrupt:
            raise Interrupted(graded) from None
    table = tuple(
        PortAgreement(each.name, each.accepted, tried.get(index, 0), *_ratios(each, baseline))
        for index, each in enumerate(results)
    )
    return dataclasses.replace(graded, submissions=tuple(results), ports=table, reference_suspect=suspect)


def _on_fresh_cases(
    executor: Executor,
    suite: Suite,
    plan: Plan,
    ports: Sequence[Program],
    results: list[SubmissionResult],
    seconds: float,
    progress: OnProgress,
) -> dict[int, int]:
    """Adds the random test and any counterexample to `results`. Returns each port's count of cases."""
    passing = (
        [index for index, result in enumerate(results) if result.accepted] if plan.sources and seconds else []
    )
    search = Search(executor, plan, [ports[index] for index in passing], progress)
    search.run(seconds, None)
    inputs = {test.name: test.input for test in suite.root.tests()}
    jobs = {}
    for index, result in enumerate(results):
        if index in passing:
            miss = search.misses.get(passing.index(index))
            fresh = TestResult(RANDOM_TEST, Verdict.AC, cases=search.cases)
            fresh = dataclasses.replace(miss.result, name=RANDOM_TEST) if miss else fresh
            results[index] = dataclasses.replace(result, verdict=fresh.verdict, tests=(*result.tests, fresh))
            if miss:
                jobs[index] = executor.submit(investigate_job, plan, ports[index], miss, SHRINK_SECONDS)
        elif result.verdict.is_rejection and (test := result.deciding_test):
            jobs[index] = executor.submit(
                investigate_job, plan, ports[index], inputs[test.name], SHRINK_SECONDS, test.name
            )
    for done, (index, job) in enumerate(jobs.items()):
        progress(Progress("shrinking", done, len(jobs), "port"))
        results[index] = dataclasses.replace(results[index], counterexample=job.result())
    return {index: search.cases_by_candidate.get(who, 0) for who, index in enumerate(passing)}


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
    trials = [Trial(runner, plan.rules, port) for port in ports]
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
