"""Inputs by programs, with what was observed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.core.input import Input
from judge.core.verdict import Verdict


class Mark(NamedTuple):
    """What is remembered of one observation, once its output has been judged."""

    verdict: Verdict
    output_digest: str
    cpu_seconds: float
    memory_bytes: int


class Row(NamedTuple):
    """One input, and how each program did on it."""

    given: Input
    answer: bytes | None
    """None if there is no reference, or the input is beyond it."""
    marks: Mapping[int, Mark]
    """By the program's index."""


@dataclass
class Corpus:
    """The inputs that showed something new. Workers sift the rest, and send only a count of them."""

    rows: list[Row] = field(default_factory=list)

    def failures(self, program: int) -> Iterator[Row]:
        return (row for row in self.rows if program in row.marks and row.marks[program].verdict.is_rejection)
