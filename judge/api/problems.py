"""From a name and options to a problem."""

import dataclasses
from pathlib import Path

from judge.api.overrides import overridden
from judge.errors import UsageError
from judge.model.problem import Problem
from judge.options import Options, StrPath, check_options
from judge.problems import load, locate
from judge.problems.saved_text import with_clean_tests


def language_files(options: Options) -> tuple[Path, ...]:
    """The user's workspace's languages.yaml, or else the current folder's; then the one that was named."""
    named = options.get("languages")
    if named and not Path(named).is_file():
        raise UsageError(f"{named}: no such file")
    home = locate.own_workspace(options.get("workspace")) or Path.cwd()
    return (home / "languages.yaml", *([Path(named)] if named else []))


def load_problem(
    name: StrPath, options: Options, fail_fast: bool = False, lone_inputs: bool = False
) -> Problem:
    check_options(options)
    problem = load.load_problem(name, options.get("workspace"), language_files(options), lone_inputs)
    return with_options(problem, options, fail_fast)


def with_options(problem: Problem, options: Options, fail_fast: bool = False) -> Problem:
    problem = with_clean_tests(overridden(problem, options))
    return dataclasses.replace(problem, rules=dataclasses.replace(problem.rules, fail_fast=fail_fast))
