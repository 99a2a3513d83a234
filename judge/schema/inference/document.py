"""An input as numbered lines, held as one string and its offsets so that a large one stays small."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, repeat
from operator import add

from judge.core.text import decode_typed
from judge.schema.inference.examples import Example
from judge.schema.inference.tokens import is_number

_CHUNK = 1 << 20
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_MOST_CACHED = 4 << 20


class NoLayoutError(Exception):
    """It says why, for the user."""


class MisfitError(Exception):
    """An input does not fit the layout that was tried on it."""

    def __init__(self, line: int | None = None) -> None:
        self.line = line
        """The line whose tokens do not fit. None if the lines themselves do not add up."""


def text_of(example: Example) -> str:
    data = example.data()
    text = decode_typed(data, "ascii" if data.isascii() else None)
    del data  # It may be large.
    if "\0" in text:
        raise NoLayoutError(f"{example.name} is not text")
    return text.replace("\r\n", "\n") if "\r" in text else text


def has_blank_lines(text: str) -> bool:
    return not text[:80].partition("\n")[0].strip() or _BLANK_LINE.search(text) is not None


class Document:
    """Unless blank lines are kept, each is part of the line before it."""

    def __init__(self, example: Example, text: str, keeps_blanks: bool) -> None:
        self.example, self.text, self.keeps_blanks = example, text, keeps_blanks
        self._starts = array("I")
        self._is_dense = True
        for offset, chunk in _chunks(text):
            lines = chunk.split("\n")
            starts = accumulate(map(add, map(len, lines[:-1]), repeat(1)), initial=offset)
            if not keeps_blanks and has_blank_lines(chunk + "\n"):
                self._is_dense = False
                self._starts.extend(compress(starts, map(str.strip, lines)))
            else:
                self._starts.extend(starts)
        written = len(self._starts)
        self._starts.extend([len(text)] * 2)
        self.length = written
        """The number of lines, without blank ones at the end."""
        while self.length and not self.line(self.length - 1).strip():
            self.length -= 1
        self.limit = max(written, self.length + 1) if keeps_blanks else self.length
        """How many lines may be read. A blank line is often missing at the very end."""
        self._tokens: dict[int, list[str]] = {}
        self._cached = 0
        self._outlines: dict[int, tuple[int, bool, bool]] = {}

    def line(self, index: int) -> str:
        return self.text[self._starts[index] : self._starts[index + 1]].partition("\n")[0]

    def lines(self, indexes: Sequence[int]) -> list[str]:
        first, last, count = indexes[0], indexes[-1], len(indexes)
        text, starts = self.text, self._starts
        if self._is_dense and count > 1 and last - first < 4 * count:
            lines = text[starts[first] : starts[last + 1]].split("\n")
            lines.append("")
            if last - first + 1 == count:
                return lines[:count]
            return [lines[index - first] for index in indexes]
        return [text[starts[index] : starts[index + 1]].partition("\n")[0] for index in indexes]

    def size_of(self, first: int, last: int) -> int:
        """The characters from one line to another, both included."""
        return self._starts[last + 1] - self._starts[first]

    def token(self, index: int, position: int) -> str:
        return self.text[self._starts[index] : self._starts[index + 1]].split(None, position + 1)[position]

    def tokens(self, index: int) -> list[str]:
        found = self._tokens.get(index)
        if found is None:
            line = self.line(index)
            self._cached += len(line) + 10
            if self._cached > _MOST_CACHED:
                self._tokens, self._cached = {}, len(line)
            found = self._tokens[index] = line.split()
        return found

    def outline(self, index: int) -> tuple[int, bool, bool]:
        """How a line looks from afar: its width, and whether it begins and ends with a number."""
        found = self._outlines.get(index)
        if found is None:
            tokens = self.tokens(index) or [""]
            found = len(self.tokens(index)), is_number(tokens[0]), is_number(tokens[-1])
            self._outlines[index] = found
        return found

    def offsets(self, indexes: Sequence[int]) -> list[int]:
        return [self._starts[index] for index in indexes]

    def line_numbers(self, indexes: Sequence[int]) -> tuple[int, ...]:
        """As an editor counts them. The indexes ascend."""
        if self._is_dense:
            return tuple(map(add, indexes, repeat(1)))
        ends = self.offsets(indexes)
        return tuple(accumulate(map(self.text.count, repeat("\n"), [0, *ends], ends), initial=1))[1:]


def _chunks(text: str) -> Iterator[tuple[int, str]]:
    """Whole lines, without the last one's newline."""
    start = 0
    while start < len(text):
        end = text.find("\n", min(start + _CHUNK, len(text) - 1))
        end = len(text) if end < 0 else end
        yield start, text[start:end]
        start = end + 1
