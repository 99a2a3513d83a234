"""Gives columns their names and their bounds. No name comes from an input."""

import math
from itertools import chain, count

from judge.core.input import Basis
from judge.core.schema import Bounds, Formula, Origin
from judge.schema.inference.layout import Column, Scope, Token
from judge.schema.inference.rules import STRONG_BITS
from judge.schema.inference.rules.assumptions import Assumptions, Range
from judge.schema.inference.rules.limits import KeptBound
from judge.schema.parts.formulas import literal

_SIZES = ("n", "m", "k", "q")
_NUMBERS = ("a", "b", "c", "d", "e", "f", "g", "h")
_BY_TOKEN = {
    Token.ROUND: ("i", "j"),
    Token.WORD: ("s", "t", "word"),
    Token.TEXT: ("text",),
    Token.REAL: ("x", "y", "z"),
}
_LONGEST_NUMBER = 10**30


def origin(bits: float = math.inf) -> Origin:
    return Origin(Basis.SAMPLES, is_weak=bits < STRONG_BITS)


def plus(formula: str, offset: int) -> str:
    return f"{formula} {'+' if offset > 0 else '-'} {abs(offset)}" if offset else formula


def _rounded(value: float, upward: bool) -> float:
    """A number too long to read becomes a power of ten, unless it is one."""
    if isinstance(value, float) or abs(value) < _LONGEST_NUMBER:
        return value
    is_outward = upward == (value > 0)
    power: int = 10 ** (len(str(abs(value) - 1)) if is_outward else len(str(abs(value))) - 1)
    return power if value > 0 else -power


class ColumnRanges:
    def __init__(self, assumptions: Assumptions) -> None:
        self.assumptions, self.seen = assumptions, assumptions.evidence.seen
        self._names: dict[object, str] = {}
        self.counted = assumptions.cases.operands() if assumptions.cases else ()
        """The number of cases, if the file states it."""
        for value in assumptions.evidence.layout.values:
            if value in assumptions.sizes and value.kind is Token.INTEGER and value not in self.counted:
                self.name(value, *(("k", "size") if assumptions.is_listed(value) else _SIZES))

    def name(self, thing: object, *liked: str) -> str:
        """The first of these that is free, unless it has a name. A column has its own to fall back on."""
        if thing not in self._names:
            liked = liked or (self._usual_names(thing) if isinstance(thing, Column) else ())
            names = chain(liked, (f"{liked[0]}{number}" for number in count(2)))
            self._names[thing] = next(name for name in names if name not in self._names.values())
        return self._names[thing]

    def is_named(self, thing: object) -> bool:
        return thing in self._names

    def _usual_names(self, value: Column) -> tuple[str, ...]:
        assumptions, siblings = self.assumptions, value.scope.values
        if value.kind is not Token.INTEGER:
            return _BY_TOKEN[value.kind]
        if edges := assumptions.edges.get(value.scope):
            return ("u", "v")[edges.ends.index(value)] if value in edges.ends else "w", "cost"
        if not assumptions.is_listed(value):
            is_index = any(
                each.bound.operands[0] in assumptions.sizes for each in assumptions.ranges[value].upper
            )
            return ("k", *_NUMBERS) if is_index else _NUMBERS
        place = siblings.index(value)
        for name, left in (("left", place), ("right", place - 1)):
            lower = assumptions.ranges[siblings[left + 1]].lower if 0 <= left < len(siblings) - 1 else []
            if any(limit.is_by(siblings[left]) for limit in lower):
                return (name,)
        return (("x", "y")[place], *_NUMBERS) if len(siblings) == 2 else _NUMBERS

    def operand(self, value: Column) -> str:
        """A word stands for its length."""
        return f"len({self.name(value)})" if value.kind is Token.WORD else self.name(value)

    def size(self, scope: Scope) -> Formula:
        assert scope.size
        return Formula(scope.size.form.template.format(*map(self.operand, scope.operands())))

    def _formula(self, limit: KeptBound) -> Formula:
        text = limit.bound.form.template.format(*map(self.operand, limit.bound.operands))
        return Formula(plus(text, limit.offset), origin(limit.bits))

    def bounds(self, value: Column) -> Bounds:
        return self._bounds(self.assumptions.ranges[value], self.seen[value].count)

    def shared_bounds(self, first: Column, second: Column) -> Bounds:
        """Those that hold of both: the limits by other values that they share, and the wider constants."""
        one, other = self.assumptions.ranges[first], self.assumptions.ranges[second]
        is_ordered = any(limit.is_by(first) for limit in other.lower)
        said = {self._formula(limit).text for limit in one.upper}
        upper = [each for each in other.upper if not each.is_by(first)]
        upper = [each for each in upper if is_ordered or self._formula(each).text in said]
        both = Range(min(one.low, other.low), max(one.high, other.high), upper=upper)
        return self._bounds(both, self.seen[first].count)

    def _bounds(self, found: Range, times_seen: int) -> Bounds:
        def side(limits: list[KeptBound], end: float, upward: bool) -> tuple[Formula, ...]:
            formulas = tuple(map(self._formula, limits))
            if any(self._is_within(limit, end) for limit in limits):
                return formulas
            return (*formulas, Formula(literal(_rounded(end, upward)), origin(times_seen)))

        if found.exact:
            return Bounds((self._formula(found.exact),), (self._formula(found.exact),))
        return Bounds(side(found.lower, found.low, upward=False), side(found.upper, found.high, upward=True))

    def _is_within(self, limit: KeptBound, end: float) -> bool:
        """Whether the limit says all that the constant end would, or is an index and so may go as far."""
        bound, operand = limit.bound, limit.bound.operands[0]
        if operand.kind is Token.ROUND or not bound.is_plain:
            is_telling = limit.touches >= 3 and bound.is_upper and not self.assumptions.widen
            return is_telling and max(each for _, each in bound.pairs) <= 2 * self.seen[bound.value].high
        if not limit.bits and operand not in self.assumptions.sizes:  # It may be dropped, and the end stay.
            return False
        other = self.assumptions.ranges[operand]
        if not bound.is_upper:
            return bool(other.low + limit.offset >= end)
        is_index = operand in self.assumptions.sizes and (2 * end >= other.high or limit.touches >= 10)
        return bool(other.high + limit.offset <= end or (is_index and 4 * end >= other.high))

    def depends_on(self, value: Column, scope: Scope) -> bool:
        """Whether its bounds change from one round of the scope to the next."""
        limits = self.assumptions.ranges[value].limits()
        return any(operand.scope is scope for limit in limits for operand in limit.bound.operands)
