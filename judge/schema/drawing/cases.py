"""Draws a case from its kinds of value."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from judge.schema.drawing import graphs, grids, plane, sequences
from judge.schema.drawing.picture import Picture, stacked
from judge.schema.kinds.array import Array
from judge.schema.kinds.base import Kind
from judge.schema.kinds.brackets import Brackets
from judge.schema.kinds.graph import Graph
from judge.schema.kinds.grid import Grid
from judge.schema.kinds.integer import Integer
from judge.schema.kinds.intervals import Intervals
from judge.schema.kinds.line import Line
from judge.schema.kinds.matrix import Matrix
from judge.schema.kinds.parents import Parents
from judge.schema.kinds.permutation import Permutation
from judge.schema.kinds.points import Points
from judge.schema.kinds.polygon import Polygon
from judge.schema.kinds.tree import Tree
from judge.schema.kinds.word import Word
from judge.schema.reader import Case
from judge.schema.reading.record import FieldValue, LoopValue, Record, walk
from judge.schema.values.drawing import picture_of_value
from judge.schema.values.kind import Value

_MOST_PICTURES = 6


def picture_of(case: Case) -> Picture:
    """Empty for a case of a few plain numbers."""
    fields = [*(case.preamble.fields if case.preamble else ()), *case.fields]
    pictures = filter(None, _pictures(_with_loops(fields)))
    return stacked([picture for picture, _ in zip(pictures, range(_MOST_PICTURES), strict=False)])


def _pictures(fields: Record) -> Iterator[Picture | None]:
    counts = {
        field.value for field in fields if isinstance(field, FieldValue) and isinstance(field.kind, Integer)
    }
    for field in fields:
        if isinstance(field, FieldValue):
            yield _picture(*field)
            continue
        rows = [[inner for _, inner in walk(each)] for each in field.rounds]
        if any(inner.kind.is_block for row in rows[:_MOST_PICTURES] for inner in row):
            for each in field.rounds:
                yield from _pictures(each)
        elif rows:
            yield _rows_picture(field.name, rows, counts)


def _picture(kind: Kind[Any], value: Any) -> Picture | None:
    name = kind.name
    match kind:
        case Value():
            return picture_of_value(kind, value)
        case Tree():
            root = kind.vertices.start if isinstance(kind, Parents) else None
            return graphs.tree(name, kind.vertices, _labelled(value), root)
        case Graph():
            return graphs.graph(name, kind.vertices, _labelled(value), kind.directed)
        case Array():
            is_permutation = len(value) > 2 and kind.labels(len(value)) and kind.is_permutation(value)
            if is_permutation or isinstance(kind, Permutation):
                return sequences.permutation(name, value, kind.low)
            return sequences.array(name, value)
        case Points():
            return plane.points(name, value, polygon=isinstance(kind, Polygon))
        case Intervals():
            return sequences.intervals(name, value)
        case Grid() | Matrix():
            return grids.grid(name, value)
        case Brackets():
            return sequences.brackets(name, value)
        case Word() if len(value) > 1 and not isinstance(kind, Line):
            return grids.grid(name, [value])
    return None


def _labelled(edges: Sequence[Sequence[Any]]) -> list[tuple[int, int, str]]:
    return [(u, v, " ".join(map(str, rest))) for u, v, *rest in edges]


def _with_loops(fields: Record) -> Record:
    """With what a plain `for` read gathered into a loop."""
    places = defaultdict(list)
    for index, field in enumerate(fields):
        if isinstance(field, FieldValue):
            places[field.kind.name].append(index)
    name, starts = next(((name, starts) for name, starts in places.items() if len(starts) > 1), ("", []))
    if not starts:
        return fields
    end = max(max(each) for each in places.values() if len(each) > 1 and starts[0] <= each[0] < starts[1]) + 1
    rounds = [fields[start:stop] for start, stop in zip(starts, [*starts[1:], end], strict=True)]
    title = " ".join(field.kind.name for _, field in walk(rounds[0]))
    return [*fields[: starts[0]], LoopValue(title or name, rounds), *_with_loops(fields[end:])]


def _rows_picture(title: str, rows: list[list[FieldValue]], counts: set[int]) -> Picture:
    """Rows of integers are taken for what their bounds and names suggest. Anything else is a table."""
    kinds, values = [field.kind for field in rows[0]], [[field.value for field in row] for row in rows]
    integers = [kind for kind in kinds if isinstance(kind, Integer)]
    if (
        integers
        and len(integers) == len(kinds)
        and all([field.kind for field in row] == kinds for row in rows)
    ):
        first, initials = integers[0], "".join(kind.name[:1].lower() for kind in kinds)
        pairs = [(row[0], row[-1]) for row in values]
        if len(kinds) == 1:
            return sequences.array(title, [row[0] for row in values])
        if initials == "lr" and all(left <= right for left, right in pairs):
            return sequences.intervals(title, pairs)
        vertices = next(filter(None, map(first.labels, counts)), None)
        if vertices and vertices == integers[1].labels(len(vertices)) and not initials.startswith("lr"):
            return graphs.graph(title, vertices, _labelled(values))
        if initials == "xy":
            return plane.points(title, pairs)
    return grids.grid(title, [" ".join(kind.write(value) for kind, value in row).split() for row in rows])
