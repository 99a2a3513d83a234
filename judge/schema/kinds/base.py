"""What every kind of value provides. An instance is one call of the reader, with its name and bounds."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import ClassVar, Generic, Self, TypeVar

from judge.core.errors import InvalidInputError
from judge.core.rng import Rng
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.edits import Cut, clamp
from judge.schema.reading.scanner import Scanner
from judge.shapes.rules import are_distinct

V = TypeVar("V")
Reached = dict[tuple[str, str], tuple[bool, float]]
"""By (name, 'lower' or 'upper'): whether a bound was reached, and that bound. A character has no side."""


@dataclasses.dataclass
class Kind(ABC, Generic[V]):
    """Only `check` decides what is valid: the methods that make values may make others too."""

    name: str
    is_block: ClassVar[bool] = False
    """Whether it takes whole lines, rather than a place on one."""
    shapes: ClassVar[tuple[str, ...]] = ("random",)
    later_shapes: ClassVar[tuple[str, ...]] = ()
    """A case set gets these only by name, since adding to `shapes` would change its stored cases."""

    @abstractmethod
    def parse(self, scanner: Scanner) -> V:
        """Takes a value from text. Like `check` and `refit`, it raises InvalidInputError."""

    @abstractmethod
    def check(self, value: V) -> None: ...

    @abstractmethod
    def write(self, value: V) -> str:
        """Without the last newline."""

    @abstractmethod
    def narrowed(self, low: float, high: float) -> Self:
        """Within these bounds as well as its own. A kind that has no bounds returns itself."""

    @abstractmethod
    def reached(self, value: V) -> Reached: ...

    # Order

    @property
    def least_size(self) -> int:
        return 1

    def size(self, value: V) -> int:
        """How many numbers and characters it holds."""
        return self.least_size

    @abstractmethod
    def complexity(self, value: V) -> float:
        """Orders values of one size."""

    # Making

    @abstractmethod
    def generate(self, style: Style) -> V: ...

    def series(self, style: Style, length: int) -> Iterable[V]:
        """Values for so many rounds of a loop, if a shape can span them."""
        return ()

    @abstractmethod
    def every(self, menu: Menu) -> Iterator[V]:
        """All values that the menu allows, shorter ones first."""

    # Shrinking

    @abstractmethod
    def refit(self, value: V, cut: Cut) -> V:
        """The nearest that fits to a value that was read under other sizes and bounds."""

    def shorter(self, value: V) -> Iterable[V]:
        """Only for a kind whose length no other value states."""
        return ()

    def simpler(self, value: V) -> Iterable[V]:
        """Values to try in its place, boldest first. Lowering its `numbers` is the shrinker's work."""
        return ()

    def disturbed(self, value: V, rng: Rng) -> V:
        """A value nearby, which need be neither simpler nor valid."""
        return value

    def labels(self, count: int) -> range | None:
        """Its labels, if they number `count` things: the vertices of a graph, the places in an array."""
        return None

    def renumbered(self, value: V, new_label: Callable[[int], int]) -> V:
        return value

    def links(self, value: V) -> list[Sequence[int]]:
        """For a list of items that go when their labels go, each one's labels."""
        return []


class Numeric(Kind[V]):
    """A kind that holds integers from `low` to `high`."""

    low: int
    high: int

    @abstractmethod
    def numbers(self, value: V) -> list[int]: ...

    @abstractmethod
    def with_numbers(self, value: V, numbers: list[int]) -> V: ...

    @property
    def simplest(self) -> int:
        return clamp(0, self.low, self.high)

    def clamped(self, value: V) -> V:
        numbers = self.numbers(value)
        if self.stray_index(numbers) is None:
            return value
        return self.with_numbers(value, [clamp(x, self.low, self.high) for x in numbers])

    def stray_index(self, numbers: Sequence[int]) -> int | None:
        if not numbers or self.low <= min(numbers) <= max(numbers) <= self.high:
            return None
        return next(index for index, x in enumerate(numbers) if not self.low <= x <= self.high)

    def narrowed(self, low: float, high: float) -> Self:
        return dataclasses.replace(self, low=max(self.low, int(low)), high=min(self.high, int(high)))  # type: ignore[call-arg]

    def reached(self, value: V) -> Reached:
        return ends_reached(self.name, self.numbers(value), self.low, self.high)

    def complexity(self, value: V) -> float:
        target = self.simplest
        return sum(abs(x - target) for x in self.numbers(value))

    def disturbed(self, value: V, rng: Rng) -> V:
        if numbers := list(self.numbers(value)):
            first, second = rng.randrange(len(numbers)), rng.randrange(len(numbers))
            numbers[first], numbers[second] = numbers[second], numbers[first]
            numbers[first] += rng.randint(-3, 3) if rng.chance(0.4) else 0
        return self.with_numbers(value, numbers)

    def labels(self, count: int) -> range | None:
        is_numbering = self.low in (0, 1) and self.high - self.low + 1 == count
        return range(self.low, self.high + 1) if is_numbering else None

    def renumbered(self, value: V, new_label: Callable[[int], int]) -> V:
        return self.with_numbers(value, list(map(new_label, self.numbers(value))))


def ends_reached(name: str, values: Sequence[float], low: float, high: float) -> Reached:
    return {(name, "lower"): (low in values, low), (name, "upper"): (high in values, high)}


def require(condition: object, rule: str) -> None:
    if not condition:
        raise InvalidInputError(rule)


def check_steps(name: str, value: int, low: int, step: int) -> None:
    if (value - low) % step:
        raise InvalidInputError(f"{name} is {value}, but must be one of {low}, {low + step} and so on")


def first_repeat(items: Sequence[object]) -> tuple[int, int] | None:
    """The indexes of the first item that comes again."""
    if are_distinct(items):
        return None
    firsts: dict[object, int] = {}
    return next(
        (firsts[item], index) for index, item in enumerate(items) if firsts.setdefault(item, index) < index
    )
