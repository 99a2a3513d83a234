"""A row of the table, and what the rows share."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.commands.loading import load_problem
from judge.core.errors import JudgeError
from judge.core.problem import Problem


class Settings(NamedTuple):
    seconds: float
    accepted: int


class Tally(NamedTuple):
    work: str
    measured: str
    target: str
    is_met: bool


def share(work: str, outcomes: list[bool], least: float) -> Tally:
    """The share that succeeded, which should be `least` or more."""
    part = sum(outcomes) / max(1, len(outcomes))
    measured = f"{sum(outcomes)} of {len(outcomes)} ({part:.1%})" if outcomes else ""
    return Tally(work, measured, f"{least:.0%}", part >= least)


def print_table(tallies: Iterable[Tally]) -> int:
    """Prints each row that had material, as it comes. Returns the exit code: 1 if a target is missed."""
    print("| Work | Measured | Target |\n|---|---|---|")
    are_met = True
    for work, measured, target, is_met in tallies:
        if measured:
            print(f"| {work} | {measured} | {target}{'' if is_met else ': missed'} |", flush=True)
            are_met &= is_met
    return int(not are_met)


def note(subject: object, remark: str) -> None:
    """Each miss is named as it is found, on standard error."""
    print(f"{subject}: {remark}", file=sys.stderr, flush=True)


def loaded(packages: Iterable[Path]) -> Iterator[tuple[Path, Problem]]:
    for package in packages:
        try:
            problem = load_problem(package, {})
        except JudgeError as error:
            note(package, f"left out: {error}")
            continue
        if not problem.rules.checker.interactive:
            yield package, problem
