"""What grading asks of a worker."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from judge.grading.runs import NotRunnableError
from judge.grading.trial import Trial
from judge.languages.executable import Build
from judge.languages.toolchain import find_toolchain
from judge.model.problem import Test
from judge.model.program import Language, Program
from judge.model.results.cause import Cause
from judge.model.results.grade import SubmissionResult, TestResult
from judge.model.rules import Rules
from judge.model.sandbox import Sandbox
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.spool import Spool

_SECONDS_PER_CHUNK = 1.0


class Chunk(NamedTuple):
    """Some tests' results, and what is known of the build."""

    results: list[TestResult]
    compile_failure: str = ""
    compile_log: str = ""
    toolchain: str = ""
    accommodations: tuple[str, ...] = ()
    compile_cause: Cause | None = None
    language: str = ""
    """A lenient build may be in another than the program's own."""


class Setting(NamedTuple):
    """What all the jobs of one grading share."""

    rules: Rules
    first_test: Test | None
    """Shows how a program does its input and output, so that every job accommodates it alike."""
    reference: Program | None = None
    peers: Sequence[str] = ()
    stops_early: bool = False


def build_of(result: SubmissionResult) -> Chunk:
    """What a result says of its build."""
    is_unbuilt = result.verdict is Verdict.CE
    return Chunk(
        results=[],
        compile_failure=result.message if is_unbuilt else "",
        compile_log=result.compile_log,
        toolchain=result.toolchain,
        accommodations=result.accommodations,
        compile_cause=result.cause if is_unbuilt else None,
        language=result.language,
    )


def sandbox_job(runner: Runner) -> Sandbox:
    return runner.sandbox


def toolchain_job(runner: Runner, language: Language) -> str:
    return find_toolchain(language).identity


def tests_job(runner: Runner, setting: Setting, program: Program, tests: Sequence[Test]) -> Chunk:
    """Runs the first of the tests, and more until one may change what is still needed."""
    trial = trial_for(runner, setting, program)
    chunk = built_chunk(trial.build)
    if chunk.compile_failure:
        return chunk
    deadline = time.monotonic() + _SECONDS_PER_CHUNK
    try:
        for test in tests:
            chunk.results.append(result := run_test(trial, test)[0])
            may_skip_others = result.verdict is Verdict.TLE or (
                setting.stops_early and result.verdict.is_rejection
            )
            if may_skip_others or time.monotonic() > deadline:
                break
    except NotRunnableError as error:
        return chunk._replace(compile_failure=str(error))
    return chunk


def trial_for(runner: Runner, setting: Setting, program: Program) -> Trial:
    trial = Trial(runner, setting.rules, program, setting.peers, reference=setting.reference, explains=True)
    if setting.rules.lenient and (first := setting.first_test) and not trial.build.failure:
        trial.telling_command = trial.command(
            Spool.of_file(first.input.path), args=first.args, files=_files_of(first)
        )
    return trial


def built_chunk(build: Build) -> Chunk:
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


def run_test(trial: Trial, test: Test, is_judged: bool = True) -> tuple[TestResult, Spool]:
    test_input, answer = (Spool.of_file(file.path) for file in (test.input, test.answer))
    if not is_judged:
        return trial.unjudged(test.name, test_input, test.args, _files_of(test))
    return trial.test(test.name, test_input, answer, test.checker, test.args, _files_of(test))


def _files_of(test: Test) -> dict[str, Spool]:
    return {name: Spool.of_file(file.path) for name, file in test.files}
