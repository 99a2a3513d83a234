"""The edits that are tried on one case, in small independent passes, boldest first."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from judge.formats.framing import Read
from judge.formats.reader import Case, Field
from judge.rng import Rng
from judge.shrinking.fields import Place, element_count, walk, windows, with_value
from judge.shrinking.graphs import without_vertices
from judge.shrinking.rebuild import Cut, Edit, rebuild, simplest

_MOST_INTEGERS = 60


class Passes:
    def __init__(self, case: Case, read: Read) -> None:
        self._case, self._fields = case, case.fields
        self._elements = element_count(case.fields)
        integers = islice(((at, f) for at, f in walk(case.fields) if f.kind == "integer"), _MOST_INTEGERS)
        self._sizes: list[tuple[Place, Field]] = []
        self._others: list[tuple[Place, Field]] = []
        for place, field in integers:
            (self._sizes if self._is_size(place, field, read) else self._others).append((place, field))

    def _is_size(self, place: Place, field: Field, read: Read) -> bool:
        """Whether lowering it leaves less to read. A refusal may only mean that the wrong item went."""
        if field.value <= max(field.low, 0):
            return False
        lowered = rebuild(Edit(with_value(self._fields, place, field.value - 1)), read)
        return element_count(lowered.fields) < self._elements if lowered else len(place) == 1

    def cuts(self) -> Iterator[Edit]:
        """Drops rows, columns, elements, rounds and vertices; long stretches first."""
        stretches = [
            (size, place, field, start)
            for place, field in self._sizes
            for start, size in windows(field.value, field.value - int(max(field.low, 0)))
        ]
        for size, place, field, start in sorted(stretches, key=lambda each: -each[0] / each[2].value):
            yield from without_vertices(self._fields, place, field.value, start, size)
            yield Edit(with_value(self._fields, place, field.value - size), Cut(start))
        for place, field in walk(self._fields):
            if field.kind == "word":
                for start, size in windows(len(field.value), len(field.value) - int(field.low)):
                    yield Edit(
                        with_value(self._fields, place, field.value[:start] + field.value[start + size :])
                    )

    def merging_cuts(self) -> Iterator[Edit]:
        return (Edit(edit.fields, Cut(edit.cut.start, True)) for edit in self.cuts())

    def paired_cuts(self) -> Iterator[Edit]:
        """A cut often shortens a distance that another integer has to match."""
        others = [(place, field) for place, field in self._others if len(place) == 1][:4]
        for edits in (self.cuts, self.merging_cuts) if others else ():
            for edit in edits():
                sizes = [field.value - edit.fields[at[0]].value for at, field in self._sizes if len(at) == 1]
                for place, field in others:
                    for step in dict.fromkeys((max([1, *sizes]), 1, 2, 2 * max([1, *sizes]))):
                        if field.value - step >= field.low:
                            yield Edit(with_value(edit.fields, place, field.value - step), edit.cut)

    def simpler_values(self) -> Iterator[Edit]:
        for place, field in walk(self._fields):
            for value in _simpler(field):
                yield Edit(with_value(self._fields, place, value))

    def simpler_pairs(self) -> Iterator[Edit]:
        """Clearing an obstacle also changes a distance."""
        for edit in islice(self.simpler_values(), 200) if self._elements <= 100 else ():
            for place, field in self._others[:4]:
                for step in (1, 2, 4):
                    if field.value - step >= field.low:
                        yield Edit(with_value(edit.fields, place, field.value - step))

    def leaps(self, tries: int) -> Iterator[Edit]:
        """Seeded cuts with a few changes besides, to get out of a dead end."""
        cuts = list(islice(self.cuts(), 400))
        rng = Rng(self._case.text)
        for _ in range(tries if cuts else 0):
            edit = rng.choice(cuts)
            fields = edit.fields
            places = [
                (at, f) for at, f in islice(walk(fields), 200) if all(at != size for size, _ in self._sizes)
            ]
            for _ in range(rng.randint(1, 4) if places else 0):
                index = rng.randrange(len(places))
                place, field = places[index]
                places[index] = place, field._replace(value=_disturbed(field, rng))
                fields = with_value(fields, place, places[index][1].value)
            yield Edit(fields, Cut(edit.cut.start, rng.chance(0.5)))


def _nearer(value: int, target: int) -> list[int]:
    """Between a value and its target: the target, then ever closer to the value."""
    distance, sign = abs(value - target), 1 if value > target else -1
    steps = [
        0,
        1,
        2,
        *(distance - (distance >> shift) for shift in range(1, min(distance.bit_length(), 12))),
        distance - 1,
    ]
    return [target + sign * step for step in dict.fromkeys(steps) if 0 <= step < distance]


def _simpler(field: Field) -> Iterator[object]:
    value = field.value
    if field.kind == "integer":
        yield from _nearer(value, simplest(field.low, field.high))
    elif field.kind == "real":
        yield from (
            "0",
            "1",
            *(value[:end].rstrip(".") for end in range(value.find("."), len(value)) if end > 0),
        )
    elif field.kind == "array":
        target = simplest(field.low, field.high)
        for divisor in (10**9, 100, 10, 2):
            yield [target + (1 if x > target else -1) * -(-abs(x - target) // divisor) for x in value]
        for start, size in windows(len(value), len(value)):
            yield [*value[:start], *[target] * size, *value[start + size :]]
        for index in range(min(len(value), 50)):
            yield from ([*value[:index], x, *value[index + 1 :]] for x in _nearer(value[index], target))
    else:
        whole, plain = "".join(value), field.alphabet[0]
        for start, size in windows(len(whole), len(whole)):
            for character in sorted(set(whole[start : start + size]) - {plain}):
                yield _shaped(
                    whole[:start]
                    + whole[start : start + size].replace(character, plain)
                    + whole[start + size :],
                    value,
                )


def _shaped(whole: str, like: str | Sequence[str]) -> str | list[str]:
    if isinstance(like, str):
        return whole
    width = len(like[0])
    return [whole[start : start + width] for start in range(0, len(whole), width)]


def _disturbed(field: Field, rng: Rng) -> object:
    value = field.value
    if field.kind == "integer":
        target = simplest(field.low, field.high)
        return (
            value + rng.randint(-4, 2)
            if rng.chance(0.5)
            else rng.randint(min(value, target), max(value, target))
        )
    items: list[Any] = list(value if field.kind == "array" else "".join(value))
    if field.kind == "real" or not items:
        return value
    first = rng.randrange(len(items))
    if field.kind != "array" and rng.chance(0.6):  # Move something that is there, rather than an empty cell.
        counts = {character: items.count(character) for character in field.alphabet}
        wanted = rng.choice([character for character in field.alphabet if counts[character]])
        first = rng.choice([index for index, item in enumerate(items) if item == wanted])
    if rng.chance(0.7):
        second = rng.randrange(len(items))
        items[first], items[second] = items[second], items[first]
    else:
        items[first] = (
            items[first] + rng.randint(-3, 3) if field.kind == "array" else rng.choice(field.alphabet[:2])
        )
    return items if field.kind == "array" else _shaped("".join(items), value)
