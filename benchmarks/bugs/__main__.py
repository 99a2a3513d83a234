"""python -m benchmarks.bugs [MODE...] [--only NAME...]: runs `judge stress` on each problem.

read     from the `read` alone          right    the right solution, which must not be accused
gen      from gen.py alone              samples  from four samples alone
least    checks the stated least sizes by exhaustive search
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.bugs.catalogue import Bug, load_bugs
from benchmarks.bugs.least import least_failure
from judge.core.errors import InvalidInputError

_SOURCES = {
    "read": ["--read", "read.py", "wrong.py"],
    "right": ["--read", "read.py", "right.py"],
    "gen": ["--generator", "gen.py", "wrong.py"],
    "samples": ["samples", "wrong.py"],
}
_IN_TIME = 10


class Outcome(NamedTuple):
    is_found: bool
    """Whether it failed on an input that the written `read` accepts."""
    is_least: bool
    seconds: float
    words: str


def _write_samples(folder: Path) -> None:
    """The generator's first four inputs that the wrong solution gets right: samples seldom show a bug."""

    def run(script: str, *arguments: str, text: str = "") -> str:
        words = [sys.executable, script, *arguments]
        return subprocess.run(
            words, input=text, cwd=folder, capture_output=True, text=True, check=True
        ).stdout

    (folder / "samples").mkdir()
    texts = (run("gen.py", str(seed)) for seed in range(1, 500))
    answered = ((text, run("brute.py", text=text)) for text in texts)
    passed = ((text, answer) for text, answer in answered if run("wrong.py", text=text) == answer)
    for number, (text, answer) in zip(range(1, 5), passed, strict=False):
        (folder / f"samples/{number}.in").write_text(text)
        (folder / f"samples/{number}.ans").write_text(answer)


def _stress(bug: Bug, mode: str, options: Sequence[str]) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="judge-bugs-") as name:
        folder = Path(name)
        bug.write(folder)
        if mode == "samples":
            _write_samples(folder)
        words = [
            sys.executable,
            "-m",
            "judge",
            "stress",
            *_SOURCES[mode],
            "--reference",
            "brute.py",
            *options,
        ]
        started = time.perf_counter()
        done = subprocess.run([*words, "--json", "result.json"], cwd=folder, capture_output=True, text=True)
        seconds = time.perf_counter() - started
        if done.returncode > 1:
            return Outcome(False, False, seconds, f"ERROR: {done.stderr.strip()[-300:]!r}")
        example = json.loads((folder / "result.json").read_text())["counterexample"]
    if example is None:
        return Outcome(False, False, seconds, "none")
    try:
        size = bug.size_of(example["input"])
    except InvalidInputError as error:
        return Outcome(False, False, seconds, f"INVALID: {error}")
    return Outcome(True, size == bug.least, seconds, f"{size}: {example['input'][:60]!r}")


def _measure(bugs: Sequence[Bug], mode: str, options: Sequence[str]) -> bool:
    """Whether the mode's targets are met."""
    print(f"\n| {mode} | Least | Seconds | CPU seconds | Counterexample |\n|---|---|---|---|---|")
    outcomes = []
    for bug in bugs:
        before = sum(os.times()[2:4])
        outcomes.append(outcome := _stress(bug, mode, options))
        times = f"{outcome.seconds:.1f} | {sum(os.times()[2:4]) - before:.1f}"
        print(f"| {bug.name} | {bug.least} | {times} | {outcome.words} |", flush=True)
    total = len(bugs)
    if mode == "right":
        cleared = sum(each.words == "none" for each in outcomes)
        print(f"\n{cleared} of {total} right solutions passed")
        return cleared == total
    found, least = sum(each.is_found for each in outcomes), sum(each.is_least for each in outcomes)
    quick = sum(each.is_least and each.seconds <= _IN_TIME for each in outcomes)
    print(f"\nOf {total}: {found} found, {least} at their least size, {quick} of those within {_IN_TIME} s")
    return {
        "read": found == total and quick >= 0.9 * total,
        "gen": least >= 0.85 * total,
        "samples": found >= 0.85 * total,
    }[mode]


def _check_least(bugs: Sequence[Bug]) -> bool:
    print("\n| least | Stated | Found | Inputs that passed before it | Input |\n|---|---|---|---|---|")
    agree = True
    for bug in bugs:
        text, passed = least_failure(bug)
        agree &= bug.size_of(text) == bug.least
        print(f"| {bug.name} | {bug.least} | {bug.size_of(text)} | {passed:,} | {text!r} |", flush=True)
    return agree


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("modes", nargs="*", metavar="MODE")
    parser.add_argument("--only", nargs="+", metavar="NAME")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--seconds", help="for searching and for shrinking, on a slow or busy machine")
    arguments = parser.parse_args()
    if unknown := set(arguments.modes) - {*_SOURCES, "least"}:
        parser.error(f"unknown mode {unknown.pop()}")
    bugs = [bug for bug in load_bugs() if bug.name in (arguments.only or [bug.name])]
    options = ["--seed", arguments.seed]
    if arguments.seconds:
        options += ["--seconds", arguments.seconds, "--shrink-seconds", arguments.seconds]
    met = [
        _check_least(bugs) if mode == "least" else _measure(bugs, mode, options)
        for mode in arguments.modes or _SOURCES
    ]
    return 0 if all(met) else 1


sys.exit(main())
