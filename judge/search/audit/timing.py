"""Suggests a time limit from the right and the slow solutions."""

import math

from judge.core.problem import Problem
from judge.core.results.audit import Check, CheckStatus
from judge.core.verdict import Verdict
from judge.grading.time_limit import (
    ROOM_FOR_RIGHT,
    ROOM_FOR_SLOW,
    SolutionTime,
    longest_times,
    suggested_limit,
)
from judge.search.audit.solutions import GradedSolutions
from judge.workers.executor import Executor

_NAME = "time limit"
_PATIENCE = 5
"""A right solution that times out is run again with this many times the limit."""


def time_limit_check(executor: Executor, problem: Problem, graded: GradedSolutions) -> Check:
    current = problem.rules.limits.time_seconds
    right, slow = (
        {
            program: time
            for program, (solution, time) in graded.times.items()
            if solution.verdicts == (verdict,)
        }
        for verdict in (Verdict.AC, Verdict.TLE)
    )
    if not right:
        return Check(_NAME, CheckStatus.SKIP, "no right solution was run")
    if late := [program for program, time in right.items() if time.is_cut_off]:
        right |= zip(late, longest_times(executor, problem, late, _PATIENCE * current), strict=True)
    slowest = max(right.values())
    if slowest.is_cut_off:
        return Check(_NAME, CheckStatus.WARN, f"none is suggested: {_said(slowest)}, and is declared right")
    enough = ROOM_FOR_SLOW * (suggested_limit(slowest.seconds) or 0)
    if unknown := [program for program, time in slow.items() if time.is_cut_off and time.seconds < enough]:
        slow |= zip(unknown, longest_times(executor, problem, unknown, enough), strict=True)
    return advice(current, slowest, min(slow.values(), default=None))


def advice(current: float, slowest: SolutionTime, fastest: SolutionTime | None) -> Check:
    """From the slowest of the right solutions, and the fastest of the slow ones."""
    limit = suggested_limit(slowest.seconds, fastest.seconds if fastest else math.inf)
    times = f"slowest right solution: {_said(slowest)}"
    times += f"; fastest slow one: {_said(fastest)}" if fastest else "; none is declared too slow"
    if limit is None:
        need = f"a slow one should take {ROOM_FOR_RIGHT * ROOM_FOR_SLOW:g} times as long as any right one"
        remedy = f"{need}; `judge strengthen` looks for tests that slow it down"
        return Check(
            _NAME, CheckStatus.WARN, "no limit parts the right solutions from the slow ones", (times, remedy)
        )
    return Check(_NAME, CheckStatus.PASS, f"{limit:g} s is suggested, and it is {current:g} s", (times,))


def _said(time: SolutionTime) -> str:
    return f"{time.name} takes {'over ' if time.is_cut_off else ''}{time.seconds:.2f} s"
