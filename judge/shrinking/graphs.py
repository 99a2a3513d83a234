"""Removes vertices. Values bounded by the number of vertices are taken to be their labels."""

from collections.abc import Iterator

from judge.formats.fields import Field, Fields, Loop, Place, mapped, walk, with_value
from judge.formats.kinds.edits import Cut
from judge.shrinking.rebuild import Edit


def without_vertices(fields: Fields, place: Place, n: int, start: int, size: int) -> Iterator[Edit]:
    """Contracts a dropped vertex into a neighbour, which keeps a tree a tree; or deletes it and its edges."""
    if len(place) == 1 and any(field.kind.labels(n) for at, field in walk(fields) if at != place):
        for contract in (True, False):
            edited = _without(fields, place, n, range(start, start + size), contract)
            yield Edit(with_value(edited, place, n - size), Cut(start))


def _without(fields: Fields, place: Place, n: int, dropped: range, contract: bool) -> Fields:
    merged: dict[int, int] = {}

    def home(vertex: int) -> int:
        while vertex in merged:
            vertex = merged[vertex]
        return vertex

    def relabel(vertex: int) -> int:
        if (vertex := home(vertex)) in dropped:
            return max(0, dropped.start - 1)
        return vertex - len(dropped) if vertex > dropped.start else vertex

    def change(field: Field) -> object:
        if not (labels := field.kind.labels(n)):
            return field.value
        if isinstance(field.value, int):
            return relabel(field.value - labels.start) + labels.start
        return [relabel(vertex - labels.start) + labels.start for vertex in field.value]

    edited = list(fields)
    for index, loop in enumerate(fields):
        if not isinstance(loop, Loop):
            continue
        edges = [_ends(inner, n) for inner in loop.rounds]
        for ends in edges if contract else ():
            roots = sorted(set(map(home, ends)), key=lambda vertex: vertex not in dropped)
            if len(roots) == 2 and roots[0] in dropped:
                merged[roots[0]] = roots[1]
        kept, seen = [], set()
        for inner, ends in zip(loop.rounds, edges, strict=True):
            now = frozenset(map(home, ends))
            survives = contract and len(now) == len(set(ends)) and now not in seen
            if survives or not any(end in dropped for end in ends):
                kept.append(inner)
            seen.add(now)
        edited[index] = Loop(loop.name, kept)
        counts = [at for at, f in walk(fields[:index]) if f.value == len(edges) and at != place]
        if counts:
            edited = with_value(edited, counts[-1], len(kept))
    return mapped(edited, change)


def _ends(fields: Fields, n: int) -> list[int]:
    numbers = (field for field in fields if isinstance(field, Field) and isinstance(field.value, int))
    return [field.value - labels.start for field in numbers if (labels := field.kind.labels(n))]
