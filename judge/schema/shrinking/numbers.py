"""Brings the numbers of a case nearer to zero: all at once, equal ones together, and one by one."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from judge.schema.kinds.base import Numeric
from judge.schema.kinds.edits import windows
from judge.schema.reading.record import FieldValue, mapped, walk
from judge.schema.shrinking.rebuild import Edit
from judge.schema.shrinking.reduction import CasePart, Cases, Reduction

_MOST_ONE_BY_ONE = 100
_RUNGS = (0, 1, 2, 3, 4, 5, 10, 100, 10**4, 10**6)


class _Numbers:
    """Every number of a case but its sizes, in one list."""

    def __init__(self, part: CasePart) -> None:
        self._part = part
        self.kinds: list[Numeric[Any]] = []
        self.values: list[int] = []
        for _, field in walk(part.fields):
            if isinstance(field.kind, Numeric) and not part.is_size(field):
                found = field.kind.numbers(field.value)
                self.values += found
                self.kinds += [field.kind] * len(found)

    def edit(self, values: Sequence[int]) -> Edit:
        start = 0

        def change(field: FieldValue) -> Any:
            nonlocal start
            if not isinstance(field.kind, Numeric) or self._part.is_size(field):
                return field.value
            first, start = start, start + len(field.kind.numbers(field.value))
            return field.kind.with_numbers(field.value, list(values[first:start]))

        return Edit(mapped(self._part.fields, change))

    def changed(self, indexes: Sequence[int], new_value: Callable[[int], int]) -> Edit:
        values = list(self.values)
        for index in indexes:
            values[index] = new_value(values[index])
        return self.edit(values)

    def groups(self) -> list[tuple[int, ...]]:
        """The indexes of them all, of those that share their bounds, and of each name."""
        by_key: dict[object, list[int]] = {}
        for index, kind in enumerate(self.kinds):
            for key in (None, (kind.low, kind.high), kind.name):
                by_key.setdefault(key, []).append(index)
        return list(dict.fromkeys(map(tuple, by_key.values())))[:12]


def all_at_once(part: CasePart) -> Iterator[Edit]:
    numbers = _Numbers(part)
    for group in numbers.groups():
        kind, present = numbers.kinds[group[0]], sorted({numbers.values[index] for index in group})
        for new_value in _compressions(present, kind):
            yield numbers.changed(group, new_value)
    for start, size in windows(len(numbers.values), len(numbers.values) // 2, 16):
        if size > 1:
            simplest = [kind.simplest for kind in numbers.kinds[start : start + size]]
            yield numbers.edit([*numbers.values[:start], *simplest, *numbers.values[start + size :]])


def _compressions(present: list[int], kind: Numeric[Any]) -> Iterator[Callable[[int], int]]:
    target = kind.simplest
    yield lambda x: target
    # Ranks keep every tie and every comparison, and those about the target keep every sign too.
    yield {x: target + rank for rank, x in enumerate(present)}.__getitem__
    around = sorted({*present, target})
    middle = around.index(target)
    yield {x: target + rank - middle for rank, x in enumerate(around)}.__getitem__
    nearest = min(present, key=lambda x: abs(x - target))
    yield lambda x: x - nearest + target
    for divisor in (10**6, 1000, 10, 2):
        yield {
            x: target + (1 if x > target else -1) * -(-abs(x - target) // divisor) for x in present
        }.__getitem__


def bisect_each(reduction: Reduction) -> None:
    """Equal numbers go down together first, since it is often their being equal that matters."""
    for index in reduction.indexes():
        repeats = Counter(_Numbers(reduction.part(index)).values)
        for value in [value for value, times in repeats.most_common(_MOST_ONE_BY_ONE) if times > 1]:
            numbers = _Numbers(reduction.part(index))
            if places := [place for place, x in enumerate(numbers.values) if x == value]:
                _bisect(reduction, index, numbers, places)
        for place in range(min(repeats.total(), _MOST_ONE_BY_ONE)):
            numbers = _Numbers(reduction.part(index))
            if place < len(numbers.values):
                _bisect(reduction, index, numbers, [place])


def _bisect(reduction: Reduction, index: int, numbers: _Numbers, places: list[int]) -> None:
    start, value = reduction.current, numbers.values[places[0]]
    target = min((numbers.kinds[place].simplest for place in places), key=lambda x: abs(x - value))
    whole, sign = abs(value - target), 1 if value > target else -1
    distances: dict[tuple[str, ...], int] = {}

    def option(distance: int) -> Cases | None:
        edited = reduction.edited(start, index, numbers.changed(places, lambda _: target + sign * distance))
        distances.setdefault(_texts(edited or ()), distance)
        return edited

    passing, failing = -1, whole
    rungs = sorted({x for x in (*_RUNGS, whole // 10, whole // 2, whole - 2, whole - 1) if 0 <= x < whole})
    while rungs:
        if reduction.attempt(map(option, rungs)):
            failing = distances[_texts(reduction.current)]
        passing = max((rung for rung in rungs if rung < failing), default=passing)
        # Several points at a time, since a few inputs cost a script no more than one does.
        rungs = sorted(
            {passing + (failing - passing) * step // 6 for step in range(1, 6)} - {passing, failing}
        )


def _texts(cases: Cases) -> tuple[str, ...]:
    return tuple(case.text + (case.preamble.text if case.preamble else "") for case in cases)
