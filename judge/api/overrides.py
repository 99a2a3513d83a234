"""How options change a problem's own settings."""

import dataclasses
from pathlib import Path

from judge.errors import UsageError, did_you_mean
from judge.languages.snapshot import load_program
from judge.model.problem import Group, Problem, Test
from judge.model.rules import Checker, CheckerProtocol
from judge.model.scoring import Scoring, ScoringMode
from judge.options import DECLARED, Options, as_list, with_option
from judge.problems import settings
from judge.problems.folder import lone_module
from judge.problems.scoring_tree import scoring_tree


def overridden(problem: Problem, options: Options) -> Problem:
    rules = problem.rules
    for name, value in options.items():
        if value and name in DECLARED and DECLARED[name].rule:
            rules = with_option(rules, DECLARED[name], value)
    if options.get("time_limit"):  # A limit that is asked for is that limit, in every language.
        rules = dataclasses.replace(rules, limits=dataclasses.replace(rules.limits, time_factors={}))
        problem = dataclasses.replace(problem, derive_time=None)
    if checker := _checker(problem, options):
        rules = dataclasses.replace(rules, checker=checker)
        problem = dataclasses.replace(problem, ready=problem.ready and _without_own_checkers(problem.ready))
    for name in filter(None, (rules.input_file, rules.output_file)):
        if fault := settings.file_name_fault(name):
            raise UsageError(fault)
        if rules.checker.interactive:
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
    return Checker(
        program=program, protocol=CheckerProtocol(protocol), full_points=options.get("full_points") or 1.0
    )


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
        if problem.has_fixed_scoring:
            raise UsageError("--scoring does not apply to a package")
        groups = [group for group in root.members if isinstance(group, Group)]
        root = scoring_tree(
            [
                (
                    each.name,
                    Scoring(each.points, ScoringMode(mode), each.depends, each.hidden),
                    list(each.tests()),
                )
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
