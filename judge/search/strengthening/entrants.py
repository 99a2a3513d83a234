"""The programs that are examined, and how they do on the existing tests."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.grade import SubmissionResult
from judge.core.results.on_disk import SubmissionsOnDisk
from judge.core.verdict import Verdict
from judge.grading.grader import Grader, precompile_peers
from judge.problems.solutions import program_of
from judge.workers.executor import Executor


@dataclass
class Entrant:
    """A distinct program, under the name of everyone who handed it in."""

    program: Program
    names: list[str] = field(default_factory=list)
    is_declared_right: bool = False
    is_declared_wrong: bool = False


def entrants_of(problem: Problem, given: Iterable[Program] | None) -> list[Entrant]:
    """With none `given`, the problem's own solutions. The reference comes first, with no name of its own."""
    assert problem.reference
    by_digest = {problem.reference.digest: Entrant(problem.reference)}
    for program in given or ():
        by_digest.setdefault(program.digest, Entrant(program)).names.append(program.name)
    for solution in (each for each in problem.solutions if not each.unusable):
        program = program_of(problem, solution)
        if given is None:
            by_digest.setdefault(program.digest, Entrant(program)).names.append(solution.name)
        if entrant := by_digest.get(program.digest):
            entrant.is_declared_right = solution.verdicts == (Verdict.AC,)
            entrant.is_declared_wrong = not entrant.is_declared_right
    return list(by_digest.values())


def names_of(entrants: Sequence[Entrant], indexes: Iterable[int]) -> tuple[str, ...]:
    return tuple(name for who in sorted(indexes) for name in entrants[who].names)


def graded(
    executor: Executor, problem: Problem, entrants: Sequence[Entrant], progress: OnProgress
) -> Sequence[SubmissionResult]:
    """In the same order. They are kept on disk, since a class may be large."""
    programs, results = [each.program for each in entrants], SubmissionsOnDisk()
    grader = Grader(executor, problem, peers=precompile_peers(programs))
    progress(Progress("grading", 0, len(programs), "program"))
    for index, result in grader.each(programs, grader.grade):
        results.put(index, result)
        progress(Progress("grading", len(results), len(programs), "program"))
    return results
