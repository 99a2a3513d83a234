"""Runs mutants on the tests that there are."""

import os
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace

from judge.core.problem import Test
from judge.core.program import Program
from judge.core.results.grade import TestResult
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.grading.judged_program import JudgedProgram
from judge.programs.snapshot import BINARY
from judge.sandbox.runner import Runner
from judge.search.plan import Plan
from judge.search.strengthening.mutants.making import Mutants
from judge.search.tester import Tester
from judge.workers.executor import Executor, in_order

_SLOWDOWN = 20
"""A mutant that takes this many times the original's time on a test has hung."""
_COST_OF_SWITCHES = 4

_TimedTests = Sequence[tuple[Test, float]]


def plan_for_mutants(plan: Plan, original: Program) -> Plan:
    """A build that holds every mutant is slower than the original, which is no fault of theirs."""
    limits = plan.rules.limits
    factor = _COST_OF_SWITCHES * limits.seconds_for(original.language.id) / limits.time_seconds
    limits = replace(limits, time_factors=limits.time_factors | {BINARY.id: factor})
    return replace(plan, rules=replace(plan.rules, limits=limits, lenient=False, debug=False))


def killers(
    executor: Executor, plan: Plan, mutants: Mutants, tests: Iterable[Test], least_seconds: float
) -> Generator[str | None, None, None]:
    """For each mutant, the smallest test that rejects it. Nothing, if the control passes no test."""
    plan = replace(plan, reference=None)
    by_size = sorted(tests, key=lambda test: os.path.getsize(test.input.path))
    timed = executor.submit(_control_job, plan, mutants.control, by_size, least_seconds).result()
    if timed:
        yield from in_order(
            executor, _killer_job, ((plan, each.program, timed) for each in mutants.mutations)
        )


def _control_job(
    runner: Runner, plan: Plan, control: Program, tests: Sequence[Test], least_seconds: float
) -> _TimedTests:
    """The tests that it passes before it is too slow, each with the time that a mutant gets."""
    judged, timed = Tester(runner, plan, control).judged, []
    for test in tests:
        result = _run(judged, test, judged.seconds)
        if result.verdict is Verdict.TLE:
            break
        if result.verdict is Verdict.AC:
            timed.append((test, min(judged.seconds, max(least_seconds, _SLOWDOWN * result.cpu_seconds))))
    return timed


def _killer_job(runner: Runner, plan: Plan, mutant: Program, tests: _TimedTests) -> str | None:
    judged = Tester(runner, plan, mutant).judged
    for test, seconds in tests:
        result = _run(judged, test, seconds)
        if result.verdict is not Verdict.AC:
            return f"{test.name} ({result.verdict})"
    return None


def _run(judged: JudgedProgram, test: Test, seconds: float) -> TestResult:
    return judged.test(test.given, Spool.of_file(test.answer.path), test.checker, seconds, test.effects)[0]
