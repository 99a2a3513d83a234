"""python -m benchmarks.ports [NAME...]: how many differences `judge ports` finds from the samples alone."""

import sys
import tempfile
from pathlib import Path

from benchmarks.ports.catalogue import DIFFERENCES, checked


def main() -> None:
    names, found, accused = sys.argv[1:] or list(DIFFERENCES), 0, 0
    print("| Difference | Found in | Usual cause | The faithful port |\n|---|---|---|---|")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            wrong, right = checked(name, Path(folder), seed=1).ports
        classes = ", ".join(each.name for each in wrong.classes if each.difference) or "missed"
        causes = ", ".join(
            dict.fromkeys(each.cause.partition(":")[0] for each in wrong.classes if each.cause)
        )
        print(f"| {name} | {classes} | {causes} | {'agrees' if right.agrees else 'DIFFERS'} |", flush=True)
        found, accused = found + (not wrong.agrees), accused + (not right.agrees)
    print(f"\n{found} of {len(names)} found; {accused} faithful ports said to differ")


main()
