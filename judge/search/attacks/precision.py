"""Large integers that a `double` or a `float` cannot tell from their neighbours."""

import math
from collections.abc import Iterator

from judge.core.rng import Rng
from judge.search.attacks.attack import Attack, Victim, edge_slots, with_range
from judge.search.growth.edges import Edge, EdgeFiller, GraphRoom, shaped_graph
from judge.search.growth.fillers import numbers
from judge.search.growth.pattern import Pattern
from judge.search.growth.survey import Holds, Slot
from judge.search.growth.workshop import Workshop

_LARGE = 1 << 22
# A division counts where it gives a fraction, as in Python and JavaScript.
FLOATING_POINT = (
    r"double|float|\bf(32|64)\b|sqrt|cbrt|\b(pow|log\d*|atan2?|hypot|ceil|floor|Number|parseInt)\b"
    r"|\*\* ?0?\.|\A(?![\s\S]*(#include|\bfn |\bfunc |static void))[\s\S]*[^/]/[^/]"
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


def heavy_start(room: GraphRoom) -> Iterator[Edge]:
    """Every path starts with a huge weight, so all the distances are almost equal."""
    for u, v, _ in shaped_graph("random", room):
        yield u, v, room.rng.randint(1, 5) if u else room.heaviest - room.rng.randint(0, 20)


def _large(workshop: Workshop) -> list[Slot]:
    return with_range(workshop, _LARGE, Holds.NUMBERS, Holds.SCALAR)


def _patterns(victim: Victim) -> Iterator[Pattern]:
    for make in (near_powers, near_ties):
        yield victim.workshop.plain.filling({slot.names: numbers(make) for slot in _large(victim.workshop)})
    for slot in edge_slots(victim.workshop):
        if slot.weights[1] >= _LARGE:
            yield victim.workshop.plain.filling({slot.names: EdgeFiller(heavy_start, slot.weights)})


ATTACK = Attack(
    "an attack on floating point", _patterns, _large, FLOATING_POINT, sizes=(3, 5, 7), repeats=100
)
