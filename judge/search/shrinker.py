"""The shrinker: takes a failing input to a small, confirmed one, as surely valid as the problem allows.

It descends from the failure, and then searches afresh for what is smaller still. Steps run side by side on
the workers, but the first in order that succeeds is the one taken, so the number of workers changes nothing.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from judge.core.text import count
from judge.core.verdict import Verdict
from judge.schema.shrinking.passes import FINE, ROUGH, UNDESCRIBED, Pass
from judge.search import shrink_jobs as jobs
from judge.search.corpus import Miss
from judge.search.plan import Plan
from judge.search.shrink_oracle import OutOfTimeError, ShrinkTarget
from judge.search.tester import BY_OUTPUT
from judge.search.validity import objection
from judge.workers.executor import Executor

_HANG_PROBE_SECONDS = 0.25
_SLOW_BYTES, _SHARE_FOR_SLOWNESS = 20_000, 1 / 3
"""A long input that is slow stays long unless it is a hang, and a hang is cut down soon."""
_SHORT_BYTES = 400
"""Passes over a longer input take too long to be started on the chance that they are needed."""
_LEAP_ROUNDS, _MOST_SMALL_GAINS = 4, 5
_SHARE_FOR_SEARCH = 0.2
_FEW_TOKENS, _SECONDS_BY_TOKENS = 12, 5.0
_UNSTEADY = "smaller inputs failed, but not when run again"
_Arguments = tuple[Any, ...]


class Shrunk(NamedTuple):
    miss: Miss | None
    """None if nothing smaller was found."""
    stopped: str
    runs: int = 0
    is_smallest: bool = False
    responsible_case: int | None = None
    """The case of the original, from 1, that fails by itself."""


def shrink(executor: Executor, target: ShrinkTarget, seconds: float, unlearned: Plan) -> Shrunk:
    """`unlearned` is the plan as it was before any format was inferred."""
    plan, deadline = target.plan, time.monotonic() + seconds
    shrunk = _shrink_once(executor, target, seconds)
    if not plan.rules.schema.is_inferred:
        return shrunk
    if plan.basis.is_guess:
        # The costlier witnesses see only the result. If they object, they see each step of another try.
        if shrunk.miss and executor.submit(objection, plan, shrunk.miss.given).result():
            return _shrink_once(executor, replace(target, hears_every_witness=True), seconds)
        return shrunk
    # A rule that was wrongly inferred may be all that holds it back, and the validator knows better.
    miss, left = shrunk.miss or target.miss, min(_SECONDS_BY_TOKENS, deadline - time.monotonic())
    if len(miss.text.split()) <= _FEW_TOKENS or left <= 0:
        return shrunk
    further = _shrink_once(executor, replace(target, plan=unlearned, miss=miss), left)
    if further.miss is None:
        return shrunk
    return further._replace(runs=shrunk.runs + further.runs, responsible_case=shrunk.responsible_case)


def _shrink_once(executor: Executor, target: ShrinkTarget, seconds: float) -> Shrunk:
    if not target.plan.has_read and not target.plan.validators:
        return Shrunk(None, "not shrunk: that needs a validator, or a problem with a `read`")
    if target.plan.rivals and target.miss.answer is not None and target.verdict in BY_OUTPUT:
        return Shrunk(None, "not shrunk: that needs a reference")
    if target.verdict is Verdict.TLE and len(target.miss.given.read()) > _SLOW_BYTES:
        seconds *= _SHARE_FOR_SLOWNESS
    deadline, runs = time.monotonic() + seconds, 0
    limit = target.plan.rules.limits.seconds_for(target.candidate.language.id)
    # Each is a cut-off, and how many of the smallest failures under it are tried under the real limits.
    tries: list[tuple[float | None, int]] = [(None, 3)]
    if target.verdict is Verdict.TLE:  # A hang shows long before the limit. Slowness needs a margin instead.
        tries = [(min(_HANG_PROBE_SECONDS, limit), 1), (limit * 1.25, 3)]
    for cut_off, to_confirm in tries:
        shrinker = _Shrinker(executor, target, cut_off, seconds, deadline)
        shrinker.run()
        runs += shrinker.runs
        for age, text in enumerate(islice(reversed(shrinker.history), to_confirm)):
            if miss := executor.submit(jobs.confirm_job, shrinker.state._replace(text=text)).result():
                stopped = _UNSTEADY if age else shrinker.conclusion()
                return Shrunk(miss, stopped, runs, shrinker.is_proved and not age, shrinker.responsible_case)
    if shrinker.history:
        return Shrunk(None, _UNSTEADY, runs)
    return Shrunk(None, shrinker.conclusion(), runs, shrinker.is_proved)


class _Shrinker:
    def __init__(
        self, executor: Executor, target: ShrinkTarget, cut_off: float | None, seconds: float, deadline: float
    ) -> None:
        suspects = [each.case - 1 for each in target.miss.result.failures if each.case]
        self.state = jobs.ShrinkState(target.lightened(), target.miss.text, cut_off, seconds, suspects)
        self.history: deque[str] = deque(maxlen=3)
        self.runs = 0
        self.responsible_case: int | None = None
        self.is_proved = False
        self._executor, self._deadline = executor, deadline
        self._is_out_of_time = self._is_shortest = False
        self._fresh_tried = self._shortenings = 0
        self._listed_at: int | None = None
        """The number of shortenings when smaller inputs were last listed."""
        self._passed_together: set[str] = set()
        self._passed_alone: set[str] = set()

    def run(self) -> None:
        has_read = self.state.target.plan.has_read
        try:
            self._descend(ROUGH if has_read else UNDESCRIBED)
            while has_read and (self._try_smaller_inputs() or self._leap() or self._polish()):
                self._descend(ROUGH)
        except OutOfTimeError:
            self._is_out_of_time = True

    def conclusion(self) -> str:
        if self.is_proved:
            tried = (
                "the one valid input" if self._fresh_tried == 1 else f"all {self._fresh_tried:,} valid inputs"
            )
            return f"the smallest there is: {tried} with fewer values did not fail in this way"
        if self._is_out_of_time:
            return f"the budget of {self.state.seconds:g} s for shrinking ran out"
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
            width = self._executor.slots if len(self.state.text) <= _SHORT_BYTES else 1
            index = self._first_success(jobs.pass_job, [(each,) for each in untried], width, self._deadline)
            if index is None:
                return
            place = passes.index(untried[index])
            untried = passes[place + 1 :] + passes[:place]
            idle = 0 if self._shortenings > before else idle + 1
        if time.monotonic() > self._deadline:
            raise OutOfTimeError

    def _try_smaller_inputs(self) -> bool:
        if self._listed_at == self._shortenings:  # Listing is slow, and would give much the same again.
            return False
        self._listed_at = self._shortenings
        target, fresh = self.state.target, self._executor.submit(jobs.smaller_inputs_job, self.state).result()
        # A guessed format proves nothing, and nor does a run whose verdict depends on luck or on the clock.
        is_written = not target.plan.rules.schema.is_inferred
        is_steady = target.attempts == 1 and target.verdict is not Verdict.TLE
        can_prove = fresh.is_every_shorter and is_written and is_steady
        self._is_shortest = fresh.is_shortest and is_written
        passed, size = self._passed_together, 250
        if can_prove or not target.shares_runs:
            passed, size = self._passed_alone, 32
        new = [text for text in fresh.texts if text not in passed]
        blocks = [(new[start : start + size], can_prove) for start in range(0, len(new), size)]

        def note(arguments: _Arguments, step: jobs.ShrinkStep) -> None:
            if not step.unanswered:
                passed.update(arguments[0])

        until = min(self._deadline, time.monotonic() + _SHARE_FOR_SEARCH * self.state.seconds)
        try:
            found = self._first_success(jobs.try_job, blocks, self._executor.slots, until, note) is not None
        except OutOfTimeError:  # Only its share is spent.
            found = False
        self._fresh_tried = len(passed.intersection(fresh.texts))
        self.is_proved = can_prove and not found and self._fresh_tried == len(fresh.texts)
        return found

    def _leap(self) -> bool:
        if self.is_proved or self._is_shortest:
            return False
        calls = [(seed,) for seed in range(_LEAP_ROUNDS)]
        return self._first_success(jobs.leap_job, calls, self._executor.slots, self._deadline) is not None

    def _first_success(
        self,
        job: Callable[..., jobs.ShrinkStep],
        calls: Iterable[_Arguments],
        width: int,
        deadline: float,
        on_pass: Callable[[_Arguments, jobs.ShrinkStep], None] = lambda arguments, step: None,
    ) -> int | None:
        """The index of the first call that finds a smaller failure, which is then taken."""
        waiting, index = iter(calls), 0
        running: deque[tuple[_Arguments, Future[jobs.ShrinkStep]]] = deque()
        try:
            while True:
                for call in islice(waiting, width - len(running)):
                    if (left := deadline - time.monotonic()) <= 0:
                        raise OutOfTimeError
                    running.append(
                        (call, self._executor.submit(job, self.state._replace(seconds=left), *call))
                    )
                if not running:
                    return None
                call, future = running.popleft()
                step = future.result()
                self.runs += step.runs
                if step.smaller is not None:
                    self._take(step.smaller, step.is_shorter, None if job is jobs.try_job else step.lone_case)
                    return index
                if step.is_out_of_time:
                    raise OutOfTimeError
                on_pass(call, step)
                index += 1
        finally:
            for _, future in running:
                future.cancel()

    def _take(self, smaller: str, is_shorter: bool, lone_case: int | None) -> None:
        if not self.history:
            self.responsible_case = lone_case
        if is_shorter:
            self._shortenings, self.is_proved = self._shortenings + 1, False
        self.history.append(smaller)
        self.state = self.state._replace(text=smaller, suspects=())
