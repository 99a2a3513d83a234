"""Scores pairs of works by the runs that they share. The fewer works that have a run, the more it counts."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations

EVERY_PAIR_UP_TO = 150
"""Past this many works, each is scored only against the likeliest few, so that time stays near linear."""
PARTNERS = 8
_PARTNERS_PER_RUN = 20
_FEWEST_FOR_COMMON = 4
_FEWEST_RUNS = 10
"""A work with less of its own than this cannot reach a high score."""


class RunWeights:
    def __init__(self, fingerprints: Iterable[set[int]], starter: set[int]) -> None:
        self._prints = [array("q", runs - starter) for runs in fingerprints]
        self._holders = Counter(chain.from_iterable(self._prints))
        size = len(self._prints)
        self._weights = [
            0
            if holders >= _FEWEST_FOR_COMMON and 2 * holders > size
            else math.log((size + 1) / max(holders, 2))
            for holders in range(size + 1)
        ]
        least = _FEWEST_RUNS * self._weights[0]
        self._totals = [max(self._weight(runs), least) for runs in self._prints]

    def _weight(self, runs: Iterable[int]) -> float:
        return sum(map(self._weights.__getitem__, map(self._holders.__getitem__, runs)))

    def telling_runs(self, first: int, second: int) -> set[int]:
        shared = set(self._prints[first]).intersection(self._prints[second])
        return {run for run in shared if self._weights[self._holders[run]]}

    def scored_pairs(self) -> Iterator[tuple[float, int, int]]:
        """From 0 to 1: the weight that two share, over the geometric mean of their own."""
        size = len(self._prints)
        held, runs = -1, set[int]()
        for first, second in (
            combinations(range(size), 2) if size <= EVERY_PAIR_UP_TO else self._likely_pairs()
        ):
            if first != held:
                held, runs = first, set(self._prints[first])
            shared = self._weight(runs.intersection(self._prints[second]))
            yield round(shared / math.sqrt(self._totals[first] * self._totals[second]), 4), first, second

    def _likely_pairs(self) -> list[tuple[int, int]]:
        holders: defaultdict[int, list[int]] = defaultdict(list)
        for work, runs in enumerate(self._prints):
            for run in runs:
                # In a large ring of copies, everyone is held against its first members.
                times = self._holders[run]
                if times > 1 and self._weights[times] and len(holders[run]) < _PARTNERS_PER_RUN:
                    holders[run].append(work)
        pairs: set[tuple[int, int]] = set()
        for work, runs in enumerate(self._prints):
            rarest = sorted((run for run in runs if run in holders), key=self._holders.__getitem__)[:150]
            votes = Counter(chain.from_iterable(holders[run] for run in rarest))
            del votes[work]
            best = sorted(votes, key=lambda other: votes[other] ** 2 / -self._totals[other])[:PARTNERS]
            pairs.update((min(work, other), max(work, other)) for other in best)
        return sorted(pairs)
