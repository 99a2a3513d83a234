"""The styles in which the integers of a case are drawn. Each case chooses anew."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from judge import shapes
from judge.core.rng import Rng
from judge.schema.varying.families import FAMILIES
from judge.shapes.common import window

Draw = Callable[[int, int], int]
"""Gives an integer from a range that is not empty. The range may differ from call to call."""

_FLOAT_SPAN, _TWO_FLOATS = 1 << 50, 1 << 90
_WIDE, _MOST_NOTABLE = 10_000, 30
_LANDMARKS = (0, 10, 100, 1000, 10**6, 10**9, 10**9 + 7, 46341, *(1 << n for n in (7, 8, 15, 16, 31, 32, 53)))
_NUDGES = (0, 0, 1, -1)


class CasePalette:
    """The styles of one case, and the values drawn so far, which later ones may echo."""

    def __init__(self, rng: Rng, constants: Sequence[int] = (), is_plain: bool = False) -> None:
        self.rng, self.constants, self.is_plain = rng, constants, is_plain
        self.numbers: list[int] = []
        self.words: list[str] = []
        self.last_list: list[Any] = []
        self.times = 1
        """How many values of one name are wanted: the rounds of the innermost loop."""
        self.width = rng.choice((2, 3, 3, 4, 5, 7, 10, 20, 100, 1000))
        """How many values count as small."""
        self.uniform = _uniform(rng)
        self._main = rng.choice(_STYLES)
        self._shared: Draw | None = None

    def draw(self) -> Draw:
        """Most names share the case's main style, and so its few values or its line of points."""
        if self.is_plain:
            return self.uniform
        if self._main is not _cancelling and self.rng.chance(0.3):
            return self.rng.choice(_STYLES)(self)
        if self._shared is None or self._main is _shaped:
            self._shared = self._main(self)
        return self._shared

    def series(self, shape: str) -> Draw:
        """An array's shape, spread over the rounds of a loop."""
        values: Iterator[int] = iter(())

        def draw(low: int, high: int) -> int:
            nonlocal values
            if (value := next(values, None)) is None:
                values = iter(shapes.array(self.rng, self.times, low, high, shape))
                value = next(values)
            return value if low <= value <= high else self.uniform(low, high)

        return draw

    def paced(self, is_rising: bool, is_distinct: bool) -> Draw:
        """Small steps, for a value that is bounded by the one before it: its range must last the loop."""
        longest, uniform = self.rng.choice((2, self.width, 1 << 200, 1 << 200)), self.uniform
        last = None

        def draw(low: int, high: int) -> int:
            nonlocal last
            least = int(is_distinct and low < high and last == (low if is_rising else high))
            step = uniform(least, max(least, min(longest, (high - low) // self.times)))
            last = low + step if is_rising else high - step
            return last

        return draw


def near_zero(draw: Draw, magnitude: int) -> Draw:
    return lambda low, high: draw(*window(low, high, magnitude + 1))


def _uniform(rng: Rng) -> Draw:
    random, randint = rng.random, rng.randint

    def draw(low: int, high: int) -> int:
        span = high - low + 1
        if span < _FLOAT_SPAN:
            return low + int(random() * span)
        if span < _TWO_FLOATS:
            return low + (int(random() * _FLOAT_SPAN) * _FLOAT_SPAN + int(random() * _FLOAT_SPAN)) % span
        return randint(low, high)

    return draw


def _anywhere(palette: CasePalette) -> Draw:
    return palette.uniform


def _small(palette: CasePalette) -> Draw:
    random, width = palette.rng.random, palette.width
    least = -(width // 2)

    def draw(low: int, high: int) -> int:
        if high - low < width:
            return low + int(random() * (high - low + 1))
        start = low if low > least else least
        return (start if start + width <= high else high - width + 1) + int(random() * width)

    return draw


def _at_bounds(palette: CasePalette) -> Draw:
    random, choice = palette.rng.random, palette.rng.choice
    width, share_low = choice((1, 2, 3, palette.width)), choice((0, 0, 0.1, 0.5, 0.5, 1))

    def draw(low: int, high: int) -> int:
        offset = int(random() * (width if high - low >= width else high - low + 1))
        return low + offset if random() < share_low else high - offset

    return draw


def _any_digits(palette: CasePalette) -> Draw:
    """As likely to have few digits as many."""
    random, uniform = palette.rng.random, palette.uniform

    def draw(low: int, high: int) -> int:
        reach = 2 << int(random() * (high - low).bit_length())
        if low >= 0:
            return uniform(low, low + reach if low + reach < high else high)
        return uniform(*window(low, high, reach))

    return draw


def _few(palette: CasePalette) -> Draw:
    """A few values, of which one may be much the commonest."""
    rng, random, uniform = palette.rng, palette.rng.random, palette.uniform
    count, skew, first = rng.choice((1, 2, 2, 3, 5)), rng.choice((1, 1, 4)), rng.choice(_BASIC)(palette)
    pools: dict[int, list[int]] = {}

    def draw(low: int, high: int) -> int:
        if (pool := pools.get(high)) is None:
            pool = pools[high] = [first(low, high) for _ in range(count)]
        value = pool[int(random() ** skew * count)]
        return value if value >= low else uniform(low, high)

    return draw


def _echoing(palette: CasePalette, echo: Callable[[], int], share: float) -> Draw:
    """What `echo` makes of earlier values, where that is in range."""
    random, earlier, other = palette.rng.random, palette.numbers, palette.rng.choice(_BASIC)(palette)

    def draw(low: int, high: int) -> int:
        if earlier and random() < share and low <= (value := echo()) <= high:
            return value
        return other(low, high)

    return draw


def _ties(palette: CasePalette) -> Draw:
    """Equal, or nearly equal, to one of the last few values."""
    random, earlier, choice = palette.rng.random, palette.numbers, palette.rng.choice
    nudges, memory = choice(((0, 0, 0, 0), _NUDGES, (1, -1, 2, -2))), choice((1, 2, 4, 30))

    def echo() -> int:
        return earlier[-1 - int(random() * memory) % len(earlier)] + nudges[int(random() * 4)]

    return _echoing(palette, echo, choice((0.4, 0.7, 0.95)))


def _planted(palette: CasePalette) -> Draw:
    """A sum, a difference, a multiple or the like of earlier values."""
    random, earlier = palette.rng.random, palette.numbers
    nudge, relation = palette.rng.choice((0, 0, 0, 0, 1, -1)), palette.rng.randrange(10)

    def echo() -> int:
        recent = earlier[-12:]
        start = int(random() * len(recent))
        one, other = recent[start], recent[int(random() * len(recent))]
        if relation < 2:
            return sum(recent[start : start + 1 + int(random() * len(recent))]) + nudge
        multiple = one * int(2 + random() * 4)
        made = (
            one + other,
            one + other,
            abs(one - other),
            -one,
            one * other,
            multiple,
            one ^ other,
            one // 2,
        )
        return made[relation - 2] + nudge

    return _echoing(palette, echo, 0.7)


def _landmarks(palette: CasePalette) -> Draw:
    """A program's constants, or the limits of machine integers, and their neighbours."""
    rng, other = palette.rng, palette.rng.choice(_BASIC)(palette)
    known = palette.constants if palette.constants and rng.chance(0.8) else _LANDMARKS
    random, share = rng.random, rng.choice((0.4, 0.9))
    fitting: dict[int, list[int]] = {}

    def draw(low: int, high: int) -> int:
        if (marks := fitting.get(high)) is None:
            marks = fitting[high] = [x for mark in known for x in (mark, -mark) if low - 1 <= x <= high + 1]
        if marks and random() < share:
            value = marks[int(random() * len(marks))] + _NUDGES[int(random() * 4)]
            if low <= value <= high:
                return value
        return other(low, high)

    return draw


def _notable(palette: CasePalette) -> Draw:
    """Members of one family, such as the primes or the squares, which chance never hits in a wide range."""
    rng, size_of = palette.rng, palette.rng.choice((_anywhere, _any_digits, _any_digits, _at_bounds))(palette)
    family, nudge = rng.choice(FAMILIES), rng.choice((0, 0, 0, 0, 1, -1))
    found: list[int] = []

    def draw(low: int, high: int) -> int:
        value = size_of(low, high)
        if not 3 < value < _TWO_FLOATS:
            return value
        if len(found) < _MOST_NOTABLE:  # They are slow to find, so a long list repeats them.
            found.append(member := family(rng, value) + nudge)
        else:
            member = rng.choice(found)
        return member if low <= member <= high else value

    return draw


def _cancelling(palette: CasePalette) -> Draw:
    """Successive pairs are points that are nearly on one line, so their large products differ by about 1."""
    waiting: list[int] = []

    def draw(low: int, high: int) -> int:
        if high - low > _WIDE:
            if not waiting:
                waiting.extend(_nearly_collinear(palette.rng, low, high))
            if low <= (value := waiting.pop()) <= high:
                return value
        return palette.uniform(low, high)

    return draw


def _nearly_collinear(rng: Rng, low: int, high: int) -> list[int]:
    """The coordinates of six points of a thin lattice."""
    reach = (high - max(low, 0) if high > _WIDE and rng.chance(0.5) else high - low) // rng.choice(
        (1, 1, 2, 3)
    )
    a, b = rng.randint(reach // 2, reach), rng.randint(reach // 2, reach)
    while math.gcd(a, b) > 1:
        b -= 1
    d = pow(a, -1, b)
    c = (a * d - 1) // b
    steps = [(a, b), (c, d), (a - c, b - d), (0, 0)]
    steps += [(2 * a, 2 * b), (a + c, b + d)] if 2 * reach <= high - low else steps[:2]
    start = 0 if low <= 0 and reach <= high else low
    return [start + each for step in rng.sample(steps, 6) for each in step]


def _shaped(palette: CasePalette) -> Draw:
    return palette.series(palette.rng.choice(shapes.ARRAY_SHAPES))


def _mixed(palette: CasePalette) -> Draw:
    random, draws = palette.rng.random, [palette.rng.choice(_MIXABLE)(palette) for _ in range(3)]
    return lambda low, high: draws[int(random() * 3)](low, high)


_BASIC = (_anywhere, _anywhere, _small, _small, _any_digits, _at_bounds)
_MIXABLE = (*_BASIC, _ties, _planted, _landmarks)
_STYLES = (
    *[_anywhere] * 3, *[_small] * 6, *[_mixed] * 3, _cancelling,
    *[_at_bounds, _any_digits, _few, _ties, _planted, _landmarks, _notable, _shaped] * 2,
)  # fmt: skip
