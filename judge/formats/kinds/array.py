from collections.abc import Iterator
from dataclasses import dataclass

from judge.errors import InvalidInputError
from judge.formats.kinds.base import Kind, Reached, ends_reached, numbering
from judge.formats.kinds.edits import Cut, clamp, nearer, windows
from judge.formats.scanner import Scanner, as_integer
from judge.rng import Rng
from judge.text import count


@dataclass
class Array(Kind[list[int]]):
    name: str
    length: int
    low: int
    high: int

    def parse(self, scanner: Scanner) -> list[int]:
        tokens = scanner.tokens(self.name, self.length) if self.length > 0 else []
        if len(tokens) < self.length:
            raise InvalidInputError(
                f"{self.name} has {count(len(tokens), 'value')}, but must have {self.length}"
            )
        try:  # Values repeat, so each distinct spelling is checked once.
            known = {token: as_integer(self.name, token) for token in set(tokens)}
        except InvalidInputError:
            return [as_integer(f"{self.name}[{place}]", token) for place, token in enumerate(tokens, 1)]
        return list(map(known.__getitem__, tokens))

    def check(self, value: list[int]) -> None:
        low, high = self.low, self.high
        if value and not low <= min(value) <= max(value) <= high:
            place, stray = next((place, x) for place, x in enumerate(value, 1) if not low <= x <= high)
            raise InvalidInputError(f"{self.name}[{place}] is {stray}, but must be from {low} to {high}")

    def write(self, value: list[int]) -> str:
        return " ".join(map(str, value))

    def refit(self, value: list[int], cut: Cut) -> list[int]:
        kept, dropped, neighbour = cut.split(value, self.length)
        if kept and cut.merge:
            kept[neighbour] += sum(dropped)
        if not kept or self.low <= min(kept) <= max(kept) <= self.high:
            return kept
        ranks = {x: self.low + rank for rank, x in enumerate(sorted(set(kept)))}
        is_permutation = len(ranks) == len(kept) == self.high - self.low + 1
        return [ranks[x] if is_permutation else clamp(x, self.low, self.high) for x in kept]

    def size(self, value: list[int]) -> int:
        return len(value)

    def complexity(self, value: list[int]) -> float:
        target = clamp(0, self.low, self.high)
        return sum(abs(x - target) for x in value)

    def simpler(self, value: list[int]) -> Iterator[list[int]]:
        target = clamp(0, self.low, self.high)
        for divisor in (10**9, 100, 10, 2):
            yield [target + (1 if x > target else -1) * -(-abs(x - target) // divisor) for x in value]
        for start, size in windows(len(value), len(value)):
            yield [*value[:start], *[target] * size, *value[start + size :]]
        for index in range(min(len(value), 50)):
            yield from ([*value[:index], x, *value[index + 1 :]] for x in nearer(value[index], target))

    def disturbed(self, value: list[int], rng: Rng) -> list[int]:
        if items := list(value):
            first, second = rng.randrange(len(items)), rng.randrange(len(items))
            items[first], items[second] = items[second], items[first]
            items[first] += rng.randint(-3, 3) if rng.chance(0.3) else 0
        return items

    def reached(self, value: list[int]) -> Reached:
        return ends_reached(self.name, value, self.low, self.high)

    def labels(self, count: int) -> range | None:
        return numbering(self.low, self.high, count)
