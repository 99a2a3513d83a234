"""Bounds by other values: k <= n, an index below n, l < r, m <= n * (n - 1) // 2, a word of n letters."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, compress, islice
from operator import neg, sub
from typing import Any

from judge.schema.inference import sizes
from judge.schema.inference.layout import Column, FileLayout, Scope, Token
from judge.schema.inference.rules import SAMPLED
from judge.schema.inference.sizes import Form
from judge.schema.inference.tables import Tables

_MOST_OPERANDS = 10
_MOST_PAIRS = 3 * SAMPLED
_UPPER_FORMS = (sizes.PAIRS, sizes.ORDERED_PAIRS, sizes.SQUARE, sizes.DOUBLE, sizes.HALF, sizes.POWER)


@dataclass(eq=False)
class Relation:
    """`value` is at most, or at least, what `form` makes of `operands`, less or plus `slack`."""

    value: Column
    is_upper: bool
    form: Form
    operands: tuple[Column, ...]
    slack: Any = math.inf
    """The least room that was ever left."""
    pairs: list[tuple[Any, Any]] = field(default_factory=list)
    """Some of the values that came closest, each with its limit. For a lower bound both are negated."""

    @property
    def scope(self) -> Scope:
        """Where its limit is worked out."""
        return next(
            scope for scope in self.value.scope.outward() if any(o.scope is scope for o in self.operands)
        )

    @property
    def is_plain(self) -> bool:
        return self.form is sizes.SAME

    def survives(self, tables: Tables) -> bool:
        if not tables.columns[self.value]:
            return True
        first = list(islice(zip(*self._closest_and_limits(tables), strict=True), SAMPLED))
        self._note_room(limit - closest for closest, limit in first)
        self.pairs += first[: _MOST_PAIRS - len(self.pairs)]
        if self.slack < self._least_slack() or (len(self.pairs) >= SAMPLED and not self.comes_close()):
            return False
        if len(first) == SAMPLED and not self._holds_at_extremes(tables):
            closest, limits = self._closest_and_limits(tables)
            self._note_room(map(sub, limits, closest))
        return bool(self.slack >= self._least_slack())

    def _note_room(self, rooms: Iterator[Any]) -> None:
        self.slack = min(self.slack, min(rooms, default=math.inf))

    def _least_slack(self) -> int:
        if self.value.kind is Token.REAL:
            return 0
        return -2 if self.operands[0].kind is Token.ROUND else -1

    def _holds_at_extremes(self, tables: Tables) -> bool:
        if not self.is_plain:
            return False
        (low, high), (least, most) = tables.extremes(self.value), tables.extremes(self.operands[0])
        return bool((least - high if self.is_upper else low - most) >= self.slack)

    def _closest_and_limits(self, tables: Tables) -> tuple[Iterator[Any], Iterator[Any]]:
        scope = self.scope
        closest = iter(tables.group_extremes(self.value, scope, greatest=self.is_upper))
        limits = tables.evaluate(self.form, self.operands, scope)
        if scope is not self.value.scope:
            limits = compress(limits, tables.rows_for(self.value.scope, scope))
        return (closest, limits) if self.is_upper else (map(neg, closest), map(neg, limits))

    def comes_close(self) -> bool:
        if not self.is_plain or self.operands[0].kind is Token.ROUND:
            return bool(
                self.slack <= 1 and len(set(self.touches(self.slack))) >= min(3, len(self.pairs) // SAMPLED)
            )
        return any(limit - closest <= max(1, abs(limit) / 2) for closest, limit in self.pairs)

    def touches(self, slack: int) -> list[Any]:
        """The limits that were reached exactly, but for those so small that this says nothing."""
        return [limit for closest, limit in self.pairs if limit - closest == slack and abs(limit) >= 2]

    def bits(self, slack: int) -> float:
        """How surprising it is that each value kept its own limit, when it often breaks the others'."""
        limits = sorted(limit for _, limit in self.pairs)
        fitting = (len(limits) - bisect_left(limits, closest + slack) for closest, _ in self.pairs)
        paired = sum(math.log2(len(limits) / max(1, count)) for count in fitting)
        return paired + sum(min(math.log2(abs(limit)), 4) for limit in set(self.touches(slack)))


def proposed_bounds(layout: FileLayout, independent: Scope | None) -> list[Relation]:
    """`independent` is the scope of the cases, whose count and number bound nothing."""
    barred = (independent.round, *independent.operands()) if independent else ()
    bounds = []
    for index, value in enumerate(layout.values):
        around = list(value.scope.outward())
        kinds = (Token.INTEGER, Token.REAL) if value.kind is Token.REAL else (Token.INTEGER, Token.WORD)
        earlier = [each for each in layout.values[:index] if each.scope in around and each.kind in kinds]
        earlier = [each for each in earlier if each not in barred]
        if len(earlier) > _MOST_OPERANDS:
            earlier = earlier[: _MOST_OPERANDS // 2] + earlier[-_MOST_OPERANDS // 2 :]
        bounds += [
            Relation(value, is_upper, sizes.SAME, (each,)) for each in earlier for is_upper in (True, False)
        ]
        outer = [
            each
            for each in earlier
            if each.kind is Token.INTEGER and not _repeats_with(each, value, independent)
        ]
        if value.kind in (Token.INTEGER, Token.REAL):
            bounds += [Relation(value, False, sizes.NEGATED, (each,)) for each in outer]
        if value.kind is not Token.REAL:
            bounds += _by_formulas(value, outer[:5])
            rounds = [scope.round for scope in around[:2] if scope.size and scope.round not in barred]
            bounds += [
                Relation(value, is_upper, sizes.SAME, (each,))
                for each in rounds
                for is_upper in (True, False)
            ]
    return bounds


def _repeats_with(operand: Column, value: Column, independent: Scope | None) -> bool:
    return operand.scope is value.scope and value.scope.parent is not None and value.scope is not independent


def _by_formulas(value: Column, operands: Sequence[Column]) -> Iterator[Relation]:
    for operand in operands:
        yield from (Relation(value, True, form, (operand,)) for form in _UPPER_FORMS)
        if value.kind is not Token.INTEGER:
            yield from (Relation(value, False, form, (operand,)) for form in (sizes.DOUBLE, sizes.POWER))
    for pair in combinations(operands, 2):
        yield from (
            Relation(value, True, form, pair) for form in (sizes.PRODUCT, sizes.SUM, sizes.DIFFERENCE)
        )
