"""Takes a failing input to a small, confirmed one: a descent, then a fresh search of what is smaller still.

Steps run side by side on the workers, but the first in order that succeeds is the one taken, so the number
of workers changes nothing.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from itertools import islice
from typing import Any, NamedTuple

from judge.core.text import count
from judge.core.verdict import Verdict
from judge.schema.shrinking.passes import FINE, ROUGH, UNDESCRIBED, Pass
from judge.search import minimise_jobs as jobs
from judge.search.oracle import OutOfTimeError, Target
from judge.search.rounds import Miss
from judge.workers.executor import Executor

_HANG_PROBE_SECONDS = 0.25
_SHORT_BYTES = 400
"""Passes over a longer input take too long to be started on the chance that they are needed."""
_LEAP_ROUNDS, _MOST_SMALL_GAINS = 4, 5
_SHARE_FOR_SEARCH = 0.2
_Call = tuple[Any, ...]


class Minimised(NamedTuple):
    miss: Miss | None
    """None if nothing smaller was found."""
    stopped: str
    runs: int = 0
    is_smallest: bool = False
    responsible_case: int | None = None
    """The case of the original, from 1, that fails by itself."""
    is_fresh: bool = False
    """Whether it was found afresh, and not cut from the original."""


def minimise(
    executor: Executor,
    target: Target,
    text: str,
    seconds: float,
    *,
    suspects: Sequence[int] = (),
) -> Minimised:
    """`suspects` index the cases that are known to be wrong."""
    has_read = executor.submit(jobs.has_read_job, target).result()
    if not has_read and target.admits is None:
        return Minimised(None, "not shrunk: that needs a validator, or a problem with a `read`")
    deadline, runs = time.monotonic() + seconds, 0
    limit = target.rules.limits.seconds_for(target.candidate.language.id)
    # A hang shows long before the limit, so a short one is tried first. Slowness needs a margin instead.
    for cut_off in (
        (min(_HANG_PROBE_SECONDS, limit), limit * 1.25) if target.verdict is Verdict.TLE else (None,)
    ):
        search = _Search(executor, jobs.Work(target, text, cut_off, seconds, suspects), deadline)
        search.run(has_read)
        runs += search.runs
        is_probe = cut_off is not None and cut_off <= limit
        for state in search.history[: -2 if is_probe else -4 : -1]:
            if miss := executor.submit(jobs.confirm_job, search.work._replace(text=state.text)).result():
                is_last = state is search.history[-1]
                return Minimised(
                    miss,
                    search.conclusion() if is_last else "smaller inputs failed, but not when run again",
                    runs,
                    is_smallest=is_last and search.is_proved,
                    responsible_case=search.responsible_case,
                    is_fresh=state.is_fresh,
                )
    stopped = "smaller inputs failed, but not when run again" if search.history else search.conclusion()
    return Minimised(None, stopped, runs, is_smallest=search.is_proved and not search.history)


class _State(NamedTuple):
    text: str
    is_fresh: bool


class _Search:
    def __init__(self, executor: Executor, work: jobs.Work, deadline: float) -> None:
        self._executor, self.work, self._deadline = executor, work, deadline
        self.history: list[_State] = []
        self.runs = 0
        self.responsible_case: int | None = None
        self.is_proved = False
        self._is_out_of_time = self._is_shortest = self._is_fresh = False
        self._fresh_tried = self._shortenings = 0
        self._passed_together: set[str] = set()
        self._passed_alone: set[str] = set()

    def run(self, has_read: bool) -> None:
        try:
            self._descend(ROUGH if has_read else UNDESCRIBED)
            while has_read and (self._search_afresh() or self._leap() or self._polish()):
                self._descend(ROUGH)
        except OutOfTimeError:
            self._is_out_of_time = True

    def conclusion(self) -> str:
        if self._is_out_of_time and not self.is_proved:
            return f"the budget of {self.work.seconds:g} s for shrinking ran out"
        if self.is_proved:
            tried = (
                "the one valid input" if self._fresh_tried == 1 else f"all {self._fresh_tried:,} valid inputs"
            )
            return f"the smallest there is: {tried} with fewer values did not fail in this way"
        words = "no cut or simpler value that was tried fails in the same way"
        if self._fresh_tried:
            words += f", nor any of {count(self._fresh_tried, 'smaller input')} made afresh"
        return f"no valid input has fewer values, and {words}" if self._is_shortest else words

    def _polish(self) -> bool:
        """Whether simpler values also let it be cut shorter."""
        before = self._shortenings
        self._descend(FINE + ROUGH, settled=ROUGH)
        return self._shortenings > before

    def _descend(self, order: Sequence[Pass], settled: Sequence[Pass] = ()) -> None:
        """Goes round the passes until none gains anything, or they only trade small gains in the values."""
        passes = list(order)
        untried, idle = [each for each in passes if each not in settled], 0
        while untried and idle < _MOST_SMALL_GAINS:
            before = self._shortenings
            width = self._executor.slots if len(self.work.text) <= _SHORT_BYTES else 1
            index = self._first_success(jobs.pass_job, [(each,) for each in untried], width, self._deadline)
            if index is None:
                return
            place = passes.index(untried[index])
            untried = passes[place + 1 :] + passes[:place]
            idle = 0 if self._shortenings > before else idle + 1
        if time.monotonic() > self._deadline:
            raise OutOfTimeError

    def _search_afresh(self) -> bool:
        target, fresh = self.work.target, self._executor.submit(jobs.afresh_job, self.work).result()
        # A guessed format proves nothing, and nor does a run whose verdict depends on luck or on the clock.
        is_sure = not target.rules.schema.is_inferred and target.attempts == 1
        can_prove = fresh.is_every_shorter and is_sure and target.verdict is not Verdict.TLE
        self._is_shortest = fresh.is_shortest and not target.rules.schema.is_inferred
        passed = self._passed_alone if can_prove or not target.shares_runs else self._passed_together
        new = [text for text in fresh.texts if text not in passed]
        size = 32 if passed is self._passed_alone else 250
        blocks = [(new[start : start + size], can_prove) for start in range(0, len(new), size)]

        def note(call: _Call, step: jobs.Step) -> None:
            passed.update(() if step.unanswered else call[0])

        until = min(self._deadline, time.monotonic() + _SHARE_FOR_SEARCH * self.work.seconds)
        try:
            found = self._first_success(jobs.try_job, blocks, self._executor.slots, until, note) is not None
        except OutOfTimeError:  # Only its share is spent.
            found = False
        self._fresh_tried = len(passed.intersection(fresh.texts))
        self.is_proved = can_prove and not found and self._fresh_tried == len(fresh.texts)
        return found

    def _leap(self) -> bool:
        calls = [(seed,) for seed in range(0 if self.is_proved or self._is_shortest else _LEAP_ROUNDS)]
        return self._first_success(jobs.leap_job, calls, self._executor.slots, self._deadline) is not None

    def _first_success(
        self,
        job: Callable[..., jobs.Step],
        calls: Iterable[_Call],
        width: int,
        deadline: float,
        on_pass: Callable[[_Call, jobs.Step], None] = lambda call, step: None,
    ) -> int | None:
        """The index of the first call that finds a smaller failure, which is then taken."""
        waiting, index = iter(calls), 0
        running: deque[tuple[_Call, Future[jobs.Step]]] = deque()
        try:
            while True:
                for call in islice(waiting, width - len(running)):
                    if (left := deadline - time.monotonic()) <= 0:
                        raise OutOfTimeError
                    running.append(
                        (call, self._executor.submit(job, self.work._replace(seconds=left), *call))
                    )
                if not running:
                    return None
                call, future = running.popleft()
                step = future.result()
                self.runs += step.runs
                if step.smaller is not None:
                    self._take(step, is_fresh=job is jobs.try_job)
                    return index
                if step.is_out_of_time:
                    raise OutOfTimeError
                on_pass(call, step)
                index += 1
        finally:
            for _, future in running:
                future.cancel()

    def _take(self, step: jobs.Step, is_fresh: bool) -> None:
        assert step.smaller is not None
        if not self.history and not is_fresh:
            self.responsible_case = step.lone_case
        self._is_fresh |= is_fresh
        self._shortenings += step.is_shorter
        self.is_proved &= not step.is_shorter
        self.history = [*self.history[-2:], _State(step.smaller, self._is_fresh)]
        self.work = self.work._replace(text=step.smaller, suspects=())
