from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from judge import shapes
from judge.schema.kinds.base import require
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.points import Points, as_points
from judge.schema.kinds.rows import Row
from judge.shapes.plane import hull


@dataclass
class Polygon(Points):
    """The corners of a strictly convex polygon, in order."""

    distinct: bool = True
    clockwise: bool = False
    shapes = shapes.POLYGON_SHAPES

    def _corners(self, value: list[Row]) -> list[Row]:
        corners: list[Row] = [*hull(as_points(value))]
        return corners[::-1] if self.clockwise else corners

    def check(self, value: list[Row]) -> None:
        super().check(value)
        require(len(value) > 2, f"{self.name} must have at least 3 corners")
        corners = self._corners(value)
        if inner := set(value) - set(corners):
            row = next(row for row, point in enumerate(value) if point in inner)
            raise self.fault(row, "is no corner: the polygon must be convex, with no three points on a line")
        start, way = corners.index(value[0]), "clockwise" if self.clockwise else "counter-clockwise"
        require(value == corners[start:] + corners[:start], f"the corners of {self.name} must go round {way}")

    def generate(self, style: Style) -> list[Row]:
        low, high = style.bounds(self.low, self.high, self.length**2 // 2)
        return [*shapes.polygon(style.rng, self.length, low, high, style.shape, clockwise=self.clockwise)]

    def every(self, menu: Menu) -> Iterator[list[Row]]:
        for chosen in combinations(product(menu.integers(self.low, self.high), repeat=2), self.length):
            corners = self._corners(list(chosen))
            if len(corners) < self.length:
                yield list(chosen)  # It is refused, but counts as work, so that the search can give up.
            else:
                yield from (corners[start:] + corners[:start] for start in range(self.length))
