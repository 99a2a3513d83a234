"""The record of what a reader read: walking, changing and measuring it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from judge.schema.kinds.base import Kind

Place = tuple[int, ...]
"""A field's index; inside a loop, the loop's index, the round, and the place in that round."""


class Field(NamedTuple):
    kind: Kind[Any]
    value: Any


class Loop(NamedTuple):
    name: str
    rounds: list["Fields"]
    until: str | None = None
    """What ends it, if no count does."""


Fields = Sequence[Field | Loop]


def walk(fields: Fields, outer: Place = ()) -> Iterator[tuple[Place, Field]]:
    for index, field in enumerate(fields):
        if isinstance(field, Loop):
            for number, inner in enumerate(field.rounds):
                yield from walk(inner, (*outer, index, number))
        else:
            yield (*outer, index), field


def with_value(fields: Fields, place: Place, value: Any) -> list[Field | Loop]:
    changed, field = list(fields), fields[place[0]]
    if isinstance(field, Loop):
        rounds = list(field.rounds)
        rounds[place[1]] = with_value(rounds[place[1]], place[2:], value)
        changed[place[0]] = field._replace(rounds=rounds)
    else:
        changed[place[0]] = Field(field.kind, value)
    return changed


def mapped(fields: Fields, change: Callable[[Field], Any]) -> list[Field | Loop]:
    return [
        field._replace(rounds=[mapped(inner, change) for inner in field.rounds])
        if isinstance(field, Loop)
        else Field(field.kind, change(field))
        for field in fields
    ]


def element_count(fields: Fields) -> int:
    return sum(field.kind.size(field.value) for _, field in walk(fields))
