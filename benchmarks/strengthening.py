"""Chooses tests on half of a class, and counts the programs of the other half that they reject.

    python -m benchmarks.strengthening FOLDER [--exercises odd] [--no-statement] [--add-guesses]

FOLDER is a copy of C-Pack-IPAs. An exercise's first test or two stand for its samples. A wrong program passes
those and, by the data set's own record, fails another of the course's tests; a passing one fails none. Each
student gives one program, and each half has its turn at choosing the tests.
"""

import argparse
import random
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import judge

TARGET = 0.9
MOST_WRONG, PASSING = 24, 30
OPTIONS: dict[str, Any] = {"time_limit": 0.5, "jobs": 1, "sandbox": "required"}


def wrong_programs(folder: Path, exercise: str, kept: list[str]) -> dict[str, Path]:
    """By student."""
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


def lay_out(folder: Path, exercise: str, work: Path, args: argparse.Namespace) -> None:
    """Writes the tests, and the halves of the class as `0` and `1`."""
    rng, tests = random.Random(f"{args.seed} {exercise}"), sorted((folder / "tests" / exercise).glob("*.in"))
    kept = tests[: 2 if len(tests) > 3 else 1]
    wrong = wrong_programs(folder, exercise, [each.stem for each in kept])
    correct = sorted(folder.glob(f"correct_submissions/*/{exercise}/*.c"))
    passing = {student: each for each in correct if (student := each.stem.split("-")[1]) not in wrong}
    files = {f"tests/{path.name}": path for each in kept for path in (each, each.with_suffix(".out"))}
    for label, programs, most in (("wrong", wrong, MOST_WRONG), ("passing", passing, PASSING)):
        for number, student in enumerate(rng.sample(sorted(programs), min(len(programs), most))):
            files[f"{number % 2}/{label}-{student}.c"] = programs[student]
    for name, source in files.items():
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, work / name)
    if not args.no_statement:
        (work / "tests/statement.md").write_text(statement_of(folder, exercise))


def accepted(tests: Path, half: Path) -> set[str]:
    graded = judge.grade(tests, sorted(half.iterdir()), **OPTIONS)
    return {each.name for each in graded.submissions if each.accepted}


def measure(reference: Path, work: Path, half: int, args: argparse.Namespace) -> Counter[str]:
    """A program that fails the kept tests here, or does not compile, is no case for new tests."""
    tests, out, other = work / "tests", work / f"more-{half}", work / str(1 - half)
    settings = {"cases": args.cases, "add_guesses": args.add_guesses, **OPTIONS}
    unseen = accepted(tests, other)
    counts = Counter(name.partition("-")[0] for name in unseen)
    try:
        result = judge.strengthen(tests, batch=work / str(half), reference=reference, out=out, **settings)
    except judge.JudgeError as error:
        print(f"{reference}: {error}")
        return counts
    judge.write_report(result, json=work / f"result-{half}.json")
    rejected = unseen - accepted(out, other) if result.added else set()
    counts.update(f"{name.partition('-')[0]} rejected" for name in rejected)
    return counts + Counter(tests=len(result.added), aside=len(result.set_aside))


def line(name: str, counts: Counter[str]) -> str:
    return (
        f"{name:11} rejected: {counts['wrong rejected']:2} of {counts['wrong']:2} wrong, "
        f"{counts['passing rejected']:2} of {counts['passing']:2} passing; "
        f"{counts['tests']} tests added, {counts['aside']} set aside"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--exercises", default="odd", help="odd, even, or a list: lab02/ex01,lab03/ex05")
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-statement", action="store_true")
    parser.add_argument("--add-guesses", action="store_true")
    parser.add_argument("--work", type=Path, help="a new folder in which to keep the results")
    args, total = parser.parse_args(), Counter[str]()
    folder = args.folder.resolve()
    pattern = {"odd": "ex?[13579]", "even": "ex?[02468]"}.get(args.exercises)
    found = [f"{each.parent.name}/{each.name}" for each in sorted(folder.glob(f"tests/lab*/{pattern}"))]
    with tempfile.TemporaryDirectory() as scratch:
        for exercise in found or args.exercises.split(","):
            work = (args.work or Path(scratch)).resolve() / exercise
            lay_out(folder, exercise, work, args)
            reference = folder / f"reference_implementations/{exercise}.c"
            counts = measure(reference, work, 1, args)
            if counts["wrong"]:  # If the first half has none, nor has the second.
                counts += measure(reference, work, 0, args)
            print(line(exercise, counts), flush=True)
            total += counts
    share = total["wrong rejected"] / max(1, total["wrong"])
    print(f"{line('all', total)}\n{share:.0%} of the wrong programs are rejected; the target is {TARGET:.0%}")
    return int(share < TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
