"""How many lines each case's answer takes, when no header marks where it begins.

A shape is a small rule, such as "one line if it is NO, and else two". It fits if it uses up every line.
"""

import bisect
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from judge.checking.streams import Span, from_line

Ends = tuple[int, ...]
"""For each case, how many lines there are up to its end."""

_LINE = re.compile(rb"^[^\S\n]*\S.*", re.M)
_ANY_LINE = re.compile(rb"^.*", re.M)
_REFUSAL = re.compile(rb"-1|:\(|[A-Za-z\x80-\xff][^0-9]{1,40}")
_CONSENT = re.compile(rb"yes|possible|true|ok|tak|da|ja|si|oui", re.I)
_MOST_FIXED = 4
_TOO_MANY_FOR_CHANCE = 1000


class Lines:
    """The lines of an output that are not blank."""

    def __init__(self, span: Span, at_least: int | None = None) -> None:
        """With `at_least`, blank lines count too, and there are that many or more."""
        self.span, self._data = span, span.read()
        self.texts: list[bytes] = []
        self._starts: list[int] = []
        pattern = _LINE if at_least is None else _ANY_LINE
        for found in pattern.finditer(self._data.rstrip()):
            self.texts.append(found[0].strip())
            self._starts.append(found.start())
        padding = max(0, (at_least or 0) - len(self))
        self.texts += [b""] * padding
        self._starts += [len(self._data)] * padding

    def __len__(self) -> int:
        return len(self.texts)

    def _offset(self, index: int) -> int:
        return self._starts[index] if index < len(self) else len(self._data)

    def part(self, first: int, end: int) -> Span:
        return Span(
            self.span.spool, self.span.start + self._offset(first), self.span.start + self._offset(end)
        )

    def text(self, first: int, end: int) -> bytes:
        return self._data[self._offset(first) : self._offset(end)]

    def index_of(self, line: int) -> int:
        """How many of them come before a line of the file, which is counted from 1."""
        return bisect.bisect_left(self._starts, from_line(self.span, line - 1).start - self.span.start)

    def paragraph_from(self, index: int) -> int:
        """How many lines there are until the next blank one."""
        end = index + 1
        while end < len(self) and self._data.count(b"\n", self._starts[end - 1], self._starts[end]) == 1:
            end += 1
        return end - index


def paired_lines(expected: Span, got: Span, cases: int) -> tuple[Lines, Lines]:
    """A blank line is an empty answer if that makes one line for each case."""
    wanted, data = Lines(expected), expected.read()
    if len(wanted) < cases and cases in (len(data.splitlines()), len(data.rstrip().splitlines())):
        return Lines(expected, cases), Lines(got, cases)
    return wanted, Lines(got)


Length = Callable[[int, Lines, int], int]
"""The number of lines for a case, from its index, the output, and the line on which it begins there."""


class Shape(NamedTuple):
    length: Length
    alone: frozenset[bytes] = frozenset()
    """Lines that are a whole answer, as NO or -1."""

    def divide(self, lines: Lines, cases: int) -> Ends | None:
        """None if it does not fit."""
        ends, position, total = [], 0, len(lines)
        for case in range(cases):
            is_alone = position < total and lines.texts[position] in self.alone
            length = 1 if is_alone else self.length(case, lines, position)
            position += length
            if length < 0 or position > total:
                return None
            ends.append(position)
        return tuple(ends) if position == total else None


def fitting_shapes(lines: Lines, inputs: Sequence[str]) -> dict[Ends, list[Shape]]:
    """Each way to divide an answer among the cases with these inputs, the simplest first."""
    found: dict[Ends, list[Shape]] = {}
    lengths = list(_lengths(len(lines), inputs))
    for alone in _refusals(lines):
        for shape in (Shape(length, alone) for length in lengths):
            ends = shape.divide(lines, len(inputs))
            if ends and (not alone or _begins_rightly(lines, ends, alone)):
                found.setdefault(ends, []).append(shape)
        if found and alone and len(inputs) > _TOO_MANY_FOR_CHANCE:
            break
    one_each = tuple(accumulate([1] * len(inputs)))
    return {one_each: found[one_each]} if one_each in found else found


def _refusals(lines: Lines) -> Iterator[frozenset[bytes]]:
    yield frozenset()
    counted = Counter(lines.texts)
    words = [
        text for text, _ in counted.most_common() if _REFUSAL.fullmatch(text) and not _CONSENT.fullmatch(text)
    ]
    yield from (frozenset([word]) for word in words[:4])
    if b"0" in counted:  # A count of nothing, whose list is a blank line.
        yield from (frozenset([b"0", word]) for word in [b"0", *words[:4]])


def _begins_rightly(lines: Lines, ends: Ends, alone: frozenset[bytes]) -> bool:
    """A YES or a NO stands at the beginning of an answer, never inside one."""
    starts = {0, *ends}
    inner = {text for index, text in enumerate(lines.texts) if index not in starts}
    return not any(
        _CONSENT.fullmatch(text) or (text in alone and not text.lstrip(b"-").isdigit()) for text in inner
    )


def _lengths(total: int, inputs: Sequence[str]) -> Iterator[Length]:
    for count in sorted({*range(1, _MOST_FIXED + 1), max(1, total // len(inputs))}):
        yield _given([count] * len(inputs))
    yield lambda case, lines, start: lines.paragraph_from(start)
    yield _stated(0)
    yield _stated(1)
    for sizes in _sizes(inputs):
        for more in (0, 1, -1):
            yield _given([size + more for size in sizes])


def _given(counts: list[int]) -> Length:
    return lambda case, lines, start: counts[case]


def _stated(place: int) -> Length:
    """The line at this place in an answer says how many more follow."""

    def length(case: int, lines: Lines, start: int) -> int:
        stated = lines.texts[start + place] if start + place < len(lines) else b""
        return place + 1 + int(stated) if stated.isdigit() and len(stated) < 9 else -1

    return length


def _sizes(inputs: Sequence[str]) -> Iterator[list[int]]:
    """What an answer's length may go by: a number that begins the case, or how many queries it has."""
    openings = [text.split(None, 3)[:3] for text in inputs]
    for column in zip(*openings, strict=False):
        if all(_is_size(token) for token in column):
            yield [int(token) for token in column]
    if all(text.count("\n") <= 2 for text in inputs):
        return
    rows = [[words for line in text.splitlines() if (words := line.split(None, 1))] for text in inputs]
    yield [_last_count(case) for case in rows]
    for skipped in (1, 2):  # The first lines hold sizes and values, which may look like tags.
        tags = [Counter(words[0] for words in case[skipped:]) for case in rows]
        for tag, _ in Counter(tag for case in tags for tag in case.elements()).most_common(3):
            yield [case[tag] for case in tags]


def _is_size(token: str) -> bool:
    return token.isascii() and token.isdigit() and len(token) < 9


def _last_count(rows: list[list[str]]) -> int:
    """The number, alone on its line, that says how many lines of the case follow it."""
    counts = (
        len(rows) - 1 - index
        for index, words in enumerate(rows)
        if index and len(words) == 1 and words[0] == str(len(rows) - 1 - index)
    )
    return next(counts, -2)
