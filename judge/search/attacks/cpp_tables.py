"""Integers that fall into one bucket of a C++ hash table, or of a table that the program keeps itself."""

import functools
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from judge.core.input import Input
from judge.core.program import Language, Program
from judge.core.rng import Rng
from judge.programs.constants import code_of, constants_of
from judge.programs.problem_programs import ProblemObserver
from judge.sandbox.runner import Runner
from judge.search.attacks.attack import Attack, Victim, with_range
from judge.search.growth.fillers import Numbers, greatest, numbers
from judge.search.growth.pattern import Pattern
from judge.search.growth.survey import Holds, Slot
from judge.search.growth.workshop import Workshop

# The counts differ between libraries and their versions, so the program's own library is asked.
_LISTING = b"""#include <cstdio>
#include <unordered_set>
int main() {
    std::unordered_set<int> growing, reserved;
    for (int key = 0; key < 400000; key++) {
        unsigned long before = growing.bucket_count();
        growing.insert(key);
        if (growing.bucket_count() != before) std::printf("%lu ", (unsigned long)growing.bucket_count());
    }
    std::puts("");
    while (reserved.bucket_count() < 4500000) {
        reserved.rehash(reserved.bucket_count() * 1.02 + 2);
        std::printf("%lu ", (unsigned long)reserved.bucket_count());
    }
}
"""
_MOST_CONSTANTS = 4
_OTHER_TABLE = r"hash(?!map|set)|bucket"  # Java's and Rust's own tables are safe.


@functools.lru_cache(4)
def _bucket_counts(runner: Runner, language: Language) -> list[list[int]]:
    """Those that a table grows through, and all that it can have."""
    lister = Program("buckets", "", language, (("main.cpp", _LISTING),), "main.cpp", ("main.cpp",))
    printed = ProblemObserver(runner, lister, "lister of bucket counts", 10).output(Input()).read()
    return [list(map(int, line.split())) for line in printed.splitlines()]


def colliding(stride: int, is_padded: bool, rng: Rng, count: int, low: int, high: int) -> list[int]:
    """Multiples of `stride`, too few to outgrow a table of that size. Then they repeat, or others follow."""
    keys = list(range(high - high % stride, max(low, 0) - 1, -stride)[: min(count, stride)]) or [high]
    if is_padded:
        return [*keys, *(key for key in range(low, low + 2 * count) if key % stride)][:count]
    return (keys * (1 + count // len(keys)))[:count]


def growing(counts: Sequence[int], is_padded: bool, rng: Rng, count: int, low: int, high: int) -> list[int]:
    """Aims at the best of the bucket counts that so many keys can make a table reach."""

    def work(before: int, buckets: int) -> int:
        keys = min(count, buckets, (high - max(low, 0)) // buckets)
        return 0 if keys <= before else keys * (keys - before if is_padded else count - before)

    _, buckets = max(zip([0, *counts], counts, strict=False), key=lambda pair: work(*pair))
    return colliding(buckets, is_padded, rng, count, low, high)


def reserved(counts: Sequence[int], factor: int, rng: Rng, count: int, low: int, high: int) -> list[int]:
    """For a table with room for a multiple of the number of keys."""
    return colliding(_at_least(counts, factor * count), False, rng, count, low, high)


def _at_least(counts: Sequence[int], wanted: int) -> int:
    return counts[min(bisect_left(counts, wanted), len(counts) - 1)]


def powers_of_two(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """A table that masks its keys sends these to one place."""
    stride = 1 << min(count.bit_length() + 1, (high.bit_length() + 3) // 2)
    return colliding(stride, False, rng, count, low, high)


def _keys(workshop: Workshop) -> list[Slot]:
    return with_range(workshop, 50_000, Holds.NUMBERS)


def _patterns(victim: Victim) -> Iterator[Pattern]:
    program, code = victim.program, code_of(victim.program)
    stated = [each for each in constants_of(program) if 500 <= each <= 4_500_000][:_MOST_CONSTANTS]
    makers: list[Numbers] = []
    if re.search(_OTHER_TABLE, code, re.I):
        makers += [powers_of_two, *(partial(colliding, each, False) for each in stated)]
    if program.language.id == "cpp" and "unordered_" in code:
        grown, every = _bucket_counts(victim.runner, replace(program.language, otherwise=None))
        equal = victim.workshop.plain.filling(
            {slot.names: numbers(greatest) for slot in _keys(victim.workshop)}
        )
        makers.append(partial(growing, grown, victim.workshop.make(equal, 5) is None))
        if "reserve" in code or "rehash" in code:
            makers += [partial(reserved, every, factor) for factor in (1, 2, 4)]
            for first in {_at_least(every, each * factor) for each in stated for factor in (1, 4)}:
                counts = [first]
                while counts[-1] < every[-1]:
                    counts.append(_at_least(every, 2 * counts[-1]))
                makers.append(partial(growing, counts, False))
    for make in makers:
        yield victim.workshop.bold.filling({slot.names: numbers(make) for slot in _keys(victim.workshop)})


ATTACK = Attack("an attack on hash tables", _patterns, _keys, f"unordered_|{_OTHER_TABLE}", trial_size=2000)
