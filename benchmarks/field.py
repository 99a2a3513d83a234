"""Grades a seeded sample of a real contest's submissions, as downloaded, with one lenient command.

    python -m benchmarks.field FOLDER [--count 300] [--seed 1] [--skip 0] [--work DIR] [-- MORE FLAGS]

FOLDER holds `sources/`, with a file for each contestant, beside `*input.txt` and `*output.txt`. A file whose
name begins with a number was accepted in the contest, and one that begins with `x.` was not. The names are
real people's, so only counts are printed; the result in the work folder has the rows.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

TARGET = 0.9
# Contestants ran their programs on their own machines, and had six minutes.
LIMITS = ("--time-limit", "60", "--memory-limit", "4096")
TIGHTER_SECONDS, TIGHTER_BYTES = 10, 1 << 30


def lay_out(folder: Path, work: Path, count: int, seed: int, skip: int) -> None:
    for name in ("tests", "field"):
        shutil.rmtree(work / name, ignore_errors=True)
        (work / name).mkdir(parents=True)
    shutil.copy(next(folder.glob("*input.txt")), work / "tests" / "1.in")
    shutil.copy(next(folder.glob("*output.txt")), work / "tests" / "1.ans")
    sources = sorted((folder / "sources").iterdir())
    random.Random(seed).shuffle(sources)  # A smaller sample is the beginning of a larger one.
    for source in sources[skip : skip + count]:
        shutil.copy(source, work / "field")


def outcome_of(row: dict[str, Any]) -> str:
    if row["verdict"] == "AC":
        return "AC, accommodated" if row["accommodations"] else "AC as it is"
    cause = row["cause"]["kind"] if row["cause"] else row["student"]["status"]
    return f"{row['verdict'] or 'not run'}: {cause}"


def is_lean(row: dict[str, Any] | None) -> bool:
    """Whether it is accepted, and kept to the tighter limits."""
    if row is None or row["verdict"] != "AC":
        return False
    return all(
        t["cpu_seconds"] <= TIGHTER_SECONDS and t["memory_bytes"] <= TIGHTER_BYTES for t in row["tests"]
    )


def report(rows: list[dict[str, Any]], files: list[str]) -> bool:
    """Prints the counts. A file that has no row counts as not accepted."""
    by_file = {Path(row["path"]).name: row for row in rows}
    shares = []
    for title, was_accepted in (("Accepted in the contest", True), ("Rejected in the contest", False)):
        group = [by_file.get(name) for name in files if name[0].isdigit() == was_accepted]
        passed = sum(row is not None and row["verdict"] == "AC" for row in group)
        shares.append(passed / max(1, len(group)))
        print(f"{title}: {passed} of {len(group)} get AC ({shares[-1]:.1%})")
        print(
            f"  {sum(map(is_lean, group))} of those within {TIGHTER_SECONDS} s and {TIGHTER_BYTES >> 30} GiB"
        )
        for outcome, count in Counter(outcome_of(row) if row else "no row" for row in group).most_common():
            print(f"  {count:4}  {outcome}")
    return shares[0] >= TARGET


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.field", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("flags", nargs="*", help="for `judge grade`, after --")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--skip", type=int, default=0, help="leave out this many first, for another sample")
    parser.add_argument("--work", type=Path, help="keep the sample and its result in this folder")
    arguments = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory(prefix="judge-field-") as temporary:
        work = arguments.work or Path(temporary)
        lay_out(arguments.folder, work, arguments.count, arguments.seed, arguments.skip)
        (work / "result.json").unlink(missing_ok=True)
        command = ["grade", "./tests", "--batch", "field", "--lenient", *LIMITS, "--json", "result.json"]
        with open(work / "log", "wb") as log:
            subprocess.run([sys.executable, "-m", "judge", *command, *arguments.flags], cwd=work, stdout=log)
        rows = json.loads((work / "result.json").read_text(encoding="utf-8"))["submissions"]
        return 0 if report(rows, [path.name for path in (work / "field").iterdir()]) else 1


if __name__ == "__main__":
    sys.exit(main())
