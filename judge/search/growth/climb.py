"""Looks, at small sizes, for the pattern that will cost a program most at the bounds."""

import math
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.core.input import Input
from judge.core.rng import Rng
from judge.search.growth.meter import Meter
from judge.search.growth.pattern import Pattern
from judge.search.growth.workshop import Workshop

_SIZE, _BYTES, _SECONDS = 1000, 30_000, 0.01
"""The most that a first trial has and costs. Where only time can be measured, it is ten times as much."""
_GENERATIONS, _BROOD, _KEPT = 8, 10, 3
_MOST_SECONDS = 1.5
_STRIDE = 4


class RatedPattern(NamedTuple):
    seconds: float
    pattern: Pattern


class Climber:
    def __init__(self, workshop: Workshop, meter: Meter, is_legal: Callable[[Input], bool]) -> None:
        self._workshop, self._meter, self._is_legal = workshop, meter, is_legal

    def trial_size(self, size: int = _SIZE) -> int:
        """The size at which trials are quick, and yet tell patterns apart."""
        workshop, boost = self._workshop, 1 if self._meter.counts_steps else 10
        most_bytes, most_seconds = _BYTES * boost * size // _SIZE, _SECONDS * boost * max(1, size / _SIZE)
        size = min(size * boost, workshop.largest_size)
        size = min(size, next((each for each in (40, 150) if self._bytes(each) > most_bytes), size))
        while size > 2:
            given = workshop.make(workshop.plain, size)
            is_short = given and len(given.read()) <= most_bytes
            if given and is_short and self._meter.costs([given])[0].seconds <= most_seconds:
                break
            size = size * 2 // 3 if size < 100 else size // 2
        return max(size, 1)

    def _bytes(self, size: int) -> int:
        given = self._workshop.make(self._workshop.plain, size)
        return len(given.read()) if given else 0

    def ranked(self, patterns: Sequence[Pattern], size: int, floor: float = 0) -> list[RatedPattern]:
        """The few costliest above `floor` that are legal, the costliest first."""
        made = {given: each for each in patterns if (given := self._workshop.make(each, size))}
        inputs, best = list(made), list[RatedPattern]()
        while inputs and not (best and best[0].seconds == math.inf):
            costs = [cost.seconds for cost in self._meter.costs(inputs)]
            dearest = sorted(zip(costs, inputs, strict=False), key=lambda pair: -pair[0])[:_KEPT]
            best += [
                RatedPattern(cost, made[given])
                for cost, given in dearest
                if cost > floor and self._is_legal(given)
            ]
            best.sort(key=lambda trial: -trial.seconds)
            del inputs[: len(costs)]
        return best[:_KEPT]

    def slowest(self, patterns: Sequence[Pattern], size: int, ratio: float) -> Pattern | None:
        """The worst of those that cost at least `ratio` times as much as a random input."""
        size = self.trial_size(size)
        plain = self._workshop.make(self._workshop.bold, size)
        floor = ratio * self._meter.costs([plain])[0].seconds if plain else 0
        return self.steepest(self.ranked(patterns, size, floor), size)

    def climb(self, rng: Rng, size: int, starts: Sequence[Pattern] = ()) -> Pattern | None:
        """By trials of at most that size. Without `starts` it begins far and wide."""
        workshop, size = self._workshop, self.trial_size(size)
        deadline, best = time.monotonic() + _MOST_SECONDS, list[RatedPattern]()
        brood = [*starts] or [workshop.bold, *(workshop.varied(workshop.bold, rng, 4) for _ in range(_BROOD))]
        for _ in range(_GENERATIONS):
            trials = self.ranked(brood, size, best[-1].seconds if len(best) == _KEPT else 0)
            by_cost = {trial.seconds: trial for trial in trials + best}
            best = [by_cost[seconds] for seconds in sorted(by_cost, reverse=True)[:_KEPT]]
            if time.monotonic() > deadline or (best and best[0].seconds == math.inf):
                break
            parents = [trial.pattern for trial in best[:1] + best] or [workshop.plain]
            brood = [workshop.varied(rng.choice(parents), rng, rng.randint(1, 2)) for _ in range(_BROOD)]
        return self.steepest(best, size)

    def steepest(self, trials: Sequence[RatedPattern], size: int) -> Pattern | None:
        """The one that would cost most at the bounds, if its growth to a larger size goes on."""
        strides = math.log(max(1, self._workshop.largest_size / size), _STRIDE)
        if len(trials) < 2 or strides <= 0 or trials[0].seconds == math.inf:
            return trials[0].pattern if trials else None
        projected = []
        for trial in trials:
            larger = self._workshop.make(trial.pattern, size * _STRIDE)
            seconds = self._meter.costs([larger])[0].seconds if larger else 0
            if seconds == math.inf:
                return trial.pattern
            projected.append(trial.seconds * (seconds / trial.seconds) ** max(1, strides))
        return trials[projected.index(max(projected))].pattern
