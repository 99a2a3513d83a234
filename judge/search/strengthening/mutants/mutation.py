"""One small mistake, made on purpose."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from judge.core.program import Program
from judge.core.text import one_line

T = TypeVar("T")
SHOWN_CHARACTERS = 60


class Mutation(NamedTuple):
    line: int
    change: str
    program: Program
    original: str = ""
    """The name of the program that was changed, unless that is the reference."""


def described(before: str, after: str) -> str:
    return f"`{one_line(before, SHOWN_CHARACTERS)}` -> `{one_line(after, SHOWN_CHARACTERS)}`"


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many, taken evenly from end to end."""
    kept = min(most, len(items))
    return [items[index * len(items) // kept] for index in range(kept)]
