"""Graphs in which distances improve again and again: for SPFA, and Dijkstra's method with stale entries."""

from collections.abc import Iterator

from judge.search.attacks.attack import Attack, Victim, edge_slots
from judge.search.growth.edges import Edge, EdgeFiller, GraphRoom
from judge.search.growth.fillers import SizeShare
from judge.search.growth.pattern import Pattern
from judge.search.growth.survey import Slot
from judge.search.growth.workshop import Workshop

_GRID_ROWS = 8


def _light(room: GraphRoom) -> int:
    return max(room.lightest, 1)


def fan(room: GraphRoom) -> Iterator[Edge]:
    """A light path, and a heavier edge from the start to each of its vertices: each pass gains one step."""
    light = _light(room)
    for v in range(1, room.usable(2)):
        yield v - 1, v, light
        if v > 1:
            yield 0, v, 2 * light * v


def hub(room: GraphRoom) -> Iterator[Edge]:
    """Each vertex of a light path offers a better way to one vertex, which has many edges."""
    light, centre = _light(room), min(room.usable(2), room.vertices // 2)
    for v in range(centre):
        if v:
            yield v - 1, v, light
        yield v, centre, light + 2 * light * (centre - v)
    yield from ((centre, v, room.heaviest) for v in range(centre + 1, room.vertices))


def narrow_grid(room: GraphRoom) -> Iterator[Edge]:
    """Light across and random along, which also defeats a queue that puts small distances first."""
    for v in range(room.usable(2)):
        if v % _GRID_ROWS:
            yield v - 1, v, _light(room)
        if v >= _GRID_ROWS:
            yield v - _GRID_ROWS, v, room.rng.randint(_light(room), max(_light(room), room.heaviest))


def _weighted(workshop: Workshop) -> list[Slot]:
    return [slot for slot in edge_slots(workshop) if slot.weights[1] >= 100 and workshop.largest_size >= 2000]


def _patterns(victim: Victim) -> Iterator[Pattern]:
    for slot in _weighted(victim.workshop)[:1]:
        # With half the vertices there are twice as many edges, whatever the bounds.
        for core in (fan, hub, narrow_grid):
            edges = EdgeFiller(core, slot.weights, is_mixed=True)
            yield victim.workshop.bold.filling({slot.names: edges})
            yield victim.workshop.bold.filling({slot.names: edges, (slot.counted_by,): SizeShare(0.5)})


ATTACK = Attack("an attack on shortest paths", _patterns, _weighted, trial_size=1000)
