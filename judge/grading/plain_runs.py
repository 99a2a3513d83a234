"""Runs one program on a few inputs, keeping all that it prints. There is no score."""

import dataclasses
from collections.abc import Sequence
from itertools import chain

from judge.generation.suite import Suite
from judge.grading.jobs import Chunk, Setting, built_chunk, run_test, sandbox_job, trial_for
from judge.grading.runs import NotRunnableError
from judge.grading.trial import Trial, excerpt
from judge.model.problem import Test
from judge.model.program import Program
from judge.model.results.run import ProgramRun, RunResult
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.text import MIB
from judge.workers.executor import Executor

_TESTS_FOR_ONE_WORKER = 4
_SHOWN_INPUT = 4000
_SHOWN_STDERR = 16_000


def run_program(
    executor: Executor, suite: Suite, program: Program, first: Sequence[str], peers: Sequence[str]
) -> RunResult:
    """The tests named in `first` come first, and if one of them is rejected the others are not run."""
    tests, rules = list(suite.root.tests()), suite.problem.rules
    setting = Setting(rules, tests[0], peers=peers)
    early, later = ([test for test in tests if (test.name in first) is wanted] for wanted in (True, False))
    build, runs = _run_all(executor, setting, program, early or later)
    if early and any(run.is_rejected for run in runs):
        runs += [ProgramRun(test.name, Verdict.SKIPPED) for test in later]
    elif early and later and not build.compile_failure:
        runs += _run_all(executor, setting, program, later)[1]
    return RunResult(
        problem=program.name,
        runs=tuple(runs),
        compile_failure=build.compile_failure,
        compile_log=build.compile_log,
        accommodations=build.accommodations,
        sandbox=executor.submit(sandbox_job).result(),
        warnings=(*suite.warnings, *program.notes),
    )


def _run_all(
    executor: Executor, setting: Setting, program: Program, tests: list[Test]
) -> tuple[Chunk, list[ProgramRun]]:
    """A few tests are done before a second worker could start."""
    build, runs = executor.submit(runs_job, setting, program, tests[:_TESTS_FOR_ONE_WORKER]).result()
    rest = [] if build.compile_failure else tests[_TESTS_FOR_ONE_WORKER:]
    size = len(rest) // (4 * executor.slots) + 1
    jobs = [
        executor.submit(runs_job, setting, program, rest[start : start + size])
        for start in range(0, len(rest), size)
    ]
    return build, [*runs, *chain.from_iterable(job.result()[1] for job in jobs)]


def runs_job(
    runner: Runner, setting: Setting, program: Program, tests: Sequence[Test]
) -> tuple[Chunk, list[ProgramRun]]:
    trial = trial_for(runner, setting, program)
    trial.kept_stderr = _SHOWN_STDERR
    build, runs = built_chunk(trial.build), []
    try:
        for test in () if build.compile_failure else tests:
            run, allowed = _run(trial, test)
            runs.append(run)
            build = build._replace(accommodations=tuple(dict.fromkeys(build.accommodations + allowed)))
    except NotRunnableError as error:
        return build._replace(compile_failure=str(error)), []
    return build, runs


def _run(trial: Trial, test: Test) -> tuple[ProgramRun, tuple[str, ...]]:
    is_judged = test.has_answer or (test.checker or trial.rules.checker).interactive
    result, output = run_test(trial, test, is_judged)
    is_right = is_judged and result.verdict is Verdict.AC
    run = ProgramRun(
        name=test.name,
        verdict=result.verdict if is_judged or result.verdict is not Verdict.AC else None,
        input=excerpt(Spool.of_file(test.input.path), _SHOWN_INPUT),
        output=excerpt(output, _SHOWN_INPUT if is_right else MIB),
        stderr=result.stderr,
        cpu_seconds=result.cpu_seconds,
        memory_bytes=result.memory_bytes,
        failure=result.failures[0] if result.failures else None,
        cases=result.cases,
        cause=result.cause,
        transcript=result.transcript,
    )
    if test.has_answer:
        run = dataclasses.replace(
            run, expected=excerpt(Spool.of_file(test.answer.path), _SHOWN_INPUT if is_right else MIB)
        )
    return run, result.accommodations
