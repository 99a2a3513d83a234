"""Which inputs are added, and which are set aside for a person to read."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from judge.search.strengthening.cover import cover, exposed_by
from judge.search.strengthening.doubts import Panel
from judge.search.strengthening.matrix import Prospect

_MOST_SET_ASIDE = 5


class Selection(NamedTuple):
    added: list[Prospect]
    set_aside: list[Prospect]
    left_over: Set[int]
    """The programs that more tests would have exposed."""


def select(pool: Sequence[Prospect], panel: Panel, mutants: Set[int], most: int) -> Selection:
    """Programs come before mutants. A test that a right solution fails is added only as a last resort."""
    trusted = [each for each in pool if not panel.doubt(each)]
    harmless = [each for each in trusted if not panel.objection(each)]
    targets = (panel.members - panel.declared_right.keys()) & exposed_by(trusted)
    added = cover(trusted, [targets, mutants & exposed_by(harmless)], most, lambda each: each not in harmless)
    doubted = [each for each in pool if each not in harmless and each not in added]
    set_aside = cover(doubted, [panel.members - exposed_by(added) - targets], _MOST_SET_ASIDE)
    disputed = [each for each in doubted if panel.dissent(each)]
    if disputed and set(disputed).isdisjoint(set_aside):  # The reference may be wrong, whoever else is.
        set_aside.append(min(disputed, key=lambda each: each.size))
    return Selection(added, set_aside, targets - exposed_by(added))
