from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, pairwise, permutations, product
from typing import ClassVar, Self

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.schema.kinds.base import Numeric, check_steps, first_repeat
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.edits import Cut, snapped
from judge.schema.reading.scanner import Scanner
from judge.shapes.rules import is_sorted


@dataclass
class Array(Numeric[list[int]]):
    length: int
    low: int
    high: int
    distinct: bool = False
    is_sorted: bool = False
    descending: bool = False
    step: int = 1
    shapes: ClassVar[tuple[str, ...]] = shapes.ARRAY_SHAPES

    def parse(self, scanner: Scanner) -> list[int]:
        return scanner.integers(self.name, self.length)

    def check(self, value: list[int]) -> None:
        name = self.name
        if (stray := self.stray_index(value)) is not None:
            rule = f"{name}[{stray + 1}] is {value[stray]}, but must be from {self.low} to {self.high}"
            raise InvalidInputError(rule)
        for place, number in enumerate(value if self.step > 1 else (), 1):
            check_steps(f"{name}[{place}]", number, self.low, self.step)
        if self.distinct and (twins := first_repeat(value)):
            first, second = (f"{name}[{index + 1}]" for index in twins)
            raise InvalidInputError(
                f"{first} and {second} are both {value[twins[0]]}, but no value may repeat"
            )
        if self.is_sorted and not is_sorted(value, self.descending):
            place, before, after = next(
                (place, *pair)
                for place, pair in enumerate(pairwise(value), 2)
                if list(pair) != self._ordered(list(pair))
            )
            order = "descending" if self.descending else "ascending"
            raise InvalidInputError(
                f"{name}[{place}] is {after}, after {before}, but {name} must be in {order} order"
            )

    def _ordered(self, value: list[int]) -> list[int]:
        return sorted(value, reverse=self.descending) if self.is_sorted else value

    def is_permutation(self, value: list[int]) -> bool:
        return len(set(value)) == len(value) == self.high - self.low + 1

    def write(self, value: list[int]) -> str:
        return ("%d " * len(value) % tuple(value))[:-1]  # Twice as quick as joining.

    def narrowed(self, low: float, high: float) -> Self:
        return super().narrowed(snapped(int(low) + self.step - 1, self.low, self.step), high)

    @property
    def least_size(self) -> int:
        return max(0, self.length)

    def numbers(self, value: list[int]) -> list[int]:
        return value

    def with_numbers(self, value: list[int], numbers: list[int]) -> list[int]:
        return numbers

    def generate(self, style: Style) -> list[int]:
        distinct = self.distinct or (style.guesses and (self.high - self.low) // self.step >= self.length - 1)
        room = self.length if distinct or style.shape == "distinct" else 1
        low, high = (self.low, self.high) if self.step == 1 else (0, (self.high - self.low) // self.step)
        bounds = style.bounds(low, high, room)
        values = shapes.array(style.rng, self.length, *bounds, style.shape, distinct=distinct)
        return self._ordered(values if self.step == 1 else [self.low + self.step * x for x in values])

    def every(self, menu: Menu) -> Iterator[list[int]]:
        length = self.least_size
        values = menu.integers(self.low, self.high, max(3, length), self.step) if length else ()
        if self.is_sorted:
            rising = (combinations if self.distinct else combinations_with_replacement)(values, length)
            return (self._ordered(list(each)) for each in rising)
        return map(list, permutations(values, length) if self.distinct else product(values, repeat=length))

    def refit(self, value: list[int], cut: Cut) -> list[int]:
        kept, dropped, neighbour = cut.split(value, self.least_size)
        if kept and cut.merge:
            kept[neighbour] += sum(dropped)
        if self.stray_index(kept) is not None and (self.distinct or self.is_permutation(kept)):
            ranks = {x: self.low + rank for rank, x in enumerate(sorted(set(kept)))}
            kept = [ranks[x] for x in kept]
        kept = self.clamped(kept)
        return self._ordered(kept if self.step == 1 else [snapped(x, self.low, self.step) for x in kept])

    def _short_cycles_first(self, value: list[int]) -> list[int]:
        """The least permutation whose cycles are as long as this one's."""
        following, lengths = dict(enumerate(value, self.low)), []
        while following:
            here, length = following.popitem()[1], 1
            while here in following:
                here, length = following.pop(here), length + 1
            lengths.append(length)
        least: list[int] = []
        for length in sorted(lengths):
            start = self.low + len(least)
            least += [*range(start + 1, start + length), start]
        return least

    def simpler(self, value: list[int]) -> Iterator[list[int]]:
        yield sorted(value)
        if self.is_permutation(value):
            yield self._short_cycles_first(value)
        for first, second in combinations(range(len(value) if len(value) <= 12 else 0), 2):
            if value[first] > value[second]:
                swapped = list(value)
                swapped[first], swapped[second] = value[second], value[first]
                yield swapped
