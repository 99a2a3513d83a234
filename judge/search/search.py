"""Runs rounds on every worker. The earliest failing round wins, so the number of workers changes nothing."""

import math
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace

from judge.core.errors import ProblemError, WorkerDiedError
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress, ignore_progress
from judge.search.growth import Growth, Order
from judge.search.plan import Plan
from judge.search.rounds import Contender, Miss, Round, quick_start_job, round_job
from judge.search.tally import Tally
from judge.workers.executor import Executor

_MANY_INPUTS = 150
"""After so many, a build that starts sooner repays its compiling."""


class Search:
    def __init__(
        self,
        executor: Executor,
        plan: Plan,
        candidates: Sequence[Program],
        progress: OnProgress = ignore_progress,
        small_only: bool = False,
    ) -> None:
        self.plan, self.candidates, self.tally = plan, candidates, Tally()
        self.misses: dict[int, Miss] = {}
        self.compared_by_candidate: dict[int, int] = {}
        self._executor, self._progress, self._small_only = executor, progress, small_only
        layout = plan.rules.schema.framing
        self._growth = Growth(plan.outline, layout, plan.seed, small_only) if plan.outline else None
        self._turns = 2 if plan.outline and plan.sources else 1
        self._quick: dict[Program, Future[Program | None]] = {}
        self._taken = 0

    @property
    def has_reached_the_bounds(self) -> bool:
        return self._growth is None or self._taken >= self._growth.rounds_to_the_top * self._turns

    def run(self, seconds: float | None, most_cases: int | None, overtime: float = 0) -> None:
        """Goes on until every candidate has failed, or the time or the cases are used up.

        It takes up to `overtime` seconds more to reach the bounds in every shape.
        """
        deadline = time.monotonic() + (math.inf if seconds is None else seconds)
        running: dict[Future[Round], tuple[int, Order, list[int]]] = {}
        ready: dict[int, tuple[Future[Round], list[int]]] = {}
        alive = [who for who in range(len(self.candidates)) if who not in self.misses]
        started, promised = self._taken, self.tally.cases
        while True:
            while alive and len(running) < self._executor.slots:
                left = deadline + (0 if self.has_reached_the_bounds else overtime) - time.monotonic()
                order = self._order(started, math.inf if most_cases is None else most_cases - promised, left)
                if order.most_cases <= 0 or (started and left <= 0):
                    break
                running[self._submit(order, alive)] = started, order, alive
                started, promised = started + 1, promised + order.most_cases
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                number, order, players = running.pop(future)
                ready[number] = future, players
                if not future.exception():
                    self._note_limit(order, done := future.result())
                    alive = [who for who in alive if who not in {players[index] for index in done.misses}]
            while self._taken in ready:
                self._take(*ready.pop(self._taken))
                if len(self.misses) == len(self.candidates):
                    return
            if not running and not self.tally.is_stuck:
                promised = self.tally.cases  # A round may hold more or fewer cases than it was asked for.

    def _order(self, number: int, cases_left: float, seconds: float) -> Order:
        index, turn = divmod(number, self._turns)
        if self._growth and turn == 0:
            step = self._growth.step(index)
            most = step.inputs * (step.wish.cases or self.plan.rules.schema.framing.most_to_generate)
            return Order(index, int(min(most, cases_left)), step, seconds=seconds)
        return Order(
            index,
            int(min(self.plan.cases_in(index), cases_left)),
            small_only=self._small_only,
            compare_below=self.tally.limit.input_bytes if self.tally.limit else math.inf,
            seconds=seconds,
        )

    def _submit(self, order: Order, players: list[int]) -> Future[Round]:
        plan = self.plan
        sources = tuple(
            (file, replace(entry, program=entry.program and (self._quicker(entry.program) or entry.program)))
            for file, entry in plan.sources
        )
        contenders = [Contender(self.candidates[who], self._quicker(self.candidates[who])) for who in players]
        order = order._replace(quick_reference=self._quicker(plan.reference))
        return self._executor.submit(round_job, replace(plan, sources=sources), contenders, order)

    def _quicker(self, program: Program) -> Program | None:
        """A C++ program can spend longer loading its libraries than solving a small input."""
        is_worthwhile = self.tally.inputs >= _MANY_INPUTS and not self.plan.rules.debug
        if not program.language.quick_start or not is_worthwhile:
            return None
        if program not in self._quick:
            self._quick[program] = self._executor.submit(quick_start_job, program)
        return self._quick[program].result() if self._quick[program].done() else None

    def _note_limit(self, order: Order, done: Round) -> None:
        if done.is_beyond_read and self._growth and order.step:
            self._growth.note_slow_read(order.step.wish)
            self.tally.is_read_slow = True
        if done.limit:
            self.tally.note_limit(done.limit)
            if self._growth and order.step:
                self._growth.note_failure(order.step.wish)
                self.tally.magnitude = self._growth.magnitude

    def _take(self, future: Future[Round], players: list[int]) -> None:
        try:
            done = future.result()
        except WorkerDiedError as error:
            raise ProblemError(f"while generating stress cases, {error}") from None
        self._taken += 1
        self.tally.add(done)
        for index, who in enumerate(players):
            if who not in self.misses:
                self.compared_by_candidate[who] = self.tally.compared
                if index in done.misses:
                    self.misses[who] = done.misses[index]
        if (
            self.plan.is_bare
            and self.tally.inputs >= 16
            and len(self.tally.distinct) == 1
            and not self.misses
        ):
            generator = self.plan.sources[0][1].program
            assert generator
            raise ProblemError(
                f"{generator.path}: the generator ignores its seed: {self.tally.inputs} seeds gave the same "
                "input. It should seed its random numbers from its first argument"
            )
        self._progress(Progress("stress", self.tally.cases, None, "case"))
