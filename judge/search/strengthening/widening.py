"""Goes a little beyond a few tests, as far as nothing in the statement or the programs looks like a limit.

It never reaches 0, a negative number or another kind of character: right programs often differ there.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from judge.core.errors import ProblemError
from judge.core.program import Program
from judge.core.schema import Schema
from judge.core.statement import Statement
from judge.programs.constants import constants_of
from judge.sandbox.runner import Runner
from judge.schema.parts.beyond import SeenRange, seen_ranges, steps_beyond, with_steps
from judge.search.plan import Plan
from judge.search.planning import outline_job
from judge.search.sources.from_schema import SchemaInputs
from judge.search.strengthening.lookalikes import seen_alphabets

_MILD_STEP = re.compile(r"sorted|repeat|may equal|may be (less|more) than")
_STATED_NUMBER = re.compile(r"(?<![\w.])\d{1,9}(?!\w)")
_LARGEST_VALUE, _LARGEST_SIZE = 10_000, 50
"""The product of two values fits 32 bits, and a slow method still ends in time."""
_LONGEST_CODE = 6
"""So few letters may be all that there are, as in `acgt`."""
_LEAST_LIMIT = 9
"""A smaller number in a program is seldom a limit."""


def widened_job(runner: Runner, plan: Plan, statement: Statement | None, programs: Sequence[Program]) -> Plan:
    if not (plan.reference and plan.rules.schema.is_inferred) or plan.generators or plan.rules.function:
        return plan
    rules = replace(
        plan.rules, schema=widened(plan.rules.schema, likely_limits(statement, plan.reference, programs))
    )
    try:
        wider = SchemaInputs(outline_job(runner, rules)[0])
    except ProblemError:
        return plan
    return replace(plan, rules=rules, sources=tuple(wider if each.outline else each for each in plan.sources))


def likely_limits(statement: Statement | None, reference: Program, programs: Sequence[Program]) -> set[int]:
    """The statement's numbers, and those that several programs hold and the reference has no use for."""
    text = f"{statement.legend}\n{statement.input}\n{statement.constraints}" if statement else ""
    held = Counter(number for each in programs for number in constants_of(each) if number >= _LEAST_LIMIT)
    shared = {number for number, times in held.items() if times > 1} - set(constants_of(reference))
    return shared | set(map(int, _STATED_NUMBER.findall(text)))


def widened(schema: Schema, limits: Collection[int]) -> Schema:
    """Only what rests on little evidence gives way."""
    steps = [each.step for each in steps_beyond(schema) if _MILD_STEP.search(each.step)]
    prose = (name for name, letters in seen_alphabets(schema).items() if len(letters) > _LONGEST_CODE)
    wider = with_steps(schema, [*steps, *(f"{name} may hold other letters" for name in prose)])
    for seen in list(seen_ranges(wider, only_weak=True)):
        high = _highest(seen, limits)
        is_signed = seen.low is not None and seen.low < 0
        below = (limit + 1 for limit in limits if seen.low is not None and 1 < limit <= seen.low)
        wider = seen.widened(wider, -high if is_signed else max(below, default=1), high)
    return replace(wider, basis=schema.basis)


def _highest(seen: SeenRange, limits: Collection[int]) -> float:
    """It stays two below a limit, since a buffer holds a line's end too."""
    if seen.high is None or (seen.low, seen.high) == (0, 1) or seen.high < 1:
        return 0
    if seen.is_size:
        wanted = min(max(10, 2 * seen.high), _LARGEST_SIZE)
    else:
        wanted = min(10 ** len(str(int(seen.high))) * 10, _LARGEST_VALUE)
    return min([wanted, *(limit - 2 for limit in limits if limit >= max(seen.high, _LEAST_LIMIT))])
