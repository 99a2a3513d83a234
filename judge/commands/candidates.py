"""From what the caller names to programs."""

import dataclasses
import functools
import os
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

from judge.commands.loading import is_confinement_required
from judge.commands.overrides import for_functions
from judge.commands.parameters import Paths
from judge.core.case_sets import Entry
from judge.core.errors import UsageError
from judge.core.files import note_inputs
from judge.core.options import Options, StrPath, as_list
from judge.core.problem import Problem
from judge.core.program import Language, Program
from judge.problems.settings import split_function, trusted_program
from judge.programs.definitions import language_named
from judge.programs.snapshot import load_candidate, load_command, load_program

_BRUTE_FORCE_SECONDS = 3.0


def programs_of(
    problem: Problem, candidates: Paths, commands: Sequence[str], options: Options
) -> list[Program]:
    programs = [_candidate(problem, each, options) for each in as_list(candidates)]
    programs += [load_command(line, problem.languages) for line in as_list(commands)]
    names = [(program.name, program.function) for program in programs]
    programs = [
        _named(each, each.path if names.count((each.name, each.function)) > 1 else each.name)
        for each in programs
    ]
    if not problem.constants:
        return programs
    from judge.problems.icpc.programs import filled_in  # Few problems need it.

    return [
        filled_in(each, problem.constants)
        if Path(each.path).resolve().is_relative_to(problem.folder)
        else each
        for each in programs
    ]


def _candidate(problem: Problem, given: StrPath, options: Options) -> Program:
    rules, languages, forced = problem.rules, problem.languages, forced_language(problem, options)
    path, function = split_function(given)
    if function:
        note_inputs([path])
    if rules.function and os.path.isdir(path):
        from judge.programs.functions.choosing import load_folder  # Few problems need it.

        name = function.rpartition(".")[2] or rules.function.name
        program = load_folder(name, Path(path), languages, forced, rules.encoding)
    else:
        entry = as_list(options.get("entry"))
        neighbours = (
            None if is_confinement_required(options) else functools.partial(_is_free_to_copy, problem)
        )
        program = load_candidate(
            path, languages, forced, entry, encoding=rules.encoding, neighbours=neighbours
        )
    return dataclasses.replace(program, function=function)


def _named(program: Program, name: str) -> Program:
    return dataclasses.replace(program, name=f"{name}:{program.function}" if program.function else name)


def _is_free_to_copy(problem: Problem, path: Path) -> bool:
    """A candidate may use the files beside it, but not the problem's solutions or tests."""
    solutions = [problem.reference, problem.brute_force, *problem.solutions, *problem.rules.drivers]
    secrets = [solution.path for solution in solutions if solution]
    for test in problem.tests:
        secrets += [test.input.path, test.answer.path]
    return not any(path.resolve().is_relative_to(Path(secret).resolve()) for secret in secrets if secret)


def sources_of(programs: Sequence[Program]) -> list[StrPath]:
    return [program.path for program in programs if program.sources]


def forced_language(problem: Problem, options: Options) -> Language | None:
    name = options.get("language")
    return language_named(name, problem.languages) if name else None


def generator_entry(given: StrPath | None, languages: Sequence[Language]) -> Entry | None:
    """A program, or a line such as `gen -n 10 {seed}` or `python3 gen.py {seed}`."""
    if given is None:
        return None
    try:
        words = [str(given)] if os.path.exists(given) else shlex.split(str(given))
    except ValueError as error:
        raise UsageError(f"--generator {given}: {error}") from None
    if not words:
        raise UsageError("--generator needs a program")
    first = Path(words[0])
    extensions = {extension for language in languages for extension in language.extensions}
    sources = [each for each in (Path(f"{first}{ending}") for ending in extensions) if each.is_file()]
    script = next((index for index, word in enumerate(words) if os.path.isfile(word)), None)
    if first.exists() or len(sources) == 1 or script is None:
        path = sources[0] if len(sources) == 1 and not first.exists() else first
        return Entry(0, program=load_program(path, languages, trusted=True), args=tuple(words[1:]))
    command = load_command(shlex.join(words[: script + 1]), languages)
    return Entry(0, program=command, args=tuple(words[script + 1 :]))


def private_paths(problem: Problem, generator: Entry | None = None) -> list[StrPath]:
    programs = [problem.reference, generator and generator.program, *(v.program for v in problem.validators)]
    programs += problem.rules.drivers
    return sources_of([each for each in programs if each])


def patience_for(reference: StrPath | None, generator: Entry | None) -> float | None:
    """A reference that the user names may be a brute force, which the problem's generators outgrow."""
    return _BRUTE_FORCE_SECONDS if reference and not generator else None


def with_programs(
    problem: Problem,
    reference: StrPath | Callable[..., object] | None,
    validator: StrPath | None,
    candidates: Paths = (),
) -> Problem:
    """The programs that the user names take the place of the problem's own.

    A reference or a candidate that is given as FILE:NAME makes it a problem of functions.
    """
    if reference:
        problem = dataclasses.replace(problem, reference=_reference(problem, reference), brute_force=None)
    functions = [each for each in as_list(candidates) if split_function(each)[1]]
    if reference or functions or problem.bounds:
        named = [
            trusted_program(each, problem.languages)
            for each in functions[:1]
            if not os.path.isdir(split_function(each)[0])
        ]
        problem = for_functions(problem, named)
    if validator:
        from judge.problems.validation import given_validator  # Few runs need it.

        validators = (given_validator(validator, problem.languages),)
        problem = dataclasses.replace(problem, validators=validators, unusable_validators=())
    return problem


def _reference(problem: Problem, given: StrPath | Callable[..., object]) -> Program:
    if not callable(given):
        return trusted_program(given, problem.languages)
    from judge.programs.functions.callables import program_of  # Few runs need it.

    return program_of(given, problem.languages)
