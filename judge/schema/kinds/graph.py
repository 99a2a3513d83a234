from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, permutations, product
from typing import ClassVar, Self

from judge import shapes
from judge.core.rng import Rng
from judge.schema.kinds.base import Reached, ends_reached, first_repeat, require
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.rows import Row, Rows
from judge.shapes import DEEP_GRAPH_SHAPES, rules


@dataclass
class Graph(Rows):
    """A line for each edge. Its numbers, with their bounds `low` and `high`, are the weights."""

    vertices: range
    length: int
    low: int = 0
    high: int = 0
    weighted: bool = False
    directed: bool = False
    simple: bool = True
    loops: bool = True
    connected: bool = False
    acyclic: bool = False
    ordered: bool = False
    shapes: ClassVar[tuple[str, ...]] = shapes.GRAPH_SHAPES
    later_shapes: ClassVar[tuple[str, ...]] = DEEP_GRAPH_SHAPES

    @property
    def width(self) -> int:
        return 2 + self.weighted

    @property
    def least_size(self) -> int:
        return len(self.vertices) + super().least_size

    def numbers(self, value: list[Row]) -> list[int]:
        return [edge[2] for edge in value] if self.weighted else []

    def with_numbers(self, value: list[Row], numbers: list[int]) -> list[Row]:
        return (
            [(edge[0], edge[1], w) for edge, w in zip(value, numbers, strict=True)]
            if self.weighted
            else value
        )

    def check(self, value: list[Row]) -> None:
        first, last = self.vertices.start, self.vertices.stop - 1
        no_loops = self.simple or self.acyclic or not self.loops
        for row, (u, v, *_) in enumerate(value):
            if not (first <= u <= last and first <= v <= last):
                raise self.fault(row, f"joins {u} and {v}, but the vertices are {first} to {last}")
            if u == v and no_loops:
                raise self.fault(row, f"joins {u} to itself")
            if u > v and self.ordered:
                raise self.fault(row, f"joins {u} and {v}, but the lower vertex must come first")
        super().check(value)
        if self.simple and (twins := first_repeat(list(map(self._ends, value)))):
            raise self.fault(twins[1], f"repeats the edge of row {twins[0] + 1}")
        if self.connected or (self.acyclic and not self.directed):
            self._check_parts(value)
        if self.acyclic and self.directed:
            require(
                rules.is_acyclic(rules.column(value, 0), rules.column(value, 1)),
                f"{self.name} must have no cycle",
            )

    def _ends(self, edge: Row) -> Row:
        return edge[:2] if self.directed or edge[0] < edge[1] else (edge[1], edge[0])

    def _check_parts(self, value: list[Row]) -> None:
        starts, ends = rules.column(value, 0), rules.column(value, 1)
        joining = list(rules.joining(starts, ends))
        if self.acyclic and not self.directed and False in joining:
            row = joining.index(False)
            raise self.fault(row, f"closes a cycle: {starts[row]} and {ends[row]} are joined already")
        if self.connected and sum(joining) < len(self.vertices) - 1:
            # An edge from the first vertex would join it to any that lies apart.
            first, others = self.vertices.start, self.vertices[: len(value) + 2]
            tried = list(rules.joining([*starts, *[first] * len(others)], [*ends, *others]))
            apart = others[tried.index(True, len(value)) - len(value)]
            require(False, f"{self.name} must be connected, but no path joins {first} and {apart}")

    def narrowed(self, low: float, high: float) -> Self:
        return super().narrowed(low, high) if self.weighted else self

    def reached(self, value: list[Row]) -> Reached:
        name = f"a weight in {self.name}"
        return ends_reached(name, self.numbers(value), self.low, self.high) if self.weighted else {}

    def generate(self, style: Style) -> list[Row]:
        edges = shapes.graph(
            style.rng,
            len(self.vertices),
            self.length,
            style.shape,
            directed=self.directed,
            simple=self.simple,
            loops=self.loops,
            connected=self.connected,
            acyclic=self.acyclic or (self.ordered and self.directed),
            first=self.vertices.start,
        )
        return self.weighed([tuple(sorted(edge)) for edge in edges] if self.ordered else edges, style)

    def weighed(self, edges: list[Row], style: Style) -> list[Row]:
        return self.with_numbers(edges, style.numbers(len(edges), self.low, self.high))

    def every(self, menu: Menu) -> Iterator[list[Row]]:
        weights = menu.integers(self.low, self.high, 2) if self.length else ()
        for edges in self._every_unweighted(menu):
            for numbers in product(weights, repeat=self.length):
                yield self.with_numbers(list(edges), list(numbers))

    def _every_unweighted(self, menu: Menu) -> Iterator[Sequence[Row]]:
        """Unless the menu is complete, it leaves out other ways to write the same graph."""
        pairs = [(u, v) for u, v in product(self.vertices, repeat=2) if u != v or not self.simple]
        if menu.is_complete:
            return permutations(pairs, self.length) if self.simple else product(pairs, repeat=self.length)
        pairs = [(u, v) for u, v in pairs if self.directed or u <= v]
        return (combinations if self.simple else combinations_with_replacement)(pairs, self.length)

    def simpler(self, value: list[Row]) -> Iterator[list[Row]]:
        yield sorted((*self._ends(edge), *edge[2:]) for edge in value)
        yield sorted(value)

    def disturbed(self, value: list[Row], rng: Rng) -> list[Row]:
        if not value or (self.weighted and rng.chance(0.5)):
            return super().disturbed(value, rng)
        row, end = rng.randrange(len(value)), rng.randrange(2)
        moved = (*value[row][:end], rng.choice(self.vertices), *value[row][end + 1 :])
        return [*value[:row], moved, *value[row + 1 :]]

    def labels(self, count: int) -> range | None:
        return self.vertices if len(self.vertices) == count else None

    def renumbered(self, value: list[Row], new_label: Callable[[int], int]) -> list[Row]:
        edges = [(new_label(u), new_label(v), *weight) for u, v, *weight in value]
        return [(*sorted(edge[:2]), *edge[2:]) for edge in edges] if self.ordered else edges

    def links(self, value: list[Row]) -> list[Sequence[int]]:
        return [edge[:2] for edge in value]
