"""From what the caller names to programs."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from judge.languages.definitions import language_named
from judge.languages.snapshot import load_candidate, load_command
from judge.model.problem import Problem
from judge.model.program import Language, Program
from judge.options import Options, StrPath, as_list

Candidates = StrPath | Sequence[StrPath]


def paths_of(candidates: Candidates) -> list[StrPath]:
    return [candidates] if isinstance(candidates, str | Path) else list(candidates)


def programs_of(
    problem: Problem, candidates: Candidates, commands: Sequence[str], options: Options
) -> list[Program]:
    forced, entry = forced_language(problem, options), as_list(options.get("entry"))
    programs = [load_candidate(each, problem.languages, forced, entry) for each in paths_of(candidates)]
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


def sources_of(programs: Sequence[Program]) -> list[StrPath]:
    return [program.path for program in programs if program.sources]


def forced_language(problem: Problem, options: Options) -> Language | None:
    name = options.get("language")
    return language_named(name, problem.languages) if name else None
