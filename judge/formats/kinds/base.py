"""What every kind of value provides. An instance is one call of the reader, with its name and bounds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, TypeVar

from judge.formats.kinds.edits import Cut
from judge.formats.scanner import Scanner
from judge.rng import Rng

V = TypeVar("V")
Reached = dict[tuple[str, str], tuple[bool, float]]
"""By (name, 'lower' or 'upper'): whether a bound was reached, and that bound. A character has no side."""


class Kind(ABC, Generic[V]):
    name: str
    is_block: ClassVar[bool] = False
    """Whether it takes whole lines, rather than a place on one."""

    @abstractmethod
    def parse(self, scanner: Scanner) -> V:
        """Takes a value from text. Like `check` and `refit`, it raises InvalidInputError."""

    @abstractmethod
    def check(self, value: V) -> None: ...

    @abstractmethod
    def write(self, value: V) -> str:
        """Without the last newline."""

    @abstractmethod
    def refit(self, value: V, cut: Cut) -> V:
        """The nearest that fits to a value that was read under other sizes and bounds."""

    @abstractmethod
    def complexity(self, value: V) -> float:
        """Orders values of one size."""

    @abstractmethod
    def simpler(self, value: V) -> Iterator[V]:
        """Values to try in its place, boldest first."""

    @abstractmethod
    def reached(self, value: V) -> Reached: ...

    def size(self, value: V) -> int:
        return 1

    def shorter(self, value: V) -> Iterable[V]:
        """Only for a kind whose length no other value states."""
        return ()

    def disturbed(self, value: V, rng: Rng) -> V:
        """A value nearby, which need be neither simpler nor valid."""
        return value

    def labels(self, count: int) -> range | None:
        """Its range, if that numbers `count` things: the vertices of a graph, the places in an array."""
        return None


def ends_reached(name: str, values: Any, low: float, high: float) -> Reached:
    return {(name, "lower"): (low in values, low), (name, "upper"): (high in values, high)}


def numbering(low: int, high: int, count: int) -> range | None:
    return range(low, high + 1) if low in (0, 1) and high - low + 1 == count else None
