from collections.abc import Iterator
from dataclasses import dataclass

from judge.core.errors import InvalidInputError
from judge.schema.kinds.choosing import Menu, TooManyError
from judge.schema.kinds.edits import Cut
from judge.schema.kinds.word import Word, check_length, check_letters
from judge.schema.reading.scanner import Scanner

ODD_CHARACTERS = "éßİж中😀𝒳\u0301"
"""Of two, three and four bytes; some change their length with their case, and one combines."""


@dataclass
class Line(Word):
    """Free text, with its spaces as they stand."""

    takes_any_character: bool = False
    """Then `alphabet` serves only to make lines."""

    def parse(self, scanner: Scanner) -> str:
        if scanner.is_open:
            return scanner.take_rest(self.name) if scanner.rest or self.least else ""
        if self.least:
            scanner.take_rest(self.name)
        elif scanner.line + 1 < len(scanner.lines) or scanner.upcoming() is not None:
            scanner.line += 1
        else:
            raise InvalidInputError(f"the input ends before {self.name}", scanner.line + 1)
        line = scanner.lines[scanner.line - 1]
        return line if " " in self.alphabet else line.strip()

    def check(self, value: str) -> None:
        check_length(self.name, value, self.least, self.most)
        if not self.takes_any_character:
            check_letters(self.name, value, self.alphabet)
        if self.least and not value.strip():
            raise InvalidInputError(f"{self.name} may not be blank")

    def complexity(self, value: str) -> float:
        return super().complexity(value) + len(self.alphabet) * sum(c not in self.alphabet for c in value)

    def every(self, menu: Menu) -> Iterator[str]:
        if menu.is_complete and self.takes_any_character:
            raise TooManyError
        return super().every(menu)

    def refit(self, value: str, cut: Cut) -> str:
        return "".join(cut.split(value, min(len(value), self.most))[0])
