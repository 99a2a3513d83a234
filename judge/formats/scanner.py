"""Walks through an input's lines and tokens, passing over a BOM, CRLF, blank lines and extra spaces."""

import re

from judge.errors import InvalidInputError
from judge.text import one_line

_INTEGER = re.compile("0|-?[1-9][0-9]*")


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

    def upcoming(self) -> str | None:
        """The next line that is not blank, or None at the end."""
        index = self._next_index()
        return None if index is None else self.lines[index]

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

    def tokens(self, name: str, most: int) -> list[str]:
        """Up to `most` tokens of one line."""
        tokens = self.take_rest(name).split(None, most)
        if len(tokens) > most:
            self.rest = tokens.pop()
        return tokens

    def end_line(self, name: str) -> None:
        if self.rest:
            rule = f"the line should end after {name}, but goes on with '{one_line(self.rest, 30)}'"
            raise InvalidInputError(rule, self.line)
        self.is_open = False


def as_integer(name: str, token: str) -> int:
    if len(token) > 4000 or not _INTEGER.fullmatch(token):
        raise InvalidInputError(f"{name} must be an integer in plain digits, not '{one_line(token, 30)}'")
    return int(token)
