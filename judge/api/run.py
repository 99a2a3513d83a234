"""Running one program, with no score and no report."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from judge.api.candidates import programs_of, sources_of
from judge.api.job import opened
from judge.api.problems import vetted_language_files, with_options
from judge.core import store
from judge.core.errors import UsageError
from judge.core.input import NO_FILE, File
from judge.core.options import Options, StrPath, as_list, check_options
from judge.core.problem import Group, Problem, Test
from judge.core.results.run import RunResult
from judge.problems.beside import problem_beside, save_case
from judge.problems.load import load_problem


class NoTestsError(UsageError):
    """There is nothing to run the program on."""


def run(
    source: StrPath,
    tests: StrPath | None = None,
    *,
    stdin: str | bytes | None = None,
    answer: str | bytes | None = None,
    save: bool = False,
    first: Sequence[str] = (),
    **options: Unpack[Options],
) -> RunResult:
    """Runs a program on `stdin`, or else on `tests`, or else on the tests that lie beside it."""
    check_options(options)
    if stdin is None and (save or answer is not None):
        raise UsageError("an answer, and saving a test, need an input")
    files, warnings = vetted_language_files(options, [source])
    if tests is None:
        problem = problem_beside(Path(source), files)
    else:
        problem = load_problem(tests, options.get("workspace"), files, lone_inputs=True)
    about_tests = problem.warnings if stdin is None else ()
    problem = dataclasses.replace(problem, warnings=about_tests + warnings)
    given = None if stdin is None else (_as_file(stdin), None if answer is None else _as_file(answer))
    problem = with_options(_with_one_test(problem, *given) if given else problem, options)
    programs = programs_of(problem, source, (), options)
    if not (problem.tests or problem.case_sets):
        raise NoTestsError("; ".join([f"no test lies beside {source}", *problem.warnings]))
    saved = save_case(Path(source), *given) if given and save else None
    with opened(problem, options, sources_of(programs)) as job:
        from judge.grading.grader import precompile_peers
        from judge.grading.plain_runs import run_program

        peers = precompile_peers(programs, is_repeated=options.get("workers") is not None)
        result = run_program(job.executor, job.prepared(), programs[0], as_list(first), peers)
    return dataclasses.replace(result, saved=str(saved or ""))


def _as_file(text: str | bytes) -> bytes:
    """What is pasted often lacks its last newline."""
    data = text.encode() if isinstance(text, str) else text
    return data + b"\n" if data and not data.endswith(b"\n") and b"\0" not in data else data


def _with_one_test(problem: Problem, test_input: bytes, answer: bytes | None) -> Problem:
    answer_file = NO_FILE if answer is None else File(str(store.put_blob(answer)))
    test = Test("input", File(str(store.put_blob(test_input))), answer_file)
    return dataclasses.replace(problem, tests=Group("", (test,)))
