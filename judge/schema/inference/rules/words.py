"""Rules on the characters of a word, or of a grid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from judge.schema.inference.layout import Column
from judge.schema.inference.tables import Tables
from judge.shapes import rules

BRACKETS = ("()", "[]", "{}", "<>")
_MOST_COUNTED = 40


@dataclass
class Counts:
    """How often each character stands in each of some texts."""

    texts: int = 0
    """Those long enough to tell anything."""
    once: set[str] | None = None
    """The characters that stand exactly once in every text."""
    present: set[str] = field(default_factory=set)
    scarce: set[str] = field(default_factory=set)
    """Those that are in every text, and in some large one just once."""

    def observe(self, texts: Iterable[str]) -> None:
        for text in texts:
            if self.once is None:
                self.present = set(text) if len(set(text)) <= _MOST_COUNTED else set()
                self.once = set(self.present)
            if not self.present:
                return
            self.present = {letter for letter in self.present if letter in text}
            self.once = {letter for letter in self.once if text.count(letter) == 1}
            self.texts += len(text) > 3
            if len(text) > 5 and self.texts < 200:
                self.scarce.update(letter for letter in self.present if text.count(letter) == 1)


@dataclass(eq=False)
class Letters:
    value: Column
    in_word: Counts = field(default_factory=Counts)
    in_grid: Counts = field(default_factory=Counts)
    """Over all the words of one loop."""
    are_distinct: bool = True
    pairs: int = 0
    """How many pairs of letters in one word could have been equal."""
    is_balanced: bool = True
    border: set[str] | None = field(default_factory=set)
    """The one character around every grid, while there is no other."""
    framed: int = 0
    """How many grids had an inside."""

    def observe(self, tables: Tables) -> None:
        words = tables.columns[self.value]
        self.in_word.observe(words)
        self.are_distinct = self.are_distinct and all(map(rules.are_distinct, words))
        self.pairs += sum(len(word) * (len(word) - 1) // 2 for word in words[:100])
        self.is_balanced = self.is_balanced and all(map(_is_balanced, words))
        if within := self.value.scope.parent:
            self.in_grid.observe(map("".join, tables.groups(self.value, within)))
            for rows in tables.groups(self.value, within):
                if self.border is None:
                    break
                self._observe_border(rows)

    def _observe_border(self, rows: Sequence[str]) -> None:
        assert self.border is not None
        self.border.update(*rows[:1], *rows[-1:], *(row[:1] + row[-1:] for row in rows))
        self.framed += len(rows) > 2 and len(rows[0]) > 2
        if len(self.border) > 1:
            self.border = None


def _is_balanced(word: str) -> bool:
    pairs = "".join(BRACKETS)
    return not word.strip(pairs) and not rules.matched_brackets(word, pairs)[1]
