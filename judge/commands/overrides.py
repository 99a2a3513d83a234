"""How options change a problem's own settings."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from judge.core.comparison import ComparisonKind
from judge.core.errors import UsageError, did_you_mean
from judge.core.options import DECLARED, Options, as_list, with_option
from judge.core.problem import Group, Problem
from judge.core.program import Program
from judge.core.rules import Checker, CheckerProtocol
from judge.core.scoring import Scoring, ScoringMode
from judge.problems import settings
from judge.problems.hiding import with_hidden
from judge.problems.module_file import lone_module, offered_functions, with_module
from judge.problems.scoring_tree import scoring_tree
from judge.programs.projects import with_commands
from judge.programs.snapshot import load_program


def overridden(problem: Problem, options: Options) -> Problem:
    rules = problem.rules
    for name, value in options.items():
        if value and name in DECLARED and DECLARED[name].rule:
            rules = with_option(rules, DECLARED[name], value)
    if options.get("time_limit"):  # A limit that is asked for is that limit, in every language.
        rules = dataclasses.replace(rules, limits=dataclasses.replace(rules.limits, time_factors={}))
        problem = dataclasses.replace(problem, derive_time=None)
    if file := options.get("read"):
        rules = with_module(rules, lone_module(Path(file)), may_check=not rules.checker.program)
    checker = _checker(dataclasses.replace(problem, rules=rules), options)
    if options.get("full_points") and not (checker and checker.program):
        unused = "--full-points is not used: it needs a checker program that is not a package's own"
        problem = dataclasses.replace(problem, warnings=(*problem.warnings, unused))
    if checker or rules.checker != problem.rules.checker:
        rules = dataclasses.replace(rules, checker=checker or rules.checker)
        tests = problem.tests.with_tests(lambda test: dataclasses.replace(test, checker=None))
        problem = dataclasses.replace(problem, tests=tests)
    for name in filter(None, (rules.input_file, rules.output_file)):
        if fault := settings.file_name_fault(name):
            raise UsageError(fault)
        if rules.checker.interactive:
            raise UsageError("an interactive problem cannot use named input and output files")
    if signature := options.get("function"):
        rules = settings.with_function(rules, signature)
    if drivers := as_list(options.get("driver")):
        rules = settings.with_drivers(rules, drivers, problem.languages)
    languages = with_commands(problem.languages, rules.build_command, rules.run_command)
    return for_functions(dataclasses.replace(problem, rules=rules, languages=languages))


def for_functions(problem: Problem, named: Sequence[Program] = ()) -> Problem:
    """With a signature, if anything says that candidates are functions. `named` were given as FILE:NAME."""
    if not (problem.rules.stated_function or named or (problem.reference and problem.reference.function)):
        return problem
    from judge.programs.functions.completing import completed  # Few problems need it.

    module = problem.rules.schema.source
    return completed(problem, named, has_read=module is not None and "read" in offered_functions(module))


def _checker(problem: Problem, options: Options) -> Checker | None:
    """The one that the options ask for, if they ask for a change."""
    current = problem.rules.checker
    checker = _named_checker(problem, options)
    if options.get("ignore_case"):
        base = checker or current
        if base.program or base.function:
            raise UsageError("--ignore-case applies to the built-in checkers only")
        checker = Checker(dataclasses.replace(base.comparison, ignore_case=True))
    if interactor := options.get("interactor"):
        checker = settings.as_interactor(_program(problem, "--interactor", interactor), checker)
    elif checker and current.interactive:
        raise UsageError("this problem is interactive, so its interactor decides; --interactor replaces that")
    if (points := options.get("full_points")) and (checker or not problem.is_package):
        checker = _out_of(checker or current, points)
    return checker


def _named_checker(problem: Problem, options: Options) -> Checker | None:
    name, both = options.get("checker"), options.get("tolerance")
    bounds = (options.get("absolute_tolerance"), options.get("relative_tolerance"))
    absolute, relative = (both if bound is None else bound for bound in bounds)
    if absolute is not None or relative is not None:
        current = problem.rules.checker.comparison.kind
        name = name or (current if current in settings.TOLERANT_CHECKERS else ComparisonKind.FLOAT)
        if name not in settings.TOLERANT_CHECKERS:
            raise UsageError(f"a tolerance needs --checker float, numbers or json, not {name}")
    if name in settings.BUILT_IN_CHECKERS:
        return settings.built_in_checker(name, absolute, relative)
    kind, _, file = (name or "").partition(":")
    if kind == "function":
        code = lone_module(Path(file)) if file else problem.rules.schema.source
        return Checker(function=code or lone_module(Path(problem.folder, "problem.py")))
    return _program(problem, "--checker", name) if name else None


def _program(problem: Problem, flag: str, given: str) -> Checker:
    protocol, _, path = given.partition(":")
    if protocol in list(CheckerProtocol) and path:
        program = load_program(path, problem.languages, trusted=True)
        return Checker(program=program, protocol=CheckerProtocol(protocol))
    is_checker = flag == "--checker"
    if Path(given).exists():
        function = f", or function:{given}" if is_checker and given.endswith(".py") else ""
        raise UsageError(
            f"{flag} {given}: the protocol is never guessed; write icpc:{given} or testlib:{given}{function}"
        )
    others = [*settings.BUILT_IN_CHECKERS, "function:FILE"] if is_checker else []
    advice = did_you_mean(given, [*others, "icpc:PROGRAM", "testlib:PROGRAM"])
    raise UsageError(f"unknown {flag[2:]} '{given}'{advice}")


def _out_of(checker: Checker, points: float) -> Checker:
    after = checker.after and _out_of(checker.after, points)
    return dataclasses.replace(checker, full_points=points, after=after) if checker.program else checker


def rescored(root: Group, problem: Problem, options: Options) -> Group:
    """Applies --scoring and --hidden."""
    mode, hidden = options.get("scoring"), as_list(options.get("hidden"))
    if mode:
        if problem.is_package:
            raise UsageError("--scoring does not apply to a package")
        groups = [group for group in root.members if isinstance(group, Group)]
        root = scoring_tree(
            [
                (
                    each.name,
                    Scoring(each.points, ScoringMode(mode), each.depends, each.hidden),
                    list(each),
                )
                for each in groups
            ]
        ).hiding(root.hidden_tests())
    return with_hidden(root, hidden)
