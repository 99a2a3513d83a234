"""The strict, recording reader that a problem's `read(r)` is given.

Validation, splitting a file into cases, coverage of bounds and shrinking all derive from its record.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

from judge.errors import InvalidInputError
from judge.text import count, one_line

LOWER_CASE = "abcdefghijklmnopqrstuvwxyz"
_INTEGER = re.compile("0|-?[1-9][0-9]*")
_REAL = re.compile(r"-?(0|[1-9][0-9]*)(\.([0-9]+))?")


class Field(NamedTuple):
    name: str
    kind: str
    """'integer', 'real', 'array', 'word', 'grid' or 'repeat' (whose value is a list of lists of fields)."""
    value: Any
    low: float = 0
    high: float = 0
    alphabet: str = ""


class Reader(ABC):
    """Reads one case. Each call reads a whole line; `newline=False` leaves it open for the next call."""

    def __init__(self) -> None:
        self._fields: list[Field] = []
        self._written: list[str] = []
        self._totals: dict[str, tuple[int, int]] = {}

    def integer(self, name: str, low: int, high: int, *, newline: bool = True) -> int:
        """One integer from `low` to `high`."""
        value = self._take_integer(name, low, high)
        if not low <= value <= high:
            self._fail(f"{name} is {one_line(str(value))}, but must be from {low} to {high}")
        self._record(Field(name, "integer", value, low, high), str(value), newline)
        return value

    def ints(self, *, newline: bool = True, **bounds: tuple[int, int]) -> tuple[int, ...]:
        """Several integers on one line: `n, m = r.ints(n=(1, 100), m=(1, 100))`."""
        last = len(bounds) - 1
        return tuple(
            self.integer(name, low, high, newline=newline and index == last)
            for index, (name, (low, high)) in enumerate(bounds.items())
        )

    def real(self, name: str, low: float, high: float, *, decimals: int = 6, newline: bool = True) -> float:
        """A decimal number with at most `decimals` digits after the point."""
        token = self._take_real(name, low, high)
        found = _REAL.fullmatch(token)
        if not found or len(found[3] or "") > decimals:
            self._fail(f"{name} must be a number with at most {decimals} decimals, not '{one_line(token)}'")
        if not low <= float(token) <= high:
            self._fail(f"{name} is {one_line(token)}, but must be from {low} to {high}")
        self._record(Field(name, "real", token, low, high), token, newline)
        return float(token)

    def array(self, name: str, length: int, low: int, high: int, *, newline: bool = True) -> list[int]:
        """`length` integers on one line, each from `low` to `high`."""
        values, written = self._take_array(name, length, low, high)
        if values and not low <= min(values) <= max(values) <= high:
            index = next(index for index, value in enumerate(values) if not low <= value <= high)
            self._fail(f"{name}[{index + 1}] is {values[index]}, but must be from {low} to {high}")
        self._record(Field(name, "array", values, low, high), written, newline)
        return list(values)

    def word(
        self, name: str, length: int | tuple[int, int], alphabet: str = LOWER_CASE, *, newline: bool = True
    ) -> str:
        """Characters of `alphabet`: exactly `length`, or a (least, most) range of them.

        If the alphabet holds a space, the word runs to the end of the line.
        """
        low, high = (length, length) if isinstance(length, int) else length
        value = self._take_word(name, low, high, alphabet)
        if not low <= len(value) <= high:
            wanted = f"{low}" if low == high else f"from {low} to {high}"
            self._fail(f"{name} has {count(len(value), 'character')}, but must have {wanted}")
        self._check_alphabet(name, value, alphabet)
        self._record(Field(name, "word", value, low, high, alphabet), value, newline)
        return value

    def grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        """`rows` lines of `columns` characters. Shrinking prefers characters early in `alphabet`."""
        lines = self._take_grid(name, rows, columns, alphabet)
        self._record(Field(name, "grid", lines, alphabet=alphabet), "\n".join(lines), True if rows else None)
        return list(lines)

    def repeat(self, name: str, times: int) -> Iterator[int]:
        """A loop whose rounds the shrinker may drop: `for _ in r.repeat("edge", n - 1): ...`."""
        outer, rounds = self._fields, list[list[Field]]()
        outer.append(Field(name, "repeat", rounds))
        try:
            for index in self._take_rounds(name, times):
                self._fields = []
                rounds.append(self._fields)
                yield index
        finally:
            self._fields = outer

    def blank(self) -> None:
        """An empty line."""
        self._written.append("\n")

    def require(self, condition: object, rule: str) -> None:
        """Any other rule. State it so that it reads as a message: "the edges form a tree"."""
        if not condition:
            self._fail(f"breaks the rule: {rule}")

    def total(self, name: str, amount: int, most: int) -> None:
        """Bounds a sum over all the cases of a file, as in "the sum of n is at most 200000"."""
        self._totals[name] = (self._totals.get(name, (0, 0))[0] + amount, most)
        if self._totals[name][0] > most:
            self._fail(f"the sum of {name} must be at most {most}")

    def _record(self, field: Field, written: str, newline: bool | None) -> None:
        self._fields.append(field)
        if newline is None:
            return
        if written and self._written and not self._written[-1].endswith("\n"):
            written = " " + written
        if newline:
            self._end_line(field.name)
        if written or newline:
            self._written.append(written + "\n" * newline)

    def _check_alphabet(self, name: str, characters: str, alphabet: str) -> None:
        if stray := characters.strip(alphabet):
            self._fail(f"{name} holds {stray[0]!r}, but only these characters are allowed: {alphabet}")

    @abstractmethod
    def _fail(self, rule: str) -> NoReturn: ...
    @abstractmethod
    def _end_line(self, name: str) -> None: ...
    @abstractmethod
    def _take_integer(self, name: str, low: int, high: int) -> int: ...
    @abstractmethod
    def _take_real(self, name: str, low: float, high: float) -> str: ...
    @abstractmethod
    def _take_array(self, name: str, length: int, low: int, high: int) -> tuple[list[int], str]: ...
    @abstractmethod
    def _take_word(self, name: str, low: int, high: int, alphabet: str) -> str: ...
    @abstractmethod
    def _take_grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]: ...
    @abstractmethod
    def _take_rounds(self, name: str, times: int) -> Iterator[int]: ...


class Case(NamedTuple):
    text: str
    """In the one proper layout."""
    value: Any = None
    """What `read` returned."""
    fields: tuple[Field, ...] = ()
    totals: tuple[tuple[str, tuple[int, int]], ...] = ()


def read_case(reader: Reader, read: Any) -> Case:
    reader._fields, reader._written, reader._totals = [], [], {}
    value = read(reader)
    if reader._written and not reader._written[-1].endswith("\n"):
        reader._end_line("the case")
        reader.blank()
    return Case("".join(reader._written), value, tuple(reader._fields), tuple(reader._totals.items()))


class TextReader(Reader):
    """Reads text, passing over a BOM, CRLF, blank lines and extra spaces."""

    def __init__(self, text: str) -> None:
        super().__init__()
        text = text.replace("\r\n", "\n") if "\r" in text else text  # The test is far quicker.
        self._lines = text.removeprefix("\ufeff").split("\n")
        self.line = 0
        """The number of the line last opened."""
        self._rest = ""

    def upcoming(self) -> str | None:
        """The next line that is not blank, or None at the end."""
        index = self._next_index()
        return None if index is None else self._lines[index]

    def skip_line(self) -> None:
        self._open("a line")
        self._rest = ""

    def _next_index(self) -> int | None:
        for index in range(self.line, len(self._lines)):
            if self._lines[index].strip():
                return index
        return None

    def _open(self, name: str) -> str:
        """What is left of the open line, or else the next line."""
        if not self._rest:
            if self._written and not self._written[-1].endswith("\n"):
                self._fail(f"the line ends before {name}")
            index = self._next_index()
            if index is None:
                self.line += 1
                self._fail(f"the input ends before {name}")
            self.line, self._rest = index + 1, self._lines[index].strip()
        return self._rest

    def _token(self, name: str) -> str:
        token, *rest = self._open(name).split(None, 1)
        self._rest = rest[0] if rest else ""
        return token

    def _fail(self, rule: str) -> NoReturn:
        raise InvalidInputError(rule, self.line)

    def _end_line(self, name: str) -> None:
        if self._rest:
            self._fail(f"the line should end after {name}, but goes on with '{one_line(self._rest, 30)}'")

    def _as_integer(self, name: str, token: str) -> int:
        if len(token) > 4000 or not _INTEGER.fullmatch(token):
            self._fail(f"{name} must be an integer in plain digits, not '{one_line(token, 30)}'")
        return int(token)

    def _take_integer(self, name: str, low: int, high: int) -> int:
        return self._as_integer(name, self._token(name))

    def _take_real(self, name: str, low: float, high: float) -> str:
        return self._token(name)

    def _take_array(self, name: str, length: int, low: int, high: int) -> tuple[list[int], str]:
        if length <= 0:
            return [], ""
        tokens = self._open(name).split(None, length)
        self._rest = tokens.pop() if len(tokens) > length else ""
        if len(tokens) < length:
            self._fail(f"{name} has {count(len(tokens), 'value')}, but must have {length}")
        # Values repeat, so each distinct spelling is checked once.
        try:
            known = {token: self._as_integer(name, token) for token in set(tokens)}
        except InvalidInputError:
            for index, token in enumerate(tokens):
                self._as_integer(f"{name}[{index + 1}]", token)
            raise
        return list(map(known.__getitem__, tokens)), " ".join(tokens)

    def _take_word(self, name: str, low: int, high: int, alphabet: str) -> str:
        if low == 0 and not self._rest:  # An empty word is a blank line, or nothing more on this one.
            if self._written and not self._written[-1].endswith("\n"):
                return ""
            if self.line >= len(self._lines) or not self._lines[self.line].strip():
                self.line += 1
                return ""
        if " " not in alphabet:
            return self._token(name)
        value, self._rest = self._open(name), ""
        return value

    def _take_grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        self._end_line(f"the values before {name}")
        lines = self._lines[self.line : self.line + rows]
        is_whole = len(lines) == rows and set(map(len, lines)) <= {columns} and alphabet.isascii()
        if is_whole and not "".join(lines).encode("utf-8", "replace").translate(None, alphabet.encode()):
            self.line += rows
            return lines
        lines = []
        for number in range(1, rows + 1):
            row = f"row {number} of {name}"
            lines.append(self._open(row))
            self._rest = ""
            if " " in alphabet:
                lines[-1] = self._lines[self.line - 1]
            if len(lines[-1]) != columns:
                self._fail(f"{row} has {count(len(lines[-1]), 'character')}, but must have {columns}")
            self._check_alphabet(row, lines[-1], alphabet)
        return lines

    def _take_rounds(self, name: str, times: int) -> Iterator[int]:
        return iter(range(times))
