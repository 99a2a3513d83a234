"""How one case of PROBLEM_ID is read, and how cases are made."""

from judge import Reader, Rng


def read(r: Reader) -> list[int]:
    n = r.integer("n", 1, 1000)
    return r.array("a", n, -1000, 1000)


def random_numbers(rng: Rng, n: int, size: int = 1000) -> str:
    """A generator takes `rng` first, and returns the text of one case."""
    numbers = [rng.randint(-size, size) for _ in range(n)]
    return f"{n}\n{' '.join(map(str, numbers))}\n"
