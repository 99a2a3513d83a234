"""Edits that leave a case shorter."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from judge.core.rng import Rng
from judge.schema.kinds.edits import Cut, windows
from judge.schema.kinds.integer import Integer
from judge.schema.reading.record import Address, FieldValue, LoopValue, walk, with_value
from judge.schema.shrinking.rebuild import Edit
from judge.schema.shrinking.reduction import CasePart
from judge.schema.shrinking.vertices import without_vertices


def cuts(part: CasePart) -> Iterator[Edit]:
    """Drops rows, columns, elements, rounds and vertices; long stretches first."""
    stretches = [
        (size, place, field.value, start)
        for place, field in part.integers
        if part.is_size(field) or (field.kind.name in part.roles and len(place) == 1)
        for start, size in _stretches(field, len(part.case.text))
    ]
    for size, place, value, start in sorted(stretches, key=lambda each: -each[0] / each[2]):
        yield from without_vertices(part, place, value, range(start, start + size))
        yield Edit(with_value(part.fields, place, value - size), Cut(start))
    for place, field in walk(part.fields):
        yield from (Edit(with_value(part.fields, place, each)) for each in field.kind.shorter(field.value))


def merging_cuts(part: CasePart) -> Iterator[Edit]:
    return (Edit(edit.fields, Cut(edit.cut.start, merge=True)) for edit in cuts(part))


def paired_cuts(part: CasePart) -> Iterator[Edit]:
    """A cut often shortens a distance, or a count, that another integer has to match."""
    outer = [(place, field) for place, field in part.integers if len(place) == 1]
    sizes = [(place[0], field.value) for place, field in outer if part.is_size(field)]
    for edits in (cuts, merging_cuts) if len(outer) > 1 else ():
        for edit in edits(part):
            fallen = [before - _value_at(edit, index) for index, before in sizes]
            step = max([1, *fallen])
            for place, field in outer[:6]:
                steps = (step,) if part.is_size(field) else dict.fromkeys((step, 1, 2, 2 * step))
                if _value_at(edit, place[0]) == field.value:
                    yield from (
                        _lowered(edit, place, field, by) for by in steps if field.value - by >= _low(field)
                    )


def simpler_values(part: CasePart) -> Iterator[Edit]:
    for place, field in walk(part.fields):
        yield from (Edit(with_value(part.fields, place, each)) for each in field.kind.simpler(field.value))


def simpler_pairs(part: CasePart) -> Iterator[Edit]:
    """Clearing an obstacle also changes a distance."""
    others = [(place, field) for place, field in part.integers if not part.is_size(field)][:4]
    for edit in islice(simpler_values(part), 200) if len(part.case.text) <= 200 else ():
        for place, field in others:
            yield from (
                _lowered(edit, place, field, by) for by in (1, 2, 4) if field.value - by >= _low(field)
            )


def leaps(part: CasePart, seed: int, tries: int) -> Iterator[Edit]:
    """Seeded cuts with a few changes besides, to get out of a dead end."""
    possible, rng = list(islice(cuts(part), 400)), Rng(part.case.text, seed)
    for _ in range(tries if possible else 0):
        fields, cut = rng.choice(possible)
        free = [(place, field) for place, field in islice(walk(fields), 200) if not part.is_size(field)]
        for _ in range(rng.randint(1, 4) if free else 0):
            index = rng.randrange(len(free))
            place, (kind, value) = free[index]
            free[index] = place, FieldValue(kind, kind.disturbed(value, rng))
            fields = with_value(fields, place, free[index][1].value)
        yield Edit(fields, Cut(cut.start, merge=rng.chance(0.5)))


def _stretches(field: FieldValue, text_length: int) -> Iterator[tuple[int, int]]:
    """A number above the text's length counts nothing in it, so it matters little where its cut starts."""
    longest = field.value - max(_low(field), 0)
    return windows(field.value, longest) if field.value <= text_length else windows(field.value, longest, 3)


def _low(field: FieldValue) -> int:
    return cast(Integer, field.kind).low


def _value_at(edit: Edit, index: int) -> int:
    field = edit.fields[index]
    return 0 if isinstance(field, LoopValue) else int(field.value)


def _lowered(edit: Edit, place: Address, field: FieldValue, by: int) -> Edit:
    return Edit(with_value(edit.fields, place, field.value - by), edit.cut)
