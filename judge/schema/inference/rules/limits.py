"""Chooses, of the bounds that held, those that are worth stating."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from judge.schema.inference.layout import Column, Scope, Token
from judge.schema.inference.rules import KEPT_BITS, STRONG_BITS
from judge.schema.inference.rules.bounds import Relation
from judge.schema.inference.rules.ranges import Seen

_UNUSUAL_BITS = 9.0
"""Many pairs of values are tried, so a bound of no well-known sort needs more evidence."""


@dataclass(frozen=True)
class KeptBound:
    bound: Relation
    slack: int
    bits: float

    @property
    def offset(self) -> int:
        """What is added to the bound's formula."""
        return -self.slack if self.bound.is_upper else self.slack

    @property
    def touches(self) -> int:
        return len(self.bound.touches(self.slack))

    def is_by(self, operand: Column) -> bool:
        return self.bound.is_plain and self.bound.operands == (operand,)


def exact_length(bounds: Sequence[Relation], seen: Seen) -> KeptBound | None:
    """The formula that gave a word's length every time."""
    lower = {(each.form, each.operands): each.slack for each in bounds if not each.is_upper}
    exact = [
        each for each in bounds if each.is_upper and lower.get((each.form, each.operands)) == -each.slack
    ]
    if seen.low == seen.high:  # It may be chance, so only the plainest explanation will do.
        exact = [each for each in exact if each.is_plain and not each.slack and seen.high > 1]
        exact = [each for each in exact if each.operands[0].kind is not Token.ROUND]

    def oddness(bound: Relation) -> tuple[object, ...]:
        operand = bound.operands[0]
        counts_the_words = operand in bound.value.scope.operands()
        return bound.form.cost + abs(bound.slack), counts_the_words, -operand.statement, operand.position

    best = min(exact, key=oddness, default=None)
    return KeptBound(best, best.slack, STRONG_BITS if seen.low < seen.high else KEPT_BITS) if best else None


def chosen_limits(
    bounds: Sequence[Relation],
    seen: Seen,
    sizes: Collection[Column],
    is_listed: bool,
    others: Sequence[Relation],
) -> list[KeptBound]:
    """From the bounds on one side of one value: the best, and any other that adds to it."""
    limits = [limit for bound in bounds if bound.pairs and (limit := _weighed(bound, seen, sizes, is_listed))]
    limits.sort(key=lambda limit: (not limit.bound.is_plain, -limit.touches, abs(limit.slack), -limit.bits))
    chosen = limits[:1]
    for limit in limits[1:]:
        is_new = limit.touches >= 3 and not any(
            _are_related(limit.bound, each.bound, others) for each in chosen
        )
        if len(chosen) < 3 and ((is_new and limit.bits >= STRONG_BITS) or _is_below(limit.bound)):
            chosen.append(limit)
    return chosen


def _is_below(bound: Relation) -> bool:
    """Whether the value stands right under its limit, on a line of several."""
    value, operand = bound.value, bound.operands[0]
    is_next_line = value.scope is operand.scope and value.statement == operand.statement + 1
    has_several = any(each.statement == value.statement and each.position == 1 for each in value.scope.values)
    return bound.is_plain and is_next_line and has_several and value.position == operand.position


def _are_related(first: Relation, second: Relation, bounds: Sequence[Relation]) -> bool:
    """Whether one's limit was never past the other's, so that one of them is enough."""
    if set(first.operands) & set(second.operands):
        return True
    ends = {first.operands[0], second.operands[0]}
    return any(each.is_plain and each.slack >= 0 and {each.value, *each.operands} == ends for each in bounds)


def _weighed(bound: Relation, seen: Seen, sizes: Collection[Column], is_listed: bool) -> KeptBound | None:
    value, operand = bound.value, bound.operands[0]
    slack = _slack(bound, seen, is_listed)
    bits, touched = bound.bits(slack), len(set(bound.touches(slack)))
    is_usual = bound.is_plain and slack >= 0 and operand.kind is not Token.ROUND
    is_usual &= (value.kind is Token.WORD) == (operand.kind is Token.WORD) or bound.is_upper
    if not is_usual or (not bound.is_upper and is_listed and operand.scope is not value.scope):
        is_shown = touched >= (
            3 if operand.kind is Token.ROUND or slack < 0 else 2
        ) and bits >= _UNUSUAL_BITS - 5 * min(slack, 0)
        return KeptBound(bound, slack, bits) if is_shown else None
    smaller, larger = (value, operand) if bound.is_upper else (operand, value)
    is_on_one_line = operand.statement == value.statement and operand.scope is value.scope
    needed = _UNUSUAL_BITS
    is_numbering = is_listed and bound.is_upper and operand.scope is not value.scope and seen.low in (0, 1)
    if is_numbering and touched and larger not in sizes and value.kind is operand.kind is Token.INTEGER:
        needed = KEPT_BITS  # As of vertices, whose number counts no lines.
    elif larger in sizes and smaller not in sizes and smaller.kind is Token.INTEGER and seen.low >= 0:
        if is_listed and (touched or slack):  # An index.
            needed = KEPT_BITS / 2
        elif not is_listed and (is_on_one_line or bound.comes_close()):  # As in k <= n.
            needed = 0
    elif not bound.comes_close():
        return None
    elif is_on_one_line and not bound.is_upper and value.position == operand.position + 1:  # As in l <= r.
        unequal = [pair for pair in set(bound.pairs) if pair[0] != pair[1]]
        bits = max(bits, 0.8 * len(unequal))
        siblings = value.scope.values
        is_a_pair = siblings[0] is operand or (siblings[-1] is value and siblings[0].kind is not value.kind)
        needed = KEPT_BITS if is_a_pair and {value, operand}.isdisjoint(sizes) else _UNUSUAL_BITS
    elif larger in sizes and smaller in sizes and larger.scope is not smaller.scope:  # A part of a whole.
        needed = KEPT_BITS if touched else 2 * KEPT_BITS
    elif bound.is_upper and _is_below(bound):  # As x y under W H.
        needed = KEPT_BITS
    elif not touched:
        bits /= 2  # Small tests have small values throughout, which looks like a bound.
    return KeptBound(bound, slack, bits) if bits >= needed else None


def _slack(bound: Relation, seen: Seen, is_listed: bool) -> int:
    """1 makes the bound strict."""
    if bound.value.kind is Token.REAL:
        return 0
    if bound.slack <= 0:
        return int(bound.slack)
    is_from_zero = bound.is_upper and seen.low == 0 and (is_listed or bound.slack == 1)
    return int(is_from_zero or len(bound.pairs) >= 10 or len(set(bound.touches(1))) >= 3)


def lowest(value: Column, seen: Seen, scopes: dict[Scope, int], is_size: bool, is_generated: bool) -> Any:
    """How far it may shrink. `scopes` are those that it sizes, each with the fewest rounds seen."""
    low = seen.low
    if low <= 2:
        return low
    is_swept = not is_generated and seen.count >= 8 and seen.high >= 10 * low
    if is_swept and (low <= 4 or (low <= 100 and seen.times_low >= 2)):
        return low  # Tests that span a wide range were made to reach its ends.
    is_fixed = seen.count >= 3 and seen.low == seen.high
    is_narrow = seen.count >= 8 and 2 * low > seen.high
    if not is_size and (
        is_fixed
        or is_narrow
        or (seen.times_low >= 3 and (value.kind in (Token.INTEGER, Token.REAL) or not is_generated))
    ):
        return low
    if is_size and is_fixed and not is_generated and seen.count >= 8:
        return low
    for least in range(1, min(int(low), 10)):
        sizes = (
            (scope.size, fewest)
            for scope, fewest in scopes.items()
            if scope.size and len(scope.size.refs) == 1
        )
        if all(size.form.apply(least) >= min(fewest, 1) for size, fewest in sizes):
            return least
    return low


def widened(high: Any, is_size: bool) -> Any:
    """An upper bound past what a few samples show, for when a validator has the last word."""
    if high <= 1 or high >= 10**18:
        return high
    return max(4 * high, 12) if is_size else 10 ** math.ceil(math.log10(high) + 0.5)
