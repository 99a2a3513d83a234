"""A small workspace whose tests come from a generator function."""

from support import write

import judge

MODULE = '''"""How one case of peak is read, and how cases are made."""

from judge import Reader, Rng


def read(r: Reader) -> list[int]:
    n = r.integer("n", 1, 1000)
    return r.array("a", n, -1000, 1000)


def random_numbers(rng: Rng, n: int, size: int = 1000) -> str:
    """A generator takes `rng` first, and returns the text of one case."""
    numbers = [rng.randint(-size, size) for _ in range(n)]
    return f"{n}\\n{' '.join(map(str, numbers))}\\n"
'''
RANDOM = """
tests:
  - cases:
      - {generator: random_numbers, seed: 1, count: 50, params: {n: 1..4, size: 5}}
  - cases:
      - {generator: random_numbers, seed: 2, count: 40, params: {n: 5..1000}}
      - {generator: random_numbers, seed: 3, count: 2, params: {n: 1000}}
      - {input: "1\\n-1000", expected: -1000}
"""


def new_peak():
    judge.new_problem("peak")
    write("generators/peak.py", MODULE)
    write("cases/peak/random.yaml", RANDOM)
