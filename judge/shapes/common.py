from collections.abc import Iterable, Sequence
from typing import TypeVar

from judge.core.errors import did_you_mean
from judge.core.rng import Rng

T = TypeVar("T")


def lines(rows: Iterable[object]) -> str:
    """Rows as text, one to a line: `lines([(n, m), *edges])`."""
    return "".join(
        (" ".join(map(str, row)) if isinstance(row, list | tuple) else str(row)) + "\n" for row in rows
    )


def picks(rng: Rng, items: Sequence[T], k: int) -> list[T]:
    """With repeats. It is several times quicker than `rng.choices`, whose draws may not change."""
    chance, size = rng.random, len(items)
    return [items[int(chance() * size)] for _ in range(k)]


def uniform(rng: Rng, n: int, low: int, high: int) -> list[int]:
    if high - low < 1 << 40:
        return picks(rng, range(low, high + 1), n)
    return [rng.randint(low, high) for _ in range(n)]


def check_shape(shape: str, known: Sequence[str]) -> None:
    if shape not in known:
        raise ValueError(f"there is no shape '{shape}'{did_you_mean(shape, known)}")


def window(low: int, high: int, width: int) -> tuple[int, int]:
    """The part of a range that is nearest to zero: at least `width` values, if there are so many."""
    start = max(low, min(-(width // 2), high - width + 1))
    return start, min(high, max(start + width - 1, width // 2))
