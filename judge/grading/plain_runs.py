"""Runs one program on a few inputs, keeping all that it prints. There is no score."""

from collections.abc import Sequence
from itertools import chain

from judge.core.problem import Problem, Test
from judge.core.program import Program
from judge.core.results.run import ProgramRun, RunResult
from judge.core.verdict import Verdict
from judge.grading.jobs import Chunk, Setting, runs_job, sandbox_job
from judge.workers.executor import Executor

_TESTS_FOR_ONE_WORKER = 4


def run_program(
    executor: Executor, problem: Problem, program: Program, first: Sequence[str], peers: Sequence[str]
) -> RunResult:
    """The tests named in `first` come first, and if one of them is rejected the others are not run."""
    tests, rules = list(problem.tests), problem.rules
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
        warnings=(*problem.warnings, *program.notes),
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
