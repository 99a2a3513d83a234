"""Intervals on a line."""

from judge.core.rng import Rng
from judge.shapes.arrays import array
from judge.shapes.common import check_shape

INTERVAL_SHAPES = ("random", "few", "bounds", "short", "long", "nested", "disjoint", "touching")


def intervals(
    rng: Rng, n: int, low: int, high: int, shape: str = "random", *, strict: bool = False
) -> list[tuple[int, int]]:
    """`n` pairs with low <= left <= right <= high; if `strict`, left < right."""
    check_shape(shape, INTERVAL_SHAPES)
    if n <= 0:
        return []
    gap = int(strict)
    ends = array(rng, 2 * n, low, high - gap, shape if shape in ("few", "bounds") else "random")
    if shape in ("nested", "disjoint", "touching"):
        ends.sort()
    lefts, rights = ends[::2], ends[1::2]
    if shape == "nested":
        lefts, rights = ends[:n], ends[n:][::-1]
    elif shape == "touching":
        rights = [max(left, after - gap) for left, after in zip(lefts, [*lefts[1:], ends[-1]], strict=True)]
    elif shape == "short":
        rights = [min(high - gap, left + rng.randint(0, 2)) for left in lefts]
    elif shape == "long":
        lefts, rights = array(rng, n, low, high - gap, "low"), array(rng, n, low, high - gap, "large")
    spans = [(min(pair), max(pair) + gap) for pair in zip(lefts, rights, strict=True)]
    if rng.chance(0.7):
        rng.shuffle(spans)
    return spans
