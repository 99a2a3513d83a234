"""A layout: the lines of an input and the values on each. Matches it against examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.core.schema import FramingStyle
from judge.schema.parts.formulas import evaluator
from judge.schema.statements.layout.descriptions import Description

UNTIL_END = "until the end"
Lines = Sequence[Sequence[str]]
"""An example's tokens, without its blank lines."""
Sizes = dict[str, int]


class Column(NamedTuple):
    """A value, or an array of them along a line."""

    name: str
    """No other column has it."""
    spoken: str = ""
    """What the statement calls it, if anything."""
    length: str = ""
    """A formula."""
    first: int | None = None
    """The index of its first element."""


class Stanza(NamedTuple):
    """A line, or a number of like lines."""

    columns: tuple[Column, ...]
    times: str = ""
    """A formula, or `UNTIL_END`."""
    variants: tuple[tuple[str, tuple[Column, ...]], ...] = ()
    """What follows each tag. The tag is then the only column."""
    descriptions: tuple[Description, ...] = ()
    is_text: bool = False
    """Whether its one column is the whole line, spaces and all."""

    @property
    def groups(self) -> list[tuple[Column, ...]]:
        """The columns that are read together."""
        return [self.columns, *(columns for _, columns in self.variants)]


class InputLayout(NamedTuple):
    head: tuple[Stanza, ...] = ()
    body: tuple[Stanza, ...] = ()
    """What repeats after the head."""
    style: FramingStyle = FramingStyle.SINGLE
    rounds: str = ""
    """The formula that counts the rounds of the body, or else the line that ends them."""
    are_cases: bool = False

    @property
    def stanzas(self) -> tuple[Stanza, ...]:
        return self.head + self.body

    @property
    def columns(self) -> Iterator[Column]:
        return (column for stanza in self.stanzas for group in stanza.groups for column in group)


class MismatchError(Exception):
    pass


def size_of(formula: str, sizes: Sizes) -> int:
    try:
        size = evaluator(formula)(sizes)
    except (KeyError, ArithmeticError):
        raise MismatchError from None
    if not isinstance(size, int) or size < 0:
        raise MismatchError
    return size


def note_size(sizes: Sizes, name: str, token: str) -> None:
    if len(token) < 10 and token.isascii() and token.isdigit():
        sizes[name] = int(token)
    else:
        sizes.pop(name, None)


class Matching:
    """A place in one example. It gathers the tokens of each column in `seen`."""

    def __init__(self, lines: Lines, place: int = 0, sizes: Sizes | None = None) -> None:
        self.lines, self.place, self.sizes = lines, place, dict(sizes or {})
        self.seen: dict[str, list[str]] = defaultdict(list)

    def copy(self) -> "Matching":
        return Matching(self.lines, self.place, self.sizes)

    @property
    def is_over(self) -> bool:
        return self.place >= len(self.lines)

    def rounds(self, times: str) -> int:
        if times == UNTIL_END:
            return len(self.lines) - self.place
        if (rounds := size_of(times, self.sizes) if times else 1) > len(self.lines):
            raise MismatchError
        return rounds

    def take_all(self, layout: InputLayout) -> None:
        for stanza in layout.head:
            self.take(stanza)
        if layout.style is FramingStyle.SENTINEL:
            if not self.lines or " ".join(self.lines[-1]) != layout.rounds:
                raise MismatchError
            self.lines = self.lines[:-1]
        is_counted = layout.style is FramingStyle.COUNT
        for _ in range(self.rounds(layout.rounds if is_counted else UNTIL_END) if layout.body else 0):
            if self.is_over and not is_counted:
                break
            for stanza in layout.body:
                self.take(stanza)
        if not self.is_over:
            raise MismatchError

    def take(self, stanza: Stanza) -> None:
        variants = dict(stanza.variants)
        for _ in range(self.rounds(stanza.times)):
            if all(column.length for column in stanza.columns) and not size_of(
                stanza.columns[0].length, self.sizes
            ):
                continue
            if self.is_over:
                raise MismatchError
            tokens = self.lines[self.place]
            if variants and tokens[0] not in variants:
                raise MismatchError
            self._take_line(
                stanza.columns + variants.get(tokens[0], ()), [" ".join(tokens)] if stanza.is_text else tokens
            )
            self.place += 1

    def _take_line(self, columns: tuple[Column, ...], tokens: Sequence[str]) -> None:
        place = 0
        for column in columns:
            end = place + (size_of(column.length, self.sizes) if column.length else 1)
            if end > len(tokens):
                raise MismatchError
            self.seen[column.name] += tokens[place:end]
            if not column.length:
                note_size(self.sizes, column.name, tokens[place])
            place = end
        if place < len(tokens):
            raise MismatchError


def tokens_seen(layout: InputLayout, examples: Sequence[Lines]) -> dict[str, list[str]] | None:
    """By column. None if the layout does not fit."""
    seen: dict[str, list[str]] = defaultdict(list)
    for lines in examples:
        matching = Matching(lines)
        matching.seen = seen
        try:
            matching.take_all(layout)
        except MismatchError:
            return None
    return seen
