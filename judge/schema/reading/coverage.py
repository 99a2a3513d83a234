"""Which of a format's bounds some cases reach."""

from collections.abc import Sequence

from judge.core.schema import Framing, FramingStyle
from judge.schema.kinds.base import Reached, ends_reached
from judge.schema.reader import Case
from judge.schema.reading.record import walk


def bounds_reached(cases: Sequence[Case], framing: Framing) -> Reached:
    reached: Reached = {}
    for case in cases:
        for _, field in walk(case.fields):
            merge_reached(reached, field.kind.reached(field.value))
    if framing.style != FramingStyle.SINGLE:
        reached |= ends_reached("the number of cases", [len(cases)], framing.min_cases, framing.max_cases)
    return reached


def merge_reached(known: Reached, more: Reached) -> None:
    """A bound that depends on another value, as in 1 <= u <= n, is reached if any case reaches its own."""
    for key, (reached, bound) in more.items():
        before = known.get(key, (False, bound))
        known[key] = before[0] or reached, (min if key[1] == "lower" else max)(before[1], bound)
