from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations, product
from math import isqrt
from typing import ClassVar, cast

from judge import shapes
from judge.schema.kinds.base import first_repeat
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.rows import Row, Rows
from judge.shapes.plane import Point
from judge.shapes.rules import first_in_line


@dataclass
class Points(Rows):
    length: int
    low: int
    high: int
    distinct: bool = False
    general: bool = False
    shapes: ClassVar[tuple[str, ...]] = shapes.POINT_SHAPES

    @property
    def width(self) -> int:
        return 2

    def check(self, value: list[Row]) -> None:
        super().check(value)
        if (self.distinct or self.general) and (twins := first_repeat(value)):
            raise self.fault(twins[1], f"repeats row {twins[0] + 1}, but the points must be distinct")
        if self.general and (row := first_in_line(as_points(value))) is not None:
            raise self.fault(row, "is on a line with two earlier points, but no three may be")

    def generate(self, style: Style) -> list[Row]:
        room = 2 * (self.length if self.general else isqrt(max(0, self.length))) + 1
        low, high = style.bounds(self.low, self.high, room if self.distinct or self.general else 1)
        rules = {"distinct": self.distinct, "general": self.general}
        return [*shapes.points(style.rng, self.length, low, high, style.shape, **rules)]

    def every(self, menu: Menu) -> Iterator[list[Row]]:
        places = list(product(menu.integers(self.low, self.high), repeat=2))
        if not self.distinct and not self.general:
            return map(list, product(places, repeat=self.length))
        return map(list, (permutations if menu.is_complete else combinations)(places, self.length))

    def simpler(self, value: list[Row]) -> Iterator[list[Row]]:
        """Moved or squeezed along one axis, which keeps lines straight."""
        yield sorted(value)
        for axis in (0, 1) if value else ():
            least = min(point[axis] for point in value)
            ranks = {x: rank for rank, x in enumerate(sorted({point[axis] for point in value}))}
            for moved in ({x: x - least for x in ranks}, ranks, {x: (x - least) // 2 for x in ranks}):
                yield [(*p[:axis], self.simplest + moved[p[axis]], *p[axis + 1 :]) for p in value]


def as_points(value: list[Row]) -> list[Point]:
    return cast(list[Point], value)
