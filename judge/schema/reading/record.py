"""The record of what a reader read: walking, changing and measuring it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from judge.schema.kinds.base import Kind

Address = tuple[int, ...]
"""A field's index; inside a loop, the loop's index, the round, and the place in that round."""


class FieldValue(NamedTuple):
    kind: Kind[Any]
    value: Any


class LoopValue(NamedTuple):
    name: str
    rounds: list["Record"]
    until: str | None = None
    """What ends it, if no count does."""


Record = Sequence[FieldValue | LoopValue]


def walk(fields: Record, outer: Address = ()) -> Iterator[tuple[Address, FieldValue]]:
    for index, field in enumerate(fields):
        if isinstance(field, LoopValue):
            for number, inner in enumerate(field.rounds):
                yield from walk(inner, (*outer, index, number))
        else:
            yield (*outer, index), field


def with_value(fields: Record, place: Address, value: Any) -> list[FieldValue | LoopValue]:
    changed, field = list(fields), fields[place[0]]
    if isinstance(field, LoopValue):
        rounds = list(field.rounds)
        rounds[place[1]] = with_value(rounds[place[1]], place[2:], value)
        changed[place[0]] = field._replace(rounds=rounds)
    else:
        changed[place[0]] = FieldValue(field.kind, value)
    return changed


def mapped(fields: Record, change: Callable[[FieldValue], Any]) -> list[FieldValue | LoopValue]:
    return [
        field._replace(rounds=[mapped(inner, change) for inner in field.rounds])
        if isinstance(field, LoopValue)
        else FieldValue(field.kind, change(field))
        for field in fields
    ]


def element_count(fields: Record) -> int:
    return sum(field.kind.size(field.value) for _, field in walk(fields))
