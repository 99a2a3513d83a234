"""Prints the table of targets for what is read from statements.

    python -m benchmarks.statements FOLDER... [--only ROW] [--sample N]

A folder holds Kattis packages, Codeforces problems (PROBLEM.md and tests/), Luogu problems (index.md),
Library Checker problems (task.md) or saved pages. Each miss is named on standard error.
"""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks import hunting
from benchmarks.inference.tally import Tally, print_table
from benchmarks.statements import fit
from benchmarks.statements.material import problems_in

_ROWS = ("fit", "validity", "search")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--only", action="append", choices=_ROWS, help="may be repeated")
    parser.add_argument("--sample", type=int, default=200, metavar="N", help="a seeded sample of each folder")
    arguments = parser.parse_args()
    problems = [each for folder in arguments.folders for each in problems_in(folder, arguments.sample)]
    rows: dict[str, Callable[[], Iterable[Tally]]] = {
        "fit": lambda: fit.fitting(problems),
        "validity": lambda: fit.validity(problems),
        "search": lambda: hunting.rows(arguments.folders),
    }
    return print_table(tally for name in arguments.only or _ROWS for tally in rows[name]())


if __name__ == "__main__":
    sys.exit(main())
