"""What a kind is given to make values with: a style for random ones, and a menu for all of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.core.rng import Rng
from judge.shapes import array
from judge.shapes.common import window

_WIDEST_RANGE = 1000


class Style(NamedTuple):
    rng: Rng
    shape: str
    """One of the kind's own."""
    number_shape: str
    """An array's, for numbers that the kind's own shape says nothing of, such as weights."""
    magnitude: int | None
    length: Callable[[int, int], int]
    """Picks a length from a range."""
    guesses: bool = False
    """Whether to obey a rule that the kind does not state, but that `require` often does."""

    def bounds(self, low: int, high: int, at_least: int = 1) -> tuple[int, int]:
        """The part of a range to draw from."""
        return (low, high) if self.magnitude is None else window(low, high, max(self.magnitude + 1, at_least))

    def numbers(self, length: int, low: int, high: int) -> list[int]:
        return array(self.rng, length, *self.bounds(low, high), self.number_shape)


class TooManyError(Exception):
    """There are too many values to try them all."""


class Menu(NamedTuple):
    is_complete: bool
    """Whether every value is wanted, or only a telling few of each range."""
    is_binary: bool = False
    """Only two of each, which lets a listing reach longer inputs."""

    def integers(self, low: int, high: int, at_least: int = 3, step: int = 1) -> Sequence[int]:
        if step > 1:
            return [low + step * steps for steps in self.integers(0, (high - low) // step, at_least)]
        if self.is_binary:
            start, end = window(low, high, 2)
            return range(max(start, end - 1), end + 1)
        if self.is_complete and high - low >= _WIDEST_RANGE:
            raise TooManyError
        if self.is_complete or high - low <= max(at_least, 4):
            return range(low, high + 1)
        start, end = window(low, high, at_least)
        return list(dict.fromkeys([*range(start, end + 1), high]))

    def letters(self, alphabet: str) -> str:
        if self.is_binary:
            return alphabet[:2]
        return alphabet if self.is_complete or len(alphabet) <= 5 else alphabet[:3]
