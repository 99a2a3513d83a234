"""The reference's answers to one round's inputs, as far as it can give them."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from judge.core.errors import ProblemError
from judge.core.input import Input
from judge.core.spool import Spool
from judge.core.text import clip
from judge.problems.generation.reference import Reference, ReferenceTooSlowError
from judge.sandbox.runner import Runner
from judge.search.growth import Order
from judge.search.inputs import Drawn
from judge.search.plan import Plan

SMALL_BYTES = 20_000
"""Only inputs up to this size take shortcuts."""
_SECONDS_WHILE_GROWING, _SECONDS_AT_THE_BOUNDS = 1.0, 3.0


class Limit(NamedTuple):
    """Where the reference's reach ended, and why."""

    input_bytes: int
    crash: str = ""


class Answers:
    def __init__(self, runner: Runner, plan: Plan, inputs: Sequence[Drawn], order: Order) -> None:
        self.limit: Limit | None = None
        self.doubts: dict[int, str] = {}
        """By index: how the reference crashed on an inferred input, which is therefore not used."""
        self.seconds = 0.0
        self._plan, self._inputs, self._step = plan, inputs, order.step
        self._below = order.compare_below if order.step is None or order.step.is_compared else 0
        self._reference = Reference(runner, plan.reference, plan.rules)
        self._quick = order.quick_reference and Reference(runner, order.quick_reference, plan.rules)
        self._known = dict(enumerate(self._by_shortcut()))
        self._unconfirmed = set(self._known)

    def _by_shortcut(self) -> list[Spool]:
        small = [each for each in self._inputs if len(each[0]) < min(self._below, SMALL_BYTES)]
        singles = [cases[0] for _, cases in small if cases and len(cases) == 1]
        has_headers = self._plan.rules.header and self._plan.rules.schema.framing.max_cases > 1
        if has_headers and self._step is None and 1 < len(singles) == len(small):
            try:
                return list(map(Spool, self._reference.answer_each(singles, self._patience) or ()))
            except ReferenceTooSlowError:  # It may still answer them one at a time.
                return []
        return self._reference.quick_answers([text.encode() for text, _ in small], self._patience)

    def is_known(self, index: int) -> bool:
        return index in self._known

    def get(self, index: int, confirmed: bool = False) -> Spool | None:
        """None if there is none to be had. Only a `confirmed` answer, from an ordinary run, may accuse."""
        if confirmed and index in self._unconfirmed:
            self._unconfirmed.remove(index)
            self._known.pop(index, None)
        text, cases = self._inputs[index]
        if index not in self._known and index not in self.doubts and len(text) < self._below:
            started = time.monotonic()
            reference = self._reference
            if self._quick and not confirmed:
                reference = self._quick
                self._unconfirmed.add(index)
            try:
                self._known[index] = reference.answer(Input(text.encode()), len(cases or ()), self._patience)
            except ProblemError as error:
                self._note(index, error)
            self.seconds += time.monotonic() - started
        return self._known.get(index)

    @property
    def _patience(self) -> float | None:
        if self._step is None:
            return self._plan.patience
        return _SECONDS_AT_THE_BOUNDS if self._step.wish.size is None else _SECONDS_WHILE_GROWING

    def _note(self, index: int, error: ProblemError) -> None:
        text, step = self._inputs[index][0], self._step
        if isinstance(error, ReferenceTooSlowError):
            self.limit, self._below = Limit(len(text)), len(text)
        elif step and self._plan.rules.schema.is_inferred:
            self.doubts[index] = str(error).partition("\n")[0]
        elif step and len(text) > 200 and not step.is_small:
            # A brute force often has small tables, or a shallow stack.
            self.limit, self._below = Limit(len(text), str(error)), len(text)
        elif step:
            raise ProblemError(f"{error}\non this input, which `read` allows:\n{clip(text, 600)}") from None
        else:
            raise error
