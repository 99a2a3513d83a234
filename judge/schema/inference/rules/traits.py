"""Rules on the values of one list taken together: distinct, sorted, a convex polygon, a symmetric matrix."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, combinations, islice
from operator import le, ne
from typing import Any, NamedTuple

from judge.schema.inference.layout import Column, FileLayout, Scope, Token
from judge.schema.inference.rules import SAMPLED, STRONG_BITS
from judge.schema.inference.tables import Tables
from judge.shapes import rules

Cells = Sequence[Any]

_MOST_POINTS = 60
_MOST_HASHED = 2_000_000


class Trait(Enum):
    DISTINCT = auto()
    ASCENDING = auto()
    DESCENDING = auto()
    UNEQUAL = auto()
    DISJOINT = auto()
    GENERAL_POSITION = auto()
    CONVEX = auto()
    CONVEX_CLOCKWISE = auto()
    SUMS_TO = auto()
    SUMS_WITHIN = auto()
    AMONG = auto()
    PARENTS = auto()


class TraitTest(NamedTuple):
    holds: Callable[..., bool]
    bits: Callable[..., float]


def _are_distinct(*columns: Cells) -> bool:
    if len(columns[0]) > _MOST_HASHED:
        return False
    return rules.are_distinct(columns[0] if len(columns) == 1 else list(zip(*columns, strict=True)))


def _spread(column: Cells) -> float:
    """About how many values there were to choose from."""
    if isinstance(column[0], str):
        return float(max(2, len(set("".join(column[:50])))) ** min(len(column[0]), 20))
    return float(min(max(column) - min(0, min(column)) + 1, 1e30)) * (
        100 if isinstance(column[0], float) else 1
    )


def _distinct_bits(*columns: Cells) -> float:
    count = len(columns[0])
    if count < 2:
        return 0
    return 1.44 * math.comb(count, 2) / math.prod(_spread(column[: 10 * SAMPLED]) for column in columns)


def _order_bits(column: Cells) -> float:
    counts = Counter(column[:SAMPLED]).values()
    return (math.lgamma(sum(counts) + 1) - sum(math.lgamma(count + 1) for count in counts)) / math.log(2)


def _unequal_bits(first: Cells, second: Cells) -> float:
    sample = [1.44 / _spread(pair) for pair in islice(zip(first, second, strict=True), SAMPLED)]
    return sum(sample) * len(first) / max(1, len(sample))


def _are_in_general_position(xs: Cells, ys: Cells) -> bool:
    is_few = len(xs) <= _MOST_POINTS
    return is_few and _are_distinct(xs, ys) and rules.first_in_line(list(zip(xs, ys, strict=True))) is None


def _general_bits(xs: Cells, ys: Cells) -> float:
    return 4 * math.comb(len(xs), 3) / (_spread(xs) * _spread(ys)) if len(xs) > 3 else 0


def _lead_to_one_root(parents: Cells) -> bool:
    """Whether they are the parents of the vertices after the root, which is the least of them."""
    root = min(parents, default=0)
    if root not in (0, 1) or max(parents, default=0) > root + len(parents):
        return False
    return all(rules.joining(parents, range(root + 1, root + 1 + len(parents))))


_CHECKS = {
    Trait.DISTINCT: TraitTest(_are_distinct, _distinct_bits),
    Trait.ASCENDING: TraitTest(rules.is_sorted, _order_bits),
    Trait.DESCENDING: TraitTest(lambda a: rules.is_sorted(a, descending=True), _order_bits),
    Trait.UNEQUAL: TraitTest(lambda a, b: all(map(ne, a, b)), _unequal_bits),
    Trait.DISJOINT: TraitTest(
        lambda a, b: all(map(le, a, b)) and all(map(le, b, a[1:])), lambda a, _: _order_bits(a)
    ),
    Trait.GENERAL_POSITION: TraitTest(_are_in_general_position, _general_bits),
    Trait.CONVEX: TraitTest(rules.is_convex, lambda a, _: 2.0 * len(a) - 5),
    Trait.CONVEX_CLOCKWISE: TraitTest(lambda a, b: rules.is_convex(b, a), lambda a, _: 2.0 * len(a) - 5),
    Trait.SUMS_TO: TraitTest(
        lambda a, b: sum(a) == b[0], lambda a, b: math.log2(abs(b[0]) + 1) if len(a) > 1 else 0
    ),
    Trait.SUMS_WITHIN: TraitTest(
        lambda a, b: sum(a) <= b[0], lambda a, b: 3.0 * (len(a) > 1 and sum(a) == b[0])
    ),
    Trait.AMONG: TraitTest(
        lambda a, b: set(a) <= set(b), lambda a, b: sum(min(len(word), 3) for word in set(a))
    ),
    Trait.PARENTS: TraitTest(_lead_to_one_root, lambda a: math.log2(len(a) + 1) if len(a) > 1 else 0),
}


@dataclass(eq=False)
class TraitGuess:
    """That some values have a trait, in each row of the scope `within`."""

    trait: Trait
    values: tuple[Column, ...]
    within: Scope | None
    """None if it is about each row alone."""
    bits: float = 0
    lists: int = 0
    """How many lists of three or more were seen."""

    def survives(self, tables: Tables, is_implied: bool) -> bool:
        check = _CHECKS[self.trait]
        if not is_implied and not all(map(check.holds, *self._groups(tables))):
            return False
        self.lists += sum(count > 2 for count in tables.sizes[self.values[0].scope][:SAMPLED])
        if self.bits < 4 * STRONG_BITS:
            self.bits += sum(islice(map(check.bits, *self._groups(tables)), SAMPLED))
        return True

    def _groups(self, tables: Tables) -> list[Iterator[Cells]]:
        if self.within is None:
            return [iter([tables.columns[value]]) for value in self.values]
        return [tables.groups(value, self.within) for value in self.values]


def proposed_traits(layout: FileLayout, independent: Scope | None) -> Iterator[TraitGuess]:
    for scope in layout.root.inward():
        values = scope.values[:8]
        for first, second in combinations(values, 2):
            if first.kind is second.kind and first.kind is not Token.TEXT:
                yield TraitGuess(Trait.UNEQUAL, (first, second), None)
        if scope.parent and scope is not independent and not scope.is_optional:
            yield from _for_a_list(values, scope, scope.parent, layout.values)
    words = [value for value in layout.values if value.kind is Token.WORD]
    for source, value in combinations(words[:8], 2):
        within = source.scope.parent
        is_listed_earlier = source.scope not in value.scope.outward() and not source.scope.is_optional
        if within and is_listed_earlier and within in value.scope.outward():
            yield TraitGuess(Trait.AMONG, (value, source), within)


def _for_a_list(
    values: list[Column], scope: Scope, within: Scope, order: list[Column]
) -> Iterator[TraitGuess]:
    for value in values:
        yield TraitGuess(Trait.DISTINCT, (value,), within)
        if value.kind is Token.INTEGER:
            yield from (TraitGuess(trait, (value,), within) for trait in (Trait.ASCENDING, Trait.DESCENDING))
            for total in within.values[:6]:
                if total.kind is Token.INTEGER and order.index(total) < order.index(value):
                    yield from (
                        TraitGuess(trait, (value, total), within)
                        for trait in (Trait.SUMS_TO, Trait.SUMS_WITHIN)
                    )
    if len(values) == 1 and values[0].kind is Token.INTEGER and scope.size:
        yield TraitGuess(Trait.PARENTS, (values[0],), within)
    for width in range(2, min(len(values), 3) + 1):
        yield TraitGuess(Trait.DISTINCT, tuple(values[:width]), within)
    if [value.kind for value in values[:2]] == [Token.INTEGER] * 2:
        shapes = (Trait.GENERAL_POSITION, Trait.CONVEX, Trait.CONVEX_CLOCKWISE) if len(values) == 2 else ()
        yield from (TraitGuess(trait, tuple(values[:2]), within) for trait in (Trait.DISJOINT, *shapes))


@dataclass(eq=False)
class Square:
    """What holds of a table of numbers or characters that has as many rows as columns."""

    value: Column
    rows: Scope
    is_symmetric: bool = True
    diagonal: set[Any] | None = None
    """The one value on it, while there is no other."""
    cells: int = 0
    least_elsewhere: Any = None
    """Off the diagonal."""

    def survives(self, tables: Tables) -> bool:
        assert self.rows.parent
        lines = iter(
            tables.columns[self.value]
            if self.value.scope is self.rows
            else tables.groups(self.value, self.rows)
        )
        for count in tables.sizes[self.rows]:
            table = list(islice(lines, count))
            if any(len(line) != count for line in table):
                return False
            self.cells += count * (count - 1) // 2
            self.is_symmetric = self.is_symmetric and rules.is_symmetric(table)
            if self.diagonal is not None:
                self.diagonal.update(rules.diagonal(table))
                self.diagonal = self.diagonal if len(self.diagonal) <= 1 else None
            if self.diagonal is not None and count > 1:
                least = min(min(chain(line[:at], line[at + 1 :])) for at, line in enumerate(table))
                self.least_elsewhere = (
                    least if self.least_elsewhere is None else min(least, self.least_elsewhere)
                )
        return self.is_symmetric or self.diagonal is not None
