"""What inputs cost one program: by counted steps where it can be traced, and by CPU time otherwise."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from judge.core.input import Input
from judge.core.program import Family, Program
from judge.core.rules import Rules
from judge.programs.observer import Observation, Observer
from judge.sandbox.runner import Runner

_STEP_SECONDS = {Family.C: 2e-9, Family.PYTHON: 1e-7}
_NOISE_SECONDS = 0.008
_MOST_SECONDS = 0.3


class Cost(NamedTuple):
    seconds: float
    """An estimate, without starting up. Infinite if the run failed or was cut off."""
    steps: int | None = None
    """None unless they account for the time, which a library may have spent."""


class Meter:
    """Its figures only guide: the search confirms what they suggest."""

    def __init__(self, runner: Runner, rules: Rules, program: Program, smallest: Input) -> None:
        self._observer = Observer(runner, replace(rules, debug=False), program)
        self._smallest, self._step_seconds = smallest, _STEP_SECONDS.get(program.language.family, 0.0)

    @cached_property
    def counts_steps(self) -> bool:
        return next(self._observer.observe_each([self._smallest], traced=True)).trace is not None

    @cached_property
    def is_usable(self) -> bool:
        return not self._observer.build.failure

    @cached_property
    def _start_seconds(self) -> float:
        return self._observer.observe(self._smallest, cut_off=self._observer.seconds).outcome.cpu_seconds

    def costs(self, inputs: Sequence[Input], most_seconds: float = _MOST_SECONDS) -> list[Cost]:
        """Of each input up to the first that is infinite."""
        costs: list[Cost] = []
        cut_off = min(self._start_seconds, 1) + most_seconds
        for seen in self._observer.observe_each(inputs, cut_off=cut_off, traced=True):
            costs.append(self._cost(seen))
            if costs[-1].seconds == math.inf:
                break
        return costs

    def _cost(self, seen: Observation) -> Cost:
        if seen.verdict:
            return Cost(math.inf)
        seconds = seen.outcome.cpu_seconds - (0 if seen.by_shortcut else self._start_seconds)
        if seen.trace is None:
            return Cost(max(seconds, _NOISE_SECONDS / 8))
        counted = (1 + seen.trace.steps) * self._step_seconds
        if seconds > _NOISE_SECONDS + 5 * counted:
            return Cost(seconds)
        return Cost(counted, seen.trace.steps)
