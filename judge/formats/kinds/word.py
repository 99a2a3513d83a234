from collections.abc import Iterator
from dataclasses import dataclass

from judge.errors import InvalidInputError
from judge.formats.kinds.base import Kind, Reached, ends_reached
from judge.formats.kinds.edits import Cut, letter_ranks, plainer, stirred, windows
from judge.formats.scanner import Scanner
from judge.rng import Rng
from judge.text import count


@dataclass
class Word(Kind[str]):
    name: str
    least: int
    most: int
    alphabet: str

    def parse(self, scanner: Scanner) -> str:
        if self.least == 0 and not scanner.rest:  # An empty word is a blank line, or no more on this one.
            if scanner.is_open:
                return ""
            if scanner.line >= len(scanner.lines) or not scanner.lines[scanner.line].strip():
                scanner.line += 1
                return ""
        return scanner.take_rest(self.name) if " " in self.alphabet else scanner.tokens(self.name, 1)[0]

    def check(self, value: str) -> None:
        wanted = f"{self.least}" if self.least == self.most else f"from {self.least} to {self.most}"
        check_letters(
            self.name, value, self.alphabet, "" if self.least <= len(value) <= self.most else wanted
        )

    def write(self, value: str) -> str:
        return value

    def refit(self, value: str, cut: Cut) -> str:
        return " ".join("".join(cut.split(value, min(len(value), self.most))[0]).split())

    def size(self, value: str) -> int:
        return len(value)

    def complexity(self, value: str) -> float:
        return letter_ranks(value, self.alphabet)

    def shorter(self, value: str) -> Iterator[str]:
        for start, size in windows(len(value), len(value) - self.least):
            yield value[:start] + value[start + size :]

    def simpler(self, value: str) -> Iterator[str]:
        return plainer(value, self.alphabet)

    def disturbed(self, value: str, rng: Rng) -> str:
        return stirred(value, self.alphabet, rng)

    def reached(self, value: str) -> Reached:
        return ends_reached(f"the length of {self.name}", [len(value)], self.least, self.most)


def check_letters(name: str, text: str, alphabet: str, missed_length: str) -> None:
    if missed_length:
        raise InvalidInputError(f"{name} has {count(len(text), 'character')}, but must have {missed_length}")
    if stray := text.strip(alphabet):
        raise InvalidInputError(
            f"{name} holds {stray[0]!r}, but only these characters are allowed: {alphabet}"
        )
