"""Runs rounds on every worker. The earliest failing round wins, so the number of workers changes nothing."""

import math
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

from judge.errors import ProblemError, WorkerDiedError
from judge.model.program import Program
from judge.model.progress import OnProgress, Progress, ignore_progress
from judge.model.verdict import Verdict
from judge.stressing.plan import Plan
from judge.stressing.rounds import Miss, Round, round_job
from judge.workers.executor import Executor

_ROUNDS_TO_IMPROVE = 6
"""With only a user's generator, so many more rounds look for a smaller failure."""


@dataclass
class Search:
    executor: Executor
    plan: Plan
    candidates: Sequence[Program]
    progress: OnProgress = ignore_progress
    small_only: bool = False
    cases: int = 0
    inputs: int = 0
    misses: dict[int, Miss] = field(default_factory=dict)
    cases_by_candidate: dict[int, int] = field(default_factory=dict)
    distinct_inputs: set[str] = field(default_factory=set)
    _taken: int = 0

    def run(self, seconds: float | None, most_cases: int | None) -> None:
        """Goes on until every candidate has failed, or the time or the cases are used up."""
        deadline = time.monotonic() + (math.inf if seconds is None else seconds)
        running: dict[Future[Round], tuple[int, list[int]]] = {}
        ready: dict[int, tuple[Future[Round], list[int]]] = {}
        started, last = self._taken, math.inf
        failing = set(self.misses)
        promised = self.cases
        while True:
            while (
                len(running) < self.executor.slots
                and started <= last
                and (started == 0 or time.monotonic() < deadline or last < math.inf)
            ):
                size = self.plan.cases_in(started)
                size = size if most_cases is None else min(size, most_cases - promised)
                alive = [
                    who for who in range(len(self.candidates)) if who not in failing or self._improves(who)
                ]
                if size <= 0 or not alive:
                    break
                programs = [self.candidates[who] for who in alive]
                running[
                    self.executor.submit(round_job, self.plan, programs, started, size, self.small_only)
                ] = started, alive
                started, promised = started + 1, promised + size
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                number, alive = running.pop(future)
                ready[number] = future, alive
                if not future.exception() and not self.plan.is_bare:
                    failing |= {alive[index] for index in future.result().misses}
            while self._taken in ready:
                future, alive = ready.pop(self._taken)
                self._take(future, alive)
                if len(self.misses) == len(self.candidates):
                    last = min(last, self._taken - 1 + _ROUNDS_TO_IMPROVE * self._improves(0))
                    if self._taken > last:
                        return
            if not running and not ready:
                promised = self.cases  # A generator program's inputs hold as many cases as it likes.

    def _improves(self, who: int) -> bool:
        return self.plan.is_bare and (
            who not in self.misses or self.misses[who].result.verdict is not Verdict.TLE
        )

    def _take(self, future: Future[Round], alive: list[int]) -> None:
        try:
            done = future.result()
        except WorkerDiedError as error:
            raise ProblemError(f"while generating stress cases, {error}") from None
        self._taken += 1
        self.cases, self.inputs = self.cases + done.cases, self.inputs + len(done.digests)
        if len(self.distinct_inputs) < 1000:
            self.distinct_inputs.update(done.digests)
        for index, who in enumerate(alive):
            known, miss = self.misses.get(who), done.misses.get(index)
            if known is None:
                self.cases_by_candidate[who] = self.cases
            if miss and (known is None or (self.plan.is_bare and len(miss.input) < len(known.input))):
                self.misses[who] = miss
        if self.plan.is_bare and self.inputs >= 16 and len(self.distinct_inputs) == 1 and not self.misses:
            generator = self.plan.sources[0][1].program
            assert generator
            raise ProblemError(
                f"{generator.path}: the generator ignores its seed: {self.inputs} seeds gave the same input. "
                "It should seed its random numbers from its first argument"
            )
        self.progress(Progress("stress", self.cases, None, "case"))
