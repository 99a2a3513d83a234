"""The keyword options that the jobs share, and how they change a problem."""

import dataclasses
import math
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from judge.errors import UsageError, did_you_mean
from judge.languages.definitions import language_named
from judge.languages.snapshot import load_program
from judge.model.problem import Group, Problem, Test
from judge.model.program import Language
from judge.model.progress import OnProgress
from judge.model.rules import Checker
from judge.model.scoring import Scoring, ScoringMode
from judge.problems import settings
from judge.problems.folder import lone_module
from judge.problems.scoring_tree import scoring_tree
from judge.text import MIB

StrPath = str | Path


class Options(TypedDict, total=False):
    """Each is the command-line flag of the same name. None means the default."""

    workspace: StrPath | None
    jobs: int | None
    sandbox: str | None
    scheduler: str | None
    languages: StrPath | None
    language: str | None
    entry: Sequence[str] | None
    time_limit: float | None
    memory_limit: int | None
    output_limit: int | None
    checker: str | None
    tolerance: float | None
    absolute_tolerance: float | None
    relative_tolerance: float | None
    ignore_case: bool | None
    interactor: str | None
    full_points: float | None
    input_file: str | None
    output_file: str | None
    scoring: str | None
    hidden: Sequence[str] | None
    progress: OnProgress | None


def check_options(options: Options) -> None:
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"unknown option '{name}'{did_you_mean(name, Options.__annotations__)}")
        if isinstance(value, int | float) and not isinstance(value, bool):
            least = 0 if name.endswith("tolerance") else 1e-3 if name in ("time_limit", "full_points") else 1
            most = 1024 if name == "jobs" else 1e6
            if math.isnan(value) or not least <= value <= most:
                raise UsageError(
                    f"--{name.replace('_', '-')} must be from {least:g} to {most:,.0f}, not {value}"
                )


def as_list(given: Sequence[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())


def forced_language(problem: Problem, options: Options) -> Language | None:
    name = options.get("language")
    return language_named(name, problem.languages) if name else None


def overridden(problem: Problem, options: Options) -> Problem:
    rules, limits = problem.rules, problem.rules.limits
    if seconds := options.get("time_limit"):  # A limit that is asked for is that limit, in every language.
        limits = dataclasses.replace(limits, time_seconds=seconds, time_factors={})
        problem = dataclasses.replace(problem, derive_time=None)
    memory, output = options.get("memory_limit"), options.get("output_limit")
    limits = dataclasses.replace(
        limits,
        memory_bytes=int(memory * MIB) if memory else limits.memory_bytes,
        output_bytes=int(output * MIB) if output else limits.output_bytes,
    )
    input_file, output_file = (
        options.get("input_file") or rules.input_file,
        options.get("output_file") or rules.output_file,
    )
    for name in filter(None, (input_file, output_file)):
        if fault := settings.file_name_fault(name):
            raise UsageError(fault)
    checker = _checker(problem, options)
    if checker and problem.ready:
        problem = dataclasses.replace(problem, ready=_without_own_checkers(problem.ready))
    rules = dataclasses.replace(
        rules, limits=limits, checker=checker or rules.checker, input_file=input_file, output_file=output_file
    )
    if rules.checker.interactive and (input_file or output_file):
        raise UsageError("an interactive problem cannot use named input and output files")
    return dataclasses.replace(problem, rules=rules)


def _checker(problem: Problem, options: Options) -> Checker | None:
    name, current = options.get("checker"), problem.rules.checker
    absolute, relative, both = (
        options.get("absolute_tolerance"),
        options.get("relative_tolerance"),
        options.get("tolerance"),
    )
    kind, _, detail = (name or "").partition(":")
    if kind == "float" and detail:
        try:
            both = abs(float(detail))
        except ValueError:
            raise UsageError(f"--checker {name}: '{detail}' is not a tolerance") from None
    absolute, relative = (both if bound is None else bound for bound in (absolute, relative))
    has_tolerance, ignore_case = (
        absolute is not None or relative is not None,
        bool(options.get("ignore_case")),
    )
    checker = None
    if has_tolerance and kind not in ("", "float"):
        raise UsageError(f"a tolerance needs --checker float, not {name}")
    if kind in settings.BUILT_IN_CHECKERS and (kind == "float" or not detail) or has_tolerance:
        checker = settings.built_in_checker(kind or "float", absolute, relative, ignore_case)
    elif name in ("function", "python"):
        checker = Checker(
            function=problem.rules.format.source or lone_module(Path(problem.folder, "problem.py"))
        )
    elif kind in ("function", "python"):
        checker = Checker(function=lone_module(Path(detail)))
    elif name:
        checker = _program(problem, "--checker", name, options)
    elif ignore_case and not (current.program or current.function):
        checker = Checker(dataclasses.replace(current.comparison, ignore_case=True))
    if ignore_case and ((checker or current).program or (checker or current).function):
        raise UsageError("--ignore-case applies to the built-in checkers only")
    if interactor := options.get("interactor"):
        return settings.as_interactor(_program(problem, "--interactor", interactor, options), checker)
    if checker and current.interactive:
        raise UsageError("this problem is interactive, so its interactor decides; --interactor replaces that")
    return checker


def _program(problem: Problem, flag: str, given: str, options: Options) -> Checker:
    protocol, _, path = given.partition(":")
    if protocol not in settings.PROTOCOLS or not path:
        if Path(given).exists():
            forms = f"icpc:{given} or testlib:{given}" + f", or function:{given}" * (
                flag == "--checker" and given.endswith(".py")
            )
            raise UsageError(f"{flag} {given}: the protocol is never guessed; write {forms}")
        known = [*settings.BUILT_IN_CHECKERS, "function:FILE"] * (flag == "--checker") + [
            "icpc:PROGRAM",
            "testlib:PROGRAM",
        ]
        raise UsageError(f"unknown {flag[2:]} '{given}'{did_you_mean(given, known)}")
    program = load_program(path, problem.languages, trusted=True)
    return Checker(program=program, protocol=protocol, full_points=options.get("full_points") or 1.0)


def _without_own_checkers(group: Group) -> Group:
    members = (
        dataclasses.replace(each, checker=None) if isinstance(each, Test) else _without_own_checkers(each)
        for each in group.members
    )
    return dataclasses.replace(group, members=tuple(members))


def rescored(root: Group, problem: Problem, options: Options) -> Group:
    """Applies --scoring and --hidden."""
    mode, hidden = options.get("scoring"), as_list(options.get("hidden"))
    if mode:
        if mode not in list(ScoringMode) or problem.has_fixed_scoring:
            raise UsageError(
                f"--scoring takes {', '.join(list(ScoringMode))}, and does not apply to a package"
            )
        groups = [group for group in root.members if isinstance(group, Group)]
        root = scoring_tree(
            [
                (each.name, Scoring(each.points, mode, each.depends, each.hidden), list(each.tests()))
                for each in groups
            ]
        )
    known = root.names()
    for name in hidden:
        if name not in known:
            raise UsageError(f"--hidden: unknown case set '{name}'{did_you_mean(name, known)}")

    def hiding(group: Group) -> Group:
        members = tuple(each if isinstance(each, Test) else hiding(each) for each in group.members)
        return dataclasses.replace(group, members=members, hidden=group.hidden or group.name in hidden)

    return hiding(root) if hidden else root
