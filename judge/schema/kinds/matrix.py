from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from judge import shapes
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.edits import Cut
from judge.schema.kinds.rows import Row, Rows


@dataclass
class Matrix(Rows):
    length: int
    columns: int
    low: int
    high: int
    symmetric: bool = False
    diagonal: int | None = None
    shapes = shapes.ARRAY_SHAPES

    @property
    def width(self) -> int:
        return self.columns

    def _free_cells(self) -> Iterator[tuple[int, int]]:
        """Those that neither the diagonal's value nor a mirror image settles."""
        for row in range(self.length):
            for column in range(row if self.symmetric else 0, self.columns):
                if row != column or self.diagonal is None:
                    yield row, column

    @property
    def _is_plain(self) -> bool:
        return not self.symmetric and self.diagonal is None

    def numbers(self, value: list[Row]) -> list[int]:
        return super().numbers(value) if self._is_plain else [value[r][c] for r, c in self._free_cells()]

    def with_numbers(self, value: list[Row], numbers: list[int]) -> list[Row]:
        if self._is_plain:
            return super().with_numbers([()] * self.length, numbers)
        cells = [[self.diagonal or 0] * self.columns for _ in range(self.length)]
        for (row, column), number in zip(self._free_cells(), numbers, strict=True):
            cells[row][column] = number
            if self.symmetric:
                cells[column][row] = number
        return list(map(tuple, cells))

    def check(self, value: list[Row]) -> None:
        if self.symmetric and self.length != self.columns:
            raise self.fault(0, "is of the wrong length: a symmetric matrix is square")
        if self._is_plain:
            return super().check(value)
        for row, column in product(range(self.length), range(self.columns)):
            number, place = value[row][column], f"in column {column + 1}"
            if row == column and self.diagonal is not None:
                if number != self.diagonal:
                    raise self.fault(row, f"holds {number} {place}, but the diagonal must be {self.diagonal}")
            elif not self.low <= number <= self.high:
                raise self.fault(row, f"holds {number}, which must be from {self.low} to {self.high}")
            elif self.symmetric and number != value[column][row]:
                mirror = f"row {column + 1} holds {value[column][row]} in column {row + 1}"
                raise self.fault(row, f"holds {number} {place}, but {mirror}: it must be symmetric")
        return None

    def _free_count(self) -> int:
        return self.least_size if self._is_plain else sum(1 for _ in self._free_cells())

    def generate(self, style: Style) -> list[Row]:
        bounds = style.bounds(self.low, self.high)
        return self.with_numbers([], shapes.array(style.rng, self._free_count(), *bounds, style.shape))

    def every(self, menu: Menu) -> Iterator[list[Row]]:
        for numbers in product(menu.integers(self.low, self.high), repeat=self._free_count()):
            yield self.with_numbers([], list(numbers))

    def refit(self, value: list[Row], cut: Cut) -> list[Row]:
        rows = cut.split(value, max(0, self.length))[0]
        return self.clamped([tuple(cut.split(row, self.columns)[0]) for row in rows])
