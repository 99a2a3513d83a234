"""Shrinks a failure so that its result is as surely valid as the problem allows."""

import time

from judge.core.program import Program
from judge.search.minimise import Minimised, minimise
from judge.search.oracle import Target
from judge.search.plan import Plan
from judge.search.rounds import Miss
from judge.search.validity import Gate, objection_job
from judge.workers.executor import Executor

_FEW_TOKENS = 12
_SECONDS_BY_TOKENS = 5.0


class Cutter:
    def __init__(self, executor: Executor, candidate: Program, attempts: int, seconds: float) -> None:
        self._executor, self._candidate, self._attempts, self._seconds = (
            executor,
            candidate,
            attempts,
            seconds,
        )

    def cut(self, plan: Plan, first: Miss, unlearned: Plan) -> Minimised:
        """`unlearned` is the plan as it was before any format was inferred."""
        deadline = time.monotonic() + self._seconds
        cut = self._minimise(Gate(plan, thorough=False), first, self._seconds)
        if not plan.rules.schema.is_inferred:
            return cut
        if not plan.vouches:
            # The costlier witnesses see only the result. If they object, they see each step of another try.
            is_doubted = (
                cut.miss and self._executor.submit(objection_job, Gate(plan), cut.miss.input).result()
            )
            return self._minimise(Gate(plan), first, self._seconds) if is_doubted else cut
        # A rule that was wrongly inferred may be all that holds it back, and the validator knows better.
        miss, left = cut.miss or first, min(_SECONDS_BY_TOKENS, deadline - time.monotonic())
        if len(miss.input.split()) <= _FEW_TOKENS or left <= 0:
            return cut
        further = self._minimise(Gate(unlearned), miss, left)
        if further.miss is None:
            return cut
        return further._replace(runs=cut.runs + further.runs, responsible_case=cut.responsible_case)

    def _minimise(self, gate: Gate, miss: Miss, seconds: float) -> Minimised:
        plan, result = gate.plan, miss.result
        admits = None if gate.is_open else gate
        target = Target(plan.rules, plan.reference, self._candidate, result.verdict, admits, self._attempts)
        suspects = [each.case - 1 for each in result.failures if each.case]
        return minimise(self._executor, target, miss.input, seconds, suspects=suspects)
