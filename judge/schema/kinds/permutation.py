from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from judge import shapes
from judge.schema.kinds.array import Array
from judge.schema.kinds.base import Reached
from judge.schema.kinds.choosing import Style

if TYPE_CHECKING:
    from judge.schema.drawing.picture import Picture


@dataclass
class Permutation(Array):
    """A distinct array that fills its range."""

    distinct: bool = True
    shapes = shapes.PERMUTATION_SHAPES

    def narrowed(self, low: float, high: float) -> Self:
        return self

    def reached(self, value: list[int]) -> Reached:
        return {}

    def draw(self, value: list[int]) -> "Picture":
        from judge.schema.drawing import sequences

        return sequences.permutation(self.name, value, self.low)

    def generate(self, style: Style) -> list[int]:
        return shapes.permutation(style.rng, self.length, style.shape, first=self.low)
