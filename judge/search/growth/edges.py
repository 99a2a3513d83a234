"""Fills a graph, or a loop of lines `u v w`, from a few edges that matter and as many others as are due."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from judge import shapes
from judge.core.record import record
from judge.core.rng import Rng
from judge.schema.kinds.edits import clamp
from judge.schema.kinds.graph import Graph
from judge.schema.kinds.integer import Integer
from judge.schema.kinds.parents import Parents
from judge.schema.kinds.rows import Row
from judge.search.growth.pattern import Demand

Edge = tuple[int, int, int]


class GraphRoom(NamedTuple):
    """The vertices count from 0. A search most likely starts at the first, and ends at the last."""

    vertices: int
    edges: int
    lightest: int
    heaviest: int
    rng: Rng

    def usable(self, edges_each: int) -> int:
        """How many vertices can have so many edges each, if the rest get one where there are enough."""
        spare = self.edges - self.vertices
        fitting = spare // (edges_each - 1) if 4 * spare >= self.vertices else self.edges // edges_each
        return min(self.vertices, fitting)


@record
class EdgeFiller:
    core: Callable[[GraphRoom], Iterable[Edge]]
    """Its edges go from lower vertices to higher ones, unless their direction is the point."""
    weights: tuple[int, int]
    is_mixed: bool = False
    """Whether the edges, and the names of the vertices between the first and the last, are shuffled."""
    is_mirrored: bool = False

    def __call__(self, demand: Demand) -> Iterable[Any]:
        kind, rng = demand.kind, demand.rng
        if isinstance(kind, Graph):
            vertices, count, weights = kind.vertices, kind.length, (kind.low, kind.high)
        else:
            assert isinstance(kind, Integer)
            # Where u < v, the first end cannot be the last vertex.
            high = kind.high + (kind.high - kind.low + 2 == demand.last_size)
            vertices, count, weights = range(kind.low, high + 1), demand.rounds, self.weights
        labels = list(vertices[: count + 1])
        labels[-1:] = vertices[-1:]
        room = GraphRoom(len(labels), count, *weights, rng)
        edges = list(islice(_completed(self.core(room), room), count))
        is_ordered = isinstance(kind, Graph) and kind.ordered
        if self.is_mixed:
            rng.shuffle(edges)
            if not is_ordered:
                labels[1:-1] = rng.sample(labels[1:-1], len(labels[1:-1]))
        if self.is_mirrored:
            labels.reverse()
        rows = [(labels[u], labels[v], clamp(weight, *weights)) for u, v, weight in edges]
        if not isinstance(kind, Graph):
            return rows
        if is_ordered:
            rows = [(min(u, v), max(u, v), weight) for u, v, weight in rows]
        cut: list[Row] = [row[: kind.width] for row in rows]
        return [kind.hung(cut) if isinstance(kind, Parents) else cut]


def _completed(core: Iterable[Edge], room: GraphRoom) -> Iterator[Edge]:
    """What is added is heavy and joins near neighbours, so that it leaves long paths long."""
    joined, reached = set(), {0}
    for u, v, weight in core:
        joined.add((min(u, v), max(u, v)))
        reached.update((u, v))
        yield u, v, weight
    for v in range(1, room.vertices):
        if v not in reached:
            joined.add((v - 1, v))
            yield v - 1, v, room.heaviest
    while room.vertices > 1:  # In the end they repeat, as queries may.
        for gap in range(1, room.vertices):
            pairs = ((u, u + gap) for u in range(room.vertices - gap))
            yield from ((*pair, room.heaviest) for pair in pairs if pair not in joined)
        joined.clear()
    yield from [(0, 0, room.heaviest)] * room.edges


def shaped_graph(shape: str, room: GraphRoom) -> Iterator[Edge]:
    n = room.vertices
    pairs = shapes.graph(room.rng, n, min(room.edges, n * (n - 1) // 2), shape, connected=True, first=0)
    weights = shapes.array(room.rng, len(pairs), room.lightest, room.heaviest)
    return ((min(pair), max(pair), weight) for pair, weight in zip(pairs, weights, strict=True))


def heavy_path(room: GraphRoom) -> Iterator[Edge]:
    return ((v - 1, v, room.heaviest) for v in range(1, room.vertices))
