"""Stress testing."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from judge.api.candidates import programs_of, sources_of
from judge.api.job import Opened, opened
from judge.api.problems import load_problem, vetted_language_files, with_options
from judge.core.case_sets import Entry
from judge.core.errors import UsageError
from judge.core.options import Options, StrPath, check_options
from judge.core.problem import Problem
from judge.core.program import Language
from judge.core.results.counterexample import Validity
from judge.core.results.stress import StressResult
from judge.core.rules import Rules
from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_command, load_program

_BRUTE_FORCE_SECONDS = 3.0


def seed_or_new(given: int | None) -> int:
    return int.from_bytes(os.urandom(3), "big") if given is None else given


def problem_or_none(
    name: StrPath | None,
    options: Options,
    title: str = "",
    submitted: Sequence[StrPath] = (),
    fail_fast: bool = False,
) -> Problem:
    """With no name, a problem that has only what the options give it."""
    if name is not None:
        return load_problem(name, options, fail_fast, submitted=submitted)
    check_options(options)
    files, warnings = vetted_language_files(options, submitted)
    bare = Problem("stress", title, os.devnull, Rules(), load_languages(*files), warnings=warnings)
    return with_options(bare, options, fail_fast)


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


def private_paths(problem: Problem, generator: Entry | None) -> list[StrPath]:
    programs = (problem.reference, generator and generator.program, *(v.program for v in problem.validators))
    return sources_of([each for each in programs if each])


def stress(
    problem: StrPath | None,
    candidate: StrPath,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    cases: int | None = None,
    cases_per_input: int | None = None,
    from_file: StrPath | None = None,
    shrink_seconds: float = 30.0,
    keep: bool = False,
    generator: StrPath | None = None,
    reference: StrPath | None = None,
    validator: StrPath | None = None,
    keep_inferred: bool = False,
    **options: Unpack[Options],
) -> StressResult:
    """Looks for a counterexample and shrinks it.

    `problem` may be None, given a `reference` and one of `read`, `generator` and `from_file`.
    """
    from judge.api.authoring import read_input
    from judge.problems.workspace.regressions import require_writable
    from judge.search.plan import with_programs
    from judge.search.planning import plan_for
    from judge.search.stress_test import Effort, StressTest

    if problem is None and not (reference and (generator or from_file or options.get("read"))):
        raise UsageError("name a problem, or else --reference and one of --read and --generator")
    loaded = with_programs(
        problem_or_none(problem, options, f"Against {Path(reference or '').name}", [candidate]),
        reference,
        validator,
    )
    if keep or keep_inferred:
        require_writable(loaded, "--keep")
    if from_file is not None and not Path(from_file).is_file():
        raise UsageError(f"{from_file}: no such file")
    start = None if from_file is None else os.fspath(from_file)
    entry = generator_entry(generator, loaded.languages)
    (program,) = programs_of(loaded, [candidate], (), options)
    with opened(loaded, options, [*sources_of([program]), *private_paths(loaded, entry)]) as job:
        loaded = timed_with_tests(job)
        plan = replace(
            plan_for(job.executor, loaded, entry, [read_input(start)] if start else ()),
            seed=seed_or_new(seed),
            cases_per_input=cases_per_input,
            patience=patience_for(reference, entry),
        )
        test = StressTest(job.executor, loaded, plan, program, job.progress)
        result = test.run(Effort(seconds, cases, shrink_seconds, bool(options.get("workers"))), start)
    return _kept(result, loaded, keep_inferred) if keep or keep_inferred else result


def timed_with_tests(job: Opened) -> Problem:
    """The problem, with its time limit settled and any tests that its own commands make."""
    if not all(test.has_answer for test in job.problem.tests):
        return job.prepared()
    return job.timed()


def patience_for(reference: StrPath | None, generator: Entry | None) -> float | None:
    """A reference that the user names may be a brute force, which the problem's generators outgrow."""
    return _BRUTE_FORCE_SECONDS if reference and not generator else None


def _kept(result: StressResult, problem: Problem, even_inferred: bool) -> StressResult:
    from judge.problems.workspace.regressions import keep_regression

    found = result.counterexample
    if not found or not found.input or result.interrupted:
        return result
    if not found.has_answer:
        reason = "the reference has no answer to it"
    elif found.validity is Validity.INFERRED and not even_inferred:
        reason = "it is only inferred; check it against the statement, then pass --keep-inferred"
    else:
        return replace(result, kept=keep_regression(problem, found.input, found.expected))
    return replace(result, warnings=(*result.warnings, f"the counterexample was not kept: {reason}"))
