from collections.abc import Iterator
from dataclasses import dataclass

from judge.errors import InvalidInputError
from judge.formats.kinds.base import Kind, Reached, ends_reached, numbering
from judge.formats.kinds.edits import Cut, clamp, nearer
from judge.formats.scanner import Scanner, as_integer
from judge.rng import Rng
from judge.text import one_line


@dataclass
class Integer(Kind[int]):
    name: str
    low: int
    high: int

    def parse(self, scanner: Scanner) -> int:
        return as_integer(self.name, scanner.tokens(self.name, 1)[0])

    def check(self, value: int) -> None:
        if not self.low <= value <= self.high:
            shown = one_line(str(value))
            raise InvalidInputError(f"{self.name} is {shown}, but must be from {self.low} to {self.high}")

    def write(self, value: int) -> str:
        return str(value)

    def refit(self, value: int, cut: Cut) -> int:
        return clamp(value, self.low, self.high)

    def complexity(self, value: int) -> float:
        return abs(value - clamp(0, self.low, self.high))

    def simpler(self, value: int) -> Iterator[int]:
        return iter(nearer(value, clamp(0, self.low, self.high)))

    def disturbed(self, value: int, rng: Rng) -> int:
        if rng.chance(0.5):
            return value + rng.randint(-4, 2)
        return rng.randint(*sorted((value, clamp(0, self.low, self.high))))

    def reached(self, value: int) -> Reached:
        return ends_reached(self.name, [value], self.low, self.high)

    def labels(self, count: int) -> range | None:
        return numbering(self.low, self.high, count)
