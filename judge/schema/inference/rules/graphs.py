"""Rules on two columns of indexes, taken as the edges of a graph."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from operator import lt

from judge.schema.inference.layout import Column, FileLayout, Scope, Token
from judge.schema.inference.tables import Tables
from judge.shapes import rules

_BY_DESIGN = 0.5
_MOST_EDGES = 2_000_000


class Property(Enum):
    CONNECTED = auto()
    FOREST = auto()
    SIMPLE = auto()
    """No loop, and no two edges between the same two vertices."""
    SIMPLE_DIRECTED = auto()
    ACYCLIC = auto()
    """Taken as directed."""


@dataclass(eq=False)
class GraphGuess:
    ends: tuple[Column, Column]
    vertices: Column
    bits: dict[Property, float] = field(default_factory=lambda: dict.fromkeys(Property, 0.0))
    """The properties that have held so far, with their evidence."""

    def observe(self, tables: Tables) -> None:
        within = self.ends[0].scope.parent
        assert within
        us, vs = (tables.groups(end, within) for end in self.ends)
        for count, *edges in zip(tables.spread(self.vertices, within), us, vs, strict=True):
            if not self.bits:
                return
            held = _properties(count, edges[0], edges[1], set(self.bits))
            self.bits = {
                each: bits + _bits(each, count, len(edges[0]))
                for each, bits in self.bits.items()
                if each in held
            }


def _properties(count: int, us: Sequence[int], vs: Sequence[int], wanted: set[Property]) -> set[Property]:
    """Some that are not wanted may be left out."""
    if max(count, len(us)) > _MOST_EDGES:
        return set()
    held = set()
    if (Property.CONNECTED in wanted and len(us) >= count - 1) or (
        Property.FOREST in wanted and len(us) < count
    ):
        joins = rules.joins(us, vs)
        if joins >= count - 1:
            held.add(Property.CONNECTED)
        if joins == len(us):
            return {Property.FOREST, Property.SIMPLE, Property.SIMPLE_DIRECTED, Property.ACYCLIC, *held}
    ascend = all(map(lt, us, vs))
    if wanted & {Property.SIMPLE, Property.SIMPLE_DIRECTED} and not any(map(int.__eq__, us, vs)):
        edges = set(zip(us, vs, strict=True))
        if len(edges) == len(us):
            held.add(Property.SIMPLE_DIRECTED)
            if ascend or (Property.SIMPLE in wanted and edges.isdisjoint(zip(vs, us, strict=True))):
                held.add(Property.SIMPLE)
    if Property.ACYCLIC in wanted and (ascend or rules.is_acyclic(us, vs)):
        held.add(Property.ACYCLIC)
    return held


def _bits(held: Property, count: int, edges: int) -> float:
    """How unlikely it is of so many random edges."""
    if count < 2 or edges < 1:
        return 0
    by_design = _BY_DESIGN if edges > 2 else 0
    if held is Property.CONNECTED:
        return 1.44 * count * math.exp(-2 * edges / count) + by_design
    if held is Property.FOREST:
        return 0.5 * edges * (edges / count) ** 2
    if held is Property.ACYCLIC:
        return 0.4 * edges * min(1, edges / count) ** 2
    repeats = (edges / count) ** 2 * (1 if held is Property.SIMPLE else 0.5)
    return 1.44 * (edges / count + repeats) + by_design


def proposed_graphs(layout: FileLayout, independent: Scope | None) -> Iterator[GraphGuess]:
    for scope in layout.root.inward():
        if not scope.parent or scope is independent or scope.is_optional:
            continue
        for u, v in pairwise(scope.values[:3]):
            earlier = layout.values[: layout.values.index(u)]
            counts = [
                each
                for each in earlier
                if each.kind is Token.INTEGER and each.scope in scope.parent.outward()
            ]
            if u.kind is v.kind is Token.INTEGER:
                yield from (GraphGuess((u, v), count) for count in counts)
