"""Integers that lie along the path on which CPython's dict or set looks for one more key."""

from collections.abc import Iterator
from functools import partial

from judge.core.program import Family
from judge.core.rng import Rng
from judge.search.attacks.attack import Attack, Victim, with_range
from judge.search.growth.fillers import numbers
from judge.search.growth.pattern import Pattern
from judge.search.growth.survey import Holds, Slot
from judge.search.growth.workshop import Workshop

_DICT = (tuple(2**power for power in range(3, 21)), 1)
_SET = ((8, 32, 128, 512, 2048, 8192, 32768, 131072, 262144, 524288), 10)
"""The sizes that a table goes through, and how many neighbouring places it tries before it jumps."""
_FULLEST = 0.58


def in_the_way(sizes: tuple[int, ...], run: int, rng: Rng, count: int, low: int, high: int) -> list[int]:
    """Keys that each take one place on the path of a last key, which then repeats."""
    low = max(low, 0)
    size = max(
        (each for each in sizes if each * _FULLEST < 0.7 * count and low + 2 * each <= high), default=8
    )
    last = perturbation = low + size + 1
    place, taken = last % size, dict[int, None]()
    while len(taken) < size * _FULLEST - run:
        taken |= dict.fromkeys(range(place, place + (run if place + run <= size else 1)))
        perturbation >>= 5
        place = (5 * place + perturbation + 1) % size
    keys = [low + (place - low) % size for place in taken]
    return (keys + [last] * count)[:count]


def _keys(workshop: Workshop) -> list[Slot]:
    return with_range(workshop, 20_000, Holds.NUMBERS)


def _patterns(victim: Victim) -> Iterator[Pattern]:
    for table in (_DICT, _SET) if victim.program.language.family is Family.PYTHON else ():
        filler = numbers(partial(in_the_way, *table))
        yield victim.workshop.bold.filling({slot.names: filler for slot in _keys(victim.workshop)})


_CUE = r"(?-i:dict|\bCounter)\(|(?<![.\w])set\(|= *\{[^;]*?\} *\n|\{[^;{}]* for \w+ in "
ATTACK = Attack("an attack on dict and set", _patterns, _keys, _CUE, trial_size=8000)
