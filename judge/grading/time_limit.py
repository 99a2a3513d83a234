"""Time limits that are measured: for a package that states none, and as a suggestion to a setter."""

import dataclasses
import math
from collections.abc import Sequence
from typing import NamedTuple

from judge.core import store
from judge.core.problem import Group, Problem, Solution, Test
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.grade import SubmissionResult
from judge.core.scoring import StopAfter
from judge.core.verdict import Verdict
from judge.grading.candidates import grade_programs, runnable, test_digest
from judge.problems.expectations import matches
from judge.workers.executor import Executor

_MEASURING_SECONDS = 60.0
ROOM_FOR_RIGHT, ROOM_FOR_SLOW = 2.0, 1.5
"""The limit is to be this many times a right solution's time, and a slow one's this many times the limit."""


class SolutionTime(NamedTuple):
    seconds: float
    """On its slowest test, divided by its language's factor."""
    name: str
    is_cut_off: bool = False
    """Whether it was stopped, and so would take longer still."""


def least_limit(slowest_right: float) -> float:
    """A round number: in tenths of a second up to one, and in halves above."""
    least = ROOM_FOR_RIGHT * slowest_right
    return max(1, math.ceil(least * 10)) / 10 if least <= 1 else math.ceil(least * 2) / 2


def suggested_limit(slowest_right: float, fastest_slow: float = math.inf) -> float | None:
    """The roundest limit that leaves room on both sides, if there is one."""
    least = least_limit(slowest_right)
    options = (math.ceil(least), math.ceil(least * 2) / 2, least)
    return next((each for each in options if each * ROOM_FOR_SLOW <= fastest_slow), None)


def longest_times(
    executor: Executor, problem: Problem, programs: Sequence[Program], seconds: float
) -> list[SolutionTime]:
    """Each program is stopped for good at its first test that takes over `seconds`."""
    root = Group("", tuple(problem.tests), stop=StopAfter.TIMEOUT)
    graded = grade_programs(executor, dataclasses.replace(_limited(problem, seconds), tests=root), programs)
    return [time_of(each, seconds) for each in graded.submissions]


def time_of(result: SubmissionResult, limit: float) -> SolutionTime:
    """`limit` is the one that it ran under, before its language's factor."""
    seconds = max([0.0, *(test.cpu_seconds for test in result.tests)]) * limit / result.time_limit_seconds
    is_cut_off = any(test.verdict is Verdict.TLE for test in result.tests)
    return SolutionTime(max(seconds, limit) if is_cut_off else seconds, result.name, is_cut_off)


def with_time_limit(executor: Executor, problem: Problem, progress: OnProgress) -> Problem:
    """Measured once and then remembered, so that every candidate meets the same limit."""
    assert problem.derive_time and problem.tests
    multiplier, step = problem.derive_time
    tests = list(problem.tests)
    timed = {each.program: each for each in problem.solutions if each.program and _timed_tests(each, tests)}
    rounds: dict[tuple[tuple[Test, ...], bool], list[Program]] = {}
    for program in runnable(executor, list(timed))[0]:
        is_right = timed[program].verdicts == (Verdict.AC,)
        rounds.setdefault((_timed_tests(timed[program], tests), is_right), []).append(program)
    times = [
        (seconds, name)
        for (chosen, is_right), programs in rounds.items()
        for seconds, name in _measured(executor, problem, programs, chosen, is_right, progress)
    ]
    if times:
        slowest, name = max(times)
        seconds = round(max(1, math.ceil(slowest * multiplier / step)) * step, 6)
        why = f"{multiplier:g} x the {slowest:.2f} s of {name}, the slowest that must be in time, rounded up"
    else:
        seconds = problem.rules.limits.time_seconds
        why = "the default, since it has no accepted solution to measure"
    note = f"the package states no time limit; using {seconds:g} s: {why}"
    return dataclasses.replace(
        _limited(problem, seconds), warnings=(*problem.warnings, note), derive_time=None
    )


def _timed_tests(solution: Solution, tests: list[Test]) -> tuple[Test, ...]:
    patterns = [each.tests for each in solution.expectations if each.bounds_time]
    return tuple(
        test
        for test in tests
        if any(matches(pattern, test.name) for pattern in patterns)
        and not any(matches(pattern, test.name) for pattern in solution.untimed)
    )


def _measured(
    executor: Executor,
    problem: Problem,
    programs: list[Program],
    tests: tuple[Test, ...],
    must_pass: bool,
    progress: OnProgress,
) -> list[tuple[float, str]]:
    """Each program's longest time, with its name."""

    def is_telling(result: SubmissionResult) -> bool:
        verdicts = {result.verdict, *(test.verdict for test in result.tests)}
        return result.accepted if must_pass else verdicts.isdisjoint({Verdict.TLE, Verdict.CE, Verdict.JE})

    def report(step: Progress) -> None:
        progress(step._replace(stage="timing"))

    key = store.key_of([program.digest for program in programs], [test_digest(test) for test in tests])
    record = store.cache_folder("limits") / key
    times: list[tuple[float, str]] | None = store.read_record(record)
    if times is None:
        root = Group("", tests, stop=StopAfter.REJECTION if must_pass else StopAfter.TIMEOUT)
        graded = grade_programs(
            executor,
            dataclasses.replace(_limited(problem, _MEASURING_SECONDS), tests=root),
            programs,
            progress=report,
        )
        telling = filter(is_telling, graded.submissions)
        times = [(max(test.cpu_seconds for test in each.tests), each.name) for each in telling]
        if all(each.verdict is not Verdict.JE for each in graded.submissions):
            store.write_record(record, times)
    return times


def _limited(problem: Problem, seconds: float) -> Problem:
    limits = dataclasses.replace(problem.rules.limits, time_seconds=seconds)
    return dataclasses.replace(problem, rules=dataclasses.replace(problem.rules, limits=limits))
