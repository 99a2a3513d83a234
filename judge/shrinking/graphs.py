"""Removes vertices. Values bounded by the number of vertices are taken to be their labels."""

from collections.abc import Iterator, Sequence

from judge.formats.reader import Field
from judge.shrinking.fields import Place, mapped, walk, with_value
from judge.shrinking.rebuild import Cut, Edit


def without_vertices(fields: Sequence[Field], place: Place, n: int, start: int, size: int) -> Iterator[Edit]:
    """Contracts a dropped vertex into a neighbour, which keeps a tree a tree; or deletes it and its edges."""

    def is_label(field: Field) -> bool:
        return field.kind in ("integer", "array") and field.low in (0, 1) and field.high - field.low + 1 == n

    if len(place) > 1 or not any(is_label(field) for at, field in walk(fields) if at != place):
        return
    dropped = range(start, start + size)
    for contract in (True, False):
        merged: dict[int, int] = {}
        edited = list(fields)

        def home(vertex: int, merged: dict[int, int] = merged) -> int:
            while vertex in merged:
                vertex = merged[vertex]
            return vertex

        for index, loop in enumerate(fields):
            if loop.kind != "repeat":
                continue
            edges = [
                [int(f.value - f.low) for f in inner if f.kind == "integer" and is_label(f)]
                for inner in loop.value
            ]
            for ends in edges if contract else ():
                if (
                    len(roots := sorted(set(map(home, ends)), key=lambda v: v not in dropped)) == 2
                    and roots[0] in dropped
                ):
                    merged[roots[0]] = roots[1]
            kept, seen = [], set()
            for inner, ends in zip(loop.value, edges, strict=True):
                now = frozenset(map(home, ends))
                is_changed = any(end in dropped for end in ends)
                if not is_changed or (contract and len(now) == len(set(ends)) and now not in seen):
                    kept.append(inner)
                seen.add(now)
            edited[index] = loop._replace(value=kept)
            counts = [
                i
                for i, f in enumerate(fields[:index])
                if f.kind == "integer" and f.value == len(loop.value) and (i,) != place
            ]
            if counts and not is_label(fields[counts[-1]]):
                edited = with_value(edited, (counts[-1],), len(kept))

        def relabel(vertex: int) -> int:
            vertex = home(vertex)
            return (
                vertex - size if vertex >= start + size else max(0, start - 1) if vertex >= start else vertex
            )

        def change(field: Field) -> object:
            if not is_label(field):
                return field.value
            low = int(field.low)
            return (
                [relabel(v - low) + low for v in field.value]
                if field.kind == "array"
                else relabel(field.value - low) + low
            )

        yield Edit(with_value(mapped(edited, change), place, n - size), Cut(start))
