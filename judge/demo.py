"""The demo: grades the bundled solutions of the bundled first problem."""

import dataclasses

from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.progress import OnProgress
from judge.core.results.grade import GradeResult, SubmissionResult
from judge.core.results.kinds import ResultKind
from judge.core.verdict import Verdict
from judge.grading.candidates import grade_programs, runnable
from judge.problems.generation.prepare import prepare
from judge.problems.solutions import program_of
from judge.search.explain import Explainer
from judge.workers.executor import Executor

PROBLEM = "hdu4528"
_EXPLAINED = "wrong/success_before_time.py"


def run_demo(executor: Executor, problem: Problem, progress: OnProgress) -> GradeResult:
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
