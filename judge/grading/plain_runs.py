"""Runs one program on a few inputs as grading does, but keeps all that it prints and gives no score."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.input import spool_of
from judge.core.problem import Group, Problem, Test
from judge.core.program import Program
from judge.core.results.grade import TestResult
from judge.core.results.run import ProgramRun, RunResult
from judge.core.spool import excerpt
from judge.core.verdict import Verdict
from judge.grading.case_views import shown_files
from judge.grading.grader import Grader
from judge.grading.jobs import sandbox_job
from judge.workers.executor import Executor


def run_program(
    executor: Executor, problem: Problem, program: Program, first: Sequence[str], peers: Sequence[str]
) -> RunResult:
    """The tests named in `first` come first, and if one of them is rejected the others are not run."""
    tests = tuple(sorted(problem.tests, key=lambda test: test.name not in first))
    grader = Grader(executor, replace(problem, tests=Group("", tests)), peers=peers, keeps_outputs=True)
    later = [test.name for test in tests if test.name not in first and tests[0].name in first]
    graded = grader.run(program, {name: TestResult(name, Verdict.SKIPPED) for name in later})
    if later and graded.tests and not any(each.verdict.is_rejection for each in graded.tests):
        graded = grader.run(program, {each.name: each for each in graded.tests if each.name not in later})
    results = zip(tests, graded.tests, strict=False)  # There are none if it does not compile.
    return RunResult(
        problem=program.name,
        runs=tuple(_shown(test, result, grader.setup.is_judged(test)) for test, result in results),
        compile_failure=graded.message,
        compile_log=graded.compile_log,
        accommodations=graded.accommodations,
        sandbox=executor.submit(sandbox_job).result(),
        warnings=(*problem.warnings, *program.notes),
    )


def _shown(test: Test, result: TestResult, is_judged: bool) -> ProgramRun:
    if result.verdict is Verdict.SKIPPED:
        return ProgramRun(test.name, result.verdict)
    return ProgramRun(
        name=test.name,
        verdict=result.verdict if is_judged or result.verdict is not Verdict.AC else None,
        input=excerpt(spool_of(test.input)),
        args=test.args,
        files=shown_files(test),
        expected=result.expected if test.has_answer else None,
        output=result.output,
        stderr=result.stderr,
        cpu_seconds=result.cpu_seconds,
        memory_bytes=result.memory_bytes,
        failure=result.failures[0] if result.failures else None,
        cases=result.cases,
        cause=result.cause,
        transcript=result.transcript,
    )
