"""Chooses the tests, by greedy set cover."""

from collections.abc import Callable, Sequence, Set

from judge.search.strengthening.matrix import Prospect

SMALL_BYTES, _FULL_BYTES = 400, 80
_SIZES = (SMALL_BYTES, 20_000, float("inf"))
"""A larger input is taken only for the programs that no smaller one exposes."""


def cover(
    prospects: Sequence[Prospect],
    wanted: Sequence[Set[int]],
    most: int,
    is_last_resort: Callable[[Prospect], bool] = lambda prospect: False,
) -> list[Prospect]:
    """At most `most` prospects that expose the first of the `wanted` sets, then the next, and so on.

    Of two that gain as much, the one that more programs fail wins: it is the likelier to catch another.
    """
    chosen: list[Prospect] = []
    preferred = [each for each in prospects if not is_last_resort(each)]
    tiers = [
        [each for each in some if each.size <= size] for some in (preferred, prospects) for size in _SIZES
    ]
    for targets in wanted:
        for tier in tiers:
            while tier and len(chosen) < most:
                left = [each - exposed_by(chosen) for each in (targets, *wanted)]
                best = max(tier, key=lambda each: _worth(each, left))
                if left[0].isdisjoint(best.failures):
                    break
                chosen.append(best)
    return _without_spares(chosen, set().union(*wanted))


def exposed_by(prospects: Sequence[Prospect]) -> set[int]:
    return {who for each in prospects for who in each.failures}


def _worth(prospect: Prospect, left: Sequence[Set[int]]) -> tuple[int, ...]:
    """A test that explains no program's mistake need not be the smallest, and a fuller one catches more."""
    gains = [len(each & prospect.failures.keys()) for each in left]
    length = prospect.size + len(prospect.answer)
    return (*gains, len(prospect.failures), -abs(length - (0 if gains[1] else _FULL_BYTES)))


def _without_spares(chosen: list[Prospect], targets: set[int]) -> list[Prospect]:
    """A later choice may do all that an earlier one did."""
    for spare in sorted(chosen, key=lambda each: -each.size):
        others = [each for each in chosen if each is not spare]
        if targets & spare.failures.keys() <= exposed_by(others):
            chosen = others
    return chosen
