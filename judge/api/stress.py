"""Stress testing."""

import dataclasses
import os
from pathlib import Path
from typing import Unpack

from judge.api.candidates import programs_of, sources_of
from judge.api.job import opened
from judge.api.overrides import overridden
from judge.api.problems import language_files, load_problem
from judge.errors import UsageError
from judge.languages.definitions import load_languages
from judge.languages.snapshot import load_program
from judge.model.case_sets import Entry
from judge.model.problem import Problem
from judge.model.results.stress import StressResult
from judge.model.rules import Rules
from judge.options import Options, StrPath, check_options

DEFAULT_STRESS_SECONDS = 10.0


def seed_or_new(given: int | None) -> int:
    return int.from_bytes(os.urandom(3), "big") if given is None else given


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
    **options: Unpack[Options],
) -> StressResult:
    """Looks for a counterexample and shrinks it. With `generator` and `reference`, `problem` may be None."""
    from judge.problems.workspace.regressions import keep_regression, require_writable
    from judge.stressing import stress_test
    from judge.stressing.plan import plan_for

    if problem is None:
        if not reference or not (generator or from_file):
            raise UsageError("name a problem, or else both --generator and --reference")
        check_options(options)
        bare = Problem("stress", "Stress test", os.devnull, Rules(), load_languages(*language_files(options)))
        loaded = overridden(bare, options)
    else:
        loaded = load_problem(problem, options)
    if keep:
        require_writable(loaded, "--keep")
    if from_file is not None and not Path(from_file).is_file():
        raise UsageError(f"{from_file}: no such file")
    own = [
        load_program(each, loaded.languages, trusted=True) if each else None
        for each in (generator, reference, validator)
    ]
    if own[1]:
        loaded = dataclasses.replace(loaded, reference=own[1], brute_force=None)
    (program,) = programs_of(loaded, [candidate], (), options)
    if seconds is None and cases is None:
        seconds = DEFAULT_STRESS_SECONDS
    with opened(loaded, options, sources_of([program, *filter(None, own)])) as job:
        loaded = job.timed()
        plan = dataclasses.replace(plan_for(loaded, seed_or_new(seed), cases_per_input), validator=own[2])
        if own[0]:
            plan = dataclasses.replace(plan, sources=(("", Entry(0, program=own[0])),))
        start = None if from_file is None else os.fspath(from_file)
        result = stress_test.stress(
            job.executor, loaded, plan, program, seconds, cases, start, shrink_seconds, job.progress
        )
    found = result.counterexample
    if keep and found and found.input and not result.interrupted:
        return dataclasses.replace(result, kept=keep_regression(loaded, found.input, found.expected))
    return result
