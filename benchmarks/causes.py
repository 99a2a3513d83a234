"""Prints rejected beginners' programs with the cause that each is given, for reading.

    python -m benchmarks.causes FOLDER [--held-out] [--count 100]

FOLDER is a copy of pmorvalho/C-Pack-IPAs. Odd exercises are for development, and even ones are held out.
"""

import argparse
import random
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import judge
from judge.core.results.grade import SubmissionResult
from judge.reports.summary import remark_lines, summary_line


def shuffled_programs(folder: Path, is_held_out: bool) -> list[Path]:
    """One wrong attempt for each student and exercise, since a student's attempts are much alike."""
    found = sorted((folder / "semantically_incorrect_submissions").glob("*/lab*/ex*/*.c"))
    found = [each for each in found if (int(each.parent.name[2:]) % 2 == 0) == is_held_out]
    random.Random(1).shuffle(found)
    return list({(each.parent, each.name.split("-")[1]): each for each in found}.values())


def rejections(folder: Path, programs: list[Path]) -> Iterator[tuple[Path, SubmissionResult]]:
    by_exercise = defaultdict(list)
    for each in programs:
        by_exercise[folder / "tests" / each.parent.parent.name / each.parent.name].append(each)
    for tests, group in by_exercise.items():
        with tempfile.TemporaryDirectory() as scratch:
            for file in [*tests.glob("*.in"), *tests.glob("*.out")]:
                shutil.copy(file, scratch)
            result = judge.grade(scratch, group, remarks=True, fail_fast=True, time_limit=0.5)
        graded = zip(group, result.submissions, strict=True)
        yield from ((path, each) for path, each in graded if each.verdict.is_rejection)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    waiting, kinds = shuffled_programs(options.folder, options.held_out), Counter[str]()
    while waiting and (wanted := options.count - kinds.total()):
        chosen, waiting = waiting[:wanted], waiting[wanted:]
        for path, each in rejections(options.folder, chosen):
            cause, test = each.cause, each.deciding_test
            assert cause
            is_specific = bool(cause.message) and cause.message != "the program printed nothing"
            kinds[cause.kind.value if is_specific else "none"] += 1
            print(f"#{kinds.total()} {'/'.join(path.parts[-4:])} {each.verdict}")
            print(
                f"  {test.expected[:120]!r} but {test.output[:120]!r}" if test else f"  {summary_line(each)}"
            )
            print(f"  {cause.kind}: {cause.message!r}", *remark_lines(each), sep="\n  ", flush=True)
    print(f"{kinds.total() - kinds['none']} of {kinds.total()} have a specific cause: {dict(kinds)}")


if __name__ == "__main__":
    main()
