"""The edits that are tried on one case, in small independent passes, boldest first."""

from collections.abc import Iterator
from itertools import islice

from judge.formats.fields import Field, Place, element_count, walk, with_value
from judge.formats.kinds.edits import Cut, windows
from judge.formats.kinds.integer import Integer
from judge.formats.reader import Case, Read
from judge.rng import Rng
from judge.shrinking.graphs import without_vertices
from judge.shrinking.rebuild import Edit, rebuild

_MOST_INTEGERS = 60


class Passes:
    def __init__(self, case: Case, read: Read) -> None:
        self._case, self._fields = case, case.fields
        self._elements = element_count(case.fields)
        integers = ((at, f.value, f.kind.low) for at, f in walk(case.fields) if isinstance(f.kind, Integer))
        self._sizes: list[tuple[Place, int, int]] = []
        self._others: list[tuple[Place, int, int]] = []
        for each in islice(integers, _MOST_INTEGERS):
            (self._sizes if self._is_size(*each, read) else self._others).append(each)

    def _is_size(self, place: Place, value: int, low: int, read: Read) -> bool:
        """Whether lowering it leaves less to read. A refusal may only mean that the wrong item went."""
        if value <= max(low, 0):
            return False
        lowered = rebuild(Edit(with_value(self._fields, place, value - 1)), read)
        return element_count(lowered.fields) < self._elements if lowered else len(place) == 1

    def cuts(self) -> Iterator[Edit]:
        """Drops rows, columns, elements, rounds and vertices; long stretches first."""
        stretches = [
            (size, place, value, start)
            for place, value, low in self._sizes
            for start, size in windows(value, value - max(low, 0))
        ]
        for size, place, value, start in sorted(stretches, key=lambda each: -each[0] / each[2]):
            yield from without_vertices(self._fields, place, value, start, size)
            yield Edit(with_value(self._fields, place, value - size), Cut(start))
        for place, field in walk(self._fields):
            yield from (Edit(with_value(self._fields, place, x)) for x in field.kind.shorter(field.value))

    def merging_cuts(self) -> Iterator[Edit]:
        return (Edit(edit.fields, Cut(edit.cut.start, True)) for edit in self.cuts())

    def paired_cuts(self) -> Iterator[Edit]:
        """A cut often shortens a distance that another integer has to match."""
        others = [each for each in self._others if len(each[0]) == 1][:4]
        for edits in (self.cuts, self.merging_cuts) if others else ():
            for edit in edits():
                sizes = [value - edit.fields[at[0]][1] for at, value, _ in self._sizes if len(at) == 1]
                for place, value, low in others:
                    for step in dict.fromkeys((max([1, *sizes]), 1, 2, 2 * max([1, *sizes]))):
                        if value - step >= low:
                            yield Edit(with_value(edit.fields, place, value - step), edit.cut)

    def simpler_values(self) -> Iterator[Edit]:
        for place, field in walk(self._fields):
            for value in field.kind.simpler(field.value):
                yield Edit(with_value(self._fields, place, value))

    def simpler_pairs(self) -> Iterator[Edit]:
        """Clearing an obstacle also changes a distance."""
        for edit in islice(self.simpler_values(), 200) if self._elements <= 100 else ():
            for place, value, low in self._others[:4]:
                for step in (1, 2, 4):
                    if value - step >= low:
                        yield Edit(with_value(edit.fields, place, value - step))

    def leaps(self, tries: int) -> Iterator[Edit]:
        """Seeded cuts with a few changes besides, to get out of a dead end."""
        cuts = list(islice(self.cuts(), 400))
        rng = Rng(self._case.text)
        for _ in range(tries if cuts else 0):
            edit = rng.choice(cuts)
            fields = edit.fields
            places = [
                (at, f) for at, f in islice(walk(fields), 200) if all(at != size for size, *_ in self._sizes)
            ]
            for _ in range(rng.randint(1, 4) if places else 0):
                index = rng.randrange(len(places))
                place, field = places[index]
                places[index] = place, Field(field.kind, field.kind.disturbed(field.value, rng))
                fields = with_value(fields, place, places[index][1].value)
            yield Edit(fields, Cut(edit.cut.start, rng.chance(0.5)))
