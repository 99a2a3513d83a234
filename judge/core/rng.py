"""A random source whose results depend on the seed alone.

Python keeps only `random.random()` stable across versions, so every other step is defined here.
Changing any of them changes users' generated tests: add methods, never alter one.
"""

import hashlib
import random
from collections.abc import Callable, MutableSequence, Sequence
from typing import TypeVar

T = TypeVar("T")
_BITS = 53
_SHORT = 1 << 24
"""One float picks from so many values. The methods that are called most do that in line."""


class Rng:
    """The `rng` that generators receive. Methods are named as in the `random` module."""

    def __init__(self, *seed: int | str) -> None:
        digest = hashlib.sha256("\0".join(map(str, seed)).encode()).digest()
        self._next = random.Random(int.from_bytes(digest, "big")).random
        self.random: Callable[[], float] = self._next
        """Gives a float in [0, 1). It is not wrapped in a method, since grids call it for every cell."""

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def chance(self, probability: float) -> bool:
        return self._next() < probability

    def randint(self, low: int, high: int) -> int:
        """An integer from `low` to `high`, both included."""
        span = high - low + 1
        if span <= 0:
            raise ValueError(f"randint({low}, {high}): the range is empty")
        if span <= _SHORT:
            return low + int(self._next() * span)
        value = 0
        for _ in range(span.bit_length() // _BITS + 2):  # Spare bits make the modulo bias negligible.
            value = value << _BITS | int(self._next() * (1 << _BITS))
        return low + value % span

    def randrange(self, start: int, stop: int | None = None) -> int:
        return self.randint(0, start - 1) if stop is None else self.randint(start, stop - 1)

    def choice(self, items: Sequence[T]) -> T:
        size = len(items)
        return items[int(self._next() * size) if 0 < size <= _SHORT else self.randint(0, size - 1)]

    def choices(self, items: Sequence[T], *, k: int) -> list[T]:
        """`k` items, with repeats."""
        return [self.choice(items) for _ in range(k)]

    def shuffle(self, items: MutableSequence[T]) -> None:
        chance = self._next
        for last in range(len(items) - 1, 0, -1):
            other = int(chance() * (last + 1)) if last < _SHORT else self.randint(0, last)
            items[last], items[other] = items[other], items[last]

    def sample(self, items: Sequence[T], k: int) -> list[T]:
        """`k` items from distinct positions; quick on a huge `range` too."""
        size = len(items)
        if not 0 <= k <= size:
            raise ValueError(f"cannot sample {k} of {size} items")
        if size <= min(4 * k, _SHORT):
            pool, chance = list(items), self._next
            for first in range(k):
                other = first + int(chance() * (size - first))
                pool[first], pool[other] = pool[other], pool[first]
            return pool[:k]
        moved: dict[int, int] = {}
        picked, randint = [], self.randint
        for first in range(k):
            other = randint(first, size - 1)
            picked.append(items[moved.get(other, other)])
            moved[other] = moved.get(first, first)
        return picked
