"""The audit of a workspace, a folder or a package: every check that the problem has the parts for."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from judge.core.errors import UsageError
from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.progress import OnProgress
from judge.core.results.audit import AuditInterrupted, AuditResult, Check, CheckStatus
from judge.grading.jobs import sandbox_job
from judge.problems.statements.disagreements import statement_checks
from judge.search.audit import soundness
from judge.search.audit.coverage import coverage_checks
from judge.search.audit.mutation_testing import MutationTest
from judge.search.audit.solutions import GradedSolutions, grade_solutions, solution_checks
from judge.search.audit.timing import time_limit_check
from judge.search.audit.validators import checker_checks, validators_check
from judge.search.counterexamples import CounterexampleMaker
from judge.search.planning import plan_for
from judge.search.strengthening.mutants.making import can_be_mutated
from judge.workers.executor import Executor

_SHRINK_SECONDS = 10.0
_NEED_ONLY_TESTS = ("repeated cases", "spread of answers", "statement")


class Auditor:
    def __init__(self, executor: Executor, problem: Problem, progress: OnProgress) -> None:
        self._executor, self._problem, self._progress = executor, problem, progress
        self._result = AuditResult(
            problem.id, (), title=problem.title, warnings=problem.warnings + problem.unaudited
        )

    def run(self, seed: int, seconds: float | None, keep: bool, mutate: Program | bool) -> AuditResult:
        """Ctrl-C raises AuditInterrupted, with the checks that had ended."""
        try:
            sandbox = self._executor.submit(sandbox_job).result()
            for check in chain(
                self._checks_of_the_tests(), self._checks_by_programs(seed, seconds, keep, mutate)
            ):
                self._result = replace(self._result, checks=(*self._result.checks, check))
        except KeyboardInterrupt:
            raise AuditInterrupted(self._result) from None
        if all(
            check.status is CheckStatus.SKIP or check.name in _NEED_ONLY_TESTS
            for check in self._result.checks
        ):
            raise UsageError(
                "nothing was checked: the problem has no `read`, validator or solution that can be run"
            )
        return replace(self._result, sandbox=sandbox)

    def _checks_of_the_tests(self) -> Iterator[Check]:
        executor, problem = self._executor, self._problem
        if problem.case_sets:
            drift = f"{len(problem.faults)} differ" if problem.faults else "nothing has drifted"
            yield Check.of("hashes and stated answers", drift, problem.faults)
        if problem.validators or problem.unusable_validators:
            yield validators_check(executor, problem)
        yield from checker_checks(executor, problem)
        checks, valid = coverage_checks(executor, problem)
        if valid:
            smallest = min((test.input for test in valid), key=lambda file: os.path.getsize(file.path))
            yield executor.submit(soundness.reader_job, problem.rules, smallest).result()
        yield from checks
        yield from statement_checks(executor, problem)

    def _checks_by_programs(
        self, seed: int, seconds: float | None, keep: bool, mutate: Program | bool
    ) -> Iterator[Check]:
        executor, problem = self._executor, self._problem
        maker = None
        if problem.reference:
            plan, tests = replace(plan_for(executor, problem), seed=seed), list(problem.tests)
            maker = CounterexampleMaker(executor, problem, plan, tests, _SHRINK_SECONDS, names_mistakes=False)
            yield soundness.brute_force_check(executor, problem, maker, self._progress)
            yield soundness.generators_check(executor, plan)
        named = [each for each in (problem.reference, mutate) if isinstance(each, Program)]
        graded = grade_solutions(executor, problem, named, self._progress)
        warnings = self._result.warnings + graded.warnings
        self._result = replace(self._result, solutions=tuple(graded.rows), warnings=warnings)
        if graded.rows:
            yield from solution_checks(graded.rows)
            yield time_limit_check(executor, problem, graded)
        target = _program_to_mutate(graded, mutate)
        if not mutate:
            reason = "turned off"
        elif maker is None:
            reason = "it needs --reference"
        elif target is None:
            reason = "it needs an accepted solution in Python, C or C++"
        elif mutate is True and not maker.plan.sources and any(each.program for each in problem.solutions):
            reason = (
                "its survivors would be compared on nothing; pass --read, or --mutate FILE to run it anyway"
            )
        else:
            testing = MutationTest(executor, problem, maker, self._progress)
            check, mutants = testing.run(target, seconds, keep)
            self._result = replace(self._result, mutated=target.name if mutants else "", mutants=mutants)
            yield check
            return
        yield Check("mutation testing", CheckStatus.SKIP, reason)


def _program_to_mutate(graded: GradedSolutions, mutate: Program | bool) -> Program | None:
    mutable = filter(can_be_mutated, graded.right)
    if not isinstance(mutate, Program):
        return next(mutable, None)
    found = next((each for each in mutable if each.path == mutate.path), None)
    if found is None:
        raise UsageError(f"{mutate.path}: only an accepted solution in Python, C or C++ can be mutated")
    return found
