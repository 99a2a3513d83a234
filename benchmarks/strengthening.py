"""Chooses tests on half of a class's wrong programs, and counts how many of the other half they reject.

    python -m benchmarks.strengthening FOLDER [--exercises odd] [--cases 800] [-- MORE FLAGS]

FOLDER is a copy of C-Pack-IPAs. The first test or two of an exercise stand for a weak set of tests. A wrong
program is one that passes those and, by the data set's own record, fails another of the course's tests. The
halves share no student. The class also gets programs that pass all of the course's tests.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import judge

TARGET = 0.9
EACH_HALF, PASSING = 8, 10


def wrong_programs(folder: Path, exercise: str, kept: list[str]) -> dict[str, Path]:
    """One for each student."""
    found = {}
    for record in sorted(folder.glob(f"semantically_incorrect_submissions/*/{exercise}/*/ex*.md")):
        failed = re.findall(r"(?m)^- (ex\w+): ", record.read_text(errors="replace"))
        if failed and not set(failed) & set(kept):
            found[record.stem.split("-")[1]] = record.with_suffix(".c")
    return found


def statement_of(folder: Path, exercise: str) -> str:
    lab, name = exercise.split("/")
    sections = re.split(r"(?m)^(?=#+ )", (folder / f"IPAs_description/{lab.capitalize()}.md").read_text())
    return next(each for each in sections if name in each.partition("\n")[0].lower())


def measure(folder: Path, exercise: str, work: Path, args: argparse.Namespace) -> Counter[str]:
    rng, tests = random.Random(f"{args.seed} {exercise}"), sorted((folder / "tests" / exercise).glob("*.in"))
    kept = tests[: 2 if len(tests) > 3 else 1]
    wrong = wrong_programs(folder, exercise, [each.stem for each in kept])
    students = rng.sample(sorted(wrong), min(len(wrong), 2 * EACH_HALF))
    seen, unseen = students[::2], students[1::2]
    if not unseen:
        return Counter()
    passing = {
        each.stem.split("-")[1]: each for each in sorted(folder.glob(f"correct_submissions/*/{exercise}/*.c"))
    }
    others = rng.sample(sorted(passing.keys() - set(students)), PASSING)
    files = {f"tests/{path.name}": path for each in kept for path in (each, each.with_suffix(".out"))}
    files |= {f"class/wrong-{each}.c": wrong[each] for each in seen}
    files |= {f"class/passing-{each}.c": passing[each] for each in others}
    files |= {f"unseen/{each}.c": wrong[each] for each in unseen}
    for name, source in files.items():
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, work / name)
    (work / "tests/statement.md").write_text(statement_of(folder, exercise))
    # A program that fails the kept tests here, or does not compile, is no case for new tests.
    graded = judge.grade_batch(work / "tests", work / "unseen", time_limit=0.5).submissions
    unseen = [each.name for each in graded if each.accepted]
    words = [
        "strengthen",
        "tests",
        "--batch",
        "class",
        "--out",
        "more",
        "--cases",
        str(args.cases),
        "--json",
        "r.json",
    ]
    words += ["--reference", str(folder / f"reference_implementations/{exercise}.c"), "--time-limit", "0.5"]
    done = subprocess.run(
        [sys.executable, "-m", "judge", *words, *args.flags], cwd=work, capture_output=True, text=True
    )
    if done.returncode > 1:
        print(f"{exercise}: {done.stderr.strip().splitlines()[-1]}")
        return Counter(unseen=len(unseen))
    result = json.loads((work / "r.json").read_text())
    exposed = {name for test in result["added"] for name in test["exposes"]}
    shutil.copytree(work / "more", work / "tests", dirs_exist_ok=True)
    graded = judge.grade_batch(work / "tests", work / "unseen", time_limit=0.5).submissions
    passed = [*exposed, *result["not_exposed"]]
    return Counter(
        unseen=len(unseen),
        rejected=sum(each.name in unseen and not each.accepted for each in graded),
        seen=sum(name.startswith("wrong") for name in passed),
        exposed=sum(name.startswith("wrong") for name in exposed),
        passing=sum(name.startswith("passing") for name in passed),
        caught=sum(name.startswith("passing") for name in exposed),
        tests=len(result["added"]),
        aside=len(result["set_aside"]),
    )


def line(name: str, counts: Counter[str]) -> str:
    return (
        f"{name:11} unseen rejected {counts['rejected']:2} of {counts['unseen']:2}; "
        f"seen exposed {counts['exposed']:2} of {counts['seen']:2}; "
        f"passed by the course, exposed {counts['caught']:2} of {counts['passing']:2}; "
        f"tests {counts['tests']}, set aside {counts['aside']}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--exercises", default="odd", help="odd, even, or a list such as lab02/ex01,lab03/ex05"
    )
    parser.add_argument("--cases", type=int, default=800)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, help="a new folder in which to keep the results")
    parser.add_argument("flags", nargs="*", help="for judge strengthen")
    args, total = parser.parse_intermixed_args(), Counter[str]()
    folder = args.folder.resolve()
    pattern = {"odd": "ex?[13579]", "even": "ex?[02468]"}.get(args.exercises)
    found = [f"{each.parent.name}/{each.name}" for each in sorted(folder.glob(f"tests/lab*/{pattern}"))]
    with tempfile.TemporaryDirectory() as scratch:
        for exercise in found or args.exercises.split(","):
            if counts := measure(folder, exercise, (args.work or Path(scratch)).resolve() / exercise, args):
                print(line(exercise, counts), flush=True)
                total += counts
    share = total["rejected"] / max(1, total["unseen"])
    print(f"{line('all', total)}\n{share:.0%} of the unseen half is rejected; the target is {TARGET:.0%}")
    return int(share < TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
