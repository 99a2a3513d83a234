from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.core.text import one_line
from judge.schema.kinds.base import Kind, Reached
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.edits import Cut
from judge.schema.reading.scanner import Scanner


@dataclass
class Choice(Kind[str]):
    """A tag, which says what else its line holds."""

    tags: tuple[str, ...]
    shapes = ("random", "few", "sorted", "runs", "periodic")

    def parse(self, scanner: Scanner) -> str:
        return scanner.token(self.name)

    def check(self, value: str) -> None:
        if value not in self.tags:
            tags = ", ".join(self.tags)
            raise InvalidInputError(f"{self.name} is '{one_line(value, 30)}', but must be one of: {tags}")

    def write(self, value: str) -> str:
        return value

    def narrowed(self, low: float, high: float) -> Self:
        return self

    def reached(self, value: str) -> Reached:
        return {(f"{self.name} '{tag}'", ""): (tag == value, 0) for tag in self.tags}

    def complexity(self, value: str) -> float:
        return self.tags.index(value)

    def generate(self, style: Style) -> str:
        return style.rng.choice(self.tags)

    def series(self, style: Style, length: int) -> list[str]:
        indexes = shapes.array(style.rng, length, 0, len(self.tags) - 1, style.shape)
        return [self.tags[index] for index in indexes]

    def every(self, menu: Menu) -> Iterator[str]:
        return iter(self.tags)

    def refit(self, value: str, cut: Cut) -> str:
        return value

    def simpler(self, value: str) -> tuple[str, ...]:
        return self.tags[: self.tags.index(value)]
