"""Goes a little beyond a few tests, as far as nothing in the statement or the programs looks like a limit.

It never reaches 0, a negative number or another kind of character: right programs often differ there.
"""

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from judge.core.errors import ProblemError
from judge.core.input import Basis, Input
from judge.core.program import Program
from judge.core.schema import Schema
from judge.core.statement import Statement
from judge.core.text import decode, one_line
from judge.programs.constants import constants_of
from judge.sandbox.runner import Runner
from judge.schema.parts.beyond import SeenRange, seen_ranges, steps_beyond, steps_needed, with_steps
from judge.schema.values.calls import written
from judge.search.learning import fits_job
from judge.search.plan import Plan
from judge.search.planning import outline_job
from judge.search.porting.input_classes import EDGE_CLASSES, classes_shown
from judge.search.porting.leaves import Notation, leaves_of
from judge.search.sources.from_schema import SchemaInputs
from judge.search.sources.from_signature import CallInputs
from judge.search.strengthening.lookalikes import has_grammar, seen_alphabets
from judge.search.strengthening.matrix import ANY_STEP, Prospect

_MOST_UNREAD = 2
_MILD_STEP = re.compile(r"sorted|repeat|may equal|may be (less|more) than")
_STATED_NUMBER = re.compile(r"(?<![\w.])\d{1,9}(?!\w)")
_LARGEST_VALUE, _LARGEST_SIZE = 10_000, 50
"""The product of two values fits 32 bits, and a slow method still ends in time."""
_LONGEST_CODE = 6
"""So few letters may be all that there are, as in `acgt`."""
_LEAST_LIMIT = 9
"""A smaller number in a program is seldom a limit."""


def widened_job(runner: Runner, plan: Plan, statement: Statement | None, programs: Sequence[Program]) -> Plan:
    if not (plan.reference and plan.rules.schema.is_inferred) or plan.generators:
        return plan
    limits = likely_limits(statement, plan.reference, programs)
    if calls := _calls_of(plan):
        longer = [_stretched_call(each, limits) for each in calls.examples]
        return replace(plan, sources=(replace(calls, examples=(*calls.examples, *longer)),))
    rules = replace(plan.rules, schema=widened(plan.rules.schema, limits, 1 if statement else 2))
    try:
        wider = SchemaInputs(outline_job(runner, rules)[0])
    except ProblemError:
        return plan
    return replace(plan, rules=rules, sources=tuple(wider if each.outline else each for each in plan.sources))


def placed_job(runner: Runner, narrow: Plan, plan: Plan, pool: list[Prospect]) -> list[Prospect]:
    """Each with what must hold for it to be legal. A guess may need little after all."""
    unread = [f'it keeps to "{one_line(sentence, 100)}"' for sentence in plan.unread[:_MOST_UNREAD]]
    calls = _calls_of(narrow)
    for each in pool:
        if calls:
            steps = _edges_reached(calls, each.given) or [ANY_STEP] * each.goes_beyond
        elif (needed := steps_needed(narrow.rules.schema, decode(each.given.read()))) is None:
            steps = [ANY_STEP]
        else:
            steps = list(needed)
        if each.basis is Basis.BEYOND_SAMPLES and not calls and fits_job(runner, plan.rules, each.given):
            if has_grammar(plan.rules.schema):
                steps = ["a text may have a form that no test shows"]
            else:
                each.basis = plan.basis
        each.step_beyond = _in_words([*steps, *unread]) if each.basis.is_guess else ""
    return pool


def _in_words(steps: Sequence[str]) -> str:
    """Steps that end alike are said at once: 'a and b may be larger'."""
    names: dict[str, list[str]] = {}
    for step in steps:
        name, may, rest = step.partition(" may ")
        names.setdefault(may + rest, []).append(name)
    return ", and ".join(" and ".join(some) + rest for rest, some in names.items())


def _calls_of(plan: Plan) -> CallInputs | None:
    return next((each for each in plan.sources if isinstance(each, CallInputs)), None)


def _edges_reached(calls: CallInputs, given: Input) -> list[str]:
    """Those that no example shows."""
    examples = (Input("\n".join(each).encode()) for each in calls.examples)
    shown, *seen = (classes_shown(leaves_of(each, Notation.CALL)) for each in (given, *examples))
    return [each.step for each in EDGE_CLASSES if each.name in shown.difference(*seen)]


def _stretched_call(call: Sequence[str], limits: Collection[int]) -> tuple[str, ...]:
    """A number that may be a count or an index within another argument stays as it is."""
    values = list(map(json.loads, call))
    longest = max((len(each) for each in values if isinstance(each, list | str)), default=0)
    return tuple(
        written(each if isinstance(each, int) and each <= longest else _stretched(each, limits))
        for each in values
    )


def _stretched(value: Any, limits: Collection[int]) -> Any:
    """An argument with larger numbers, and with each item twice, in the same order."""
    if isinstance(value, list):
        items = [_stretched(each, limits) for each in value]
        is_uniform = len({type(each) for each in items}) == 1 and 2 < len(items) <= _LARGEST_SIZE // 2
        return [each for each in items for _ in range(1 + is_uniform)]
    if type(value) is int and value > 0:
        return max(value, _below(min(10 * value, _LARGEST_VALUE), value, limits))
    return value


def likely_limits(statement: Statement | None, reference: Program, programs: Sequence[Program]) -> set[int]:
    """The statement's numbers, and those that several programs hold and the reference has no use for."""
    text = f"{statement.legend}\n{statement.input}\n{statement.constraints}" if statement else ""
    held = Counter(number for each in programs for number in constants_of(each) if number >= _LEAST_LIMIT)
    shared = {number for number, times in held.items() if times > 1} - set(constants_of(reference))
    return shared | set(map(int, _STATED_NUMBER.findall(text)))


def widened(schema: Schema, limits: Collection[int], least_value: int) -> Schema:
    """Only what rests on little evidence gives way. A size may always be 1."""
    steps = [each.step for each in steps_beyond(schema) if _MILD_STEP.search(each.step)]
    prose = (name for name, letters in seen_alphabets(schema).items() if len(letters) > _LONGEST_CODE)
    wider = with_steps(schema, [*steps, *(f"{name} may hold other letters" for name in prose)])
    for seen in list(seen_ranges(wider, only_weak=True)):
        high = _highest(seen, limits)
        is_signed = seen.low is not None and seen.low < 0
        below = (limit + 1 for limit in limits if seen.low is not None and 1 < limit <= seen.low)
        low = max(below, default=1 if seen.is_size else least_value)
        wider = seen.widened(wider, -high if is_signed else low, high)
    return replace(wider, basis=schema.basis)


def _highest(seen: SeenRange, limits: Collection[int]) -> float:
    if seen.high is None or (seen.low, seen.high) == (0, 1) or seen.high < 1:
        return 0
    if seen.is_size:
        wanted = min(max(10, 2 * seen.high), _LARGEST_SIZE)
    else:
        wanted = min(10 ** len(str(int(seen.high))) * 10, _LARGEST_VALUE)
    return _below(wanted, seen.high, limits)


def _below(wanted: int, seen: float, limits: Collection[int]) -> int:
    """It stays two below the next limit, since a buffer holds a line's end too."""
    return min([wanted, *(limit - 2 for limit in limits if limit >= max(seen, _LEAST_LIMIT))])
