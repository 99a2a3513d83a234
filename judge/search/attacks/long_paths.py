"""The longest and heaviest path, which overflows a stack, a sum or a value that stands for infinity."""

from collections.abc import Iterator
from functools import partial

from judge.search.attacks.attack import Attack, Victim, edge_slots
from judge.search.growth.edges import EdgeFiller, heavy_path
from judge.search.growth.fillers import following
from judge.search.growth.pattern import AT_THE_BOUNDS, Pattern
from judge.search.growth.survey import Holds


def _patterns(victim: Victim) -> Iterator[Pattern]:
    workshop = victim.workshop
    slot, sizes = edge_slots(workshop)[0], [each.names for each in workshop.holding(Holds.SIZE)]
    path = workshop.bold.filling({slot.names: EdgeFiller(heavy_path, slot.weights)})
    # The size after the number of vertices most likely counts the edges, and more of them make short cuts.
    after = [later for earlier, later in zip(sizes, sizes[1:], strict=False) if earlier == (slot.counted_by,)]
    yield path.filling({names: partial(following, 1, -1) for names in after})


ATTACK = Attack("a longest path", _patterns, edge_slots, sizes=(AT_THE_BOUNDS,))
