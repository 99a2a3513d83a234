"""Runs some of a problem's tests, in a worker."""

import dataclasses
import time
from collections.abc import Sequence

from judge.core.input import spool_of
from judge.core.problem import Test
from judge.core.program import Program
from judge.core.results.grade import TestResult
from judge.core.results.run import ProgramRun
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.core.verdict import Verdict
from judge.grading.jobs import Chunk, Setting
from judge.grading.trial import Trial, excerpt
from judge.programs.executable import Build
from judge.programs.observer import NotRunnableError
from judge.sandbox.runner import Runner

_SECONDS_PER_CHUNK = 1.0
_SHOWN_INPUT = 4000
_SHOWN_STDERR = 16_000


def run_chunk(runner: Runner, setting: Setting, program: Program, tests: Sequence[Test]) -> Chunk:
    """Runs the first of the tests, and more until one may change what is still needed."""
    trial = _trial_for(runner, setting, program)
    chunk = _built_chunk(trial.build)
    if chunk.compile_failure:
        return chunk
    deadline = time.monotonic() + _SECONDS_PER_CHUNK
    try:
        for test in tests:
            chunk.results.append(result := _run_test(trial, test)[0])
            may_skip_others = result.verdict is Verdict.TLE or (
                setting.stops_early and result.verdict.is_rejection
            )
            if may_skip_others or time.monotonic() > deadline:
                break
    except NotRunnableError as error:
        return chunk._replace(compile_failure=str(error))
    return chunk


def _trial_for(runner: Runner, setting: Setting, program: Program) -> Trial:
    trial = Trial(runner, setting.rules, program, setting.peers, reference=setting.reference, explains=True)
    if setting.rules.lenient and (first := setting.first_test) and not trial.build.failure:
        trial.telling_command = trial.command(first.given)
    return trial


def _built_chunk(build: Build) -> Chunk:
    cause = None
    if build.failure:
        from judge.grading.causes import compile_cause

        cause = compile_cause(build)
    return Chunk(
        results=[],
        compile_failure=build.failure,
        compile_log=build.log,
        toolchain=build.toolchain.version,
        accommodations=tuple(f"was {each.text}" for each in build.accommodations),
        compile_cause=cause,
        language=build.program.language.id,
    )


def _run_test(trial: Trial, test: Test, is_judged: bool = True) -> tuple[TestResult, Spool]:
    if not is_judged:
        return trial.unjudged(test.given)
    return trial.test(test.given, spool_of(test.answer), test.checker)


def run_plainly(
    runner: Runner, setting: Setting, program: Program, tests: Sequence[Test]
) -> tuple[Chunk, list[ProgramRun]]:
    """For `judge run`, which shows all that a program prints."""
    trial = _trial_for(runner, setting, program)
    trial.kept_stderr = _SHOWN_STDERR
    build, runs = _built_chunk(trial.build), []
    try:
        for test in () if build.compile_failure else tests:
            run, allowed = _plain_run(trial, test)
            runs.append(run)
            build = build._replace(accommodations=tuple(dict.fromkeys(build.accommodations + allowed)))
    except NotRunnableError as error:
        return build._replace(compile_failure=str(error)), []
    return build, runs


def _plain_run(trial: Trial, test: Test) -> tuple[ProgramRun, tuple[str, ...]]:
    is_judged = test.has_answer or (test.checker or trial.rules.checker).interactive
    result, output = _run_test(trial, test, is_judged)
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
