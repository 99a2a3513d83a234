"""Walks through an input's lines and tokens, passing over a BOM, CRLF, blank lines and extra spaces."""

import re

from judge.core.errors import InvalidInputError
from judge.core.text import count, one_line

INTEGER = re.compile("0|-?[1-9][0-9]{0,3999}")


class RowError(InvalidInputError):
    """A fault in one row, counted from 0, of a value that takes a line for each."""

    def __init__(self, rule: str, row: int) -> None:
        super().__init__(rule)
        self.row = row


class Scanner:
    def __init__(self, text: str) -> None:
        text = text.replace("\r\n", "\n") if "\r" in text else text  # The test is far quicker.
        self.lines = text.removeprefix("\ufeff").split("\n")
        self.line = 0
        """The number of the line last opened."""
        self.rest = ""
        """What is left of that line."""
        self.is_open = False
        """Whether the next value must stand on that line."""
        self._rows_start = 0

    def upcoming(self) -> str | None:
        """The next line that is not blank, or None at the end."""
        index = self._next_index()
        return None if index is None else self.lines[index]

    def upcoming_number(self) -> int:
        return (self._next_index() or self.line) + 1

    def take_blank(self) -> bool:
        """Passes the next line if it is blank."""
        is_blank = self.line >= len(self.lines) or not self.lines[self.line].strip()
        self.line += is_blank
        return is_blank

    def _next_index(self) -> int | None:
        for index in range(self.line, len(self.lines)):
            if self.lines[index].strip():
                return index
        return None

    def take_rest(self, name: str) -> str:
        """What is left of the open line, or else the next line."""
        if not self.is_open:
            index = self._next_index()
            if index is None:
                raise InvalidInputError(f"the input ends before {name}", self.line + 1)
            self.line, self.rest, self.is_open = index + 1, self.lines[index].strip(), True
        if not self.rest:
            raise InvalidInputError(f"the line ends before {name}", self.line)
        rest, self.rest = self.rest, ""
        return rest

    def take_line(self, name: str) -> str:
        line, self.is_open = self.take_rest(name), False
        return line

    def token(self, name: str) -> str:
        token, *rest = (self.rest or self.take_rest(name)).split(None, 1)
        self.rest = rest[0] if rest else ""
        return token

    def integers(self, name: str, length: int) -> list[int]:
        tokens = self.take_rest(name).split(None, length) if length > 0 else []
        if len(tokens) > max(0, length):
            self.rest = tokens.pop()
        if len(tokens) < length:
            raise InvalidInputError(f"{name} has {count(len(tokens), 'value')}, but must have {length}")
        try:  # Values repeat, so each distinct spelling is checked once.
            known = {token: as_integer(name, token) for token in set(tokens)}
        except InvalidInputError:
            return [as_integer(f"{name}[{place}]", token) for place, token in enumerate(tokens, 1)]
        return list(map(known.__getitem__, tokens))

    def rows(self, name: str, length: int, width: int) -> list[tuple[int, ...]]:
        """`length` lines of `width` integers."""
        self._rows_start = self.line
        if length <= 0 or width <= 0:
            return [()] * length
        lines = self.lines[self.line : self.line + length]
        tidy = re.compile(rf"(?:0|-?[1-9][0-9]{{0,99}})(?: (?:0|-?[1-9][0-9]{{0,99}})){{{width - 1}}}")
        if len(lines) == length and all(map(tidy.fullmatch, lines)):
            self.line += length
            return list(zip(*[map(int, " ".join(lines).split())] * width, strict=True))
        rows = []
        for number in range(1, length + 1):
            rows.append(tuple(self.integers(f"row {number} of {name}", width)))
            self.end_line(f"row {number} of {name}")
        return rows

    def line_of(self, row: int) -> int:
        """The line on which one of the rows last read stands, or else the line last opened."""
        numbers = [index + 1 for index in range(self._rows_start, self.line) if self.lines[index].strip()]
        return numbers[row] if row < len(numbers) else self.line

    def take_if(self, wanted: str) -> bool:
        """Passes the next line if it holds just these tokens."""
        upcoming = self.upcoming()
        if upcoming is None:
            raise InvalidInputError(f"the input must end with the line '{wanted}'", self.line + 1)
        return upcoming.split() == wanted.split() and bool(self.take_line(wanted))

    def take_tokens_if(self, wanted: str) -> bool:
        """Passes the next tokens of a line if they are these."""
        tokens, rest = wanted.split(), self.take_rest(f"'{wanted}'")
        found = rest.split(None, len(tokens))
        is_there = found[: len(tokens)] == tokens
        self.rest = "".join(found[len(tokens) :]) if is_there else rest
        return is_there

    def end_line(self, name: str) -> None:
        if self.rest:
            rule = f"the line should end after {name}, but goes on with '{one_line(self.rest, 30)}'"
            raise InvalidInputError(rule, self.line)
        self.is_open = False


def as_integer(name: str, token: str) -> int:
    if not INTEGER.fullmatch(token):
        raise InvalidInputError(f"{name} must be an integer in plain digits, not '{one_line(token, 30)}'")
    return int(token)
