"""The time and memory that `judge infer` takes, on large tests of several shapes."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.inference.tally import Settings, Tally, note

MB = 10**6
Case = Callable[[random.Random], str]


def _array(rng: random.Random) -> str:
    n = rng.randint(90_000, 100_000)
    return f"{n} {rng.randint(1, n)}\n{' '.join(str(rng.randint(1, 10**9)) for _ in range(n))}\n"


def _tree(rng: random.Random) -> str:
    n = rng.randint(50_000, 60_000)
    edges = (f"{v} {rng.randint(1, v - 1)} {rng.randint(1, 10**4)}\n" for v in range(2, n + 1))
    return f"{n}\n{''.join(rng.sample(list(edges), n - 1))}"


def _grid(rng: random.Random) -> str:
    rows, columns = rng.randint(900, 1000), rng.randint(900, 1000)
    return f"{rows} {columns}\n" + "".join("".join(rng.choices(".#", k=columns)) + "\n" for _ in range(rows))


def _small_case(rng: random.Random) -> str:
    n, m = rng.randint(1, 10), rng.randint(1, 10)
    queries = (f"{rng.randint(1, n)} {rng.randint(1, 1000)}\n" for _ in range(m))
    return f"{n} {m}\n{' '.join(str(rng.randint(1, 1000)) for _ in range(n))}\n{''.join(queries)}"


SHAPES: dict[str, tuple[Case, int]] = {
    "arrays": (_array, 0),
    "trees": (_tree, 0),
    "grids": (_grid, 0),
    "small cases": (_small_case, MB),
    "one file of arrays": (_array, 100 * MB),
}
"""A case, and how many bytes of cases go in one file; 0 for a case to a file."""


def write_tests(folder: Path, case: Case, file_bytes: int, total: int) -> None:
    rng = random.Random(1)
    stock: list[str] = []
    while sum(map(len, stock)) < 5 * MB:  # Making cases takes longer than reading them, so they are reused.
        stock += [case(rng) for _ in range(1000 if 0 < file_bytes <= MB else 1)]
    written = number = 0
    while written < 0.97 * total:
        count = min(file_bytes, total) * len(stock) // sum(map(len, stock)) or 1
        cases, number = rng.choices(stock, k=count), number + 1
        with open(folder / f"{number}.in", "w") as file:
            written += sum(map(file.write, [f"{count}\n" if file_bytes else "", *cases]))
        answer = "".join(f"Case #{each}: 0\n" for each in range(1, count + 1)) if file_bytes else "0\n"
        (folder / f"{number}.ans").write_text(answer)


def measure(folder: Path) -> tuple[float, float]:
    """Seconds, and the peak memory of its largest process in MiB."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "judge", "infer", folder], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"judge infer failed on {folder}")
    seconds = time.perf_counter() - started
    note(
        folder.name,
        f"{seconds:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss >> 10} MiB",
    )
    return seconds, usage.ru_maxrss / 1024


def times(packages: list[Path], settings: Settings) -> Iterator[Tally]:
    for name, (case, file_bytes) in SHAPES.items():
        found = []
        for size in (10, 100):
            with tempfile.TemporaryDirectory() as work:
                (folder := Path(work, f"{size} MB of {name}")).mkdir()
                write_tests(folder, case, file_bytes, size * MB)
                found.append(measure(folder))
        (small, _), (large, memory) = found
        measured = f"{small:.1f} s; {large:.1f} s, {memory:.0f} MiB"
        is_met = small <= 2 and large <= 20 and memory < 300
        yield Tally(f"Time to infer from 10 MB; from 100 MB: {name}", measured, "2 s; 20 s, 300 MiB", is_met)
