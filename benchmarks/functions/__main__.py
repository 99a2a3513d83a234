"""Prints the table of targets for functions.

    python -m benchmarks.functions [--humanevalpack FOLDER] [--refactory FOLDER...] [--speed] [--sample N]

HumanEvalPack's folder holds python.jsonl and the other five languages; Refactory's are its questions.
Each miss, and each right solution that differs from the Python one, is named on standard error.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import judge
from benchmarks.functions import humanevalpack, refactory, speed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--humanevalpack", type=Path, metavar="FOLDER")
    parser.add_argument("--language", action="append", choices=list(humanevalpack.EXTENSIONS))
    parser.add_argument("--held-out", action="store_true", help="the tasks whose number divides by 3")
    parser.add_argument("--refactory", type=Path, nargs="+", default=[], metavar="FOLDER")
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--sample", type=int, default=20, metavar="N", help="a seeded sample of each")
    given = parser.parse_args()
    print("| Work | Measured | Target |\n|---|---|---|")
    are_met = True
    with tempfile.TemporaryDirectory() as scratch, judge.Workers(1) as workers:
        folder = Path(scratch)
        parts = [refactory.labels(each, given.sample, folder, workers) for each in given.refactory]
        for language in (given.language or humanevalpack.EXTENSIONS) if given.humanevalpack else ():
            tasks = humanevalpack.tasks_in(given.humanevalpack, language, given.held_out, given.sample)
            parts.append(humanevalpack.measured(tasks, language, folder, workers))
        parts += [speed.calls_in_a_second(folder, workers)] if given.speed else []
        for tally in (each for part in parts for each in part):
            print(f"| {tally.work} | {tally.measured} | {tally.target} |", flush=True)
            are_met &= tally.is_met
    return 0 if are_met else 1


if __name__ == "__main__":
    sys.exit(main())
