"""Explains a graded failure with a shrunk counterexample."""

import os
import threading
from dataclasses import replace

from judge.core.errors import JudgeError, UsageError
from judge.core.problem import Group, Problem, Test
from judge.core.program import Program
from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import SubmissionResult
from judge.core.rules import Checker
from judge.core.verdict import Verdict
from judge.search.investigation import Investigator, failure_job, without_witness
from judge.search.known_programs import known_programs
from judge.search.planning import as_for_test, plan_for
from judge.search.search import Search
from judge.workers.executor import Executor

_SMALL_BYTES = 2000
_SEARCH_ROUNDS, _SEARCH_CASES = 20, 2000
_SEARCH_SECONDS, _PATIENCE = 8.0, 5.0


class Explainer:
    """Adds a shrunk counterexample to each rejected submission. It does no work until there is one."""

    def __init__(
        self, executor: Executor, problem: Problem, with_witnesses: bool = True, *, for_students: bool = False
    ) -> None:
        if not problem.reference:
            raise UsageError("--explain needs a solution to compare with: name one with --reference")
        self._executor, self._problem, self._with_witnesses = executor, problem, with_witnesses
        self._tests = {test.name: test for test in problem.tests}
        self._hidden = _hidden_tests(problem.tests)
        self._for_students = for_students
        self._investigators: dict[Checker | None, Investigator] = {}
        self._lock = threading.Lock()

    def __call__(self, program: Program, result: SubmissionResult) -> SubmissionResult:
        failed = [self._tests[each.name] for each in result.tests if each.verdict is result.verdict]
        if not failed or not result.verdict.is_rejection:
            return result
        test = min(failed, key=lambda each: (each.name in self._hidden, os.path.getsize(each.input.path)))
        try:
            if found := self._explained(program, test, result.verdict):
                return replace(result, counterexample=found)
            cause = f"on {test.name} it answers as the reference does"
        except JudgeError as error:  # The verdict stands without its explanation.
            cause = str(error).partition("\n")[0]
        return replace(result, staff_notes=(*result.staff_notes, f"not explained: {cause}"))

    def _explained(self, program: Program, test: Test, verdict: Verdict) -> Counterexample | None:
        investigator, is_hidden = self._investigator(test), test.name in self._hidden
        # A fresh input may be shown where a hidden one may not, and a small one shrinks sooner.
        is_large = os.path.getsize(test.input.path) > _SMALL_BYTES and not investigator.plan.sources
        found = self._afresh(investigator, program, verdict) if is_hidden or is_large else None
        if found is None:
            job = self._executor.submit(
                failure_job, investigator.plan, program, test.input, test.name, test.answer
            )
            if (miss := job.result()) is None:
                return None
            found = replace(investigator.investigate(program, miss, test.name), from_hidden=is_hidden)
        is_learned_from_hidden = self._hidden and not self._for_students and not investigator.plan.has_read
        return replace(found, from_hidden=True) if is_learned_from_hidden else found

    def _afresh(
        self, investigator: Investigator, program: Program, verdict: Verdict
    ) -> Counterexample | None:
        plan = without_witness(investigator.search_plan(), program)
        if not plan.makes_inputs or verdict in (Verdict.TLE, Verdict.MLE):
            return None
        search = Search(self._executor, plan, [program], small_only=True)
        if plan.sources:
            search.run(None, _SEARCH_ROUNDS * plan.round_size)
        else:
            search.run(_SEARCH_SECONDS, _SEARCH_CASES)
        if not search.misses:
            return None
        return investigator.investigate(
            program, search.misses[0], is_trusted=not plan.rules.schema.is_inferred
        )

    def _investigator(self, test: Test) -> Investigator:
        problem = self._problem
        with self._lock:
            if test.checker not in self._investigators:
                plan = replace(plan_for(self._executor, problem), patience=_PATIENCE)
                plan = replace(as_for_test(plan, problem, test), validators=plan.validators)
                secret = self._hidden if self._for_students else set()
                tests = [each for name, each in self._tests.items() if name not in secret]
                known = known_programs(problem) if self._with_witnesses else None
                self._investigators[test.checker] = Investigator(self._executor, problem, plan, tests, known)
            return self._investigators[test.checker]


def _hidden_tests(group: Group) -> set[str]:
    if group.hidden:
        return {test.name for test in group}
    return {name for member in group.members if isinstance(member, Group) for name in _hidden_tests(member)}
