"""Picks the values of one random case: its sizes, its shapes, and integers that belong together."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from judge import shapes
from judge.schema.kinds.base import Kind
from judge.schema.kinds.choosing import Style
from judge.schema.kinds.edits import clamp
from judge.schema.kinds.integer import Integer
from judge.schema.sampling.roles import Purpose
from judge.schema.sampling.strategy import Strategy


class Structure(NamedTuple):
    """What is known of a `read` from trying it."""

    roles: Mapping[str, Purpose]
    columns: Mapping[str, Sequence[str]]
    """For the first of some integers that are alike, the names of them all."""
    has_ends: bool = False
    """Whether some of those look like the ends of edges."""
    most_edges: int = 0
    """The greatest bound on a size, if there is a graph."""
    has_unique: bool = False


class Rounds(NamedTuple):
    """The innermost loop."""

    times: int = 1
    start: int = -1
    """Tells one run of a loop from another."""


class _Series(NamedTuple):
    """The values that are in store for one name, in one run of a loop."""

    kind: Kind[Any]
    rounds: Rounds
    values: Iterator[Any]


class _Extent(Enum):
    FULL = auto()
    RANDOM = auto()
    MOST = auto()
    ROOT = auto()
    TINY = auto()
    SHARE = auto()


class _Link(Enum):
    """How the alike integers of a row are related."""

    FREE = auto()
    SORTED = auto()
    DISTINCT = auto()
    RISING = auto()
    EDGES = auto()
    RISING_EDGES = auto()
    ACYCLIC_EDGES = auto()


_OUTER = (*[_Extent.FULL] * 3, _Extent.RANDOM, _Extent.RANDOM, _Extent.MOST, _Extent.MOST, _Extent.ROOT)
_INNER = (_Extent.FULL, _Extent.RANDOM, _Extent.RANDOM, _Extent.TINY, _Extent.SHARE)
_GRAPH_LINKS = (_Link.EDGES, _Link.EDGES, _Link.RISING_EDGES, _Link.ACYCLIC_EDGES)


class ValuePicker:
    """Values in one manner, at one size."""

    def __init__(self, strategy: Strategy, structure: Structure, size: int | None) -> None:
        self._strategy, self._structure, self._size, self._rng = strategy, structure, size, strategy.rng
        self._series: dict[str, _Series] = {}
        self._last: dict[str, int] = {}
        self._edges: dict[str, tuple[Rounds, Iterator[Sequence[int]]]] = {}
        self._row: dict[str, int] = {}
        self._sizes: list[int] = []
        self.widest = 0
        """The most that any length met here can vary."""

    def value(self, kind: Kind[Any], rounds: Rounds) -> Any:
        if not isinstance(kind, Integer):
            return self._next(kind, rounds)
        if (number := self._special_integer(kind, rounds)) is not None:
            return number
        if rounds.times == 1:
            return self._next(kind, rounds)
        self._last[kind.name] = self._next(self._paced(kind, rounds), rounds)
        return self._last[kind.name]

    def _paced(self, kind: Integer, rounds: Rounds) -> Integer:
        """One that is bounded by the one before it takes small steps, or its range would soon be used up."""
        last, stride = self._last.get(kind.name), max(0, kind.high - kind.low) // rounds.times
        if last is None or kind == self._series[kind.name].kind:
            return kind
        if 0 <= kind.low - last <= 1:
            return kind.narrowed(kind.low, kind.low + stride)
        return kind.narrowed(kind.high - stride, kind.high) if 0 <= last - kind.high <= 1 else kind

    def _next(self, kind: Kind[Any], rounds: Rounds) -> Any:
        """From a series, so that a shape spans the rounds; but on its own where its bounds have moved."""
        series = self._series.get(kind.name)
        if series is None and rounds.times == 1:
            series = _Series(kind, rounds, iter(()))
        elif series is None or series.rounds != rounds:
            series = _Series(kind, rounds, self._values(kind, rounds))
        elif rounds.start < 0 and kind == series.kind:  # A plain `for`, whose count is likely the last size.
            if (value := next(series.values, None)) is not None:
                return value
            rounds = Rounds(self._sizes[-1] if self._sizes else 8)
            series = series._replace(values=self._values(kind, rounds))
        self._series[kind.name] = series
        value = next(series.values, None) if kind == series.kind else None
        return kind.generate(self._style(kind, rounds)) if value is None else value

    def _values(self, kind: Kind[Any], rounds: Rounds) -> Iterator[Any]:
        return iter(kind.series(self._style(kind, rounds), rounds.times))

    def _style(self, kind: Kind[Any], rounds: Rounds) -> Style:
        strategy, name = self._strategy, kind.name
        shape = strategy.shape("shape", name, kind.shapes, kind.later_shapes)
        if self._avoids_repeats(rounds) and shape != strategy.request.shape:
            shape = "distinct" if isinstance(kind, Integer) else "random"
        return Style(
            self._rng,
            shape=shape,
            number_shape=strategy.shape("numbers", name, shapes.ARRAY_SHAPES),
            magnitude=strategy.magnitude,
            length=lambda least, most: self.length(name, least, most, rounds),
            guesses=strategy.is_guessing and strategy.pick("guess", name, (True, True, False)),
        )

    def _avoids_repeats(self, rounds: Rounds) -> bool:
        return (
            self._structure.has_unique
            and rounds.times > 1
            and self._strategy.pick("unique", "", range(3)) > 0
        )

    def length(self, name: str, least: int, most: int, rounds: Rounds) -> int:
        strategy, rng = self._strategy, self._rng
        self.widest = max(self.widest, most - least)
        top = most if self._size is None else min(most, max(least, 0) + self._size)
        if top <= least:
            return least
        outer = (_Extent.FULL, _Extent.MOST) if strategy.is_firm else _OUTER
        inner = (_Extent.SHARE, _Extent.SHARE, _Extent.TINY) if strategy.is_frugal else _INNER
        extent = strategy.pick("extent", name, inner if rounds.times > 1 else outer)
        if strategy.request.shape == "dense" and self._structure.most_edges and not self._sizes:
            edges = max(most, self._structure.most_edges) if self._size is None else top
            return clamp((1 + math.isqrt(1 + 8 * edges)) // 2 + 1, least, top)
        if strategy.is_bold and not (strategy.is_frugal and rounds.times > 1):
            extent = _Extent.FULL
        if self._avoids_repeats(rounds) and not strategy.is_frugal:
            extent = _Extent.MOST
        lengths: dict[_Extent, Callable[[], int]] = {
            _Extent.FULL: lambda: top,
            _Extent.RANDOM: lambda: rng.randint(least, top),
            _Extent.MOST: lambda: rng.randint((least + top) // 2, top),
            _Extent.ROOT: lambda: math.isqrt(2 * max(0, top)) + 1,
            _Extent.TINY: lambda: least + rng.randint(0, 2),
            _Extent.SHARE: lambda: top // rounds.times,
        }
        return clamp(lengths[extent](), least, top)

    def _special_integer(self, kind: Integer, rounds: Rounds) -> int | None:
        """A size, or one of a row's alike integers."""
        name, role = kind.name, self._structure.roles.get(kind.name)
        if role is Purpose.BOUND and rounds.start < 0 and name not in self._series:
            is_count = (
                self._strategy.is_bold
                or self._structure.has_ends
                or self._strategy.pick("sized", name, range(3))
            )
            role = Purpose.SIZE if is_count else None
        if role is Purpose.SIZE:
            self._sizes.append(self.length(name, kind.low, kind.high, rounds))
            return self._sizes[-1]
        if name in self._structure.columns:
            names = self._structure.columns[name]
            self._row = dict(zip(names, self._linked(kind, len(names), rounds), strict=False))
        number = self._row.pop(name, None)
        return number if number is not None and kind.low <= number <= kind.high else None

    def _linked(self, kind: Integer, width: int, rounds: Rounds) -> Sequence[int]:
        strategy = self._strategy
        wants_graph = strategy.request.shape in shapes.GRAPH_SHAPES[1:]
        link = strategy.pick(
            "link", kind.name, _GRAPH_LINKS if wants_graph else (*_Link, _Link.FREE, _Link.EDGES)
        )
        if link in _GRAPH_LINKS:
            return self._edge(kind, link, rounds)
        if link is _Link.FREE:
            return ()
        low, high = self._style(kind, rounds).bounds(kind.low, kind.high, width)
        distinct = link is not _Link.SORTED and high - low >= width - 1
        row = shapes.array(self._rng, width, low, high, distinct=distinct)
        return row if link is _Link.DISTINCT else sorted(row)

    def _edge(self, kind: Integer, link: _Link, rounds: Rounds) -> Sequence[int]:
        if kind.name not in self._edges or self._edges[kind.name][0] != rounds:
            n, m = kind.high - kind.low + 1, rounds.times
            if rounds.start < 0:
                m = self._sizes[-1] if len(self._sizes) > 1 else n - 1
            edges: list[tuple[int, ...]] = []
            if 0 < n <= 4 * m + 10 and self._sizes:
                edges = shapes.graph(
                    self._rng,
                    n,
                    m,
                    self._strategy.shape("graph", kind.name, shapes.GRAPH_SHAPES),
                    directed=link is _Link.ACYCLIC_EDGES,
                    acyclic=link is _Link.ACYCLIC_EDGES and n > 1,
                    simple=2 * m <= n * (n - 1),
                    connected=m >= n - 1 and self._strategy.pick("connected", kind.name, range(4)) > 0,
                    first=kind.low,
                )
            self._edges[kind.name] = rounds, iter(edges)
        edge = next(self._edges[kind.name][1], ())
        return sorted(edge) if link is _Link.RISING_EDGES else edge
