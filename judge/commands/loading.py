"""From a name and options to a problem."""

import dataclasses
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from judge.commands.overrides import overridden
from judge.core import files
from judge.core.errors import UsageError
from judge.core.options import Options, StrPath
from judge.core.problem import Problem
from judge.core.rules import Rules
from judge.core.sandbox import SandboxMode
from judge.core.text import MIB, decode_typed
from judge.problems import load, locate
from judge.problems.saved_text import with_clean_tests
from judge.programs.definitions import load_languages

if TYPE_CHECKING:
    from judge.core.results.grade import GradeResult
    from judge.core.results.run import RunResult

Graded = TypeVar("Graded", "GradeResult", "RunResult")
MAX_INPUT_BYTES = 256 * MIB
_PROBLEM_FILES = (".zip", ".kpp", ".json", ".prob", ".html", ".htm", ".mhtml", ".md", ".tex", ".pdf")
_INPUT_HEADING = r"(?im)^\W*(?:sample |样例)?(?:input|输入)"
_SETTLED_BY = {
    "time": ("time_limit",),
    "memory": ("memory_limit",),
    "checker": ("checker", "interactor", "tolerance", "absolute_tolerance", "relative_tolerance", "function"),
}


def load_problem(
    name: StrPath | None,
    options: Options,
    fail_fast: bool = False,
    *,
    title: str = "",
    submitted: Sequence[StrPath] = (),
    sandbox: SandboxMode = SandboxMode.AUTO,
    needs_tests: bool = True,
) -> Problem:
    """With no name, the `statement` of the options, or else a problem of this `title` with no tests."""
    definitions, warnings = language_files(options, submitted, sandbox)
    if name is None and (statement := options.get("statement")):
        name, needs_tests = Path(statement), False
    if name is None:
        problem = Problem("stress", title, os.devnull, Rules(), load_languages(*definitions))
    else:
        problem = load.load_problem(name, options.get("workspace"), definitions, not needs_tests)
    return with_options(
        dataclasses.replace(problem, warnings=problem.warnings + warnings), options, fail_fast
    )


def with_options(problem: Problem, options: Options, fail_fast: bool = False) -> Problem:
    files.note_inputs(file.path for test in problem.tests for file in (test.input, test.answer))
    problem = _with_statement(with_clean_tests(overridden(problem, options)), options)
    return dataclasses.replace(problem, rules=dataclasses.replace(problem.rules, fail_fast=fail_fast))


def _with_statement(problem: Problem, options: Options) -> Problem:
    settled = {
        name for name, keys in _SETTLED_BY.items() if any(options.get(key) is not None for key in keys)
    }
    unsettled = tuple(name for name in problem.unsettled if name not in settled)
    problem = dataclasses.replace(problem, unsettled=unsettled, bounds=options.get("bounds") or "")
    # Plain grading does not load what reads statements.
    if path := options.get("statement"):
        from judge.problems.statements.reading import read_statement

        problem = dataclasses.replace(problem, statement=read_statement(path, problem.constants))
    if problem.is_statement:
        from judge.problems.statements.whole_problem import judged_by_statement

        return judged_by_statement(problem)
    return problem


def advised(result: Graded, problem: Problem) -> Graded:
    """If something failed, with a warning where the problem's statement would judge otherwise."""
    if result.exit_code != 1 or problem.is_statement:
        return result
    from judge.problems.statements.finding import own_statement  # Only a rejection needs it.

    if not (problem.statement or own_statement(Path(problem.folder))):
        return result
    from judge.problems.statements.judging import advice

    return dataclasses.replace(result, warnings=(*result.warnings, *advice(problem)))


def names_no_problem(word: str | None) -> bool:
    """Whether the first word, where PROBLEM may be left out, is a plain file or a command line instead."""
    if word is None:
        return False
    if os.path.isfile(word) and word.lower().endswith(".txt"):  # An input, or a pasted statement.
        with open(word, "rb") as file:
            return not re.search(_INPUT_HEADING, decode_typed(file.read(100_000)))
    if os.path.exists(word):
        return not os.path.isdir(word) and not word.lower().endswith(_PROBLEM_FILES)
    return word == "-" or " " in word or bool(os.path.splitext(word)[1])


def read_input(file: str) -> bytes:
    """A file, or standard input for '-'."""
    return files.read_at_most(0 if file == "-" else file, MAX_INPUT_BYTES, f"{file}: an input")


def language_files(
    options: Options, submitted: Sequence[StrPath] = (), sandbox: SandboxMode = SandboxMode.AUTO
) -> tuple[tuple[Path, ...], tuple[str, ...]]:
    """The workspace's languages.yaml, or else the current folder's; then the one that was named.

    Its commands run unconfined, so a warning comes with them if the first lies among the `submitted` files.
    """
    named = tuple(Path(each) for each in [options.get("languages")] if each)
    if named and not named[0].is_file():
        raise UsageError(f"{named[0]}: no such file")
    found = (locate.own_workspace(options.get("workspace")) or Path.cwd()) / "languages.yaml"
    if not found.is_file() or any(map(found.samefile, named)) or not _lies_among(found, submitted):
        return (found, *named), ()
    if is_confinement_required(options, sandbox):
        return named, (
            f"{found} lies with the submitted files, so it was ignored; --languages FILE would use it",
        )
    return (found, *named), (f"{found} lies with the submitted files, and is in use",)


def is_confinement_required(options: Options, default: SandboxMode = SandboxMode.AUTO) -> bool:
    """Then the candidates are other people's, and nothing that lies beside them is trusted."""
    shared = options.get("workers")
    return (options.get("sandbox") or (shared and shared.sandbox) or default) == SandboxMode.REQUIRED


def _lies_among(file: Path, submitted: Sequence[StrPath]) -> bool:
    home = file.parent.resolve()
    is_clone = (home / ".git").exists()
    for given in submitted:
        # Of a command line, each word that names a file counts.
        for path in map(
            Path, [given] if os.path.exists(given) else filter(os.path.exists, str(given).split())
        ):
            folder = path.resolve() if path.is_dir() else path.absolute().parent.resolve()
            if home.is_relative_to(folder) or (is_clone and folder.is_relative_to(home)):
                return True
    return False
