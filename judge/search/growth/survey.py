"""Finds the places in a format where sizes, numbers, edges and words go, however its `read` is written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import Any, NamedTuple

from judge.schema.kinds.base import Kind, Numeric
from judge.schema.kinds.choice import Choice
from judge.schema.kinds.graph import Graph
from judge.schema.kinds.integer import Integer
from judge.schema.kinds.word import Word
from judge.schema.reading.record import FieldValue, LoopValue, Record, walk


class Holds(Enum):
    SIZE = auto()
    SCALAR = auto()
    """An integer that comes once."""
    NUMBERS = auto()
    """Many integers under one name, or tags."""
    ROW = auto()
    """Neighbouring integers with the same bounds, such as x and y."""
    EDGES = auto()
    WORDS = auto()
    OTHER = auto()


class Slot(NamedTuple):
    """One field, or several that are filled together. A field may be in more than one slot."""

    names: tuple[str, ...]
    holds: Holds
    kind: Kind[Any]
    """Of its first field, in a small case."""
    repeats: bool = False
    moves: bool = False
    """Whether its bounds depend on other values."""
    counted_by: str = ""
    """The size that gives its number of vertices or of letters."""
    weights: tuple[int, int] = (0, 0)


class _Sighting(NamedTuple):
    kind: Kind[Any]
    repeats: bool
    counted_by: set[str]


def slots_of(cases: Sequence[Record], sizes: set[str]) -> list[Slot]:
    """From the fields of a few small cases, and the names of the integers that bound or count others."""
    seen: defaultdict[str, list[_Sighting]] = defaultdict(list)
    for fields in cases:
        latest: dict[str, int] = {}
        for place, (kind, value) in walk(fields):
            counting = {name for name, size in latest.items() if size == _count(kind, value)}
            seen[kind.name].append(_Sighting(kind, len(place) > 1 or kind.name in latest, counting))
            latest[kind.name] = value if kind.name in sizes else -1
    single = {name: _slot(sightings, name in sizes) for name, sightings in seen.items()}
    joint = {slot[:2]: slot for fields in cases for slot in _joint_slots(fields, single)}
    weights = [slot._replace(holds=Holds.NUMBERS) for slot in single.values() if slot.weights != (0, 0)]
    return [*single.values(), *weights, *joint.values()]


def _count(kind: Kind[Any], value: Any) -> int | None:
    if isinstance(kind, Graph):
        return len(kind.vertices)
    if isinstance(kind, Integer):
        return kind.high - kind.low + 1 if kind.low in (0, 1) else None
    return len(value) if isinstance(kind, Word) else None


def _slot(sightings: Sequence[_Sighting], is_size: bool) -> Slot:
    kind, repeats = sightings[0].kind, any(each.repeats for each in sightings)
    ranges = {(each.kind.low, each.kind.high) for each in sightings if isinstance(each.kind, Numeric)}
    counted_by = min(set.intersection(*(each.counted_by for each in sightings)), default="")
    weights = (kind.low, kind.high) if isinstance(kind, Graph) else (0, 0)
    if isinstance(kind, Choice):  # A tag is drawn as its place in the list.
        kind = Integer(kind.name, 0, len(kind.tags) - 1)
    if is_size:
        holds = Holds.SIZE
    elif isinstance(kind, Integer) and not repeats:
        holds = Holds.SCALAR
    elif isinstance(kind, Graph):
        holds = Holds.EDGES
    elif isinstance(kind, Numeric):
        holds = Holds.NUMBERS
    else:
        holds = Holds.WORDS if isinstance(kind, Word) else Holds.OTHER
    return Slot((kind.name,), holds, kind, repeats, len(ranges) > 1, counted_by, weights)


def _joint_slots(fields: Record, single: dict[str, Slot]) -> Iterator[Slot]:
    for loop in fields:
        if isinstance(loop, LoopValue):
            if loop.until is not None:
                yield Slot((loop.name,), Holds.SIZE, Integer(loop.name, 0, 0))
            for inner in loop.rounds:
                yield from _joint_slots(inner, single)
    for are_integers, run in groupby(fields, lambda each: isinstance(each[0], Integer)):
        if are_integers:
            integers = {
                each.kind.name: single[each.kind.name] for each in run if isinstance(each, FieldValue)
            }
            yield from _rows(
                [slot for slot in integers.values() if slot.holds is not Holds.SIZE or slot.repeats]
            )


def _rows(integers: list[Slot]) -> Iterator[Slot]:
    """Two that number the same things are the ends of an edge, and a third after them is its weight."""
    start = 0
    while start < len(integers) - 1:
        first, second, *rest = integers[start:]
        counted_by = first.counted_by or second.counted_by
        if first.repeats and counted_by and first.moves and second.moves:
            names, weights = first.names + second.names, (0, 0)
            if rest and isinstance(weight := rest[0].kind, Integer) and not rest[0].counted_by:
                names, weights = (*names, weight.name), (weight.low, weight.high)
            yield Slot(names, Holds.EDGES, first.kind, True, True, counted_by, weights)
            start += 1
        start += 1
    for _, run in groupby(
        integers, lambda slot: (vars(slot.kind)["low"], vars(slot.kind)["high"], slot.moves)
    ):
        if len(alike := list(run)) > 1:
            yield alike[0]._replace(names=tuple(slot.kind.name for slot in alike), holds=Holds.ROW)
