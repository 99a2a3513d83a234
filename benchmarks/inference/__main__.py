"""Prints inference's table of targets for the packages below a folder.

    python -m benchmarks.inference FOLDER... [--only ROW] [--sample N] [--seconds S]

Every program of a package runs confined. A row that no package has the material for is left out. The row
for problems with a planted bug is `python -m benchmarks.bugs gen samples`.
"""

import argparse
import random
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.inference import accusations, formats, speed
from benchmarks.inference.tally import Settings, Tally, print_table

ROWS: dict[str, Callable[[list[Path], Settings], Iterable[Tally]]] = {
    "splitting": formats.splitting,
    "reads": formats.accepting_formats,
    "generating": formats.generated_inputs,
    "explaining": accusations.explained,
    "accusing": accusations.accused,
    "speed": speed.times,
}


def packages_in(folders: list[Path]) -> list[Path]:
    return sorted(
        {data.parent for folder in folders for data in folder.rglob("data") if any(data.rglob("*.in"))}
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--only", action="append", choices=list(ROWS), help="may be repeated")
    parser.add_argument("--sample", type=int, metavar="N", help="a seeded sample of the packages")
    parser.add_argument("--seconds", type=float, default=3, help="of stress for each accepted submission")
    parser.add_argument(
        "--accepted", type=int, default=2, metavar="N", help="submissions tried in each package"
    )
    arguments = parser.parse_args()
    packages = packages_in(arguments.folders)
    if arguments.sample:
        packages = sorted(random.Random(1).sample(packages, min(arguments.sample, len(packages))))
    settings = Settings(arguments.seconds, arguments.accepted)
    return print_table(tally for name in arguments.only or ROWS for tally in ROWS[name](packages, settings))


if __name__ == "__main__":
    sys.exit(main())
