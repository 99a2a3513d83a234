"""judge demo"""

import dataclasses
from typing import Unpack

from judge.commands.command_line import ALL_REPORTS, Subcommand
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.core.options import Options, Topic
from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.progress import OnProgress
from judge.core.results.grade import GradeResult, SubmissionResult
from judge.core.results.kinds import ResultKind
from judge.core.verdict import Verdict
from judge.grading.candidates import grade_programs, runnable
from judge.problems.generation.prepare import prepare
from judge.problems.locate import bundled_workspace
from judge.problems.solutions import program_of
from judge.search.explain import Explainer
from judge.workers.executor import Executor

PROBLEM = "hdu4528"
_EXPLAINED = "wrong/success_before_time.py"


def demo(**options: Unpack[Options]) -> GradeResult:
    """Grades the bundled solutions of the first bundled problem."""
    with opened(load_problem(bundled_workspace() / "cases" / PROBLEM, options), options) as running:
        return _graded(running.executor, running.problem, running.progress)


def _graded(executor: Executor, problem: Problem, progress: OnProgress) -> GradeResult:
    assert problem.reference
    prepared = prepare(executor, problem, progress=progress)
    declared = {problem.reference.name: (Verdict.AC,)} | {
        each.name: each.verdicts for each in problem.solutions
    }
    ordered = sorted(problem.solutions, key=lambda each: each.name != _EXPLAINED)
    programs = [problem.reference, *(program_of(problem, each) for each in ordered)]
    programs, left_out = runnable(executor, programs)
    explain = Explainer(executor, prepared, with_witnesses=False)

    def finish(program: Program, result: SubmissionResult) -> SubmissionResult:
        result = dataclasses.replace(result, declared=declared[program.name])
        return explain(program, result) if program.name == _EXPLAINED else result

    result = grade_programs(
        executor, prepared, programs, progress=progress, finish=finish, kind=ResultKind.DEMO
    )
    return dataclasses.replace(result, warnings=result.warnings + left_out)


COMMAND = Subcommand((demo,), None, (Topic.RUNNING,), ALL_REPORTS)
