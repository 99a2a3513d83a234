"""The audit of a workspace's problem."""

import os

from judge.auditing import soundness
from judge.auditing.coverage import coverage_checks
from judge.auditing.mutation_testing import mutation_test
from judge.auditing.solutions import audit_row, solution_checks
from judge.errors import UsageError
from judge.generation.suite import Suite
from judge.grading.candidates import grade_programs, runnable
from judge.languages.snapshot import load_program
from judge.model.program import Program
from judge.model.progress import OnProgress
from judge.model.results.audit import AuditResult, Check, Mutant
from judge.model.verdict import Verdict
from judge.stressing.plan import plan_for, witnesses_of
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
    known = (
        [(problem.reference, (Verdict.AC,))]
        if not isinstance(mutate, Program)
        else [(problem.reference, (Verdict.AC,)), (mutate, (Verdict.AC,))]
    )
    declared: dict[Program, tuple[Verdict, ...]] = dict(known)
    declared |= {
        load_program(each.path, problem.languages, name=each.name, trusted=True): each.verdicts
        for each in problem.solutions
    }
    programs, left_out = runnable(executor, list(declared))
    graded = grade_programs(executor, suite, programs, progress=progress)
    rows = []
    for program, result in zip(programs, graded.submissions, strict=True):
        label = " or ".join(declared[program]) if len(declared[program]) < 4 else "a rejection"
        rows.append(
            audit_row(
                result, label, "pass" if result.verdict in declared[program] else "fail", result.message
            )
        )
    smallest = min((test.input for test in suite.root.tests()), key=lambda file: os.path.getsize(file.path))
    checks = [
        Check(
            "hashes and stated answers",
            "fail" if suite.faults else "pass",
            f"{len(suite.faults)} differ" if suite.faults else "nothing has drifted",
            suite.faults,
        ),
        soundness.brute_force_check(executor, problem, plan, witnesses_of(problem).brute_force, progress),
        soundness.generators_check(executor, plan),
        executor.submit(soundness.reader_job, problem.rules, smallest).result(),
        *solution_checks(rows),
        *coverage_checks(executor, suite),
    ]
    right = {
        p: result
        for p, result in zip(programs, graded.submissions, strict=True)
        if result.accepted and declared[p] == (Verdict.AC,)
    }
    target = (
        mutate if isinstance(mutate, Program) else next((p for p in right if p.language.id == "python"), None)
    )
    mutants: tuple[Mutant, ...] = ()
    if isinstance(mutate, Program) and (mutate not in right or not mutate.main.endswith(".py")):
        raise UsageError(f"{mutate.path}: only an accepted Python solution can be mutated")
    if mutate is False or target is None:
        checks.append(
            Check(
                "mutation testing",
                "skip",
                "it needs an accepted solution in Python" if mutate else "turned off",
            )
        )
    else:
        check, mutants = mutation_test(executor, suite, plan, target, right[target], seconds, keep, progress)
        checks.append(check)
    mutated = target.name if target and mutants else ""
    return AuditResult(
        problem.id,
        tuple(checks),
        "audit",
        problem.title,
        tuple(rows),
        mutated,
        mutants,
        graded.sandbox,
        suite.warnings + left_out,
    )
