import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Self

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.core.text import one_line
from judge.schema.kinds.base import Kind, Reached, ends_reached
from judge.schema.kinds.choosing import Menu, Style, TooManyError
from judge.schema.kinds.edits import Cut, clamp
from judge.schema.reading.scanner import Scanner

_PLAIN = re.compile(r"-?(0|[1-9][0-9]*)(\.([0-9]+))?")
_LOOSE = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")


@dataclass
class Real(Kind[str]):
    """It is held as it was written, so that no digit changes."""

    low: float
    high: float
    decimals: int
    fixed: bool = False
    loose: bool = False
    shapes = shapes.ARRAY_SHAPES

    def parse(self, scanner: Scanner) -> str:
        return scanner.token(self.name)

    def check(self, value: str) -> None:
        if not self._is_well_written(value):
            digits = (
                ""
                if self.loose
                else f" with {'exactly' if self.fixed else 'at most'} {self.decimals} decimals"
            )
            raise InvalidInputError(f"{self.name} must be a number{digits}, not '{one_line(value)}'")
        if not self.low <= float(value) <= self.high:
            shown = one_line(value)
            raise InvalidInputError(f"{self.name} is {shown}, but must be from {self.low} to {self.high}")

    def _is_well_written(self, value: str) -> bool:
        if self.loose:
            return bool(_LOOSE.fullmatch(value))
        found = _PLAIN.fullmatch(value)
        return bool(found and (self.decimals if self.fixed else 0) <= len(found[3] or "") <= self.decimals)

    def write(self, value: str) -> str:
        return value

    def narrowed(self, low: float, high: float) -> Self:
        return replace(self, low=max(self.low, low), high=min(self.high, high))

    def reached(self, value: str) -> Reached:
        return ends_reached(self.name, [float(value)], self.low, self.high)

    def complexity(self, value: str) -> float:
        return len(value.rstrip("0") if "." in value else value)

    def _steps(self, decimals: int) -> tuple[int, int]:
        """The bounds, in units of the last decimal."""
        low, high = (
            Fraction(str(min(max(end, -1e18), 1e18))) * 10**decimals for end in (self.low, self.high)
        )
        return math.ceil(low), math.floor(high)

    def _written(self, steps: int, decimals: int) -> str:
        whole, part = divmod(abs(steps) * 10 ** (self.decimals - decimals), 10**self.decimals)
        digits = str(part).zfill(self.decimals)[: self.decimals]
        text = f"{whole}.{digits if self.fixed else digits.rstrip('0')}".removesuffix(".")
        return "-" + text if steps < 0 else text

    def generate(self, style: Style) -> str:
        return self.series(style, 1)[0]

    def series(self, style: Style, length: int) -> list[str]:
        decimals = style.rng.choice((0, min(1, self.decimals), self.decimals, self.decimals))
        low, high = self._steps(decimals)
        if low >= high:
            decimals, (low, high) = self.decimals, self._steps(self.decimals)
        if style.magnitude is not None:
            low, high = style.bounds(low, high, style.magnitude * 10**decimals)
        return [self._written(x, decimals) for x in shapes.array(style.rng, length, low, high, style.shape)]

    def every(self, menu: Menu) -> Iterator[str]:
        if menu.is_complete and (self.loose or (self.decimals and not self.fixed)):
            raise TooManyError  # A number has several spellings.
        wholes = menu.integers(*self._steps(0))
        fine = menu.integers(*self._steps(self.decimals))
        return iter(
            dict.fromkeys(
                [self._written(x, 0) for x in wholes] + [self._written(x, self.decimals) for x in fine]
            )
        )

    def refit(self, value: str, cut: Cut) -> str:
        if self.low <= float(value) <= self.high:
            return value
        return self._written(self._steps(self.decimals)[float(value) > self.high], self.decimals)

    def simpler(self, value: str) -> Iterator[str]:
        for decimals in range(self.decimals + 1):
            steps, bounds = int(Decimal(value).scaleb(decimals)), self._steps(decimals)
            for near in (0, 1, int(Decimal(steps) / 10), int(Decimal(steps) / 2), steps, steps + 1):
                yield self._written(clamp(near, *bounds), decimals)
