"""Points far apart that miss a line by the least amount. As fractions y / x they are as nearly equal."""

import math
from collections.abc import Iterator
from functools import partial

from judge.core.rng import Rng
from judge.search.attacks.attack import Attack, Victim, with_range
from judge.search.attacks.precision import FLOATING_POINT
from judge.search.growth.fillers import numbers
from judge.search.growth.pattern import Pattern
from judge.search.growth.survey import Holds, Slot
from judge.search.growth.workshop import Workshop


def nearly_collinear(through_zero: bool, rng: Rng, count: int, low: int, high: int) -> list[int]:
    """Coordinates x, y, x, y and so on. The two steps between points span a parallelogram of area 1."""
    start, points = max(low, 0) if through_zero else low, (count + 1) // 2
    reach = (high - start) // (points + 1)
    dx, dy = rng.randint(reach // 2, reach), rng.randint(reach // 2, reach)
    while math.gcd(dx, dy) != 1:
        dy -= 1
    aside_y = pow(dx, -1, dy)
    aside_x = (dx * aside_y - 1) // dy
    origin, values = 0 if through_zero else start, list[int]()
    for step in rng.sample(range(1, points + 1), points):
        aside = rng.randint(0, 1)
        values += origin + step * dx + aside * aside_x, origin + step * dy + aside * aside_y
    return values[:count]


def _coordinates(workshop: Workshop) -> list[Slot]:
    """Rows come last, and so win over their single fields."""
    slots = [
        each for each in with_range(workshop, 1 << 13, Holds.NUMBERS, Holds.ROW) if each.weights == (0, 0)
    ]
    return [
        slot for slot in slots if not slot.moves and (slot.holds is Holds.ROW or slot.kind.least_size > 1)
    ]


def _patterns(victim: Victim) -> Iterator[Pattern]:
    for through_zero in (False, True):
        filler = numbers(partial(nearly_collinear, through_zero))
        yield victim.workshop.plain.filling({slot.names: filler for slot in _coordinates(victim.workshop)})


ATTACK = Attack("nearly collinear points", _patterns, _coordinates, FLOATING_POINT, sizes=(2, 5), repeats=30)
