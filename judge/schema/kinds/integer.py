from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.core.rng import Rng
from judge.core.text import one_line
from judge.schema.kinds.base import Numeric, check_steps
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.edits import Cut, clamp, snapped
from judge.schema.reading.scanner import Scanner, as_integer


@dataclass
class Integer(Numeric[int]):
    low: int
    high: int
    step: int = 1
    shapes = shapes.ARRAY_SHAPES

    def parse(self, scanner: Scanner) -> int:
        return as_integer(self.name, scanner.token(self.name))

    def check(self, value: int) -> None:
        if not self.low <= value <= self.high:
            shown = one_line(str(value))
            raise InvalidInputError(f"{self.name} is {shown}, but must be from {self.low} to {self.high}")
        if self.step > 1:
            check_steps(self.name, value, self.low, self.step)

    def write(self, value: int) -> str:
        return str(value)

    def narrowed(self, low: float, high: float) -> Self:
        return super().narrowed(snapped(int(low) + self.step - 1, self.low, self.step), high)

    def numbers(self, value: int) -> list[int]:
        return [value]

    def with_numbers(self, value: int, numbers: list[int]) -> int:
        return numbers[0]

    def complexity(self, value: int) -> float:
        return abs(value - self.simplest)

    def generate(self, style: Style) -> int:
        rng, (low, high) = style.rng, style.bounds(self.low, self.high)
        if style.shape in ("runs", "zigzag") and high > low:  # As likely to have few digits as many.
            high = min(high, low + (1 << rng.randint(0, (high - low).bit_length())))
        return snapped(shapes.array(rng, 1, low, high, style.shape)[0], self.low, self.step)

    def series(self, style: Style, length: int) -> list[int]:
        bounds = style.bounds(self.low, self.high, length if style.shape == "distinct" else 1)
        return [
            snapped(x, self.low, self.step) for x in shapes.array(style.rng, length, *bounds, style.shape)
        ]

    def every(self, menu: Menu) -> Iterator[int]:
        return iter(menu.integers(self.low, self.high, step=self.step))

    def refit(self, value: int, cut: Cut) -> int:
        return snapped(clamp(value, self.low, self.high), self.low, self.step)

    def disturbed(self, value: int, rng: Rng) -> int:
        return value + rng.randint(-4, 2) if rng.chance(0.5) else rng.randint(*sorted((value, self.simplest)))
