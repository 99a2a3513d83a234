"""Shares a search's time among its sources. One that finds something new gets more."""

from dataclasses import dataclass

from judge.search.schedule import Schedule, SizeStep
from judge.search.sources.base import InputSource

ROUND_SECONDS, _MOST_INPUTS, _FEWEST_INPUTS, _FASTEST_GROWTH = 0.4, 2000, 12, 4
_ROUNDS_BEFORE_LARGE, _ROUNDS_BEFORE_OTHERS = 3, 9
_MOST_WEIGHT, _LEAST_WEIGHT = 2.0, 0.1
_SHARE_OF_PLAIN_INPUTS = 2
"""Small fresh inputs find most wrong answers, and the long rounds of other lanes crowd them out."""


@dataclass(eq=False)
class Lane:
    """The rounds of one source, either of small inputs or on the way to the bounds."""

    source: InputSource
    schedule: Schedule
    is_large: bool = False
    ordered: int = 0
    taken: int = 0
    spent: float = 0.0
    """Its seconds so far, each divided by its weight at the time. The lane with the least goes next."""
    weight: float = 1.0
    """It doubles with a round that adds to the corpus, and halves with one that does not."""
    last_cost: float = ROUND_SECONDS
    fitting_inputs: int | None = None
    """How many inputs a round of the usual length holds, by the latest one."""

    @property
    def opens_at(self) -> int:
        """The round of the search from which it takes part."""
        if self.source.has_sizes:
            return self.source.opens_at + (_ROUNDS_BEFORE_LARGE if self.is_large else 0)
        return self.source.opens_at or _ROUNDS_BEFORE_OTHERS

    @property
    def account(self) -> tuple[type, bool]:
        """Lanes of one sort share their time, or several attacks would crowd out the plain inputs."""
        return type(self.source), self.is_large

    @property
    def is_used_up(self) -> bool:
        return self.source.rounds is not None and self.ordered >= self.source.rounds

    @property
    def has_done_its_part(self) -> bool:
        """Whether it has reached the bounds in every shape, or played every round that it has."""
        if self.source.rounds is not None:
            return self.taken >= self.source.rounds
        if self.is_large and self.source.outline:
            return self.taken >= self.schedule.rounds_to_the_top
        return self.taken >= self.source.least_rounds

    def next_step(self) -> SizeStep:
        step = (self.schedule.large if self.is_large else self.schedule.small)(self.ordered)
        if self.fitting_inputs and step.inputs > 1:
            return step._replace(inputs=self.fitting_inputs)
        return step

    def charge_by_count(self) -> None:
        """For a search that must repeat exactly, a large round counts as two small ones."""
        self.spent += (2 if self.is_large else 1) / self.source.share

    def charge_by_time(
        self, seconds: float, asked: int, inputs: int, found_new: bool, is_slow: bool = False
    ) -> None:
        """`is_slow` tells that a program has taken a notable share of its limit on this round."""
        # Fresh inputs find most failures without showing anything new first, so they keep their share.
        least = 1.0 if self.source.has_sizes or is_slow or not self.has_done_its_part else _LEAST_WEIGHT
        self.weight = min(_MOST_WEIGHT, max(least, self.weight * (2 if found_new else 0.5)))
        is_plain = self.source.has_sizes and not self.is_large
        share = self.source.share * (_SHARE_OF_PLAIN_INPUTS if is_plain else 1)
        self.last_cost = max(seconds, 0.01) / share / self.weight
        self.spent += self.last_cost
        if asked > 1 and inputs:
            fitting = int(inputs * ROUND_SECONDS / max(seconds, 1e-3))
            self.fitting_inputs = max(_FEWEST_INPUTS, min(fitting, _FASTEST_GROWTH * asked, _MOST_INPUTS))
