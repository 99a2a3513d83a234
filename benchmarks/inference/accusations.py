"""The rows about whole commands: wrong programs should be caught, and right ones left alone."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import judge
from benchmarks.inference.tally import Settings, Tally, loaded, note, share
from judge.commands.job import opened
from judge.core.errors import JudgeError
from judge.core.input import Input
from judge.core.options import Options
from judge.core.problem import InputValidator, Problem, Solution
from judge.core.sandbox import SandboxMode
from judge.core.verdict import Verdict
from judge.problems.validation import InputCheck, validators_for
from judge.sandbox.runner import Runner

_MOST_TOKENS = 60
_OPTIONS: Options = {"sandbox": "required", "time_limit": 5}
"""Deriving a package's time limit takes longer than all that is measured here."""


def _fault_job(runner: Runner, validators: tuple[InputValidator, ...], text: str) -> str:
    return InputCheck(runner, validators).fault(Input(text.encode()))


def is_valid(problem: Problem, text: str) -> bool:
    with opened(problem, {}, sandbox=SandboxMode.REQUIRED) as (executor, _, _):
        return not executor.submit(_fault_job, validators_for(problem), text).result()


def labelled(problem: Problem, label: str) -> list[Solution]:
    return [each for each in problem.solutions if each.name.startswith(f"{label}/") and not each.unusable]


def explained(packages: list[Path], settings: Settings) -> Iterator[Tally]:
    """A submission that does not get WA here, as when its language is not installed, is left out."""
    outcomes = []
    for package, problem in loaded(packages):
        for solution in labelled(problem, "wrong_answer") if problem.validators and problem.reference else ():
            try:
                (result,) = judge.grade(
                    package, solution.path, explain=True, fail_fast=True, **_OPTIONS
                ).submissions
            except JudgeError as error:
                note(solution.path, f"left out: {error}")
                continue
            if result.verdict is not Verdict.WA:
                note(solution.path, f"left out: it gets {result.verdict}")
                continue
            found = result.counterexample
            tokens = len(found.input.split()) if found else 0
            outcomes.append(found is not None and tokens <= _MOST_TOKENS and is_valid(problem, found.input))
            note(solution.path, f"{'explained' if outcomes[-1] else 'MISSED'}, {tokens} tokens")
    yield share("wrong_answer submissions given a valid counterexample of at most 60 tokens", outcomes, 0.75)


def accused(packages: list[Path], settings: Settings) -> Iterator[Tally]:
    with_validator: list[bool] = []
    withheld: list[bool] = []
    for package, problem in loaded(packages):
        if not problem.validators or not problem.reference:
            continue
        others = [each for each in labelled(problem, "accepted") if each.path != problem.reference.path]
        with tempfile.TemporaryDirectory() as folder:
            bare = Path(folder, package.name)
            shutil.copytree(package, bare, ignore=shutil.ignore_patterns("input_*validators"))
            for solution in others[: settings.accepted]:
                relative = Path(solution.path).absolute().relative_to(package.absolute())
                for copy, outcomes in ((package, with_validator), (bare, withheld)):
                    outcomes += _wrongly_accused(problem, copy, copy / relative, settings)
    for work, outcomes, target, most in (
        ("with the validator", with_validator, "none", 0.0),
        ("with it withheld", withheld, "under 5%", 0.0499),
    ):
        measured = f"{sum(outcomes)} of {len(outcomes)}" if outcomes else ""
        work = f"Accepted submissions accused on an invalid input, {work}"
        yield Tally(work, measured, target, sum(outcomes) <= most * len(outcomes))


def _wrongly_accused(problem: Problem, package: Path, solution: Path, settings: Settings) -> list[bool]:
    """One outcome, or none if it cannot be run."""
    try:
        found = judge.stress(
            package, solution, seed=1, seconds=settings.seconds, shrink_seconds=5, **_OPTIONS
        )
    except JudgeError as error:
        note(solution, f"left out: {error}")
        return []
    if not (example := found.counterexample):
        note(solution, f"not accused in {found.cases_tried} cases")
        return [False]
    if example.verdict is Verdict.CE:
        note(solution, "left out: it does not compile")
        return []
    is_legal = is_valid(problem, example.input)
    note(solution, f"{'A FIND' if is_legal else 'ACCUSED'}: {example.verdict} on {example.input[:200]!r}")
    return [not is_legal]
