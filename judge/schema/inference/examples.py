"""The evidence that a format is learned from."""

from dataclasses import dataclass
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
