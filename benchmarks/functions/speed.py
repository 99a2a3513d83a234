"""Calls compared in a second, Python against Rust, beside a plain loop that only calls the reference."""

import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import judge
from benchmarks.inference.tally import Tally

_PYTHON = "def top(xs: list[int], k: int) -> list[int]:\n    return sorted(xs, reverse=True)[: max(k, 0)]\n"
_RUST = """fn top(mut xs: Vec<i128>, k: i128) -> Vec<i128> {
    xs.sort_by(|a, b| b.cmp(a));
    xs.truncate(k.clamp(0, 1000) as usize);
    xs
}
"""
_SECONDS = 5


def calls_in_a_second(folder: Path, workers: judge.Workers) -> Iterator[Tally]:
    (folder / "top.py").write_text(_PYTHON)
    (folder / "top.rs").write_text(_RUST)
    names: dict[str, Any] = {"candidate": f"{folder}/top.rs:top", "reference": f"{folder}/top.py:top"}
    judge.stress(None, cases=10, seed=1, workers=workers, **names)  # Compiling is not counted.
    started = time.monotonic()
    result = judge.stress(None, seconds=_SECONDS, seed=1, workers=workers, **names)
    ours, plain = (result.cases_compared or 0) / (time.monotonic() - started), _plain_loop()
    assert result.ok
    measured = f"{ours:,.0f}, or {ours / plain:.2f} of {plain:,.0f}"
    yield Tally("Calls compared in a second", measured, "0.2 of a plain loop", ours >= plain / 5)


def _plain_loop() -> float:
    defined: dict[str, Any] = {}
    exec(_PYTHON, defined)
    top, rng, calls, started = defined["top"], random.Random(1), 200_000, time.monotonic()
    for _ in range(calls):
        top([rng.randint(-100, 100) for _ in range(rng.randint(0, 8))], rng.randint(0, 8))
    return calls / (time.monotonic() - started)
