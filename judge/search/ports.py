"""Checks ports against the reference: every test, then the same fresh cases for all."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core.problem import Problem, Test
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.cause import Cause
from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import (
    ClassAgreement,
    GradeResult,
    Interrupted,
    PortAgreement,
    SubmissionResult,
    TestResult,
)
from judge.core.results.kinds import ResultKind
from judge.core.spool import Spool
from judge.core.text import count
from judge.core.verdict import Verdict
from judge.grading.candidates import grade_programs
from judge.sandbox.runner import Runner
from judge.search.corpus import Miss
from judge.search.counterexamples import CounterexampleMaker
from judge.search.loop import SearchLoop
from judge.search.plan import Plan
from judge.search.planning import as_for_test, tests_of
from judge.search.porting.by_class import ClassSearch
from judge.search.reference_check import check_reference
from judge.search.tester import BY_OUTPUT, Tester
from judge.search.totals import InputRange
from judge.workers.executor import Executor

RANDOM_TEST = "fresh/random"
_SECONDS_ONCE_ALL_DIFFER = 2.5


def check_ports(
    executor: Executor,
    problem: Problem,
    plan: Plan | None,
    ports: Sequence[Program],
    seconds: float,
    progress: OnProgress,
) -> GradeResult:
    """There is no plan if there is no reference."""
    programs = [*ports, plan.reference] if plan and plan.reference else ports
    graded = grade_programs(executor, problem, programs, progress=progress, kind=ResultKind.PORTS)
    results, baseline = list(graded.submissions[: len(ports)]), graded.submissions[-1] if plan else None
    compared: dict[int, int] = {}
    tried, is_suspect = executor.submit(_range_job, tests_of(problem)).result(), False
    rows: list[list[ClassAgreement]] = [[] for _ in ports]
    notes, gaps = list[str](), ["there is no reference; name one with --reference"]
    if plan:
        try:
            searched = _searched(executor, problem, plan, ports, results, seconds, progress)
            is_suspect = _all_agree_against_reference(executor, problem, plan, ports, results)
        except KeyboardInterrupt:
            raise Interrupted(replace(graded, submissions=tuple(results))) from None
        compared, notes, gaps, rows = searched.compared, searched.notes, searched.gaps, searched.rows
        tried.add(searched.tried)
    if gaps and not any(compared.values()):
        tests = count(len(graded.test_digests), "test")
        gaps = [f"the ports were compared on {tests} and on no fresh case: {'; '.join(gaps)}"]
    table = []
    for index, result in enumerate(results):
        agrees = result.accepted and not result.counterexample
        row = PortAgreement(result.name, agrees, compared.get(index, 0), *_ratios(result, baseline))
        row = replace(row, classes=tuple(rows[index]))
        table.append(replace(row, distinct_inputs=tried.distinct, input_range=str(tried)) if agrees else row)
    return replace(
        graded,
        submissions=tuple(map(_without_advice_on_flags, results)),
        warnings=tuple(dict.fromkeys([*graded.warnings, *problem.faults, *notes, *gaps])),
        ports=tuple(table),
        reference_suspect=is_suspect,
        seed=plan.seed if plan else None,
    )


class _Searched(NamedTuple):
    compared: dict[int, int]
    tried: InputRange
    rows: list[list[ClassAgreement]]
    notes: list[str]
    gaps: list[str]


def _searched(
    executor: Executor,
    problem: Problem,
    plan: Plan,
    ports: Sequence[Program],
    results: list[SubmissionResult],
    seconds: float,
    progress: OnProgress,
) -> _Searched:
    """Searches plainly, and then by classes of input. It adds what it finds to `results`."""
    tests = tests_of(problem)
    maker = CounterexampleMaker(executor, problem, plan, tests)
    built = [index for index, result in enumerate(results) if result.tests]
    passing, plain = [index for index in built if results[index].accepted], maker.search_plan()
    by_class = ClassSearch(executor, plain, tests, [ports[index] for index in built])
    has_classes = bool(seconds and built) and not plan.generators  # Those say all that is legal.
    if has_classes:
        plain = replace(plain, sources=by_class.plain_sources())
    search = SearchLoop(executor, plain, [ports[index] for index in passing], progress)
    corpus = search.run(seconds / 2 if has_classes else seconds) if seconds else search.corpus
    notes = [*plan.notes, *check_reference(executor, search.plan, corpus.totals, tests)]
    compared = {passing[who]: cases for who, cases in corpus.compared.items()}
    for index, port in enumerate(ports):
        progress(Progress("shrinking", index, len(ports), "port"))
        if index not in passing:
            results[index] = _explained(maker, problem, port, results[index])
        elif miss := corpus.misses.get(passing.index(index)):
            results[index] = _with_difference(results[index], maker.make(port, miss), miss, plain)
    rows: list[list[ClassAgreement]] = [[] for _ in ports]
    if has_classes:
        for who, index in enumerate(built):
            by_class.add_ordinary(who, compared.get(index, 0), results[index].counterexample)
        is_open = any(results[index].counterexample is None for index in passing)
        by_class.run(seconds / 2 if is_open else min(seconds / 2, _SECONDS_ONCE_ALL_DIFFER), progress)
        for who, index in enumerate(built):
            rows[index], compared[index] = by_class.rows[who], sum(each.cases for each in by_class.rows[who])
            if results[index].accepted and (found := by_class.first_differences.get(who)):
                example = replace(found.example, from_hidden=bool(problem.tests.hidden_tests()))
                results[index] = _with_difference(results[index], example, found.miss, plain)
    for index in passing:
        if compared.get(index) and not results[index].counterexample:
            agreed = TestResult(RANDOM_TEST, Verdict.AC, cases=compared[index])
            results[index] = replace(results[index], tests=(*results[index].tests, agreed))
    by_class.tried.add(corpus.totals.range)
    return _Searched(compared, by_class.tried, rows, notes, _gaps(search, seconds) if passing else [])


def _with_difference(
    result: SubmissionResult, example: Counterexample, miss: Miss, plan: Plan
) -> SubmissionResult:
    """An input that is only a guess changes no verdict."""
    if plan.basis_of(miss.given).is_guess:
        return replace(result, counterexample=example)
    tests = (*result.tests, replace(miss.result, name=RANDOM_TEST))
    return replace(result, counterexample=example, verdict=miss.result.verdict, score=0, tests=tests)


def _without_advice_on_flags(result: SubmissionResult) -> SubmissionResult:
    """A looser comparison would only hide the difference."""

    def kept(cause: Cause | None) -> Cause | None:
        return cause and replace(cause, advice="")

    tests = tuple(replace(test, cause=kept(test.cause)) for test in result.tests)
    return replace(result, cause=kept(result.cause), tests=tests)


def _range_job(runner: Runner, tests: Sequence[Test]) -> InputRange:
    tried = InputRange()
    for test in tests:
        tried.add(InputRange.of([test.given]))
    return tried


def _gaps(search: SearchLoop, seconds: float) -> list[str]:
    if not seconds:
        return ["--seconds is 0"]
    if not search.plan.sources:
        return ["nothing makes inputs; pass --read or --generator"]
    return list(search.corpus.totals.gaps(search.plan.guess))


def _explained(
    maker: CounterexampleMaker, problem: Problem, port: Program, result: SubmissionResult
) -> SubmissionResult:
    failed = result.deciding_test
    test = next((each for each in problem.tests if failed and each.name == failed.name), None)
    if test is None or not result.verdict.is_rejection:
        return result
    found = maker.from_test(port, test)
    return replace(
        result, counterexample=found and replace(found, from_hidden=test.name in problem.tests.hidden_tests())
    )


def _all_agree_against_reference(
    executor: Executor,
    problem: Problem,
    plan: Plan,
    ports: Sequence[Program],
    results: list[SubmissionResult],
) -> bool:
    ran = [index for index, result in enumerate(results) if result.tests]
    examples = [example for index in ran if (example := results[index].counterexample)]
    if len({results[index].source_digest for index in ran}) < 2 or len(examples) < len(ran):
        return False
    tests, programs = {test.name: test for test in problem.tests}, [ports[index] for index in ran]
    for example in examples:
        as_found = as_for_test(plan, problem, tests[example.origin]) if example.origin else plan
        if not executor.submit(_all_agree_job, as_found, programs, example).result():
            return False
    return True


def _all_agree_job(runner: Runner, plan: Plan, ports: Sequence[Program], example: Counterexample) -> bool:
    """Whether each port's output is right, if that of the example's port is."""
    given, answer = replace(plan.template, stdin=example.input.encode()), Spool(example.got.encode())
    return example.verdict in BY_OUTPUT and not any(
        Tester(runner, plan, port).miss(given, answer) for port in ports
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
