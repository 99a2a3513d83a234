"""How much a search has tried, how far its inputs ranged, and what it could not compare."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple, TypeVar

from judge.core.input import Input
from judge.core.text import MIB, count, one_line, size

_LARGE_BYTES = 500
"""A longer case is counted as large. A round's time is shared among its cases by their length."""
_NUMBER = re.compile(rb"-?\d{1,40}(\.\d{1,40})?")


class ReferenceLimit(NamedTuple):
    """Where the reference's reach ended."""

    input_bytes: int
    crash: str | None
    """None if it was too slow."""


@dataclass
class InputRange:
    """The distinct inputs that were compared, and their extremes."""

    digests: set[int] = field(default_factory=set)
    lengths: tuple[int, ...] = ()
    numbers: tuple[Decimal, ...] = ()
    unlisted: int = 0
    """The most distinct inputs that one round has compared without listing them."""

    @property
    def distinct(self) -> int:
        return len(self.digests) + self.unlisted

    @classmethod
    def of(cls, inputs: Sequence[Input]) -> "InputRange":
        texts = [given.read() for given in inputs]
        digests = {
            zlib.crc32(repr((each.args, each.files)).encode(), zlib.crc32(each.read())) for each in inputs
        }
        words = set(
            b" ".join(text[:MIB].rpartition(b" ")[0] if text[MIB:] else text for text in texts).split()
        )
        numbers = [Decimal(word.decode()) for word in words if _NUMBER.fullmatch(word)]
        return cls(digests, _ends([len(text) for text in texts]), _ends(numbers))

    def add(self, other: "InputRange") -> None:
        self.digests |= other.digests
        self.unlisted = max(self.unlisted, other.unlisted)
        self.lengths, self.numbers = _ends(self.lengths + other.lengths), _ends(self.numbers + other.numbers)

    def __str__(self) -> str:
        words = "{:,} to {:,} bytes".format(*self.lengths) if self.lengths else "none"
        return words + (", with numbers from {:,} to {:,}".format(*self.numbers) if self.numbers else "")


_Extreme = TypeVar("_Extreme", int, Decimal)


def _ends(values: Sequence[_Extreme]) -> tuple[_Extreme, ...]:
    return (min(values), max(values)) if values else ()


@dataclass
class SearchTotals:
    inputs: int = 0
    cases: int = 0
    compared: int = 0
    large_cases: int = 0
    seconds: float = 0.0
    large_seconds: float = 0.0
    range: InputRange = field(default_factory=InputRange)
    answers: dict[bytes, Input] = field(default_factory=dict)
    """The first two distinct answers, each with its input."""
    set_aside: int = 0
    first_set_aside: tuple[Input, str] | None = None
    """An input that may not accuse, and the reason."""
    hangs: int = 0
    """The guessed inputs on which the reference never ended, though their size does not explain it."""
    limit: ReferenceLimit | None = None
    magnitude: int | None = None
    is_source_slow: bool = False

    @classmethod
    def of(
        cls, answers: Sequence[tuple[Input, bytes | None]], seconds: float, has_reference: bool
    ) -> "SearchTotals":
        """For the inputs of one round."""
        totals, lengths = cls(len(answers), seconds=seconds), list[int]()
        for given, answer in answers:
            lengths += given.case_bytes or [len(given.read())]
            if answer is not None:
                totals.compared += len(given.case_bytes) or 1
                totals._note_answer(answer.strip(), given)
        large = [length for length in lengths if length > _LARGE_BYTES]
        totals.cases, totals.large_cases = len(lengths), len(large)
        totals.large_seconds = seconds * sum(large) / (sum(lengths) or 1)
        totals.range = InputRange.of(
            [given for given, answer in answers if answer is not None or not has_reference]
        )
        return totals

    def add_sifted(self, passed: int) -> None:
        """Distinct inputs that a source has compared by itself."""
        self.inputs, self.cases, self.compared = (
            self.inputs + passed,
            self.cases + passed,
            self.compared + passed,
        )
        self.range.unlisted += passed

    def _note_answer(self, answer: bytes, given: Input) -> None:
        if len(self.answers) < 2:
            self.answers.setdefault(answer, given)

    def add(self, other: "SearchTotals") -> None:
        for name in ("inputs", "cases", "compared", "large_cases", "seconds", "large_seconds", "set_aside"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.hangs += other.hangs
        self.range.add(other.range)
        for answer, given in other.answers.items():
            self._note_answer(answer, given)
        self.first_set_aside = self.first_set_aside or other.first_set_aside
        self.is_source_slow |= other.is_source_slow
        if other.limit and (not self.limit or other.limit.input_bytes < self.limit.input_bytes):
            self.limit = other.limit

    def gaps(self, guess: str | None = None) -> Iterator[str]:
        """What was not compared, and why. `guess` tells what was assumed of the format."""
        if self.limit:
            crash = self.limit.crash
            why = f"fails ({one_line(crash.splitlines()[-1], 120)})" if crash else "is too slow"
            where = f"on an input of {size(self.limit.input_bytes)}"
            if self.magnitude:
                where = f"on large values, so those compared are small (about {self.magnitude:,} at most)"
            rest = count(self.cases - self.compared, "case")
            yield f"the reference {why} {where}; {rest} beyond it ran for crashes and timeouts only"
        if self.is_source_slow:
            yield "`read` is too slow to make the largest inputs, so smaller ones took their place"
        if self.first_set_aside:
            given, reason = self.first_set_aside
            first = f"the first is {quoted(given)}: {one_line(reason, 300)}"
            yield f"{count(self.set_aside, 'input')} set aside as invalid or in doubt; {first}"
            if guess:
                yield guess


def quoted(given: Input) -> str:
    """On one line, with its line breaks written out."""
    data = given.read()
    return repr(data[:200].decode(errors="replace")) + (" ..." if data[200:] else "")
