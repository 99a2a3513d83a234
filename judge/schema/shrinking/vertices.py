"""Removes and relabels vertices. Values that range over just `n` things are taken to be their labels."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, compress
from typing import Any

from judge.schema.kinds.edits import Cut
from judge.schema.kinds.integer import Integer
from judge.schema.reading.record import Address, FieldValue, LoopValue, Record, mapped, walk, with_value
from judge.schema.shrinking.rebuild import Edit
from judge.schema.shrinking.reduction import CasePart

_MOST_TO_RELABEL = 8


def without_vertices(part: CasePart, place: Address, n: int, dropped: range) -> Iterator[Edit]:
    """Contracts a dropped vertex into a neighbour, which keeps a tree a tree; or deletes it and its edges."""
    if len(place) > 1 or not any(_labels(part, field, n) for _, field in walk(part.fields)):
        return
    links = {index: _links(part, field, n) for index, field in enumerate(part.fields)}
    # The first list is the graph. Later ones, such as queries, only follow it.
    edges = next(filter(any, links.values()), [])
    count = dropped.stop - dropped.start  # len() fails past 2**63.
    for order in (edges, edges[::-1], []) if edges else ([],):
        homes = _contracted(order, dropped)
        fields = list(part.fields)
        for index, ends in links.items():
            if any(ends) and (ends is edges or not order):
                fields = with_items(part, fields, index, _survivors(ends, dropped, homes))

        def new_label(vertex: int, homes: dict[int, int] = homes) -> int:
            if (vertex := homes.get(vertex, vertex)) in dropped:
                return max(0, dropped.start - 1)
            return vertex - count if vertex > dropped.start else vertex

        yield Edit(with_value(_renumbered(part, fields, n, new_label), place, n - count), Cut(dropped.start))


def relabellings(part: CasePart) -> Iterator[Edit]:
    """Two vertices trade their labels, with and without their places in each list of one item for each."""
    counts = {
        field.value for place, field in part.integers if len(place) == 1 and field.kind.name in part.roles
    }
    for n in sorted(count for count in counts if count <= _MOST_TO_RELABEL):
        if any(_labels(part, field, n) for _, field in walk(part.fields)):
            for first, second in combinations(range(n), 2):
                order = list(range(n))
                order[first], order[second] = second, first
                fields = _renumbered(part, part.fields, n, order.__getitem__)
                yield Edit(mapped(fields, partial(_reordered, order=order)))
                yield Edit(fields)


def with_items(
    part: CasePart, fields: Record, index: int, kept: Sequence[bool]
) -> list[FieldValue | LoopValue]:
    """With some rounds of a loop, or rows of a value, left out, and their count lowered to match."""
    changed, field = list(fields), fields[index]
    if isinstance(field, LoopValue):
        changed[index] = field._replace(rounds=list(compress(field.rounds, kept)))
    else:
        changed[index] = FieldValue(field.kind, list(compress(field.value, kept)))
    sizes = [(place, each.value) for place, each in part.integers if part.is_size(each) and place < (index,)]
    counts = [(place, value) for place, value in sizes if value - len(kept) in (0, 1)]
    if not counts or (isinstance(field, LoopValue) and field.until is not None):
        return changed
    # Two sizes may be equal by chance, so the one is taken that this very list follows.
    place, value = next((each for each in reversed(counts) if part.governs(each[0], index)), counts[-1])
    return with_value(changed, place, value - kept.count(False))


def _labels(part: CasePart, field: FieldValue, n: int) -> range | None:
    return None if part.is_size(field) else field.kind.labels(n)


def _links(part: CasePart, field: FieldValue | LoopValue, n: int) -> list[list[int]]:
    """For each row or round, the vertices that it names, counted from 0."""
    if isinstance(field, FieldValue):
        labels = field.kind.labels(n)
        return (
            [[end - labels.start for end in ends] for ends in field.kind.links(field.value)] if labels else []
        )
    rounds = (
        [each for each in inner if isinstance(each, FieldValue) and isinstance(each.kind, Integer)]
        for inner in field.rounds
    )
    return [
        [each.value - labels.start for each in inner if (labels := _labels(part, each, n))][:2]
        for inner in rounds
    ]


def _contracted(edges: Sequence[Sequence[int]], dropped: range) -> dict[int, int]:
    """The vertex into which each dropped one is merged."""
    merged: dict[int, int] = {}

    def home(vertex: int) -> int:
        while vertex in merged:
            above = merged[vertex]
            merged[vertex] = merged.get(above, above)
            vertex = merged[vertex]
        return vertex

    for ends in edges:
        roots = sorted(set(map(home, ends)), key=lambda vertex: (vertex not in dropped, vertex))
        if len(roots) == 2 and roots[0] in dropped:
            merged[roots[0]] = roots[1]
    return {vertex: home(vertex) for vertex in list(merged)}


def _survivors(edges: Sequence[Sequence[int]], dropped: range, homes: dict[int, int]) -> list[bool]:
    """An edge that has moved stays unless it became a loop, or the twin of another."""
    has_moved = [any(end in dropped for end in ends) for ends in edges]
    seen = {frozenset(ends) for ends, moved in zip(edges, has_moved, strict=True) if not moved}
    kept = []
    for ends, moved in zip(edges, has_moved, strict=True):
        now = frozenset(homes.get(end, end) for end in ends)
        is_whole = len(now) == len(set(ends)) and not any(end in dropped for end in now)
        kept.append(not moved or (is_whole and now not in seen))
        seen.add(now)
    return kept


def _renumbered(part: CasePart, fields: Record, n: int, new_label: Callable[[int], int]) -> Record:
    def change(field: FieldValue) -> Any:
        if (labels := _labels(part, field, n)) is None:
            return field.value
        return field.kind.renumbered(
            field.value, lambda label: new_label(label - labels.start) + labels.start
        )

    return mapped(fields, change)


def _reordered(field: FieldValue, order: list[int]) -> Any:
    value = field.value
    return (
        [value[index] for index in order] if isinstance(value, list) and len(value) == len(order) else value
    )
