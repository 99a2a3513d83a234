"""Gives a problem its statement, and the judging that the statement asks for."""

from dataclasses import replace
from pathlib import Path

from judge.core.comparison import Comparison, ComparisonKind
from judge.core.errors import UsageError
from judge.core.problem import Problem
from judge.core.rules import Checker, Rules
from judge.core.statement import Statement
from judge.core.text import one_line, size
from judge.problems.statements.answers import stated_comparison, words_on_any_answer
from judge.problems.statements.checker_template import stand_in_checker
from judge.problems.statements.finding import own_statement
from judge.problems.statements.reading import read_statement


def with_own_statement(problem: Problem) -> Problem:
    """With the statement in its folder, unless it has one. One that cannot be read gives only a warning."""
    path = None if problem.statement else own_statement(Path(problem.folder))
    if path is None:
        return problem
    try:
        return replace(problem, statement=read_statement(path, problem.constants))
    except UsageError as error:
        return _noting(problem, f"the statement is not used: {error}")


def as_stated(problem: Problem) -> Problem:
    """For a search: with its statement, whose limits and comparison apply where nothing else is set."""
    problem = with_own_statement(problem)
    if problem.statement is None:
        return problem
    rules = problem.rules
    if rules.checker.function == stand_in_checker(problem.statement):  # A search has its own way.
        rules = replace(rules, checker=Checker(rules.checker.comparison))
    rules, changes = stated_rules(rules, problem.statement, problem.unsettled)
    problem = replace(problem, rules=rules, unsettled=())
    name = Path(problem.statement.path).name if problem.statement else ""
    return _noting(problem, f"from {name}: {', '.join(changes)}") if changes else problem


def stated_rules(rules: Rules, statement: Statement, unsettled: tuple[str, ...]) -> tuple[Rules, list[str]]:
    """With a few words on each thing that the statement sets."""
    limits, checker, changes = rules.limits, rules.checker, []
    if "time" in unsettled and statement.time_seconds:
        limits = replace(limits, time_seconds=statement.time_seconds)
        changes.append(f"a time limit of {statement.time_seconds:g} s")
    if "memory" in unsettled and statement.memory_bytes:
        limits = replace(limits, memory_bytes=statement.memory_bytes)
        changes.append(f"a memory limit of {size(statement.memory_bytes)}")
    if "checker" in unsettled and not (checker.function or checker.program):
        stated = stated_comparison(statement)
        changes += [words for words, _ in _leniencies(stated, checker.comparison)]
        checker = Checker(replace(stated, ignore_case=stated.ignore_case or checker.comparison.ignore_case))
    return replace(rules, limits=limits, checker=checker), changes


def missing_checker(problem: Problem) -> str:
    """The statement's sentence that allows several answers, if nothing here can judge them."""
    checker, statement = problem.rules.checker, problem.statement
    if statement is None or checker.program or checker.comparison.kind is ComparisonKind.UNORDERED:
        return ""
    is_written = checker.function and checker.function != stand_in_checker(statement)
    return "" if is_written else words_on_any_answer(statement)


def advice(problem: Problem) -> tuple[str, ...]:
    """Where the statement would judge otherwise than the problem does. It changes no grade."""
    problem = with_own_statement(problem)
    statement, rules = problem.statement, problem.rules
    if statement is None:
        return ()
    asked = []
    if "time" in problem.unsettled and statement.time_seconds not in (None, rules.limits.time_seconds):
        asked.append(
            (f"a time limit of {statement.time_seconds:g} s", f"--time-limit {statement.time_seconds:g}")
        )
    if (
        "memory" in problem.unsettled
        and (memory := statement.memory_bytes)
        and memory != rules.limits.memory_bytes
    ):
        asked.append((f"a memory limit of {size(memory)}", f"--memory-limit {memory >> 20}"))
    if not (rules.checker.function or rules.checker.program):
        asked += _leniencies(stated_comparison(statement), rules.checker.comparison)
    name, notes = Path(statement.path).name, []
    if asked:
        words, flags = zip(*asked, strict=True)
        notes.append(
            f"{name} asks for {', '.join(words)}, unlike these grades; pass {' '.join(flags)} for that"
        )
    if (sentence := missing_checker(problem)) and not rules.checker.function:
        notes.append(
            f'{name} allows several answers ("{one_line(sentence, 100)}"), but there is no checker, '
            "so a WA may be a right answer; "
            "`judge infer PROBLEM --out problem.py` writes one for you to finish"
        )
    return tuple(notes)


def _leniencies(stated: Comparison, present: Comparison) -> list[tuple[str, str]]:
    """What the stated comparison allows and the present one does not: in words, and as a flag."""
    found = []
    if (tolerance := stated.absolute or stated.relative) and not (present.absolute or present.relative):
        kind = "" if stated.absolute == stated.relative else "absolute" if stated.absolute else "relative"
        words = {"": "a", "absolute": "an absolute", "relative": "a relative"}[kind]
        found.append(
            (f"{words} tolerance of {tolerance:g}", f"--{kind}{kind and '-'}tolerance {tolerance:g}")
        )
    if stated.ignore_case and not present.ignore_case:
        found.append(("answers in any letter case", "--ignore-case"))
    return found


def _noting(problem: Problem, note: str) -> Problem:
    return replace(problem, warnings=tuple(dict.fromkeys((*problem.warnings, note))))
