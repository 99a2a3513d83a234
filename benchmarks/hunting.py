"""Prints the table of targets for the search, from a statement, its samples and one right solution.

    python -m benchmarks.hunting FOLDER... [--only KIND] [--sample N] [--without MECHANISM]

A folder holds Kattis packages, or Codeflaws defects (a wrong C program, its fix and their tests). A package's
validator and secret tests are withheld: the validator scores each counterexample, and the time limit is five
times the right solution's slowest test. Interactive problems are left out. Each outcome is named on standard
error. A defect has no validator, so its counterexample is only counted.
"""

import argparse
import math
import random
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import judge
from benchmarks.inference.accusations import _is_valid, _labelled
from benchmarks.inference.tally import Tally, loaded, note, share
from judge.core.errors import JudgeError, UnavailableError
from judge.core.problem import Problem
from judge.core.verdict import Verdict
from judge.search.attacks.source import AttackInputs
from judge.search.beyond import BeyondInputs
from judge.search.growth.source import SlowInputs
from judge.search.hunting import hunting_plan
from judge.search.plan import Plan
from judge.search.sources.from_corpus import MutatedInputs

_SECONDS = {"wrong": 20, "slow": 30, "right": 5, "defect": 10}
_LABELS = {
    "wrong": ("wrong_answer", "run_time_error"),
    "slow": ("time_limit_exceeded",),
    "right": ("accepted",),
}
_SOURCES = {"mutation": MutatedInputs, "attacks": AttackInputs, "growth": SlowInputs, "beyond": BeyondInputs}
_FIELDS: dict[str, tuple[str, object]] = {"constants": ("constants", ()), "coverage": ("is_traced", False)}
_WITHHELD = shutil.ignore_patterns("input_*validators", "secret", "submissions", "*.jpg", "*.png")
_PREFERRED = (".cpp", ".cc", ".c", ".go", ".java", ".py")


class Trial(NamedTuple):
    kind: str
    source: Path
    """A package, or the folder of a defect."""
    program: Path
    reference: Path
    problem: Problem | None = None


class Result(NamedTuple):
    kind: str
    seconds: float = math.inf
    """Of the search, if it found a counterexample."""
    is_valid: bool = False
    is_question: bool = False


def _trials(folder: Path) -> Iterator[Trial]:
    for defect in sorted(folder.glob("*-bug-*")):
        contest, wrong, fixed = defect.name.replace("-bug", "").rsplit("-", 2)
        yield Trial("defect", defect, defect / f"{contest}-{wrong}.c", defect / f"{contest}-{fixed}.c")
    for package, problem in loaded(sorted(each.parent for each in folder.glob("*/problem.yaml"))):
        paths = {
            kind: [Path(each.path) for label in labels for each in _labelled(problem, label)]
            for kind, labels in _LABELS.items()
        }
        right = sorted((each for each in paths["right"] if each.suffix in _PREFERRED), key=_preference)
        if right and problem.validators:
            paths["right"] = right[1:2]
            for kind, programs in paths.items():
                sources = (each for each in programs if each.suffix not in (".bin", ".exe", ".out"))
                yield from (Trial(kind, package, each, right[0], problem) for each in sources)


def _preference(path: Path) -> tuple[int, str]:
    return _PREFERRED.index(path.suffix), path.name


def _passes(problem: Problem, text: str) -> bool:
    try:
        return _is_valid(problem, text)
    except JudgeError:  # The validator hangs on it.
        return False


class _Bench:
    def __init__(self, folder: Path, workers: judge.Workers, seconds: float | None) -> None:
        self._folder, self._workers, self._seconds = folder, workers, seconds
        self._limits: dict[Path, float] = {}

    def outcome(self, trial: Trial) -> Result | None:
        """None for a program that cannot be run, or that the samples already reject."""
        try:
            bare, limit = self._posed(trial)
            result = judge.stress(
                bare,
                trial.program,
                reference=trial.reference,
                seed=1,
                seconds=self._seconds or _SECONDS[trial.kind],
                shrink_seconds=0 if trial.kind == "slow" else 3,
                time_limit=limit,
                workers=self._workers,
            )
        except JudgeError as error:
            is_absent = isinstance(error, UnavailableError)
            note(trial.program, f"{'left out' if is_absent else 'NO SEARCH'}: {error!s:.300}")
            return None if is_absent else Result(trial.kind)
        if (found := result.counterexample) is None:
            note(trial.program, f"nothing in {result.cases_tried} cases; {' | '.join(result.notes):.500}")
            return Result(trial.kind)
        if found.verdict is Verdict.CE or found.origin:
            note(trial.program, f"left out: {found.verdict} before the search")
            return None
        is_valid = trial.problem is None or _passes(trial.problem, found.input)
        is_question = bool(found.step_beyond or found.unread)
        said = f"{found.verdict}{'?' * is_question} after {result.search_seconds:.1f} s {found.found_by}"
        note(
            trial.program,
            f"{trial.kind}, {'valid' if is_valid else 'INVALID'}: {said} on {found.input[:80]!r}",
        )
        return Result(trial.kind, result.search_seconds, is_valid, is_question)

    def _posed(self, trial: Trial) -> tuple[Path, float]:
        """The problem as a contestant has it, and its time limit."""
        bare = self._folder / trial.source.name
        if trial.source in self._limits:
            return bare, self._limits[trial.source]
        if trial.problem is None:
            bare.mkdir()
            for test in sorted(trial.source.glob("input-pos[12]")):
                shutil.copy(test, bare / f"{test.name}.in")
                shutil.copy(test.with_name(test.name.replace("input", "output")), bare / f"{test.name}.ans")
            return bare, 2
        shutil.copytree(trial.source, bare, ignore=_WITHHELD, dirs_exist_ok=True)
        (graded,) = judge.grade(
            trial.source, trial.reference, time_limit=10, workers=self._workers
        ).submissions
        slowest = max((test.cpu_seconds for test in graded.tests), default=0) * 10 / graded.time_limit_seconds
        self._limits[trial.source] = max(1, math.ceil(5 * slowest))
        return bare, self._limits[trial.source]


def _without(mechanisms: Sequence[str]) -> Callable[..., Plan]:
    dropped = tuple(kind for name, kind in _SOURCES.items() if name in mechanisms)
    cleared = dict(change for name, change in _FIELDS.items() if name in mechanisms)

    def reduced(*arguments: Any) -> Plan:
        plan = hunting_plan(*arguments)
        kept: list[Any] = [each for each in plan.sources if not isinstance(each, dropped)]
        changed = (replace(each, **{k: v for k, v in cleared.items() if k in vars(each)}) for each in kept)
        return replace(plan, sources=tuple(changed))

    return reduced


def _table(results: list[Result]) -> Iterator[Tally]:
    def found(kind: str, seconds: float) -> list[bool]:
        return [each.is_valid and each.seconds <= seconds for each in results if each.kind == kind]

    wrong = "Wrong submissions that pass the samples, exposed on a valid input"
    yield share(f"{wrong} within 10 s", found("wrong", 10), 0.7)
    yield share(f"{wrong} in 20 s", found("wrong", math.inf), 0.9)
    yield share("Too-slow submissions exposed on a valid input in 30 s", found("slow", math.inf), 0.8)
    examples = [each for each in results if each.seconds < math.inf and each.kind != "defect"]
    yield share("Counterexamples that are valid", [each.is_valid for each in examples], 0.97)
    claims = [each.is_valid for each in examples if not each.is_question]
    yield share("The same, of those that are not headed as a question", claims, 0.97)
    if right := [each for each in results if each.kind == "right"]:
        invalid = [each for each in right if each.seconds < math.inf and not each.is_valid]
        accused = sum(not each.is_question for each in invalid)
        measured = f"{accused} of {len(right)}, and a question of {len(invalid) - accused} more"
        yield Tally(
            "Accepted submissions accused on an invalid input",
            measured,
            "under 1%",
            100 * accused < len(right),
        )
        finds = f"{sum(each.is_valid for each in right)} of {len(right)}"
        yield Tally("Accepted submissions that fail on a valid input", finds, "", True)
    yield share("Codeflaws defects exposed from two samples", found("defect", math.inf), 0.7)


def _measured(
    trials: list[Trial], jobs: int = 1, seconds: float | None = None, without: Sequence[str] = ()
) -> list[Tally]:
    with (
        tempfile.TemporaryDirectory() as folder,
        judge.Workers(jobs, "required") as workers,
        mock.patch("judge.search.stress.hunting_plan", _without(without)),
    ):
        results = list(filter(None, map(_Bench(Path(folder), workers, seconds).outcome, trials)))
    return [row for row in _table(results) if row.measured]


def rows(folders: list[Path]) -> Iterator[Tally]:
    """For the wrong and the accepted submissions, at the targets' own seconds."""
    trials = (trial for folder in folders for trial in _trials(folder))
    return iter(_measured([trial for trial in trials if trial.kind in ("wrong", "right")]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--only", action="append", choices=list(_SECONDS), help="may be repeated")
    parser.add_argument(
        "--match", action="append", metavar="TEXT", help="only the programs with this in their path"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="a seeded sample of the programs")
    parser.add_argument("--without", action="append", default=[], choices=[*_SOURCES, *_FIELDS])
    parser.add_argument("--seconds", type=float, help="for each search, in place of the targets' own")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    trials = [
        trial
        for folder in arguments.folders
        for trial in _trials(folder)
        if trial.kind in (arguments.only or _SECONDS)
        and any(text in str(trial.program) for text in arguments.match or [""])
    ]
    chosen = sorted(
        random.Random(1).sample(range(len(trials)), min(arguments.sample or len(trials), len(trials)))
    )
    table = _measured(
        [trials[index] for index in chosen], arguments.jobs, arguments.seconds, arguments.without
    )
    print("| Work | Measured | Target |\n|---|---|---|")
    for work, measured, target, is_met in table:
        print(f"| {work} | {measured} | {target}{'' if is_met else ': missed'} |")
    return int(not all(row.is_met for row in table))


if __name__ == "__main__":
    sys.exit(main())
