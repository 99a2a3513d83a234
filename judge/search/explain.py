"""Explains a graded failure with a shrunk counterexample."""

import os
import threading
from dataclasses import replace

from judge.core.errors import JudgeError, UsageError
from judge.core.problem import Problem, Test
from judge.core.program import Program
from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import SubmissionResult
from judge.core.verdict import Verdict
from judge.search.counterexamples import CounterexampleMaker
from judge.search.loop import SearchLoop
from judge.search.planning import as_for_test, plan_for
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
        self._executor, self._problem, self._names_mistakes = executor, problem, with_witnesses
        self._tests = {test.name: test for test in problem.tests}
        self._hidden = problem.tests.hidden_tests()
        self._visible = [test for test in problem.tests if test.name not in self._hidden]
        self._for_students = for_students
        self._makers: dict[object, CounterexampleMaker] = {}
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
        maker, is_hidden = self._maker(test), test.name in self._hidden
        # A fresh input may be shown where a hidden one may not, and a small one shrinks sooner.
        is_large = os.path.getsize(test.input.path) > _SMALL_BYTES and not maker.plan.generators
        found = self._afresh(program, test, verdict) if is_hidden or is_large else None
        is_from_hidden = is_hidden and found is None
        is_learned_from_hidden = bool(self._hidden) and not self._for_students and not maker.plan.has_read
        found = found or maker.from_test(program, test)
        return found and replace(found, from_hidden=is_from_hidden or is_learned_from_hidden)

    def _afresh(self, program: Program, test: Test, verdict: Verdict) -> Counterexample | None:
        if test.name in self._hidden and (test.args or test.files):  # Those are secret too.
            if not self._visible:
                return None
            test = self._visible[-1]
        maker = self._maker(test)
        plan = maker.search_plan().without_witness(program)
        if verdict in (Verdict.TLE, Verdict.MLE):
            return None
        search = SearchLoop(self._executor, plan, [program], small_only=True)
        if plan.generators:
            corpus = search.run(cases=_SEARCH_ROUNDS * plan.round_size)
        else:
            corpus = search.run(_SEARCH_SECONDS, _SEARCH_CASES)
        return maker.make(program, corpus.misses[0]) if corpus.misses else None

    def _maker(self, test: Test) -> CounterexampleMaker:
        problem, key = self._problem, (test.checker, test.args, test.files)
        with self._lock:
            if key not in self._makers:
                # A generator that ignores its seed would make a hidden set's own case again.
                shown = {each.name.rpartition("/")[0] for each in self._visible}
                withheld = {each.name for each in problem.case_sets} - shown
                loosest = plan_for(
                    self._executor, problem, withheld=withheld, for_students=self._for_students
                )
                plan = replace(as_for_test(loosest, problem, test), patience=_PATIENCE)
                if not test.args:
                    plan = replace(plan, validators=loosest.validators)
                tests = self._visible if self._for_students else list(self._tests.values())
                self._makers[key] = CounterexampleMaker(
                    self._executor, problem, plan, tests, names_mistakes=self._names_mistakes
                )
            return self._makers[key]
