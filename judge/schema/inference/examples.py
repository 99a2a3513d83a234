"""The evidence that a format is learned from."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path


@dataclass(frozen=True)
class Example:
    """One valid input, and what its answer tells about it."""

    name: str
    input: bytes | Path
    cases: int | None = None
    """How many case headers the answer has, if it has any."""
    answer_lines: int | None = None

    def size(self) -> int:
        return len(self.input) if isinstance(self.input, bytes) else self.input.stat().st_size

    def data(self) -> bytes:
        return self.input if isinstance(self.input, bytes) else self.input.read_bytes()


def smallest(examples: Iterable[Example], room: int) -> list[Example]:
    """As many as fit into so many bytes."""
    ordered = sorted(examples, key=Example.size)
    return ordered[: bisect_right(list(accumulate(map(Example.size, ordered))), room)]
