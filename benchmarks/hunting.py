"""Prints the table of targets for the search, from a statement, its samples and one right solution.

    python -m benchmarks.hunting FOLDER... [--only KIND] [--sample N] [--gains]

A folder holds any of these, and each outcome is named on standard error:

- Kattis packages. The validator and the secret tests are withheld: the validator scores each counterexample,
  and the time limit is five times the right solution's slowest test. Interactive problems are left out.
- Codeflaws defects: a wrong C program, its fix and their tests. Nothing scores their counterexamples.
- Problems with planted bugs, searched at default settings: workspaces with programs in wrong/, and folders of
  statement.txt, tests/, brute.py and sol.*, with a format.py that scores the counterexample.
"""

import argparse
import math
import random
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import judge
from benchmarks.inference.accusations import is_valid, labelled
from benchmarks.inference.tally import Tally, loaded, note, print_table, share
from judge.commands.loading import load_problem
from judge.core.errors import JudgeError, UnavailableError
from judge.core.verdict import Verdict
from judge.schema.problem_module import load_schema
from judge.search.attacks.source import AttackInputs
from judge.search.beyond import BeyondInputs
from judge.search.growth.source import SlowInputs
from judge.search.hunting import hunting_plan
from judge.search.plan import Plan
from judge.search.sources.from_corpus import MutatedInputs

_SECONDS = {"wrong": 20, "slow": 30, "right": 5, "defect": 10, "planted": None}
_OPENING_SECONDS = 1.5
_LABELS = {
    "wrong": ("wrong_answer", "run_time_error"),
    "slow": ("time_limit_exceeded",),
    "right": ("accepted",),
}
_SOURCES = {"mutation": MutatedInputs, "attacks": AttackInputs, "growth": SlowInputs, "beyond": BeyondInputs}
_FIELDS: dict[str, dict[str, object]] = {"constants": {"constants": ()}, "coverage": {"is_traced": False}}
_WITHHELD = shutil.ignore_patterns("input_*validators", "secret", "submissions", "*.jpg", "*.png")
_PREFERRED = (".cpp", ".cc", ".c", ".go", ".java", ".py")


class Trial(NamedTuple):
    kind: str
    source: Path
    """The folder of the problem."""
    program: Path
    reference: Path | None = None


class Result(NamedTuple):
    kind: str
    seconds: float = math.inf
    """Of the search, if it found a counterexample."""
    is_valid: bool = False
    is_question: bool = False
    is_accepted_here: bool = False
    """Of a miss: whether it passes all of the package's own tests, on this machine and at that limit."""


def _trials(folder: Path) -> Iterator[Trial]:
    for defect in sorted(folder.glob("*-bug-*")):
        contest, wrong, fixed = defect.name.replace("-bug", "").rsplit("-", 2)
        yield Trial("defect", defect, defect / f"{contest}-{wrong}.c", defect / f"{contest}-{fixed}.c")
    for program in sorted(folder.glob("*/sol.*")):
        yield Trial("planted", program.parent, program, program.with_name("brute.py"))
    for program in sorted(folder.glob("*/reference/*/wrong/*")):
        yield Trial("planted", program.parents[3], program)
    for package, problem in loaded(sorted(each.parent for each in folder.glob("*/problem.yaml"))):
        paths = {
            kind: [Path(each.path) for label in labels for each in labelled(problem, label)]
            for kind, labels in _LABELS.items()
        }
        right = sorted((each for each in paths["right"] if each.suffix in _PREFERRED), key=_preference)
        if right and problem.validators:
            paths["right"] = right[1:2]
            for kind, programs in paths.items():
                sources = (each for each in programs if each.suffix not in (".bin", ".exe", ".out"))
                yield from (Trial(kind, package, each, right[0]) for each in sources)


def _preference(path: Path) -> tuple[int, str]:
    return _PREFERRED.index(path.suffix), path.name


def _is_legal(trial: Trial, text: str) -> bool:
    try:
        if trial.kind in _LABELS:
            return is_valid(load_problem(trial.source, {}), text)
        if (written := trial.source / "format.py").is_file():
            schema = load_problem(trial.source / "tests", {"read": written}).rules.schema
            return bool((module := load_schema(schema)) and module.split(text, schema.framing))
        return True
    except JudgeError:  # The format refuses it, or the validator hangs on it.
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
            return Result(trial.kind, is_accepted_here=self._is_accepted_here(trial, limit))
        if found.verdict is Verdict.CE or found.origin:
            note(trial.program, f"left out: {found.verdict} before the search")
            return None
        is_legal = _is_legal(trial, found.input)
        is_question = bool(found.step_beyond or found.unread)
        said = f"{found.verdict}{'?' * is_question} after {result.search_seconds:.1f} s {found.found_by}"
        note(
            trial.program,
            f"{trial.kind}, {'valid' if is_legal else 'INVALID'}: {said} on {found.input[:80]!r}",
        )
        return Result(trial.kind, result.search_seconds, is_legal, is_question)

    def _is_accepted_here(self, trial: Trial, limit: float | None) -> bool:
        if trial.kind not in ("wrong", "slow"):
            return False
        return judge.grade(
            trial.source, trial.program, time_limit=limit, fail_fast=True, workers=self._workers
        ).ok

    def _posed(self, trial: Trial) -> tuple[Path, float | None]:
        """The problem as a contestant has it, and its time limit."""
        bare = self._folder / trial.source.name
        if trial.source in self._limits:
            return bare, self._limits[trial.source]
        if trial.kind == "planted":
            if trial.reference is None:
                return trial.source, None
            shutil.copytree(trial.source / "tests", bare, dirs_exist_ok=True)
            shutil.copy(trial.source / "statement.txt", bare)
            return bare, None
        if trial.kind == "defect":
            bare.mkdir(exist_ok=True)
            for test in sorted(trial.source.glob("input-pos[12]")):
                shutil.copy(test, bare / f"{test.name}.in")
                shutil.copy(test.with_name(test.name.replace("input", "output")), bare / f"{test.name}.ans")
            return bare, 2
        shutil.copytree(trial.source, bare, ignore=_WITHHELD, dirs_exist_ok=True)
        assert trial.reference
        (graded,) = judge.grade(
            trial.source, trial.reference, time_limit=10, workers=self._workers
        ).submissions
        slowest = max((test.cpu_seconds for test in graded.tests), default=0) * 10 / graded.time_limit_seconds
        self._limits[trial.source] = max(1, math.ceil(5 * slowest))
        return bare, self._limits[trial.source]


def _without(mechanism: str) -> Callable[..., Plan]:
    dropped, cleared = _SOURCES.get(mechanism, ()), _FIELDS.get(mechanism, {})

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
    if misses := [each for each in results if each.kind in ("wrong", "slow") and each.seconds == math.inf]:
        accepted = f"{sum(each.is_accepted_here for each in misses)} of {len(misses)}"
        yield Tally(
            "Of those not exposed at all, the ones that pass the package's tests here", accepted, "", True
        )
    yield share("Planted bugs exposed on a valid input, at default settings", found("planted", math.inf), 1)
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


def _outcomes(trials: list[Trial], bench: _Bench, without: str = "") -> dict[Trial, Result]:
    with mock.patch("judge.search.stress.hunting_plan", _without(without)):
        return {trial: result for trial in trials if (result := bench.outcome(trial))}


def _gains(results: dict[Trial, Result], bench: _Bench) -> Iterator[Tally]:
    """What the opening rounds find needs no mechanism, so only the later finds are searched for again."""
    late = [each for each, found in results.items() if found.is_valid and found.seconds > _OPENING_SECONDS]
    for mechanism in (*_SOURCES, *_FIELDS):
        again = _outcomes(late, bench, mechanism).values()
        lost = sum(not each.is_valid for each in again)
        yield Tally(f"Later finds that are lost without {mechanism}", f"{lost} of {len(late)}", "", True)


def _measured(
    trials: list[Trial], jobs: int = 1, seconds: float | None = None, with_gains: bool = False
) -> Iterator[Tally]:
    with tempfile.TemporaryDirectory() as folder, judge.Workers(jobs, "required") as workers:
        bench = _Bench(Path(folder), workers, seconds)
        results = _outcomes(trials, bench)
        yield from _table(list(results.values()))
        if with_gains:
            yield from _gains(results, bench)


def rows(folders: list[Path]) -> Iterator[Tally]:
    """For the wrong and the accepted submissions, at the targets' own seconds."""
    trials = (trial for folder in folders for trial in _trials(folder))
    return _measured([trial for trial in trials if trial.kind in ("wrong", "right")])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--only", action="append", choices=list(_SECONDS), help="may be repeated")
    parser.add_argument(
        "--match", action="append", metavar="TEXT", help="only the programs with this in their path"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="a seeded sample of the programs")
    parser.add_argument("--gains", action="store_true", help="search again without each mechanism")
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
    sample = [trials[index] for index in chosen]
    return print_table(_measured(sample, arguments.jobs, arguments.seconds, arguments.gains))


if __name__ == "__main__":
    sys.exit(main())
