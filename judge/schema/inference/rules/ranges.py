"""What each value was seen to be, taken alone: its range, its characters, its few spellings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, repeat
from operator import itemgetter, sub
from typing import Any

from judge.schema.inference.layout import Column, Token
from judge.schema.inference.rules import SAMPLED
from judge.schema.inference.tables import Tables
from judge.schema.inference.tokens import Spelling
from judge.shapes import rules

MANY = 20
_MOST_CHOICES = 16
_MOST_STARTS = 12


@dataclass
class Seen:
    """For a word, `low` and `high` are lengths."""

    count: int = 0
    low: Any = 0
    high: Any = 0
    times_low: int = 0
    choices: set[Any] | None = field(default_factory=set)
    """Every different value, while they are few."""
    step: int = 0
    """The greatest number that divides the difference of any two."""
    are_primes: bool = True
    are_powers: bool = True
    has_zero: bool = False
    alphabet: set[str] = field(default_factory=set)
    """Of a word, past its `starts`."""
    starts: list[set[str]] = field(default_factory=list)
    """The characters seen in each of the first few places."""
    spelling: Spelling = field(default_factory=Spelling)

    def observe(self, value: Column, tables: Tables) -> None:
        column = tables.columns[value]
        if not column:
            return
        low, high = tables.extremes(value)
        if value.kind is Token.INTEGER:
            self._observe_integers(column, low)
        elif value.kind is Token.REAL:
            self.spelling.decimals |= tables.spellings[value].decimals
            self.spelling.is_loose |= tables.spellings[value].is_loose
        else:
            low = 0 if value.kind is Token.TEXT and any(map(str.isspace, column)) else low
            self._observe_words(column, low)
        if not self.count or low < self.low:
            self.low, self.times_low = low, 0
        self.high = max(self.high, high) if self.count else high
        self.times_low += tables.measures(value)[:10_000].count(self.low)
        self.count += len(column)
        for part in (column[:SAMPLED], column):
            if self.choices is not None:
                self.choices.update(part)
                self.choices = self.choices if len(self.choices) <= _MOST_CHOICES else None

    def _observe_integers(self, column: Sequence[int], low: int) -> None:
        origin = self.low if self.count else low
        for part in (column[:SAMPLED], column):
            if self.step != 1:
                self.step = math.gcd(self.step, *set(map(sub, part, repeat(origin))))
            self.are_powers = self.are_powers and rules.are_powers_of_two(part)
            self.are_primes = self.are_primes and rules.are_primes(part)
        self.has_zero = self.has_zero or (low <= 0 and 0 in column)

    def _observe_words(self, column: Sequence[str], shortest: int) -> None:
        if not self.count:
            self.starts = [set() for _ in range(_MOST_STARTS)]
        self.alphabet.update(*self.starts[shortest:])
        del self.starts[shortest:]
        for place, letters in enumerate(self.starts):
            _add_letters(letters, "".join(map(itemgetter(place), column)))
        rests = map(itemgetter(slice(len(self.starts), None)), column)
        while part := list(islice(rests, 50_000)):
            _add_letters(self.alphabet, "".join(part))

    @property
    def different(self) -> int:
        """How many values it took, counted up to a few more than `choices` holds."""
        return MANY if self.choices is None else len(self.choices)

    def letters(self) -> set[str]:
        return self.alphabet.union(*self.starts)


def _add_letters(known: set[str], text: str) -> None:
    known.update(text[:SAMPLED])
    known.update(text.translate(dict.fromkeys(map(ord, known))))
