"""Unions that make one long chain, unless the program joins by rank or shortens paths."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from judge.search.attacks.attack import Attack, Victim, edge_slots
from judge.search.growth.edges import Edge, EdgeFiller, GraphRoom
from judge.search.growth.pattern import Pattern


def from_one_vertex(comes_first: bool, room: GraphRoom) -> Iterator[Edge]:
    """Each union starts from the far end of the chain. The weights keep this order for Kruskal's method."""
    for v in range(1, room.vertices):
        weight = room.lightest + (room.heaviest - room.lightest) * v // room.vertices
        yield (0, v, weight) if comes_first else (v, 0, weight)


def _patterns(victim: Victim) -> Iterator[Pattern]:
    for comes_first, is_mirrored in product((True, False), repeat=2):
        core, slots = partial(from_one_vertex, comes_first), edge_slots(victim.workshop)
        fillers = {slot.names: EdgeFiller(core, slot.weights, is_mirrored=is_mirrored) for slot in slots}
        yield victim.workshop.bold.filling(fillers)


ATTACK = Attack(
    "an attack on union-find",
    _patterns,
    lambda workshop: workshop.largest_size >= 5000 and edge_slots(workshop),
    trial_size=1000,
)
