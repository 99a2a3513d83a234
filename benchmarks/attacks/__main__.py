"""Stress-tests each weak program of the catalogue at default settings, with and without its mechanism.

python -m benchmarks.attacks [NAME...] [--only weak|without|right]
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest import mock

import judge
from benchmarks.attacks.catalogue import CATALOGUE
from judge.search.hunting import hunting_plan
from judge.search.plan import Plan

_COLUMNS = {"weak": "The weak program", "without": "Without the mechanism", "right": "The right program"}


def _outcome(workers: judge.Workers, read: Path, right: Path, candidate: Path, dropped: str | None) -> str:
    def reduced(*arguments: Any) -> Plan:
        plan = hunting_plan(*arguments)
        return replace(plan, sources=tuple(each for each in plan.sources if each.title != dropped))

    with mock.patch("judge.search.stress.hunting_plan", reduced):
        result = judge.stress(
            None,
            candidate,
            reference=right,
            read=read,
            seed=1,
            time_limit=1,
            shrink_seconds=0.1,
            workers=workers,
        )
    if found := result.counterexample:
        growth = found.growth.words if found.growth else ""
        return ", ".join(
            filter(None, [f"{found.verdict} in {result.search_seconds:.1f} s", found.found_by, growth])
        )
    return "nothing"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(CATALOGUE)}")
    parser.add_argument("--only", action="append", choices=list(_COLUMNS), help="may be repeated")
    arguments = parser.parse_args()
    columns, faults = arguments.only or list(_COLUMNS), 0
    print("| Weakness |", " | ".join(_COLUMNS[column] for column in columns), "|")
    print("|---" * (1 + len(columns)) + "|")
    with tempfile.TemporaryDirectory() as folder, judge.Workers(1, "required") as workers:
        for name in arguments.names or CATALOGUE:
            read, right, weak = CATALOGUE[name].write(Path(folder, name))
            runs = {
                "weak": (weak, None),
                "without": (weak, CATALOGUE[name].mechanism),
                "right": (right, None),
            }
            row = {column: _outcome(workers, read, right, *runs[column]) for column in columns}
            faults += row.get("weak") == "nothing" or row.get("right", "nothing") != "nothing"
            print(f"| {name} |", " | ".join(row.values()), "|", flush=True)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
