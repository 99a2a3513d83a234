"""From a failing input to a small, confirmed and explained counterexample."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace

from judge.core.errors import ProblemError, UsageError
from judge.core.input import Input
from judge.core.problem import Problem, Test
from judge.core.program import Program
from judge.core.results.counterexample import Counterexample
from judge.core.text import MIB, decode, one_line
from judge.core.verdict import Verdict
from judge.grading.candidates import runnable
from judge.problems.generation.reference import ReferenceTooSlowError
from judge.problems.solutions import accepted_programs
from judge.sandbox.runner import Runner
from judge.search.answers import Answers, stored_answer
from judge.search.corpus import Miss
from judge.search.cross_tester import tester_for
from judge.search.diagnosis import MAY_BE_UNDEFINED, debug_build_job, diagnosis_job, is_erratic_job
from judge.search.known_programs import KnownPrograms, known_programs
from judge.search.learning import fits_job, with_learned_format
from judge.search.plan import Plan
from judge.search.shrink_oracle import ShrinkTarget
from judge.search.shrinker import Shrunk, shrink
from judge.search.tidying import tidied
from judge.search.validity import objection
from judge.workers.executor import Executor

_MOST_WITNESSES = 3
_SHORT_BYTES = 200
_MOST_UNSHRUNK_BYTES = 4 * MIB


class CounterexampleMaker:
    """One serves all the failures on a problem, from any thread, so that a format is learned once."""

    def __init__(
        self,
        executor: Executor,
        problem: Problem,
        plan: Plan,
        tests: Sequence[Test],
        seconds: float = 30.0,
        names_mistakes: bool = True,
    ) -> None:
        """A format is learned from `tests`, if the plan has none. `seconds` are for each shrinking."""
        self.plan = plan
        self._executor, self._problem, self._tests, self._seconds = executor, problem, tests, seconds
        self._known = known_programs(problem) if names_mistakes else KnownPrograms()
        self._learned: Plan | None = plan if plan.has_read else None
        self._debug_builds: dict[Program, Future[None]] = {}
        self._lock = threading.Lock()

    def search_plan(self) -> Plan:
        """With an inferred format, if nothing else would make inputs."""
        return self.plan if self.plan.sources else self._learned_plan()

    def compile_ahead(self, candidate: Program) -> Future[None]:
        """Starts on the debug build, which takes longer than most searches and most shrinking."""
        if candidate not in self._debug_builds:
            self._debug_builds[candidate] = self._executor.submit(debug_build_job, self.plan, candidate)
        return self._debug_builds[candidate]

    def from_test(self, candidate: Program, test: Test) -> Counterexample | None:
        """None if it answers as the reference does."""
        miss = self._executor.submit(file_miss_job, self.plan, candidate, test.given, test).result()
        return self.make(candidate, miss) if miss else None

    def make(self, candidate: Program, first: Miss) -> Counterexample:
        executor, plan = self._executor, self.plan
        warming = self.compile_ahead(candidate) if first.result.verdict in MAY_BE_UNDEFINED else None
        is_erratic = executor.submit(is_erratic_job, plan, candidate, first, 2).result()
        shrunk = Shrunk(None, "not shrunk: no time was allowed for it")
        try:
            if self._seconds or first.given.basis.is_guess:
                plan, first = self._plan_that_reads(first)
                plan = plan.without_witness(candidate)
            if self._seconds or plan.has_read:
                target = ShrinkTarget(plan, candidate, first, attempts=4 if is_erratic else 1)
                shrunk = shrink(executor, target, self._seconds, self.plan)
        except ProblemError as error:  # The failure stands, even if it cannot be made smaller.
            shrunk = Shrunk(None, f"not shrunk: {one_line(str(error), 300)}")
        if shrunk.miss and not self._reads(plan, shrunk.miss.given):
            plan = self.plan
        elif shrunk.miss and plan.step_beyond:  # It may need fewer steps now, or none.
            plan, smallest = self._plan_that_reads(shrunk.miss)
            shrunk = shrunk._replace(miss=smallest)
        growing = None
        if first.result.verdict is Verdict.TLE and len(first.given.read()) > _SHORT_BYTES and self._seconds:
            from judge.search.growth.measuring import growth_job  # Only a slow input needs it.

            growing = executor.submit(growth_job, plan, candidate, first.given)
        if warming:
            warming.result()
        arguments = (shrunk.miss or first, self._known, is_erratic, shrunk.responsible_case)
        found = replace(
            executor.submit(diagnosis_job, plan, candidate, *arguments).result(),
            original_bytes=len(first.given.read()),
            shrink_runs=shrunk.runs,
            shrink_stopped=shrunk.stopped,
            is_smallest=shrunk.is_smallest,
            found_by=first.found_by,
            growth=growing.result() if growing else None,
        )
        is_short = len(first.given.read()) + len(first.answer or b"") <= _MOST_UNSHRUNK_BYTES
        if shrunk.miss and is_short and plan.basis.is_guess:
            return replace(found, unshrunk_input=first.text, unshrunk_expected=decode(first.answer or b""))
        return found

    def _learned_plan(self) -> Plan:
        with self._lock:
            if self._learned is None:
                self._learned = self._learn()
            return self._learned

    def _learn(self, also: Input | None = None) -> Plan:
        from judge.problems.statements.judging import with_own_statement  # It is slow to import.

        plan = with_learned_format(
            self._executor, self.plan, with_own_statement(self._problem), self._tests, also
        )
        if not (plan.has_read and plan.basis.is_guess and plan.reference):
            return plan
        others = [each for each in accepted_programs(self._problem) if each.digest != plan.reference.digest]
        return replace(plan, witnesses=tuple(runnable(self._executor, others)[0][:_MOST_WITNESSES]))

    def _plan_that_reads(self, miss: Miss) -> tuple[Plan, Miss]:
        plan = self._learned_plan()
        if plan.has_read and (not plan.rules.schema.is_inferred or plan.rules.function):
            return plan, miss
        if plan.has_read:
            from judge.search.beyond import placed_job  # Most searches have a written format.

            if placed := self._executor.submit(placed_job, plan, miss).result():
                return placed
        has_learned_nothing = not plan.has_read and (plan.generators or self._tests)
        return (plan if has_learned_nothing else self._learn(also=miss.given)), miss

    def _reads(self, plan: Plan, given: Input) -> bool:
        return (
            not plan.rules.schema.is_inferred or self._executor.submit(fits_job, plan.rules, given).result()
        )


def file_miss_job(
    runner: Runner, plan: Plan, candidate: Program, given: Input, stored: Test | None
) -> Miss | None:
    """How the candidate fails on a file, if it does. A slow reference gives way to a `stored` answer."""
    given = tidied(plan.rules, given)
    if stored is None and (fault := objection(runner, plan, given)):
        raise UsageError(f"{given.origin}: the validator rejects this input: {fault}")
    answers = Answers(runner, plan, plan.patience if stored else None)
    answer, fault_of_reference = answers.confirmed(given), answers.faults.get(given)
    if stored and stored.effects.is_output_free:  # The reference's output is then no part of the answer.
        answer = None
    if fault_of_reference and not isinstance(fault_of_reference, ReferenceTooSlowError):
        raise fault_of_reference
    if answer is None and stored:
        answer = stored_answer(stored)
    miss = tester_for(runner, plan, candidate).miss(given, answer)
    if miss is None and answer is None and fault_of_reference:
        raise fault_of_reference
    return miss
