"""Grades a list of candidates into one result."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from judge.core import store
from judge.core.effects import NO_EFFECTS
from judge.core.errors import UnavailableError
from judge.core.input import spool_of
from judge.core.problem import Group, Problem, Test
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress, ignore_progress
from judge.core.results.grade import GradeResult, Interrupted, SubmissionResult
from judge.core.results.kinds import ResultKind
from judge.core.text import count
from judge.grading.case_views import failed_cases, fetch_views
from judge.grading.grader import Grader, precompile_peers
from judge.grading.jobs import sandbox_job, toolchain_job
from judge.grading.scoring import tidy
from judge.programs.recognise import listing
from judge.workers.executor import Executor

Finish = Callable[[Program, SubmissionResult], SubmissionResult]


def empty_result(executor: Executor, problem: Problem, kind: ResultKind = ResultKind.GRADE) -> GradeResult:
    """All but the submissions. It fails early if confinement is required and not to be had."""
    sandbox = executor.submit(sandbox_job)
    most = None if problem.tests.points is None else tidy(problem.tests.points)
    free = [test.name for test in problem.tests if test.effects.is_output_free]
    notes = (
        [f"what is printed is not compared where there is no answer file: {listing(free)}"] if free else []
    )
    return GradeResult(
        problem=problem.id,
        submissions=(),
        kind=kind,
        title=problem.title,
        max_score=most,
        limits=problem.rules.limits,
        test_digests={test.name: test_digest(test) for test in problem.tests},
        sandbox=sandbox.result(),
        warnings=(*problem.warnings, *notes),
    )


def test_digest(test: Test) -> str:
    files = (test.input, test.answer, *(file for _, file in test.files))
    parts: list[object] = [
        [store.file_digest(file.path) for file in files],
        test.args,
        [name for name, _ in test.files],
    ]
    if (effects := test.effects) != NO_EFFECTS:  # Other tests keep the digests that saved results hold.
        written = [(name, store.digest(spool_of(file).read())) for name, file in effects.files]
        parts += [effects.exit_code, written, effects.is_output_free]
    return store.key_of(*parts)[:16]


def runnable(executor: Executor, programs: Sequence[Program]) -> tuple[list[Program], tuple[str, ...]]:
    """The programs whose toolchains are installed, and a line about the others."""
    probes = {
        language: executor.submit(toolchain_job, language)
        for language in dict.fromkeys(p.language for p in programs)
    }
    lacking = {
        language: error
        for language, probe in probes.items()
        if isinstance(error := probe.exception(), UnavailableError)
    }
    lines = (
        f"left out {listing([p.name for p in programs if p.language == language], 4)}: {error}"
        for language, error in lacking.items()
    )
    return [program for program in programs if program.language not in lacking], tuple(lines)


def grade_programs(
    executor: Executor,
    problem: Problem,
    programs: Sequence[Program],
    *,
    progress: OnProgress = ignore_progress,
    finish: Finish | None = None,
    kind: ResultKind = ResultKind.GRADE,
    peers: Sequence[str] = (),
    examines: bool = False,
) -> GradeResult:
    """`finish` may add to each submission's result, as --explain does."""
    result = empty_result(executor, problem, kind)
    done, total = 0, len(programs) * len(result.test_digests)

    def advance(tests: int) -> None:
        nonlocal done
        done += tests
        progress(Progress("grading", done, total))

    def work(index: int) -> None:
        finished[index] = grader.grade(programs[index])  # Ctrl-C keeps this, even while `finish` is at work.
        if finish:
            finished[index] = finish(programs[index], finished[index])

    def so_far() -> GradeResult:
        return replace(result, submissions=tuple(each for _, each in sorted(finished.items())))

    grader = Grader(
        executor, problem, peers=peers or precompile_peers(programs), on_tests=advance, examines=examines
    )
    finished: dict[int, SubmissionResult] = {}
    try:
        advance(0)
        list(grader.each(range(len(programs)), work))
        wishes = (failed_cases(each, 200) for each in so_far().submissions)
        return replace(so_far(), cases=fetch_views(executor, problem, wishes, most=300, budget=1_000_000))
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None


def still_failing(
    executor: Executor,
    problem: Problem,
    programs: Sequence[Program],
    names: Sequence[str],
    peers: Sequence[str],
    finish: Finish | None,
) -> GradeResult | None:
    """The result on the named tests alone, if every program is rejected there and there are other tests."""
    tests = list(problem.tests)
    named = tuple(test for test in tests if test.name in names)
    if not 0 < len(named) < len(tests):
        return None
    result = grade_programs(
        executor,
        replace(problem, tests=Group("", named).hiding(problem.tests.hidden_tests())),
        programs,
        finish=finish,
        peers=peers,
        examines=True,
    )
    if not all(each.verdict.is_rejection for each in result.submissions):
        return None
    note = f"{count(len(tests) - len(named), 'other test')} not run, as the last failing test still fails"
    unscored = (
        replace(each, score=None, notes=(*each.notes, note)) if each.tests else each
        for each in result.submissions
    )
    return replace(result, submissions=tuple(unscored))
