"""The rules that values may obey. Readers check them, inference tries them, and formulas call them."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, islice, pairwise
from operator import eq, ge, le
from typing import TypeVar

from judge.shapes.plane import Point, is_in_line

T = TypeVar("T")
_MOST_FACTORED = 10**10


def is_prime(number: int) -> bool:
    """Past 10**10 no number is taken for one."""
    return 2 <= number <= _MOST_FACTORED and all(number % each for each in range(2, math.isqrt(number) + 1))


def is_date(text: str) -> bool:
    """As YYYY-MM-DD."""
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def is_power_of_two(number: int) -> bool:
    return number > 0 and number.bit_count() == 1


def are_primes(numbers: Iterable[int]) -> bool:
    return all(map(is_prime, set(numbers)))


def are_powers_of_two(numbers: Iterable[int]) -> bool:
    return all(map(is_power_of_two, set(numbers)))


def remainders(numbers: Iterable[int], divisor: int) -> set[int]:
    return {+number % divisor for number in numbers}


def are_distinct(items: Sequence[Hashable]) -> bool:
    return len(set(items)) == len(items)


def is_sorted(numbers: Sequence[int], descending: bool = False) -> bool:
    return all(map(ge if descending else le, numbers, islice(numbers, 1, None)))


def column(rows: Iterable[Sequence[T]], place: int) -> list[T]:
    return [row[place] for row in rows]


def diagonal(rows: Iterable[Sequence[object]]) -> set[object]:
    return {row[place] for place, row in enumerate(rows) if place < len(row)}


def holds(rows: Iterable[str], letter: str) -> bool:
    return any(letter in row for row in rows)


def is_symmetric(rows: Sequence[Sequence[object]]) -> bool:
    is_square = all(len(row) == len(rows) for row in rows)
    return is_square and all(map(eq, map(tuple, rows), zip(*rows, strict=True)))


def matched_brackets(text: str, pairs: str) -> tuple[list[tuple[int, int]], list[int]]:
    """The places of each pair, and of the brackets that have no partner."""
    closer_of = dict(zip(pairs[::2], pairs[1::2], strict=True))
    matched, lonely, waiting = [], [], list[int]()
    for place, bracket in enumerate(text):
        if bracket in closer_of:
            waiting.append(place)
        elif waiting and closer_of[text[waiting[-1]]] == bracket:
            matched.append((waiting.pop(), place))
        else:
            lonely.append(place)
    return matched, lonely + waiting


def first_in_line(points: Sequence[Point]) -> int | None:
    """The index of the first of some distinct points that is on a line with two earlier ones."""
    return next((index for index, point in enumerate(points) if is_in_line(point, points[:index])), None)


def is_convex(xs: Sequence[int], ys: Sequence[int]) -> bool:
    """Strictly, and counter-clockwise."""
    corners, windings = chain(zip(xs, ys, strict=True), zip(xs[:2], ys[:2], strict=True)), 0
    sides = ((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(corners))
    for first, second in pairwise(sides):
        if first[0] * second[1] <= first[1] * second[0]:
            return False
        windings += first < (0, 0) < second
    return len(xs) >= 3 and windings == 1


def are_apart(*columns: Sequence[float]) -> bool:
    """Whether no two figures touch: intervals (left, right), or circles (x, y, radius)."""
    if len(columns) == 2:
        return all(one[1] < other[0] for one, other in pairwise(sorted(zip(*columns, strict=True))))
    within_reach: list[tuple[float, ...]] = []
    for x, y, radius in sorted(zip(*columns, strict=True), key=lambda circle: circle[0] - circle[2]):
        within_reach = [each for each in within_reach if each[0] + each[2] >= x - radius]
        if any((x - a) ** 2 + (y - b) ** 2 <= (radius + r) ** 2 for a, b, r in within_reach):
            return False
        within_reach.append((x, y, radius))
    return True


def joining(starts: Iterable[int], ends: Iterable[int]) -> Iterator[bool]:
    """For each edge in turn, whether it joins two parts that were apart."""
    above: dict[int, int] = {}
    for u, v in zip(starts, ends, strict=True):
        while u in above:
            step = above[u]
            above[u] = u = above.get(step, step)
        while v in above:
            step = above[v]
            above[v] = v = above.get(step, step)
        if u != v:
            above[u] = v
        yield u != v


def joins(starts: Iterable[int], ends: Iterable[int]) -> int:
    """How many edges join two parts: n - 1 if a graph is connected, and all of them in a forest."""
    return sum(joining(starts, ends))


def roots(parents: Sequence[int], first: int) -> int:
    """How many parents are no vertex, where vertices count from `first`. 0 if the others form a cycle."""
    vertices = range(first, first + len(parents))
    edges = [(parent, child) for parent, child in zip(parents, vertices, strict=True) if parent in vertices]
    is_forest = joins(column(edges, 0), column(edges, 1)) == len(edges)
    return len(parents) - len(edges) if is_forest else 0


def reached(starts: Iterable[int], ends: Iterable[int], source: int) -> set[int]:
    """The vertices to which directed edges lead from the source."""
    after, found, waiting = defaultdict(list), {source}, [source]
    for u, v in zip(starts, ends, strict=True):
        after[u].append(v)
    for u in waiting:
        waiting += set(after[u]) - found
        found.update(after[u])
    return found


def is_acyclic(starts: Sequence[int], ends: Sequence[int]) -> bool:
    """Taken as directed."""
    entering, after = Counter(ends), defaultdict(list)
    for u, v in zip(starts, ends, strict=True):
        after[u].append(v)
    free = [u for u in after if u not in entering]
    for u in free:
        for v in after.get(u, ()):
            entering[v] -= 1
            if not entering[v]:
                free.append(v)
    return not entering.total()
