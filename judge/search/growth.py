"""Which sizes and shapes to make from a format, round by round, within the reference's reach."""

import math
from dataclasses import replace
from typing import NamedTuple

from judge.core.program import Program
from judge.core.rng import Rng
from judge.core.schema import UNSTATED_MAX_CASES, Framing
from judge.schema.generating import Outline, Wish

_FIRST_SIZES = (1, 2, 3, 4, 6, 8, 5, 12)
_SMALL_SIZES = (2, 3, 4, 5, 6, 7, 8, 10, 16, 24)
_MIDDLE_SIZES = (32, 128, 512, 2048, 8192, 32768)
_MAGNITUDES = (10_000, 200, 10)
_TINY = 3
"""A reference that is slow on inputs of this size is slow in their values."""


class Step(NamedTuple):
    wish: Wish
    inputs: int
    is_compared: bool = True

    @property
    def is_small(self) -> bool:
        return self.wish.size is not None and self.wish.size < _MIDDLE_SIZES[0]


class Order(NamedTuple):
    """What a round is to do."""

    number: int
    most_cases: int
    step: Step | None = None
    """What to make from the format; None to draw on the generators."""
    small_only: bool = False
    compare_below: float = math.inf
    """Inputs of this many bytes are beyond the reference."""
    seconds: float = math.inf
    quick_reference: Program | None = None


class Growth:
    """Small rounds come first. Then one round in three climbs, and ends at the bounds in each shape."""

    def __init__(self, outline: Outline, layout: Framing, seed: int, small_only: bool = False) -> None:
        self.ceiling: float = math.inf
        """The size from which on the reference gives no answer."""
        self.magnitude: int | None = None
        self._largest, self._seed = outline.largest_size, seed
        self._most_to_make = outline.largest_size
        # Where nothing bounds the cases, a file of many large ones may be more than the statement allows.
        is_bounded = layout.max_cases != UNSTATED_MAX_CASES
        full = layout.max_cases if is_bounded else 1
        climb = [Wish(size, cases=1) for size in _MIDDLE_SIZES if size < self._largest]
        climb += [Wish(None, shape, cases=1) for shape in (None, *outline.shapes)]
        climb += [Wish(size, cases=full) for size in (1, None) if full > 1]
        self._climb = [] if small_only else climb

    @property
    def rounds_to_the_top(self) -> int:
        return len(_FIRST_SIZES) + 3 * len(self._climb)

    def step(self, index: int) -> Step:
        if index < len(_FIRST_SIZES):
            return Step(self._within_reach(Wish(_FIRST_SIZES[index])), 24)
        rng = Rng("growth", self._seed, index)
        rung, turn = divmod(index - len(_FIRST_SIZES), 3)
        if turn != 2 or not self._climb or (rung >= len(self._climb) and rung % 2):
            return Step(self._within_reach(Wish(rng.choice(_SMALL_SIZES))), 64)
        wish = self._climb[rung] if rung < len(self._climb) else rng.choice(self._climb)
        is_middle = wish.size is not None and wish.cases == 1
        if self._size_of(wish) > self._most_to_make:
            wish = replace(wish, size=self._most_to_make)
        if is_middle:
            return Step(self._within_reach(wish), 12)
        is_compared = self.magnitude is None and self._size_of(wish) < self.ceiling
        return Step(wish, 12 if wish.cases == 1 else 1, is_compared)

    def note_failure(self, wish: Wish) -> None:
        """The reference gave no answer to an input that was made for this wish."""
        if wish.magnitude != self.magnitude or (wish.cases or 1) > 1:
            return
        lower = [each for each in _MAGNITUDES if each < (self.magnitude or math.inf)]
        if self._size_of(wish) <= _TINY and lower:
            self.magnitude = lower[0]
        else:
            self.ceiling = min(self.ceiling, self._size_of(wish))

    def note_slow_read(self, wish: Wish) -> None:
        self._most_to_make = min(self._most_to_make, self._size_of(wish) // 16)

    def _size_of(self, wish: Wish) -> int:
        return self._largest if wish.size is None else min(wish.size, self._largest)

    def _within_reach(self, wish: Wish) -> Wish:
        size = self._size_of(wish)
        if size >= self.ceiling:
            size = int(self.ceiling * (0.7 if self.ceiling <= _MIDDLE_SIZES[0] else 0.4))
        return Wish(size, cases=wish.cases, magnitude=self.magnitude)
