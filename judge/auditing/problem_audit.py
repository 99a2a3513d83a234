"""The audit of a workspace's problem."""

import os

from judge.auditing import soundness
from judge.auditing.coverage import coverage_checks
from judge.auditing.mutation_testing import mutation_test
from judge.auditing.solutions import audit_row, solution_checks
from judge.errors import UsageError
from judge.generation.suite import Suite
from judge.grading.candidates import grade_programs, runnable
from judge.model.program import Program
from judge.model.progress import OnProgress
from judge.model.results.audit import AuditResult, Check, CheckStatus, Mutant
from judge.model.verdict import Verdict
from judge.stressing.plan import load_solution, plan_for
from judge.workers.executor import Executor


def audit_problem(
    executor: Executor,
    suite: Suite,
    seed: int,
    seconds: float | None,
    keep: bool,
    mutate: Program | bool,
    progress: OnProgress,
) -> AuditResult:
    problem = suite.problem
    assert problem.reference
    plan = plan_for(problem, seed)
    declared: dict[Program, tuple[Verdict, ...]] = {problem.reference: (Verdict.AC,)}
    if isinstance(mutate, Program):
        declared[mutate] = (Verdict.AC,)
    declared |= {load_solution(problem, each): each.verdicts for each in problem.solutions}
    programs, left_out = runnable(executor, list(declared))
    graded = grade_programs(executor, suite, programs, progress=progress)
    rows, right = [], {}
    for program, result in zip(programs, graded.submissions, strict=True):
        label = " or ".join(declared[program]) if len(declared[program]) < 4 else "a rejection"
        status = CheckStatus.PASS if result.verdict in declared[program] else CheckStatus.FAIL
        rows.append(audit_row(result, label, status, result.message))
        if result.accepted and declared[program] == (Verdict.AC,):
            right[program] = result
    smallest = min((test.input for test in suite.root.tests()), key=lambda file: os.path.getsize(file.path))
    drift = f"{len(suite.faults)} differ" if suite.faults else "nothing has drifted"
    checks = [
        Check.of("hashes and stated answers", drift, suite.faults),
        soundness.brute_force_check(executor, problem, plan, progress),
        soundness.generators_check(executor, plan),
        executor.submit(soundness.reader_job, problem.rules, smallest).result(),
        *solution_checks(rows),
        *coverage_checks(executor, suite),
    ]
    target = next((each for each in right if mutate and each.language.id == "python"), None)
    if isinstance(mutate, Program):
        if mutate not in right or not mutate.main.endswith(".py"):
            raise UsageError(f"{mutate.path}: only an accepted Python solution can be mutated")
        target = mutate
    mutants: tuple[Mutant, ...] = ()
    if target:
        check, mutants = mutation_test(executor, suite, plan, target, right[target], seconds, keep, progress)
    else:
        reason = "it needs an accepted solution in Python" if mutate else "turned off"
        check = Check("mutation testing", CheckStatus.SKIP, reason)
    return AuditResult(
        problem.id,
        (*checks, check),
        title=problem.title,
        solutions=tuple(rows),
        mutated=target.name if target and mutants else "",
        mutants=mutants,
        sandbox=graded.sandbox,
        warnings=suite.warnings + left_out,
    )
