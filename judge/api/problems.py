"""From a name and options to a problem."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from judge.api.candidates import vetted_language_file
from judge.api.overrides import overridden
from judge.core.errors import UsageError
from judge.core.options import Options, StrPath, check_options
from judge.core.problem import Problem
from judge.core.sandbox import SandboxMode
from judge.problems import load, locate
from judge.problems.saved_text import with_clean_tests


def language_files(options: Options) -> tuple[Path, ...]:
    return vetted_language_files(options)[0]


def vetted_language_files(
    options: Options, submitted: Sequence[StrPath] = (), sandbox: SandboxMode = SandboxMode.AUTO
) -> tuple[tuple[Path, ...], tuple[str, ...]]:
    """The user's workspace's languages.yaml, or else the current folder's; then the one that was named.

    With them comes a warning if the first lies among the `submitted` files.
    """
    named = options.get("languages")
    if named and not Path(named).is_file():
        raise UsageError(f"{named}: no such file")
    found = (locate.own_workspace(options.get("workspace")) or Path.cwd()) / "languages.yaml"
    is_used, warnings = vetted_language_file(found, submitted, options, sandbox)
    return (*([found] if is_used else []), *([Path(named)] if named else [])), warnings


def load_problem(
    name: StrPath,
    options: Options,
    fail_fast: bool = False,
    *,
    lone_inputs: bool = False,
    submitted: Sequence[StrPath] = (),
    sandbox: SandboxMode = SandboxMode.AUTO,
) -> Problem:
    check_options(options)
    files, warnings = vetted_language_files(options, submitted, sandbox)
    problem = load.load_problem(name, options.get("workspace"), files, lone_inputs)
    return with_options(
        dataclasses.replace(problem, warnings=problem.warnings + warnings), options, fail_fast
    )


def with_options(problem: Problem, options: Options, fail_fast: bool = False) -> Problem:
    problem = with_clean_tests(overridden(problem, options))
    return dataclasses.replace(problem, rules=dataclasses.replace(problem.rules, fail_fast=fail_fast))
