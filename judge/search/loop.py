"""The search loop. Rounds run on every worker but are taken in order, so their number changes nothing."""

import math
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from judge.core.errors import ProblemError, WorkerDiedError
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress, ignore_progress
from judge.search.corpus import Corpus, CorpusEntry, Feedback
from judge.search.plan import Plan
from judge.search.rounds import RoundOrder, RoundReport, round_job
from judge.workers.executor import Executor

_BARREN_ROUNDS = 12
_CORPUS_LAG = 8
"""A source sees the corpus as it was this many rounds ago, so that as many can run at once."""
_LONG_BYTES, _ROUNDS_FOR_A_SHORT_MISS = 20_000, 12


class Objective:
    """What a search is for. This one finds each program's first failure."""

    stops_at_failure = True
    """Whether a program skips the rest of a round once it has failed."""
    feedback: tuple[Feedback, ...] = ()
    """An input joins the corpus if one of these names a feature of it that is new."""

    def keeps(self, program: int, corpus: Corpus) -> bool:
        """Whether the program stays for the next round. A long failure may soon give way to a short one."""
        miss = corpus.misses.get(program)
        return miss is None or (
            len(miss.given.read()) > _LONG_BYTES and corpus.rounds < _ROUNDS_FOR_A_SHORT_MISS
        )

    def is_met(self, staying: Sequence[int], corpus: Corpus) -> bool:
        """Whether the search ends, whatever is left of its budget."""
        return not staying


class SearchLoop:
    """The plan's sources take turns, each on a schedule of its own."""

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
        self._executor, self._programs, self._progress = executor, programs, progress
        self._objective = objective or Objective()
        self._schedules = [plan.schedule(source, small_only) for source in plan.sources]
        self._staying = list(range(len(programs)))
        self._pending: deque[tuple[RoundOrder, Future[RoundReport]]] = deque()
        self._barren_rounds = 0

    @property
    def has_reached_the_bounds(self) -> bool:
        """In every shape that a source names."""
        pairs = zip(self.plan.sources, self._schedules, strict=True)
        needed = max((schedule.rounds_to_the_top for source, schedule in pairs if source.outline), default=0)
        return self.corpus.rounds >= needed * len(self._schedules)

    def run(self, seconds: float | None = None, cases: int | None = None, overtime: float = 0) -> Corpus:
        """Goes on until the objective is met, or the seconds or the cases are used up.

        It takes up to `overtime` seconds more to reach the bounds.
        """
        started, corpus, pending = time.monotonic(), self.corpus, self._pending
        # A round may hold fewer cases than it was asked for, so what is left of them is dealt out again.
        undealt = math.inf if cases is None else cases
        while self._schedules and not self._objective.is_met(self._staying, corpus):
            left = None
            if seconds is not None:
                left = started + seconds + (0 if self.has_reached_the_bounds else overtime) - time.monotonic()
            has_time = left is None or left > 0 or not (corpus.rounds or pending)
            is_stuck = self._barren_rounds >= _BARREN_ROUNDS and cases is not None
            running = [future for _, future in pending if not future.done()]
            if pending and pending[0][1].done():
                self._take(*pending.popleft())
            elif has_time and undealt > 0 and len(running) < self._executor.slots and self._may_order():
                order = self._order(undealt, left)
                undealt -= order.request.most_cases
                pending.append((order, self._executor.submit(round_job, self.plan, order)))
            elif pending:
                wait(running, return_when=FIRST_COMPLETED)
            elif has_time and cases is not None and corpus.totals.cases < cases and not is_stuck:
                undealt = cases - corpus.totals.cases
            else:
                break
            if is_stuck:
                break
        while pending:
            pending.pop()[1].cancel()
        return corpus

    def _may_order(self) -> bool:
        source = self.plan.sources[(self.corpus.rounds + len(self._pending)) % len(self._schedules)]
        return not source.uses_corpus or len(self._pending) < _CORPUS_LAG

    def _order(self, most_cases: float, seconds: float | None) -> RoundOrder:
        corpus, objective = self.corpus, self._objective
        number = corpus.rounds + len(self._pending)
        own_number, turn = divmod(number, len(self._schedules))
        source = self.plan.sources[turn]
        parents: tuple[CorpusEntry, ...] = ()
        if source.uses_corpus:
            settled = [entry for entry in corpus.entries if entry.round <= number - _CORPUS_LAG]
            parents = source.parents(settled, own_number)
        request = self.plan.request(source, own_number, self._schedules[turn].step(own_number), parents)
        request = request._replace(most_cases=int(min(request.most_cases, most_cases)))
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
        )

    def _take(self, order: RoundOrder, future: Future[RoundReport]) -> None:
        corpus, objective = self.corpus, self._objective
        try:
            report = future.result()
            if len(order.programs) > len(self._staying) and (report.totals.set_aside or report.entries):
                # A program that has left since may have had a say in those.
                order = order._replace(programs={who: self._programs[who] for who in self._staying})
                report = self._executor.submit(round_job, self.plan, order).result()
        except WorkerDiedError as error:
            raise ProblemError(f"while generating stress cases, {error}") from None
        corpus.rounds += 1
        corpus.totals.add(report.totals)
        for entry in report.entries:
            corpus.offer(entry, objective.feedback)
        for who in self._staying:
            corpus.compared[who] = corpus.totals.compared
            if who in report.misses:
                corpus.add_miss(who, report.misses[who])
        self._staying = [who for who in self._staying if objective.keeps(who, corpus)]
        self._barren_rounds = 0 if report.totals.cases else self._barren_rounds + 1
        self._adapt(order, report)
        self._progress(Progress("stress", corpus.totals.cases, None, "case"))

    def _adapt(self, order: RoundOrder, report: RoundReport) -> None:
        """Keeps the schedule within what the source and the reference can do."""
        schedule, wanted = self._schedules[order.number % len(self._schedules)], order.request.step.wanted
        totals, generator = self.corpus.totals, self.plan.named_generator
        if report.totals.is_source_slow:
            schedule.note_slow_source(wanted)
        if report.totals.limit:
            schedule.note_unanswered(wanted, report.totals.limit.input_bytes)
            totals.magnitude = schedule.magnitude or totals.magnitude
        is_constant = (
            totals.inputs >= 16 and totals.compared == totals.cases and len(totals.range.digests) == 1
        )
        if generator and is_constant and not self.corpus.misses:
            raise ProblemError(
                f"{generator.path}: the generator ignores its seed: {totals.inputs} seeds gave the same "
                "input. It should seed its random numbers from its first argument"
            )
