"""What the kinds that have a line of integers for each item share."""

from abc import abstractmethod
from collections.abc import Iterable
from itertools import chain

from judge.core.errors import InvalidInputError
from judge.schema.kinds.base import Numeric
from judge.schema.kinds.edits import Cut
from judge.schema.reading.scanner import RowError, Scanner

Row = tuple[int, ...]


class Rows(Numeric[list[Row]]):
    length: int
    is_block = True

    @property
    @abstractmethod
    def width(self) -> int: ...

    def parse(self, scanner: Scanner) -> list[Row]:
        return scanner.rows(self.name, self.length, self.width)

    def check(self, value: list[Row]) -> None:
        numbers = self.numbers(value)
        if (stray := self.stray_index(numbers)) is not None:
            rule = f"holds {numbers[stray]}, which must be from {self.low} to {self.high}"
            raise self.fault(stray * len(value) // len(numbers), rule)

    def fault(self, row: int, what: str) -> InvalidInputError:
        return RowError(f"row {row + 1} of {self.name} {what}", row)

    def write(self, value: list[Row]) -> str:
        line = " ".join(["%d"] * self.width)
        return "\n".join([line % row for row in value])

    @property
    def least_size(self) -> int:
        return max(0, self.length) * self.width

    def numbers(self, value: list[Row]) -> list[int]:
        return list(chain.from_iterable(value))

    def with_numbers(self, value: list[Row], numbers: list[int]) -> list[Row]:
        return list(zip(*[iter(numbers)] * self.width, strict=True)) or value

    def refit(self, value: list[Row], cut: Cut) -> list[Row]:
        return self.clamped(cut.split(value, max(0, self.length))[0])

    def simpler(self, value: list[Row]) -> Iterable[list[Row]]:
        return [sorted(value)]
