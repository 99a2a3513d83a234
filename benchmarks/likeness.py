"""`judge similar` against copydetect on the IR-Plag set, and its cost on large classes.

    python -m benchmarks.likeness IR-PLAG-FOLDER [--sources FOLDER]

It needs `pip install copydetect`. `--sources` is a folder of other programs to time.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import judge

Scorer = Callable[[Path, Sequence[Path]], list[float]]


def auroc(copies: Sequence[float], others: Sequence[float]) -> float:
    wins = sum((copy > other) + (copy == other) / 2 for copy in copies for other in others)
    return wins / len(copies) / len(others)


def ours(original: Path, files: Sequence[Path]) -> list[float]:
    """The whole task is one class, and each file is scored against the original."""
    with tempfile.TemporaryDirectory() as folder:
        for index, file in enumerate([original, *files]):
            shutil.copy(file, Path(folder, f"s{index}.java"))
        scores = {frozenset((pair.a, pair.b)): pair.score for pair in judge.similar(folder).pairs}
    return [scores.get(frozenset(("s0.java", f"s{index}.java")), 0) for index in range(1, len(files) + 1)]


def copydetect(combine: Callable[[Sequence[float]], float]) -> Scorer:
    from copydetect import CodeFingerprint, compare_files

    def scores(original: Path, files: Sequence[Path]) -> list[float]:
        first, *rest = (CodeFingerprint(str(file), 25, 1, encoding="latin-1") for file in [original, *files])
        return [combine(compare_files(first, other)[1]) for other in rest]

    return scores


def accuracy(dataset: Path, score: Scorer) -> float:
    copies, others = list[float](), list[float]()
    for task in sorted(dataset.glob("case-*")):
        copied, own = (sorted((task / name).rglob("*.java")) for name in ("plagiarized", "non-plagiarized"))
        scores = score(next((task / "original").glob("*.java")), copied + own)
        copies += scores[: len(copied)]
        others += scores[len(copied) :]
    return auroc(copies, others)


def cost(texts: Sequence[str], size: int) -> tuple[float, float]:
    """Seconds and peak MiB of the command. A text that is used again gets other numbers."""
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        os.mkdir(f"{folder}/class")
        for index in range(size):
            text = texts[index % len(texts)]
            if index >= len(texts):
                text = re.sub(r"\b\d+\b", lambda _: str(rng.randrange(1000)), text)
            Path(folder, "class", f"s{index}.cpp").write_text(text)
        started = time.perf_counter()
        command = [sys.executable, "-m", "judge", "similar", "class"]
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit("judge similar failed")
        return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--sources", type=Path)
    arguments = parser.parse_args()
    print(f"AUROC, judge: {accuracy(arguments.dataset, ours):.3f}")
    for combine in (min, max):
        peer = accuracy(arguments.dataset, copydetect(combine))
        print(f"AUROC, copydetect ({combine.__name__} of its two scores): {peer:.3f}")
    files = sorted(file for file in (arguments.sources or arguments.dataset).rglob("*") if file.is_file())
    texts = [text for file in files if "main" in (text := file.read_text("latin-1")) and len(text) < 50_000]
    for size in (1000, 10_000):
        seconds, memory = cost(texts, size)
        print(f"{size:,} sources, from {len(texts):,} distinct: {seconds:.1f} s, {memory:.0f} MiB")


if __name__ == "__main__":
    main()
