"""The search loop.

Given a number of cases, or only generators, it takes its rounds in order, so that the number of workers
changes nothing. Otherwise it takes them as they end, and shares the time out by what each source finds.
"""

import math
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import NamedTuple

from judge.core.errors import ProblemError, WorkerDiedError
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress, ignore_progress
from judge.search.corpus import Corpus, CorpusEntry, Feedback
from judge.search.lanes import ROUND_SECONDS, Lane
from judge.search.plan import Plan
from judge.search.rounds import RoundOrder, RoundReport, round_job
from judge.search.schedule import SizeStep
from judge.workers.executor import Executor

_BARREN_ROUNDS = 12
_CORPUS_LAG = 8
"""A source sees the corpus as it was this many rounds ago, so that as many can run at once."""
_LONG_BYTES, _ROUNDS_FOR_A_SHORT_MISS = 20_000, 12
_LONGEST_SMALL_ROUND, _LONGEST_LARGE_ROUND = 0.8, 2.0
_SLOW_SHARE = 0.05
_TINY_BYTES = 200
"""A reference that is slow on less than this is slow in the values, which says nothing of longer inputs."""


class Objective:
    """What a search is for. This one finds each program's first failure."""

    stops_at_failure = True
    """Whether a program skips the rest of a round once it has failed."""
    feedback: tuple[Feedback, ...] = ()
    """An input joins the corpus if one of these names a feature of it that is new."""
    vets_entries = True
    """Whether an input that joins the corpus is held to be as surely valid as one that accuses."""

    def keeps(self, program: int, corpus: Corpus) -> bool:
        """Whether the program stays for the next round. A long failure may soon give way to a short one."""
        miss = corpus.misses.get(program)
        return miss is None or (
            len(miss.given.read()) > _LONG_BYTES and corpus.rounds < _ROUNDS_FOR_A_SHORT_MISS
        )

    def is_met(self, staying: Sequence[int], corpus: Corpus) -> bool:
        """Whether the search ends, whatever is left of its budget."""
        return not staying


class _Pending(NamedTuple):
    lane: Lane
    order: RoundOrder
    future: Future[RoundReport]


class SearchLoop:
    """Runs the programs on the inputs of the plan's sources."""

    def __init__(
        self,
        executor: Executor,
        plan: Plan,
        programs: Sequence[Program],
        progress: OnProgress = ignore_progress,
        objective: Objective | None = None,
        small_only: bool = False,
    ) -> None:
        self.plan, self.corpus = plan, Corpus()
        self.seconds = 0.0
        self._executor, self._programs, self._progress = executor, programs, progress
        self._objective = objective or Objective()
        self._lanes: list[Lane] = []
        for source in plan.sources:
            schedule = plan.schedule(source)
            if not source.has_sizes and self._lanes:  # What the reference can do is learned there.
                schedule = self._lanes[0].schedule
            self._lanes.append(Lane(source, schedule))
            if source.has_sizes and not small_only:
                self._lanes.append(Lane(source, schedule, is_large=True))
        self._staying = list(range(len(programs)))
        self._pending: list[_Pending] = []
        self._barren_rounds = 0
        self._is_counted = False
        self._too_long_for_reference = math.inf

    @property
    def has_reached_the_bounds(self) -> bool:
        """In every shape that a source names, and with every round of a source that has an end."""
        return all(lane.has_done_its_part for lane in self._open_lanes())

    def run(self, seconds: float | None = None, cases: int | None = None, overtime: float = 0) -> Corpus:
        """Goes on until the objective is met, or the seconds or the cases are used up.

        It takes up to `overtime` seconds more to reach the bounds.
        """
        started, corpus, pending = time.monotonic(), self.corpus, self._pending
        self._is_counted = cases is not None or len(self.plan.generators) == len(self.plan.sources)
        # A round may hold fewer cases than it was asked for, so what is left of them is dealt out again.
        undealt = math.inf if cases is None else cases
        while not self._objective.is_met(self._staying, corpus):
            left, is_overtime = None, False
            if seconds is not None:
                left = started + seconds - time.monotonic()
                is_overtime = left <= 0 < overtime and not self.has_reached_the_bounds
                left += 0 if self.has_reached_the_bounds else overtime
            has_time = left is None or left > 0 or not (corpus.rounds or pending)
            lane = self._next_lane(is_overtime, time.monotonic() - started) if has_time else None
            is_stuck = self._barren_rounds >= _BARREN_ROUNDS * len(self.plan.sources) and self._is_counted
            running = [each.future for each in pending if not each.future.done()]
            done = [each for each in pending[: 1 if self._is_counted else None] if each.future.done()]
            if done:
                pending.remove(done[0])
                self._take(*done[0])
            elif lane and undealt > 0 and len(running) < self._executor.slots and self._may_order(lane):
                order = self._order(lane, undealt, left)
                undealt -= order.request.most_cases
                pending.append(_Pending(lane, order, self._executor.submit(round_job, self.plan, order)))
            elif pending:
                wait(running, return_when=FIRST_COMPLETED)
            elif lane and cases is not None and corpus.totals.cases < cases and not is_stuck:
                undealt = cases - corpus.totals.cases
            else:
                break
            if is_stuck:
                break
        while pending:
            pending.pop().future.cancel()
        self.seconds += time.monotonic() - started
        return corpus

    def _open_lanes(self) -> list[Lane]:
        """Once every program has a failure, only a small one is of use."""
        has_failures = self._staying and all(who in self.corpus.misses for who in self._staying)
        if has_failures and self._objective.stops_at_failure and not self._is_counted:
            return [lane for lane in self._lanes if not lane.opens_at]
        return self._lanes

    def _next_lane(self, is_overtime: bool, elapsed: float) -> Lane | None:
        lanes = [lane for lane in self._open_lanes() if not lane.is_used_up]
        if is_overtime:
            lanes = [lane for lane in lanes if not lane.has_done_its_part]
        number, running = (
            self.corpus.rounds + len(self._pending),
            Counter(each.lane for each in self._pending),
        )
        if number and not self._is_counted:  # Where rounds are slow, the later lanes must not wait for them.
            number = max(number, int(elapsed / ROUND_SECONDS))

        def spent(lane: Lane) -> float:
            return lane.spent + (0 if self._is_counted else running[lane] * lane.last_cost)

        def turn(lane: Lane) -> tuple[int, float, float]:
            together = sum(spent(each) for each in self._lanes if each.account == lane.account)
            return max(lane.opens_at, number), together, spent(lane)

        return min(lanes, key=turn, default=None)

    def _may_order(self, lane: Lane) -> bool:
        return not (lane.source.uses_corpus and self._is_counted) or len(self._pending) < _CORPUS_LAG

    def _order(self, lane: Lane, most_cases: float, seconds: float | None) -> RoundOrder:
        corpus, objective, source = self.corpus, self._objective, lane.source
        number = corpus.rounds + len(self._pending)
        own_number = sum(each.ordered for each in self._lanes if each.source is source)
        parents: tuple[CorpusEntry, ...] = ()
        if source.uses_corpus:
            latest = number - _CORPUS_LAG if self._is_counted else number
            parents = source.parents([entry for entry in corpus.entries if entry.round <= latest], own_number)
        request = self.plan.request(source, own_number, self._step(lane), parents)
        request = request._replace(most_cases=int(min(request.most_cases, most_cases)))
        lane.ordered += 1
        if self._is_counted:
            lane.charge_by_count()
        elif seconds is not None and source.rounds is None and source not in self.plan.generators:
            seconds = min(seconds, _LONGEST_LARGE_ROUND if lane.is_large else _LONGEST_SMALL_ROUND)
        return RoundOrder(
            number,
            source,
            request,
            {who: self._programs[who] for who in self._staying},
            seconds,
            objective.stops_at_failure,
            objective.stops_at_failure and len(self._programs) == 1,
            objective.feedback,
            frozenset(corpus.features),
            objective.vets_entries,
            {who: run.cpu_seconds for who, run in corpus.slowest.items()},
            bool(corpus.totals.hangs),
        )

    def _step(self, lane: Lane) -> SizeStep:
        step = lane.next_step()
        return step if lane.source.has_sizes else step._replace(compare_below=self._too_long_for_reference)

    def _take(self, lane: Lane, order: RoundOrder, future: Future[RoundReport]) -> None:
        corpus, objective = self.corpus, self._objective
        try:
            report = future.result()
            is_stale = len(order.programs) > len(self._staying) and self._is_counted
            if is_stale and (report.totals.set_aside or report.entries):
                # A program that has left since may have had a say in those.
                order = order._replace(programs={who: self._programs[who] for who in self._staying})
                report = self._executor.submit(round_job, self.plan, order).result()
        except WorkerDiedError as error:
            raise ProblemError(f"while generating stress cases, {error}") from None
        totals, known = report.totals, len(corpus.entries)
        corpus.rounds += 1
        corpus.totals.add(totals)
        for entry in report.entries:
            corpus.offer(entry, objective.feedback)
        for who in self._staying:
            corpus.compared[who] = corpus.totals.compared
            if who in report.misses:
                corpus.add_miss(who, report.misses[who])
            if who in report.slowest:
                corpus.add_slowest(who, report.slowest[who])
        self._staying = [who for who in self._staying if objective.keeps(who, corpus)]
        self._barren_rounds = 0 if totals.cases else self._barren_rounds + 1
        lane.taken += 1
        if not self._is_counted:
            asked, found_new = order.request.step.inputs, len(corpus.entries) > known
            lane.charge_by_time(
                totals.seconds, asked, totals.inputs, found_new, report.share_of_limit > _SLOW_SHARE
            )
        self._adapt(lane, order, report)
        self._progress(Progress("stress", corpus.totals.cases, None, "case"))

    def _adapt(self, lane: Lane, order: RoundOrder, report: RoundReport) -> None:
        """Keeps the schedule within what the source and the reference can do."""
        schedule, wanted, limit = lane.schedule, order.request.step.wanted, report.totals.limit
        totals, generator = self.corpus.totals, self.plan.named_generator
        if report.totals.is_source_slow and lane.source.has_sizes:
            schedule.note_slow_source(wanted)
        if limit and lane.source.has_sizes:
            schedule.note_unanswered(wanted, limit.input_bytes)
            totals.magnitude = schedule.magnitude or totals.magnitude
        if limit and limit.input_bytes > _TINY_BYTES:
            self._too_long_for_reference = min(self._too_long_for_reference, limit.input_bytes)
        is_constant = (
            totals.inputs >= 16 and totals.compared == totals.cases and len(totals.range.digests) == 1
        )
        if generator and is_constant and not self.corpus.misses:
            raise ProblemError(
                f"{generator.path}: the generator ignores its seed: {totals.inputs} seeds gave the same "
                "input. It should seed its random numbers from its first argument"
            )
