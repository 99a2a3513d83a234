"""A statement that stands for a problem: its samples are the tests."""

from dataclasses import replace
from pathlib import Path

from judge.core import store
from judge.core.errors import UsageError
from judge.core.input import File
from judge.core.problem import Problem, Test
from judge.core.text import count, slug
from judge.problems.folder import folder_problem
from judge.problems.settings import NEEDS_INTERACTOR, lacking_checker
from judge.problems.statements.answers import is_interactive
from judge.problems.statements.checker_template import stand_in_checker
from judge.problems.statements.judging import missing_checker, stated_rules
from judge.problems.statements.reading import read_statement


def load_statement(path: Path, language_files: tuple[Path, ...] = (), lone_inputs: bool = False) -> Problem:
    """A judge.yaml or problem.py in the same folder adds to it. With `lone_inputs` it needs no sample."""
    statement = read_statement(path)
    if not statement.samples and not (lone_inputs and statement.input):
        why = "".join(f" ({doubt})" for doubt in statement.doubts if "sample" in doubt)
        raise UsageError(
            f"{path}: no sample was found in it{why}; if it is the statement, "
            f"name a folder of tests as the problem and pass --statement {path}"
        )
    tests = [
        Test(str(number), _stored(sample.input), _stored(sample.answer))
        for number, sample in enumerate(statement.samples, 1)
    ]
    problem = folder_problem(path.parent, tests, language_files)
    return replace(
        problem,
        id=slug(path.stem),
        title=statement.title or path.stem,
        statement=statement,
        is_statement=True,
    )


def judged_by_statement(problem: Problem) -> Problem:
    """Once the options have had their say. One line tells what was taken from the statement."""
    statement = problem.statement
    assert statement
    rules, changes = stated_rules(problem.rules, statement, problem.unsettled)
    problem = replace(problem, rules=rules)
    if "checker" in problem.unsettled and not rules.checker.program and is_interactive(statement):
        rules = replace(rules, checker=lacking_checker(NEEDS_INTERACTOR))
    elif "checker" in problem.unsettled and missing_checker(problem):
        rules = replace(rules, checker=replace(rules.checker, function=stand_in_checker(statement)))
    taken = ", ".join([count(len(statement.samples), "sample"), *changes])
    notes = [
        f"from {Path(statement.path).name}: {taken}",
        *(each for each in statement.doubts if "sample" in each),
    ]
    return replace(problem, rules=rules, unsettled=(), warnings=(*problem.warnings, *notes))


def _stored(text: str) -> File:
    return File(str(store.put_blob(text.encode(errors="replace"))))
