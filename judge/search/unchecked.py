"""Tries the debug build at the bounds, where a brute force gives no answer that would show an overflow."""

import contextlib
from collections.abc import Sequence

from judge.core.errors import ProblemError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.text import size
from judge.sandbox.runner import Runner
from judge.search.cross_tester import is_telling, sanitized, sanitizer_report
from judge.search.growth.workshop import workshop_for
from judge.search.plan import Plan
from judge.search.validity import objection

_SECONDS = 2.0


def unchecked_fault_job(runner: Runner, plan: Plan, program: Program, known: Sequence[Input]) -> str | None:
    """A warning and no failure, since only the ordinary build may fail a program."""
    if (observer := sanitized(runner, plan, program)) is None:
        return None
    inputs = list(known)
    with contextlib.suppress(ProblemError):  # The search has said so, if nothing can be made.
        workshop = workshop_for(plan.rules.schema, plan.template)
        inputs += filter(None, map(workshop.largest, (workshop.plain, workshop.bold)))
    for given in dict.fromkeys(inputs):
        fault = sanitizer_report(observer, given, seconds=_SECONDS)
        if fault and is_telling(fault) and not objection(runner, plan, given, with_witnesses=False):
            return (
                f"{program.name} may be wrong beyond the reference's reach: on an input of "
                f"{size(len(given.read()))}, the debug build stops{fault.place}: {fault.error}. "
                "A search with --debug gives such an input"
            )
    return None
