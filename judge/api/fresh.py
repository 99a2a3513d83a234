"""Writing tests to a folder, and making fresh ones."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.api.job import opened
from judge.core import store
from judge.core.options import Options, StrPath
from judge.core.problem import Problem


class GeneratedTest(NamedTuple):
    name: str
    input: Path
    answer: Path


def generate_fresh(
    problem: Problem,
    total: int,
    seed: int,
    out: Path,
    reference: StrPath | None,
    validator: StrPath | None,
    options: Options,
) -> list[GeneratedTest]:
    from judge.problems.generation.framing_guess import with_guessed_framing
    from judge.search.fresh import FreshTests
    from judge.search.plan import with_programs
    from judge.search.planning import survey_job

    with opened(replace(problem, derive_time=None), options) as job:
        has_read = job.executor.submit(survey_job, problem.rules).result()[0]
        tests = list(job.prepared().tests) if (problem.case_sets or problem.tests) and not has_read else []
        problem = with_guessed_framing(job.executor, with_programs(problem, reference, validator))
        maker = FreshTests(job.executor, problem, tests, seed)
        # The seed in each name keeps them from replacing the folder's other tests.
        written = [
            write_test(out, f"seed{seed}-{number:0{len(str(total))}}", *made)
            for number, made in enumerate(maker.make(total, job.progress), 1)
        ]
    warn_of([*problem.warnings, *maker.notes])
    return written


def write_test(folder: Path, name: str, test_input: bytes, answer: bytes | None) -> GeneratedTest:
    test = GeneratedTest(name, folder / f"{name}.in", folder / f"{name}.ans")
    store.write_atomically(test.input, test_input)
    if answer is None:
        test.answer.unlink(missing_ok=True)  # It was the answer to the input that has just been replaced.
    else:
        store.write_atomically(test.answer, answer)
    return test


def warn_of(notes: Sequence[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
