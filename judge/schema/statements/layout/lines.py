"""A layout: the lines of an input and the values on each. Matches it against examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.core.schema import FramingStyle
from judge.schema.parts.formulas import evaluator
from judge.schema.statements.layout.descriptions import Description

INDEX = "index"
"""What formulas call the number of a round."""
UNTIL_END = "until the end"
Lines = Sequence[Sequence[str]]
"""An example's tokens, without its blank lines."""
Sizes = dict[str, int]


class LineItem(NamedTuple):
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

    columns: tuple[LineItem, ...]
    times: str = ""
    """A formula, or `UNTIL_END`."""
    variants: tuple[tuple[str, tuple[LineItem, ...]], ...] = ()
    """What follows each tag. The tag is then the only column."""
    descriptions: tuple[Description, ...] = ()
    is_text: bool = False
    """Whether its one column is the whole line, spaces and all."""
    is_one_line: bool = False
    """Whether all its rounds share a line, as in `x_1 y_1 ... x_n y_n`."""
    may_end_early: bool = False
    """Whether its last column is a word that may be empty."""
    inner: "tuple[Stanza, ...]" = ()
    """If several stanzas repeat together. It has no columns of its own then."""

    @property
    def groups(self) -> list[tuple[LineItem, ...]]:
        """The columns that are read together."""
        return [self.columns, *(columns for _, columns in self.variants)]


class InputLayout(NamedTuple):
    head: tuple[Stanza, ...] = ()
    body: tuple[Stanza, ...] = ()
    """One case, if the input holds several."""
    style: FramingStyle = FramingStyle.SINGLE
    rounds: str = ""
    """The name of the number of cases, or else the line that ends them."""

    @property
    def stanzas(self) -> tuple[Stanza, ...]:
        """Those with columns, in the order of reading."""
        return tuple(one for each in self.head + self.body for one in each.inner or (each,))

    def with_last(self, stanzas: tuple[Stanza, ...], replacing: int = 0) -> "InputLayout":
        old = self.head if self.style is FramingStyle.SINGLE else self.body
        new = old[: len(old) - replacing] + stanzas
        return self._replace(head=new) if self.style is FramingStyle.SINGLE else self._replace(body=new)

    @property
    def columns(self) -> Iterator[LineItem]:
        return (column for stanza in self.stanzas for group in stanza.groups for column in group)


class MismatchError(Exception):
    pass


def size_of(formula: str, sizes: Sizes) -> int:
    try:
        size = evaluator(formula)(sizes)
    except (KeyError, ArithmeticError, TypeError):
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
        if stanza.is_one_line:
            rounds = size_of(stanza.times, self.sizes)
            if rounds > (0 if self.is_over else len(self.lines[self.place])):
                raise MismatchError
            self._take_line(stanza.columns * rounds, stanza)
            return
        variants = dict(stanza.variants)
        for index in range(self.rounds(stanza.times)):
            self.sizes[INDEX] = index
            for each in stanza.inner:
                self.take(each)
            tag = "" if self.is_over else self.lines[self.place][0]
            if variants and tag not in variants:
                raise MismatchError
            self._take_line(stanza.columns + variants.get(tag, ()), stanza)

    def _take_line(self, columns: tuple[LineItem, ...], stanza: Stanza) -> None:
        """A line with no values is blank, and so is not among the lines."""
        if all(each.length and not size_of(each.length, self.sizes) for each in columns):
            return
        if self.is_over:
            raise MismatchError
        tokens, place = self.lines[self.place], 0
        tokens = [" ".join(tokens)] if stanza.is_text else tokens
        tokens = [*tokens, ""] if stanza.may_end_early and len(tokens) == len(columns) - 1 else tokens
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
        self.place += 1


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
