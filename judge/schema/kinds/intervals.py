from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product

from judge import shapes
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.rows import Row, Rows


@dataclass
class Intervals(Rows):
    length: int
    low: int
    high: int
    strict: bool = False
    shapes = shapes.INTERVAL_SHAPES

    @property
    def width(self) -> int:
        return 2

    def check(self, value: list[Row]) -> None:
        super().check(value)
        for row, (left, right) in enumerate(value):
            if left + self.strict > right:
                wanted = "less than" if self.strict else "at most"
                raise self.fault(row, f"is {left} {right}, but its start must be {wanted} its end")

    def generate(self, style: Style) -> list[Row]:
        low, high = style.bounds(self.low, self.high, 2)
        return [*shapes.intervals(style.rng, self.length, low, high, style.shape, strict=self.strict)]

    def every(self, menu: Menu) -> Iterator[list[Row]]:
        pairs = combinations if self.strict else combinations_with_replacement
        return map(list, product(pairs(menu.integers(self.low, self.high, 4), 2), repeat=max(0, self.length)))
