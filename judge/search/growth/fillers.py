"""The ordinary ways to fill a slot. All are plain data, so that a pattern can pass between processes."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from judge import shapes
from judge.core.record import record
from judge.core.rng import Rng
from judge.schema.kinds.array import Array
from judge.schema.kinds.base import Numeric
from judge.schema.kinds.choosing import Style
from judge.schema.kinds.edits import clamp
from judge.schema.kinds.integer import Integer
from judge.schema.kinds.permutation import Permutation
from judge.schema.kinds.word import Word
from judge.schema.varying import families
from judge.schema.varying.pieces import stretched
from judge.search.growth.pattern import MOST_VALUES, Demand, Filler

Numbers = Callable[[Rng, int, int, int], Sequence[int]]
"""Gives so many integers, from a least to a greatest."""
_FINE = 1 << 30


@record
class SizeShare:
    """A size or a length: this `share` of the most that it may be, raised to this `power`."""

    share: float = 1.0
    power: float = 1.0
    is_divided: bool = False
    """Whether the rounds of its loop share it, as a limit on their sum demands."""

    def __call__(self, demand: Demand) -> list[int]:
        assert isinstance(demand.kind, Integer)
        return [self.pick(demand, demand.kind.low, demand.kind.high)]

    def pick(self, demand: Demand, least: int, most: int) -> int:
        top = int(min(most, max(least, 0) + demand.size))
        if demand.rounds > 1:
            top = min(top, (top if self.is_divided else MOST_VALUES // 2) // demand.rounds)
        return clamp(top if self == _WHOLE else int(self.share * max(top, 0) ** self.power), least, most)


_WHOLE = SizeShare()


def following(factor: float, offset: int, demand: Demand) -> list[int]:
    """A size that follows from the one before it, as m = n - 1."""
    return [int(factor * demand.last_size) + offset]


def cycle_of(values: list[Any], demand: Demand) -> list[Any]:
    return values * (1 + demand.rounds // len(values))


def always(value: float) -> Filler:
    return partial(cycle_of, [value])


@record
class Shaped:
    """As the sampler makes values."""

    shape: str = "random"
    number_shape: str = "random"
    spread: float | None = None
    """Keeps numbers to a range of the size to this power. None: up to their bounds."""
    extent: SizeShare = _WHOLE

    def __call__(self, demand: Demand) -> Iterable[Any]:
        kind = demand.kind
        magnitude = None if self.spread is None else 1 + int(max(demand.last_size, 1) ** self.spread)
        shape = self.shape if self.shape in kind.shapes else kind.shapes[0]
        style = Style(demand.rng, shape, self.number_shape, magnitude, partial(self.extent.pick, demand))
        series = list(kind.series(style, demand.rounds)) if demand.rounds > 1 else []
        return series or [kind.generate(style)]


def one_letter(odd_place: float | None, extent: SizeShare, demand: Demand) -> list[str]:
    """A word of its first letter, but for one place. It makes a search compare the most."""
    assert isinstance(demand.kind, Word)
    length, letters = extent.pick(demand, demand.kind.least, demand.kind.most), demand.kind.alphabet.strip()
    if odd_place is None or not length:
        return [letters[0] * length]
    return [(letters[0] * int(odd_place * (length - 1)) + letters[:2][-1]).ljust(length, letters[0])]


def places(shape: str, demand: Demand) -> list[float]:
    """For integers whose bounds move: a shape of places between them."""
    if shape == "small":  # Steps that just use up the range, where each bounds the next.
        return [demand.rng.random() / demand.rounds for _ in range(demand.rounds)]
    return [each / _FINE for each in shapes.array(demand.rng, demand.rounds, 0, _FINE, shape)]


def numbers(make: Numbers) -> Filler:
    """Puts a sequence into whatever holds integers: an array, points, weights, a loop, tags."""
    return partial(_from_numbers, make)


def _from_numbers(make: Numbers, demand: Demand) -> Iterable[Any]:
    kind, rng = demand.kind, demand.rng
    assert isinstance(kind, Numeric)
    if isinstance(kind, Integer):
        values = make(rng, demand.rounds * demand.width, kind.low, kind.high)
        return values if demand.width == 1 else zip(*[iter(values)] * demand.width, strict=False)
    if isinstance(kind, Permutation):
        values = make(rng, kind.length, kind.low, kind.high)
        ranks = [0] * kind.length
        for rank, index in enumerate(sorted(range(kind.length), key=values.__getitem__), kind.low):
            ranks[index] = rank
        return [ranks]
    if isinstance(kind, Array):
        array = kind.clamped(list(make(rng, kind.length, kind.low, kind.high)))
        return [sorted(array, reverse=kind.descending) if kind.is_sorted else array]
    (value,) = Shaped()(demand)
    values = make(rng, len(kind.numbers(value)), kind.low, kind.high)
    return [kind.clamped(kind.with_numbers(value, list(values)))]


def rising(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """Consecutive, as far as the range allows."""
    width = min(count, high - low + 1)
    return [low + index * width // count for index in range(count)]


def topmost(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """Distinct, and yet all large."""
    return rising(rng, count, max(low, high - count + 1), high)


def falling(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return rising(rng, count, low, high)[::-1]


def greatest(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return [high] * count


def least(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return [low] * count


def alternating(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return ([low, high] * count)[:count]


def large_primes(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """They make trial division take longest."""
    return stretched(list(families.primes_between(max(low, high - 600), high)) or [high], count)


def many_divisors(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return [clamp(families.smooth(rng, high), low, high)] * count


def rising_rows(demand: Demand) -> list[list[int]]:
    """For a row whose integers must differ, or be in order."""
    assert isinstance(demand.kind, Integer)
    values = range(demand.kind.low, min(demand.kind.high + 1, 1 << 62))
    return [sorted(demand.rng.sample(values, demand.width)) for _ in range(demand.rounds)]
