"""Points and convex polygons with integer coordinates."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, count, islice

from judge.core.rng import Rng
from judge.shapes.arrays import array
from judge.shapes.common import check_shape, window

POINT_SHAPES = ("random", "few", "small", "bounds", "collinear", "lattice", "convex")
POLYGON_SHAPES = ("random", "small", "large")
Point = tuple[int, int]


def points(
    rng: Rng,
    n: int,
    low: int,
    high: int,
    shape: str = "random",
    *,
    distinct: bool = False,
    general: bool = False,
) -> list[Point]:
    """`n` points with both coordinates from `low` to `high`. If `general`, no three are on a line."""
    check_shape(shape, POINT_SHAPES)
    if n <= 0:
        return []
    found = _shaped(rng, n, low, high, shape)
    if not distinct and not general:
        return found
    if general and n > 60:
        return found if shape == "convex" and len(hull(found)) == n else _on_parabola(rng, n, low, high)
    others = ((rng.randint(low, high), rng.randint(low, high)) for _ in range(20 * n + 100))
    kept: dict[Point, None] = {}
    for point in chain(found, others):
        if not general or (point not in kept and not is_in_line(point, list(kept))):
            kept[point] = None
        if len(kept) == n:
            return list(kept)
    raise ValueError(f"no room was found for {n} such points from {low} to {high}")


def _shaped(rng: Rng, n: int, low: int, high: int, shape: str) -> list[Point]:
    if shape == "convex" and n > 2 and n**3 <= 8 * (high - low) ** 2:
        return rng.sample(polygon(rng, n, low, high), n)
    if shape == "collinear":
        xs = array(rng, n, low, high, "distinct")
        level = rng.randint(low, high)
        lines = ([level] * n, xs, [low + high - x for x in xs])
        found = list(zip(xs, rng.choice(lines), strict=True))
        return [(y, x) for x, y in found] if rng.chance(0.5) else found
    if shape == "lattice":
        side = min(math.isqrt(n - 1) + 1, high - low + 1)
        step = rng.choice((1, max(1, (high - low) // side)))
        return rng.sample([(low + i % side * step, low + i // side % side * step) for i in range(n)], n)
    values = shape if shape in ("few", "small", "bounds") else "random"
    return list(zip(array(rng, n, low, high, values), array(rng, n, low, high, values), strict=True))


def _on_parabola(rng: Rng, n: int, low: int, high: int) -> list[Point]:
    """A line meets a parabola at most twice, also modulo a prime."""
    downwards = range(min(high - low + 1, 2**31), max(n, 2) - 1, -1)
    prime = next((p for p in downwards if all(p % d for d in range(2, math.isqrt(p) + 1))), None)
    if prime is None:
        raise ValueError(f"no room was found for {n} points in general position from {low} to {high}")
    factor = rng.randint(1, prime - 1)
    return [(low + x, low + factor * x * x % prime) for x in rng.sample(range(prime), n)]


def is_in_line(point: Point, others: Sequence[Point]) -> bool:
    """Whether it lies on a line with two of the others, none of which equals it."""
    directions = set()
    for x, y in others:
        dx, dy = max((x - point[0], y - point[1]), (point[0] - x, point[1] - y))
        divisor = math.gcd(dx, dy)
        directions.add((dx // divisor, dy // divisor))
    return len(directions) < len(others)


def hull(found: Iterable[Point]) -> list[Point]:
    """The corners, counter-clockwise from the least."""
    ordered, corners = sorted(set(found)), list[Point]()
    for side in (ordered, ordered[::-1]):
        trail: list[Point] = []
        for x, y in side:
            while len(trail) > 1:
                (ax, ay), (bx, by) = trail[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                trail.pop()
            trail.append((x, y))
        corners += trail[:-1]
    return corners


def polygon(
    rng: Rng, n: int, low: int, high: int, shape: str = "random", *, clockwise: bool = False
) -> list[Point]:
    """The `n` corners of a strictly convex polygon."""
    check_shape(shape, POLYGON_SHAPES)
    if n < 3:
        raise ValueError(f"a polygon cannot have {n} corners")
    near = window(low, high, 3 * n) if shape == "small" else (low, high)
    corners = _hull_of_random(rng, n, *near) if n <= 30 and shape != "large" else []
    if len(corners) < n:
        corners = _stretched(rng, _tightest(n), low, high, shape)
    corners = [corners[index] for index in sorted(rng.sample(range(len(corners)), n))]
    start = rng.randrange(n)
    return (corners[start:] + corners[:start])[:: -1 if clockwise else 1]


def _hull_of_random(rng: Rng, n: int, low: int, high: int) -> list[Point]:
    return hull((rng.randint(low, high), rng.randint(low, high)) for _ in range(n * n))


def _shortest_steps() -> Iterator[Point]:
    """One for each direction in a half plane."""
    for length in count(1):
        for dx in range(length, 0, -1):
            if math.gcd(dx, length) == 1:
                yield from ((dx, length - dx), (dx - length, dx))


def _tightest(n: int) -> list[Point]:
    """At least `n` corners, close together."""
    steps = list(islice(_shortest_steps(), (n + 1) // 2))
    steps.sort(key=lambda step: Fraction(-step[0], abs(step[0]) + step[1]))
    corners = [(0, 0)]
    for dx, dy in steps + [(-dx, -dy) for dx, dy in steps[:-1]]:
        corners.append((corners[-1][0] + dx, corners[-1][1] + dy))
    return corners


def _stretched(rng: Rng, corners: list[Point], low: int, high: int, shape: str) -> list[Point]:
    axes = []
    for values in zip(*corners, strict=True):
        least, width = min(values), max(values) - min(values)
        if width > high - low:
            raise ValueError(f"no room was found for a convex polygon of this size from {low} to {high}")
        most = (high - low) // width
        scale = {"small": 1, "large": most}.get(shape) or rng.randint(1, most)
        start = rng.randint(*window(low, high - scale * width, 3)) if shape == "small" else low
        axes.append([start + (value - least) * scale for value in values])
    return list(zip(axes[0], axes[1], strict=True))
