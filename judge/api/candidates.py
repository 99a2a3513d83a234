"""From what the caller names to programs."""

import dataclasses
import functools
import os
from collections.abc import Sequence
from pathlib import Path

from judge.core.options import Options, StrPath, as_list
from judge.core.problem import Problem
from judge.core.program import Language, Program
from judge.core.sandbox import SandboxMode
from judge.programs.definitions import language_named
from judge.programs.snapshot import load_candidate, load_command

Candidates = StrPath | Sequence[StrPath]


def paths_of(candidates: Candidates) -> list[StrPath]:
    return [candidates] if isinstance(candidates, str | Path) else list(candidates)


def programs_of(
    problem: Problem, candidates: Candidates, commands: Sequence[str], options: Options
) -> list[Program]:
    forced, entry = forced_language(problem, options), as_list(options.get("entry"))
    encoding = problem.rules.encoding or ""
    neighbours = None if is_confinement_required(options) else functools.partial(_is_free_to_copy, problem)
    programs = [
        load_candidate(each, problem.languages, forced, entry, encoding=encoding, neighbours=neighbours)
        for each in paths_of(candidates)
    ]
    programs += [load_command(line, problem.languages) for line in as_list(commands)]
    names = [program.name for program in programs]
    programs = [
        dataclasses.replace(each, name=each.path) if names.count(each.name) > 1 else each for each in programs
    ]
    if not problem.constants:
        return programs
    from judge.problems.icpc.programs import filled_in

    return [
        filled_in(each, problem.constants)
        if Path(each.path).resolve().is_relative_to(problem.folder)
        else each
        for each in programs
    ]


def is_confinement_required(options: Options, default: SandboxMode = SandboxMode.AUTO) -> bool:
    """Then the candidates are other people's, and nothing that lies beside them is trusted."""
    shared = options.get("workers")
    return (options.get("sandbox") or (shared and shared.sandbox) or default) == SandboxMode.REQUIRED


def _is_free_to_copy(problem: Problem, path: Path) -> bool:
    """A candidate may use the files beside it, but not the problem's solutions or tests."""
    solutions = [problem.reference, problem.brute_force, *problem.solutions]
    secrets = [solution.path for solution in solutions if solution]
    for test in problem.tests:
        secrets += [test.input.path, test.answer.path]
    return not any(path.resolve().is_relative_to(Path(secret).resolve()) for secret in secrets if secret)


def vetted_language_file(
    file: Path, submitted: Sequence[StrPath], options: Options, default: SandboxMode = SandboxMode.AUTO
) -> tuple[bool, tuple[str, ...]]:
    """Whether a languages.yaml that nobody named is to be used, and a line if it lies among `submitted`.

    Its `locate` and `version` commands run unconfined.
    """
    named = options.get("languages")
    if not file.is_file() or (named and file.samefile(named)) or not _lies_among(file, submitted):
        return True, ()
    if is_confinement_required(options, default):
        return False, (
            f"{file} lies with the submitted files, so it was ignored; --languages FILE would use it",
        )
    return True, (f"{file} lies with the submitted files, and is in use",)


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


def sources_of(programs: Sequence[Program]) -> list[StrPath]:
    return [program.path for program in programs if program.sources]


def forced_language(problem: Problem, options: Options) -> Language | None:
    name = options.get("language")
    return language_named(name, problem.languages) if name else None
