"""Orders in which a quicksort's pivot is always among the greatest that are left."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import product

from judge.core.rng import Rng
from judge.search.attacks.attack import Attack, Victim, with_range
from judge.search.growth import fillers
from judge.search.growth.pattern import Pattern
from judge.search.growth.survey import Holds, Slot
from judge.search.growth.workshop import Workshop


def pivots(count: int, rounds_up: bool, of_three: bool, swaps: bool) -> Iterator[int]:
    """The positions that a quicksort takes out in turn, if each is the greatest that is left.

    The last item takes the middle one's place if the partition `swaps`; otherwise the order is kept.
    """
    left, right = deque[int](), deque(range(count))
    while left or right:
        middle = (len(left) + len(right) - 1 + rounds_up) // 2
        while len(left) > middle:
            right.appendleft(left.pop())
        while len(left) < middle:
            left.append(right.popleft())
        if of_three and len(right) > 1:
            yield right.pop()
        yield right.popleft()
        if swaps and right:
            right.appendleft(right.pop())


def against_the_middle(
    manner: tuple[bool, bool, bool], descends: bool, rng: Rng, count: int, low: int, high: int
) -> list[int]:
    values, ordered = [0] * count, (fillers.rising if descends else fillers.falling)(rng, count, low, high)
    for position, value in zip(pivots(count, *manner), ordered, strict=True):
        values[position] = value
    return values


def _keys(workshop: Workshop) -> list[Slot]:
    return with_range(workshop, 1, Holds.NUMBERS) if workshop.largest_size >= 5000 else []


def _patterns(victim: Victim) -> Iterator[Pattern]:
    makers: list[fillers.Numbers] = [fillers.rising, fillers.falling, fillers.greatest]
    for rounds_up, of_three, swaps, descends in product((False, True), repeat=4):
        makers.append(partial(against_the_middle, (rounds_up, of_three, swaps), descends))
    for make in makers:
        yield victim.workshop.bold.filling(
            {each.names: fillers.numbers(make) for each in _keys(victim.workshop)}
        )


_CALLED_TWICE = (
    r"\b(?!printf|scanf|min|max|range)(\w+) ?\([^()]*,[^()]*\)[^()]{0,40}(\([^()]*\)[^()]{0,9})?\b\1 ?\("
)
ATTACK = Attack("an attack on quicksort", _patterns, _keys, rf"piv|partition|quick|{_CALLED_TWICE}", 1000)
