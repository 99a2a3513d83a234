from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar, Self

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.core.rng import Rng
from judge.core.text import count
from judge.schema.kinds.base import Kind, Reached, ends_reached, first_repeat
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.edits import Cut, letter_ranks, plainer, stirred, windows
from judge.schema.reading.scanner import Scanner


@dataclass
class Word(Kind[str]):
    least: int
    most: int
    alphabet: str
    distinct: bool = False
    starts: tuple[str, ...] = ()
    """An alphabet for each of the first characters."""
    shapes: ClassVar[tuple[str, ...]] = shapes.WORD_SHAPES

    def parse(self, scanner: Scanner) -> str:
        if self.least == 0 and not scanner.rest and (scanner.is_open or scanner.take_blank()):
            return ""
        return scanner.take_rest(self.name) if " " in self.alphabet else scanner.token(self.name)

    def check(self, value: str) -> None:
        check_length(self.name, value, self.least, self.most)
        for place, (letter, allowed) in enumerate(zip(value, self.starts, strict=False), 1):
            check_letters(f"place {place} of {self.name}", letter, allowed)
        check_letters(self.name, value[len(self.starts) :], self.alphabet)
        if self.distinct and (twins := first_repeat(value)):
            raise InvalidInputError(
                f"{self.name} holds {value[twins[0]]!r} twice, but no character may repeat"
            )
        if value != value.strip():
            raise InvalidInputError(f"{self.name} may not begin or end with a space")

    def write(self, value: str) -> str:
        return value

    def narrowed(self, low: float, high: float) -> Self:
        return replace(self, least=max(self.least, int(low)), most=min(self.most, int(high)))

    def reached(self, value: str) -> Reached:
        return ends_reached(f"the length of {self.name}", [len(value)], self.least, self.most)

    @property
    def least_size(self) -> int:
        return self.least

    def size(self, value: str) -> int:
        return len(value)

    def complexity(self, value: str) -> float:
        return letter_ranks(value, self.alphabet)

    @property
    def bracket_pairs(self) -> str:
        return "".join(pair for pair in ("()", "[]", "{}", "<>") if set(pair) <= set(self.alphabet))

    def generate(self, style: Style) -> str:
        letters = self.alphabet.replace(" ", "")
        if self.distinct:
            return "".join(style.rng.sample(letters, style.length(self.least, min(self.most, len(letters)))))
        length = style.length(self.least, self.most)
        if style.guesses and self.bracket_pairs:
            return shapes.brackets(style.rng, length - length % 2, pairs=self.bracket_pairs)
        text = shapes.word(style.rng, length, letters, style.shape)
        text = _spaced(text, style.rng) if " " in self.alphabet else text
        return "".join(map(style.rng.choice, self.starts[: len(text)])) + text[len(self.starts) :]

    def every(self, menu: Menu) -> Iterator[str]:
        for length in range(self.least, self.most + 1):
            alphabets = [*self.starts, *[self.alphabet] * length][:length]
            yield from map("".join, product(*map(menu.letters, alphabets)))

    def refit(self, value: str, cut: Cut) -> str:
        return " ".join("".join(cut.split(value, min(len(value), self.most))[0]).split())

    def shorter(self, value: str) -> Iterator[str]:
        for start, size in windows(len(value), len(value) - self.least):
            yield value[:start] + value[start + size :]

    def simpler(self, value: str) -> Iterator[str]:
        for place, allowed in enumerate(self.starts[: len(value)]):
            yield value[:place] + allowed[0] + value[place + 1 :]
        yield from plainer(value, self.alphabet)

    def disturbed(self, value: str, rng: Rng) -> str:
        return stirred(value, self.alphabet, rng)


def _spaced(text: str, rng: Rng) -> str:
    """With single spaces in place of some inner characters."""
    letters, place = list(text), rng.randint(1, 6)
    while place < len(text) - 1:
        letters[place], place = " ", place + rng.randint(2, 8)
    return "".join(letters)


def check_length(name: str, text: str, least: int, most: int) -> None:
    if not least <= len(text) <= most:
        wanted = least if least == most else f"from {least} to {most}"
        raise InvalidInputError(f"{name} has {count(len(text), 'character')}, but must have {wanted}")


def check_letters(name: str, text: str, alphabet: str) -> None:
    if stray := text.strip(alphabet):
        raise InvalidInputError(
            f"{name} holds {stray[0]!r}, but only these characters are allowed: {alphabet}"
        )
