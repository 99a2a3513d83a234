"""What grading asks of a worker. Each job imports its own code, which the main process then never loads."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.core.problem import Test
from judge.core.program import Language, Program
from judge.core.results.cause import Cause
from judge.core.results.grade import SubmissionResult, TestResult
from judge.core.rules import Rules
from judge.core.sandbox import Sandbox
from judge.core.verdict import Verdict

if TYPE_CHECKING:
    from judge.core.results.run import ProgramRun
    from judge.sandbox.runner import Runner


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


def sandbox_job(runner: "Runner") -> Sandbox:
    return runner.sandbox


def toolchain_job(runner: "Runner", language: Language) -> str:
    from judge.programs.toolchain import find_toolchain

    return find_toolchain(language).identity


def tests_job(runner: "Runner", setting: Setting, program: Program, tests: Sequence[Test]) -> Chunk:
    from judge.grading.chunks import run_chunk

    return run_chunk(runner, setting, program, tests)


def runs_job(
    runner: "Runner", setting: Setting, program: Program, tests: Sequence[Test]
) -> "tuple[Chunk, list[ProgramRun]]":
    from judge.grading.chunks import run_plainly

    return run_plainly(runner, setting, program, tests)
