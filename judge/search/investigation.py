"""From a failing input to a small, confirmed and explained counterexample."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace

from judge.core.errors import ProblemError, UsageError
from judge.core.input import File, Input
from judge.core.problem import Problem, Test
from judge.core.program import Program
from judge.core.results.counterexample import Counterexample, Validity
from judge.core.spool import Spool
from judge.core.text import MIB, decode, decode_typed, one_line
from judge.core.verdict import Verdict
from judge.grading.candidates import runnable
from judge.problems.generation.reference import Reference, ReferenceTooSlowError, proper_input
from judge.problems.solutions import accepted_programs
from judge.sandbox.runner import Runner
from judge.search.cutting import Cutter
from judge.search.diagnosis import (
    MAY_BE_UNDEFINED,
    Findings,
    counterexample_job,
    debug_build_job,
    is_erratic_job,
)
from judge.search.known_programs import KnownPrograms
from judge.search.learning import fits_job, with_learned_format
from judge.search.minimise import Minimised
from judge.search.plan import SHRINK_SECONDS, Plan
from judge.search.rounds import Miss, crash_on, judged
from judge.search.validity import Gate
from judge.workers.executor import Executor

_MOST_WITNESSES = 3
_MOST_UNSHRUNK_BYTES = 4 * MIB


class Investigator:
    """One serves all the failures on a problem, from any thread, so that a format is learned once."""

    def __init__(
        self,
        executor: Executor,
        problem: Problem,
        plan: Plan,
        tests: Sequence[Test] = (),
        known: KnownPrograms | None = None,
        seconds: float = SHRINK_SECONDS,
    ) -> None:
        self.plan = plan
        self._executor, self._problem, self._tests, self._seconds = executor, problem, tests, seconds
        self._known = known or KnownPrograms()
        self._learned: Plan | None = plan if plan.has_read else None
        self._debug_builds: dict[Program, Future[None]] = {}
        self._lock = threading.Lock()

    def learned_plan(self) -> Plan:
        """With a format, if the problem has one or one can be inferred."""
        with self._lock:
            if self._learned is None:
                self._learned = self._learn()
            return self._learned

    def search_plan(self) -> Plan:
        """With an inferred format, if nothing else would make inputs."""
        return self.plan if self.plan.makes_inputs else self.learned_plan()

    def compile_ahead(self, candidate: Program) -> Future[None]:
        """Starts on the debug build, which takes longer than most searches and most shrinking."""
        if candidate not in self._debug_builds:
            self._debug_builds[candidate] = self._executor.submit(debug_build_job, self.plan.rules, candidate)
        return self._debug_builds[candidate]

    def _learn(self, also: str = "") -> Plan:
        plan = with_learned_format(self._executor, self.plan, self._tests, also)
        if not plan.has_read or plan.vouches:
            return plan
        others = [each for each in accepted_programs(self._problem) if each.content != plan.reference.content]
        return replace(plan, accepted=tuple(runnable(self._executor, others)[0][:_MOST_WITNESSES]))

    def investigate(
        self, candidate: Program, first: Miss, origin: str = "", is_trusted: bool = True
    ) -> Counterexample:
        """`is_trusted` says that the input is a test or a generator's own output."""
        executor, plan = self._executor, self.plan
        warming = self.compile_ahead(candidate) if first.result.verdict in MAY_BE_UNDEFINED else None
        is_erratic = executor.submit(is_erratic_job, plan, candidate, first, 2).result()
        cut = Minimised(None, "not shrunk: no time was allowed for it")
        try:
            if self._seconds or not is_trusted:
                plan = without_witness(self._plan_that_reads(first.input), candidate)
            if self._seconds or plan.has_read:
                cutter = Cutter(executor, candidate, 4 if is_erratic else 1, self._seconds)
                cut = cutter.cut(plan, first, self.plan)
        except ProblemError as error:  # The failure stands, even if it cannot be made smaller.
            cut = Minimised(None, f"not shrunk: {one_line(str(error), 300)}")
        if cut.miss and not self._reads(plan, cut.miss.input):
            plan = self.plan
        if warming:
            warming.result()
        miss, findings = cut.miss or first, Findings(is_erratic, cut.responsible_case)
        found = replace(
            executor.submit(counterexample_job, plan, candidate, miss, self._known, findings).result(),
            origin=origin,
            original_bytes=len(first.input.encode()),
            shrink_runs=cut.runs,
            shrink_stopped=cut.stopped,
            is_smallest=cut.is_smallest,
        )
        if plan.vouches or (is_trusted and miss.input == first.input):
            return found
        found = replace(found, validity=Validity.INFERRED, assumed_rules=plan.assumed_rules)
        if miss.input == first.input or len(first.input) + len(first.answer) > _MOST_UNSHRUNK_BYTES:
            return found
        return replace(found, unshrunk_input=first.input, unshrunk_expected=decode(first.answer))

    def _plan_that_reads(self, text: str) -> Plan:
        plan = self.learned_plan()
        if plan.has_read and self._reads(plan, text):
            return plan
        return self._learn(also=text) if plan.has_read or not (plan.sources or self._tests) else plan

    def _reads(self, plan: Plan, text: str) -> bool:
        return not plan.rules.schema.is_inferred or self._executor.submit(fits_job, plan.rules, text).result()


def without_witness(plan: Plan, candidate: Program) -> Plan:
    """A program is no witness in its own case."""
    return replace(plan, accepted=tuple(each for each in plan.accepted if each.content != candidate.content))


def failure_job(
    runner: Runner, plan: Plan, candidate: Program, file: File, name: str, answer: File | None = None
) -> Miss | None:
    """How the candidate fails on a file, if it does. A test's `answer` serves where the reference is slow."""
    data = Spool.of_file(file.path).read()
    is_written = plan.has_read and not plan.rules.schema.is_inferred
    text = proper_input(plan.rules, data, name)[0] if is_written else decode_typed(data).replace("\r\n", "\n")
    if answer is None and (fault := Gate(plan).objection(runner, text)):
        raise UsageError(f"{name}: the validator rejects this input: {fault}")
    trial, reference = plan.trial(runner, candidate), Reference(runner, plan.reference, plan.rules)
    try:
        expected = reference.answer(Input(text.encode()), seconds=plan.patience if answer else None)
    except ReferenceTooSlowError:
        if answer is None:
            if crash := crash_on(trial, text):
                return crash
            raise
        expected = Spool.of_file(answer.path)
    miss = judged(trial, text, expected)
    return None if miss.result.verdict is Verdict.AC else miss
