import re
from collections.abc import Iterator
from dataclasses import dataclass

from judge.errors import InvalidInputError
from judge.formats.kinds.base import Kind, Reached, ends_reached
from judge.formats.kinds.edits import Cut
from judge.formats.scanner import Scanner
from judge.text import one_line

_REAL = re.compile(r"-?(0|[1-9][0-9]*)(\.([0-9]+))?")


@dataclass
class Real(Kind[str]):
    """It is held as it was written, so that no digit changes."""

    name: str
    low: float
    high: float
    decimals: int

    def parse(self, scanner: Scanner) -> str:
        return scanner.tokens(self.name, 1)[0]

    def check(self, value: str) -> None:
        found, shown = _REAL.fullmatch(value), one_line(value)
        if not found or len(found[3] or "") > self.decimals:
            rule = f"{self.name} must be a number with at most {self.decimals} decimals, not '{shown}'"
            raise InvalidInputError(rule)
        if not self.low <= float(value) <= self.high:
            raise InvalidInputError(f"{self.name} is {shown}, but must be from {self.low} to {self.high}")

    def write(self, value: str) -> str:
        return value

    def refit(self, value: str, cut: Cut) -> str:
        return value

    def complexity(self, value: str) -> float:
        return len(value)

    def simpler(self, value: str) -> Iterator[str]:
        yield from ("0", "1")
        yield from (value[:end].rstrip(".") for end in range(value.find("."), len(value)) if end > 0)

    def reached(self, value: str) -> Reached:
        return ends_reached(self.name, [float(value)], self.low, self.high)
