from dataclasses import dataclass
from typing import Self

from judge import shapes
from judge.schema.kinds.array import Array
from judge.schema.kinds.base import Reached
from judge.schema.kinds.choosing import Style


@dataclass
class Permutation(Array):
    """A distinct array that fills its range."""

    distinct: bool = True
    shapes = shapes.PERMUTATION_SHAPES

    def narrowed(self, low: float, high: float) -> Self:
        return self

    def reached(self, value: list[int]) -> Reached:
        return {}

    def generate(self, style: Style) -> list[int]:
        return shapes.permutation(style.rng, self.length, style.shape, first=self.low)
