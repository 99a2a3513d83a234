"""Measures how a program's cost grows, on smaller versions of one input."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core.errors import InvalidInputError, ProblemError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.results.growth import Growth
from judge.core.schema import Schema
from judge.core.text import decode
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.kinds.integer import Integer
from judge.schema.kinds.word import Word
from judge.schema.problem_module import load_schema
from judge.schema.reader import Case
from judge.schema.reading.record import FieldValue, LoopValue
from judge.schema.shrinking.rebuild import Edit, rebuild
from judge.search.growth.meter import Cost, Meter
from judge.search.growth.pattern import PatternInput
from judge.search.growth.workshop import workshop_for
from judge.search.plan import Plan

_MOST_BYTES, _MOST_READ_BYTES = 250_000, 3_000_000
_ENOUGH_STEP_SECONDS, _ENOUGH_SECONDS, _NOISE_SECONDS, _CUT_OFF = 0.02, 0.2, 0.012, 0.6
_POWERS = {1: "", 1.5: "√{0}", 2: "²", 3: "³", 4: "⁴", 5: "⁵"}


class _Version(NamedTuple):
    given: Input
    size: int
    size_name: str


def growth_job(runner: Runner, plan: Plan, program: Program, given: Input) -> Growth | None:
    """None if the input has no size, or the smaller versions show too little to tell."""
    if not plan.has_read or plan.rules.checker.interactive:
        return None
    try:
        measured = list(_measured(runner, plan, program, _versions_of(plan, given)))
    except (InvalidInputError, ProblemError):  # The format does not read it.
        return None
    unit = "steps" if measured and measured[-1][1].steps else "seconds"
    if unit == "steps":
        points = {version.size: float(cost.steps) for version, cost in measured if cost.steps}
    else:
        points = {version.size: cost.seconds for version, cost in measured if cost.seconds > _NOISE_SECONDS}
    sizes = tuple(sorted(points))[-10:]
    if len(sizes) < 3:
        return None
    name, costs = measured[-1][0].size_name, tuple(points[size] for size in sizes)
    return Growth(growth_in_words(name, sizes, costs, unit == "steps"), name, unit, sizes, costs)


def _measured(
    runner: Runner, plan: Plan, program: Program, version_at: Callable[[int], _Version | None]
) -> Iterator[tuple[_Version, Cost]]:
    """Ever larger versions, until their cost or their length tells enough."""
    size, meter, before = 2, None, 0.0
    largest = workshop_for(plan.rules.schema, plan.template).largest_size
    while size <= largest:
        stride = 1.5
        if (version := version_at(size)) and version.size:
            meter = meter or Meter(runner, plan.rules, program, version.given)
            cost = meter.costs([version.given], _CUT_OFF)[0] if meter.is_usable else Cost(math.inf)
            if cost.seconds == math.inf:
                return
            yield version, cost
            is_enough = cost.seconds > (_ENOUGH_STEP_SECONDS if cost.steps else _ENOUGH_SECONDS)
            if is_enough or len(version.given.read()) > _MOST_BYTES * (0.5 if cost.steps else 4):
                return
            if not cost.steps and cost.seconds < _NOISE_SECONDS / 2 and size > 30:
                stride = 2.5
            elif cost.seconds > 6 * before > 0:  # So steep a cost would soon pass any limit.
                stride = 1.1
            before = cost.seconds
        size = max(size + 1, int(size * stride))


def growth_in_words(name: str, sizes: Sequence[int], costs: Sequence[float], is_exact: bool) -> str:
    """From the slope of the last points, on logarithmic axes. Times show only whole powers."""
    last = slice(-3 if is_exact else -6, None)
    power = statistics.linear_regression(
        *([math.log(x) for x in each[last]] for each in (sizes, costs))
    ).slope
    power = power if is_exact else round(power)
    if power < 0.6:
        return f"slower than {name}"
    if power > 5.5:
        return f"faster than {name}⁵"
    if 1.06 < power < 1.3:
        return f"about {name} log {name}"
    return f"about {name}" + _POWERS[min(_POWERS, key=lambda each: abs(each - power))].format(name)


def _versions_of(plan: Plan, given: Input) -> Callable[[int], _Version | None]:
    """An input of a pattern is made again, and any other is cut down."""
    schema, workshop = plan.rules.schema, workshop_for(plan.rules.schema, plan.template)

    def made_again(size: int) -> _Version | None:
        assert isinstance(given, PatternInput)
        made = workshop.make(given.pattern, size)
        return _Version(made, *_greatest_size(_longest_case(schema, made), workshop.sizes)) if made else None

    if isinstance(given, PatternInput):
        return made_again
    case = _longest_case(schema, given) if len(given.read()) <= _MOST_READ_BYTES else Case("")
    largest, name = _greatest_size(case, workshop.sizes)

    def cut_down(size: int) -> _Version | None:
        if size > largest or not (smaller := _cut_down(schema, case, workshop.sizes, size / largest)):
            return None
        text = framing.join([smaller] * max(1, schema.framing.min_cases), schema.framing)
        return _Version(replace(given, stdin=text.encode(), case_bytes=()), size, name)

    return cut_down


def _longest_case(schema: Schema, given: Input) -> Case:
    module = load_schema(schema)
    assert module
    return max(module.split(decode(given.read()), schema.framing), key=lambda case: len(case.text))


def _size_of(field: FieldValue | LoopValue, sizes: set[str]) -> int:
    if isinstance(field, LoopValue):
        return 0 if field.until is None else len(field.rounds)
    if isinstance(field.kind, Word):
        return len(field.value) if field.kind.least < field.kind.most else 0
    return field.value if isinstance(field.kind, Integer) and field.kind.name in sizes else 0


def _greatest_size(case: Case, sizes: set[str]) -> tuple[int, str]:
    """With its name. Of sizes that are of one order, the first is the one that people name."""
    found = [(_size_of(field, sizes), field[0]) for field in case.fields]
    greatest = max((size for size, _ in found), default=0)
    size, named = next(((size, named) for size, named in found if 4 * size >= greatest), (0, ""))
    return size, named.name if isinstance(named, Integer) else "n"


def _cut_down(schema: Schema, case: Case, sizes: set[str], share: float) -> Case | None:
    """With each size that is not small cut to this share."""
    fields, largest = list(case.fields), _greatest_size(case, sizes)[0]
    for index, field in enumerate(fields):
        if (size := _size_of(field, sizes)) * 100 <= largest:
            continue
        size = max(1, round(size * share))
        if isinstance(field, LoopValue):
            fields[index] = field._replace(rounds=field.rounds[:size])
        else:
            fields[index] = field._replace(
                value=size if isinstance(field.kind, Integer) else field.value[:size]
            )
    module = load_schema(schema)
    assert module
    with module.guard("`read`"):
        return rebuild(Edit(fields), module.syntax(schema.framing).read, case.preamble)
