"""Walking, changing and ordering the values that a reader recorded."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from judge.formats.reader import Case, Field
from judge.shrinking.rebuild import simplest

Place = tuple[int, ...]
"""A field's index; inside a loop, the loop's index, the round, and the place in that round."""


def walk(fields: Sequence[Field], outer: Place = ()) -> Iterator[tuple[Place, Field]]:
    for index, field in enumerate(fields):
        if field.kind == "repeat":
            for number, inner in enumerate(field.value):
                yield from walk(inner, (*outer, index, number))
        else:
            yield (*outer, index), field


def with_value(fields: Sequence[Field], place: Place, value: Any) -> list[Field]:
    changed, field = list(fields), fields[place[0]]
    if len(place) > 1:
        rounds = list(field.value)
        rounds[place[1]] = with_value(rounds[place[1]], place[2:], value)
        value = rounds
    changed[place[0]] = field._replace(value=value)
    return changed


def mapped(fields: Sequence[Field], change: Callable[[Field], Any]) -> list[Field]:
    return [
        field._replace(
            value=[mapped(inner, change) for inner in field.value]
            if field.kind == "repeat"
            else change(field)
        )
        for field in fields
    ]


def element_count(fields: Sequence[Field]) -> int:
    total = 0
    for _, field in walk(fields):
        if field.kind == "grid":
            total += sum(map(len, field.value))
        else:
            total += len(field.value) if field.kind in ("array", "word") else 1
    return total


def _complexity(field: Field) -> float:
    if field.kind in ("grid", "word"):
        whole = "".join(field.value)
        return sum(rank * whole.count(character) for rank, character in enumerate(field.alphabet))
    if field.kind == "real":
        return len(field.value)
    target = simplest(field.low, field.high)
    values = field.value if field.kind == "array" else [field.value]
    return float(min(sum(abs(value - target) for value in values), 10**300))


def order(case: Case) -> tuple[int, float, int, str]:
    """A strict order of size, so that shrinking always ends."""
    return (
        element_count(case.fields),
        sum(_complexity(field) for _, field in walk(case.fields)),
        len(case.text),
        case.text,
    )


def windows(length: int, longest: int, most: int = 120) -> Iterator[tuple[int, int]]:
    """(start, size) stretches of a sequence, from the longest down to single items."""
    size = min(longest, length)
    while size > 0:
        starts = range(length - size + 1) if length <= 12 else [*range(0, length - size, size), length - size]
        yield from ((start, size) for start in starts[:: 1 + len(starts) // most])
        size = size // 2 if size > 3 else size - 1
