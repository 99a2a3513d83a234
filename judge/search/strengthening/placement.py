"""Where a new test belongs: its set, and the folder of the problem that holds that set."""

import posixpath
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.case_sets import CaseSet, Entry
from judge.core.errors import InvalidInputError, UsageError
from judge.core.input import Input
from judge.core.problem import Group, InputValidator, Problem, Test
from judge.core.rules import Rules
from judge.problems.folder import TOP_SET
from judge.problems.generation.reference import proper_input
from judge.problems.generation.shaped import SetFormat
from judge.problems.hiding import REGRESSIONS
from judge.problems.validation import InputCheck, validators_for
from judge.sandbox.runner import Runner

_SAMPLES = re.compile(r"(?i)sample|example|public|visible")


class Home(NamedTuple):
    """A set that can take new tests."""

    set: str
    folder: str
    """Relative to the problem's own."""
    like: Test | None = None
    """One of its tests, whose checker a new one shares."""
    validators: tuple[InputValidator, ...] = ()
    case_set: CaseSet | None = None


class Placement(NamedTuple):
    homes: Sequence[Home]
    """The subtasks that have limits of their own, in order, and last the set that takes anything."""
    is_icpc: bool
    drops_in: bool
    """A Polygon package, for one, lists its tests, so copying a file does not add it."""

    @property
    def destination(self) -> str:
        """The folder that holds every home."""
        return posixpath.commonpath([each.folder for each in self.homes])

    def subfolder(self, home: Home) -> str:
        return home.folder.removeprefix(self.destination).strip("/")


def placement_for(problem: Problem, is_one_file: bool) -> Placement:
    """`is_one_file` says that the tests came from a statement or the like, which no file can join."""
    is_icpc = problem.is_package and Path(problem.folder, "data").is_dir()
    drops_in = (is_icpc or not problem.is_package) and not is_one_file
    if problem.case_sets:
        return Placement(_homes_in_workspace(problem), is_icpc, drops_in)
    homes = []
    for group in problem.tests.groups():
        tests = [each for each in group.members if isinstance(each, Test)]
        if tests and not _SAMPLES.match(group.name):
            homes.append(_home_of(problem, group, tests[-1], is_icpc))
    *_, last = problem.tests
    loosest = (
        homes[-1] if homes else Home("secret", "data/secret", last) if is_icpc else Home(TOP_SET, "", last)
    )
    narrower = [each for each in homes if each.validators != loosest.validators]
    return Placement([*narrower, loosest], is_icpc, drops_in)


def _home_of(problem: Problem, group: Group, test: Test, is_icpc: bool) -> Home:
    folder = group.name if test.name.startswith(f"{group.name}/") else ""
    return Home(group.name, f"data/{folder}" if is_icpc else folder, test, validators_for(problem, test))


def _homes_in_workspace(problem: Problem) -> list[Home]:
    """Without points there are no subtasks, and the regressions' own set counts like any other."""
    scored = [each for each in problem.case_sets if each.scoring.points and not _SAMPLES.match(each.name)]
    homes = [Home(each.name, f"{REGRESSIONS}/{each.name}", case_set=each) for each in scored]
    narrower = [each for each in homes if each.case_set and each.case_set.recipes[0].bounds]
    unbounded = [each for each in homes if each not in narrower]
    return [*narrower, unbounded[-1] if unbounded else Home(REGRESSIONS, REGRESSIONS)]


def home_job(runner: Runner, rules: Rules, homes: Sequence[Home], given: Input) -> int:
    """The index of the first whose limits the input keeps."""
    for index, home in enumerate(homes[:-1]):
        if not InputCheck(runner, home.validators).fault(given) and _is_within(rules, home.case_set, given):
            return index
    return len(homes) - 1


def _is_within(rules: Rules, case_set: CaseSet | None, given: Input) -> bool:
    if case_set is None:
        return True
    try:
        _, cases = proper_input(rules, given.read(), "")
        SetFormat(rules.schema, case_set.recipes[0].bounds, case_set.path).enforce(cases or (), Entry(0))
    except (InvalidInputError, UsageError):
        return False
    return True
