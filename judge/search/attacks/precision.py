"""Large integers that a `double` or a `float` cannot tell from their neighbours."""

import math
from collections.abc import Iterator

from judge.core.rng import Rng
from judge.search.attacks.attack import Attack, Victim, with_range
from judge.search.growth.fillers import numbers
from judge.search.growth.pattern import Pattern
from judge.search.growth.survey import Holds, Slot
from judge.search.growth.workshop import Workshop

FLOATING_POINT = (
    r"double|float|\bf(32|64)\b|sqrt|cbrt|\b(pow|log\d*|atan2?|hypot|ceil|floor|Number|parseInt)\b"
    r"|(?<!bits)/|\*\* ?0?\."
)


def near_powers(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """Beside a square, a cube, a triangular number or a power, where a root or a logarithm is rounded."""
    top, values = max(high, 16), []
    for _ in range(count):
        root, base = rng.randint(math.isqrt(top) // 2, math.isqrt(top)), rng.choice((2, 2, 3, 10))
        power = base ** (int(math.log(top, base)) - rng.randint(0, 3))
        exact = rng.choice((root**2, root * (root + 1) // 2, int(root ** (2 / 3)) ** 3, int(power)))
        values.append(exact + rng.choice((-1, -1, 0, 1)))
    return values


def near_ties(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """Almost equal and huge, among small ones that decide between them."""
    share, small = rng.choice((0.4, 0.6, 1)), max(low, 1)
    return [
        high - rng.randint(0, 20) if rng.chance(share) else small + rng.randint(0, 3) for _ in range(count)
    ]


def _large(workshop: Workshop) -> list[Slot]:
    return with_range(workshop, 1 << 22, Holds.NUMBERS, Holds.SCALAR)


def _patterns(victim: Victim) -> Iterator[Pattern]:
    for make in (near_powers, near_ties):
        yield victim.workshop.plain.filling({slot.names: numbers(make) for slot in _large(victim.workshop)})


ATTACK = Attack(
    "an attack on floating point", _patterns, _large, FLOATING_POINT, sizes=(3, 5, 7), repeats=100
)
