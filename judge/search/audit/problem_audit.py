"""The audit of a problem by its format, its generators and its solutions."""

import os
from dataclasses import replace

from judge.core.errors import UsageError
from judge.core.problem import Problem, Solution
from judge.core.program import Program
from judge.core.progress import OnProgress
from judge.core.results.audit import AuditResult, Check, CheckStatus, Mutant
from judge.core.results.grade import SubmissionResult
from judge.core.verdict import Verdict
from judge.grading.candidates import grade_programs, runnable
from judge.grading.jobs import sandbox_job
from judge.problems.solutions import program_of
from judge.search.audit import soundness
from judge.search.audit.coverage import coverage_checks
from judge.search.audit.mutation_testing import MutationTest
from judge.search.audit.solutions import declared_row, solution_checks
from judge.search.investigation import Investigator
from judge.search.planning import plan_for
from judge.workers.executor import Executor

_SHRINK_SECONDS = 10.0


class ProblemAudit:
    def __init__(
        self, executor: Executor, problem: Problem, checks: list[Check], progress: OnProgress
    ) -> None:
        """Each check is added to `checks` as it ends, so that Ctrl-C loses none."""
        self._executor, self._problem, self._checks, self._progress = executor, problem, checks, progress

    def run(self, seed: int, seconds: float | None, keep: bool, mutate: Program | bool) -> AuditResult:
        executor, problem, checks = self._executor, self._problem, self._checks
        sandbox = executor.submit(sandbox_job).result()
        result = AuditResult(problem.id, (), title=problem.title, sandbox=sandbox, warnings=problem.warnings)
        if problem.case_sets:
            drift = f"{len(problem.faults)} differ" if problem.faults else "nothing has drifted"
            checks.append(Check.of("hashes and stated answers", drift, problem.faults))
        checks += format_checks(executor, problem)
        if problem.reference is None:
            checks.append(Check("mutation testing", CheckStatus.SKIP, "it needs --reference"))
            if all(check.status is CheckStatus.SKIP for check in checks):
                raise UsageError("nothing was checked: the problem has no `read` and no reference")
            return replace(result, checks=tuple(checks))
        plan, tests = replace(plan_for(executor, problem), seed=seed), list(problem.tests)
        investigator = Investigator(executor, problem, plan, tests, seconds=_SHRINK_SECONDS)
        checks.append(soundness.brute_force_check(executor, problem, investigator, self._progress))
        checks.append(soundness.generators_check(executor, plan))
        named = [problem.reference, mutate] if isinstance(mutate, Program) else [problem.reference]
        declared = {each: Solution(each.name, each.path) for each in named}
        declared |= {program_of(problem, each): each for each in problem.solutions}
        programs, left_out = runnable(executor, list(declared))
        graded = grade_programs(executor, problem, programs, progress=self._progress).submissions
        results = dict(zip(programs, graded, strict=True))
        rows = [declared_row(declared[each], results[each], problem) for each in programs]
        checks += solution_checks(rows)
        right = {
            each: results[each]
            for each in programs
            if results[each].accepted and declared[each].verdicts == (Verdict.AC,)
        }
        target = _program_to_mutate(right, mutate)
        mutants: tuple[Mutant, ...] = ()
        if target:
            testing = MutationTest(executor, problem, investigator, self._progress)
            check, mutants = testing.run(target, right[target], seconds, keep)
        else:
            reason = "it needs an accepted solution in Python" if mutate else "turned off"
            check = Check("mutation testing", CheckStatus.SKIP, reason)
        return replace(
            result,
            checks=(*checks, check),
            solutions=tuple(rows),
            mutated=target.name if target and mutants else "",
            mutants=mutants,
            warnings=result.warnings + left_out,
        )


def format_checks(executor: Executor, problem: Problem) -> list[Check]:
    checks, valid = coverage_checks(executor, problem)
    if not valid:
        return checks
    smallest = min((test.input for test in valid), key=lambda file: os.path.getsize(file.path))
    return [executor.submit(soundness.reader_job, problem.rules, smallest).result(), *checks]


def _program_to_mutate(right: dict[Program, SubmissionResult], mutate: Program | bool) -> Program | None:
    if not isinstance(mutate, Program):
        return next((each for each in right if mutate and each.language.id == "python"), None)
    if mutate not in right or not mutate.main.endswith(".py"):
        raise UsageError(f"{mutate.path}: only an accepted Python solution can be mutated")
    return mutate
