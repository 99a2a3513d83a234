"""Arrays and permutations."""

from judge.core.rng import Rng
from judge.shapes.common import check_shape, picks, uniform, window

ARRAY_SHAPES = (
    "random", "few", "equal", "small", "large", "low", "bounds", "sorted", "reversed", "runs", "periodic",
    "zigzag", "distinct",
)  # fmt: skip
PERMUTATION_SHAPES = ("random", "sorted", "reversed", "runs", "zigzag", "nearly_sorted", "cycle", "cycles")


def array(
    rng: Rng, n: int, low: int, high: int, shape: str = "random", *, distinct: bool = False
) -> list[int]:
    """`n` integers from `low` to `high`."""
    check_shape(shape, ARRAY_SHAPES)
    if n <= 0:
        return []
    if high - low + 1 < (n if distinct else 1):
        raise ValueError(f"there are too few values from {low} to {high} for an array of {n}")
    if distinct or (shape == "distinct" and high - low + 1 >= n):
        return _arranged(rng, _distinct(rng, n, low, high, shape), shape)
    if shape in ("few", "equal", "periodic"):
        pool = [_landmark(rng, low, high) for _ in range(1 if shape == "equal" else rng.randint(2, 4))]
        return picks(rng, pool, n) if shape == "few" else (pool * n)[:n]
    if shape == "bounds":
        values = picks(rng, (low, high), n)
        values[:2] = (low, high)[:n] if n > 1 else values
        rng.shuffle(values)
        return values
    low, high = _part(low, high, shape, rng.choice((1, 2, 3, 10)) + (shape == "small"))
    return _arranged(rng, uniform(rng, n, low, high), shape)


def _landmark(rng: Rng, low: int, high: int) -> int:
    if rng.chance(0.5):
        return rng.randint(low, high)
    return rng.choice((low, high, rng.randint(*window(low, high, 3))))


def _part(low: int, high: int, shape: str, width: int) -> tuple[int, int]:
    parts = {
        "small": window(low, high, width),
        "large": (max(low, high - width + 1), high),
        "low": (low, min(high, low + width - 1)),
    }
    return parts.get(shape, (low, high))


def _distinct(rng: Rng, n: int, low: int, high: int, shape: str) -> list[int]:
    low, high = _part(low, high, shape, n + rng.randint(0, 2))
    if high - low > 4 * n:
        seen = dict.fromkeys((low, high)[:n] if shape == "bounds" else ())
        while len(seen) < n:
            seen[rng.randint(low, high)] = None
        return list(seen)
    return rng.sample(range(low, high + 1), n)


def _arranged(rng: Rng, values: list[int], shape: str) -> list[int]:
    if shape in ("sorted", "reversed"):
        values.sort(reverse=shape == "reversed")
    elif shape == "runs":
        step = rng.randint(2, max(2, len(values) // 2))
        for start in range(0, len(values), step):
            values[start : start + step] = sorted(values[start : start + step], reverse=rng.chance(0.5))
    elif shape == "zigzag":
        ranked, half = sorted(values), (len(values) + 1) // 2
        values[::2], values[1::2] = ranked[:half], ranked[half:][::-1]
    return values


def permutation(rng: Rng, n: int, shape: str = "random", *, first: int = 1) -> list[int]:
    """Each of `n` numbers, counted from `first`, once."""
    check_shape(shape, PERMUTATION_SHAPES)
    values = list(range(first, first + n))
    if shape == "nearly_sorted":
        for _ in range(rng.randint(1, 3) if n > 1 else 0):
            one, other = rng.sample(range(n), 2)
            values[one], values[other] = values[other], values[one]
        return values
    order = rng.sample(values, len(values))
    if shape not in ("cycle", "cycles"):
        return _arranged(rng, order, shape)
    start, longest = 0, rng.randint(2, max(2, n))
    while start < n:
        cycle = order[start : start + (n if shape == "cycle" else rng.randint(1, longest))]
        for here, there in zip(cycle, cycle[1:] + cycle[:1], strict=True):
            values[here - first] = there
        start += len(cycle)
    return values
