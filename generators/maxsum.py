"""Max Sum: how a sequence is read and made."""

from judge import Reader, Rng


def read(r: Reader) -> list[int]:
    n = r.integer("N", 1, 100_000, newline=False)
    return r.array("a", n, -1000, 1000)


def uniform(rng: Rng, n: int, low: int = -1000, high: int = 1000) -> str:
    return _written([rng.randint(low, high) for _ in range(n)])


def best_at_end(rng: Rng, n: int, length: int) -> str:
    """A long descent, and then the best run, which takes in the last element."""
    return _written(
        [rng.randint(-1000, -900) for _ in range(n - length)] + [rng.randint(1, 1000) for _ in range(length)]
    )


def twin_peaks(rng: Rng, n: int) -> str:
    """The same stretch twice, with a deep valley between, so that the best sum is reached twice."""
    stretch = [rng.randint(-3, 3) for _ in range(n // 3)]
    return _written(stretch + [-1000] * (n - 2 * len(stretch)) + stretch)


def _written(values: list[int]) -> str:
    return f"{len(values)} {' '.join(map(str, values))}\n"
