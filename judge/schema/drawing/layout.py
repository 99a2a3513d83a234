"""Where vertices go, in units of about one edge. The layout libraries need NumPy or Graphviz."""

import cmath
import math
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from judge.core.rng import Rng

Links = Collection[tuple[int, int]]
Places = dict[int, complex]
_TRIES, _ROUNDS = 5, 40


def neighbours_of(vertices: Sequence[int], links: Links) -> dict[int, list[int]]:
    neighbours: dict[int, list[int]] = {vertex: [] for vertex in vertices}
    for u, v in sorted(links):
        neighbours[u].append(v)
        neighbours[v].append(u)
    return neighbours


def distances_from(start: int, neighbours: Mapping[int, list[int]]) -> dict[int, int]:
    distances, queue = {start: 0}, [start]
    for vertex in queue:
        for other in neighbours[vertex]:
            if other not in distances:
                distances[other] = distances[vertex] + 1
                queue.append(other)
    return distances


def tree_places(children: Mapping[int, list[int]], root: int) -> Places:
    """Leaves stand side by side, and a parent above the middle of its children."""
    places: Places = {}
    leaves = 0

    def place(vertex: int, depth: int) -> float:
        nonlocal leaves
        below = [place(child, depth + 1) for child in children[vertex]]
        leaves += not below
        places[vertex] = complex((below[0] + below[-1]) / 2 if below else leaves, depth)
        return places[vertex].real

    place(root, 0)
    return places


def graph_places(vertices: Sequence[int], links: Links) -> Places:
    """Each connected part is laid out alone, and the parts are set in rows."""
    neighbours = neighbours_of(vertices, links)
    places: Places = {}
    corner, row_height = 0j, 0.0
    for vertex in vertices:
        if vertex in places:
            continue
        part = sorted(distances_from(vertex, neighbours))
        own = _connected_places(part, [link for link in links if link[0] in part], neighbours)
        least = complex(min(z.real for z in own.values()), min(z.imag for z in own.values()))
        size = complex(max(z.real for z in own.values()), max(z.imag for z in own.values())) - least
        if corner.real and corner.real + size.real > 5:
            corner, row_height = complex(0, corner.imag + row_height + 0.9), 0
        places |= {each: z - least + corner for each, z in own.items()}
        corner, row_height = corner + size.real + 0.9, max(row_height, size.imag)
    return places


def _connected_places(vertices: list[int], links: Links, neighbours: Mapping[int, list[int]]) -> Places:
    if len(vertices) < 3:
        return {vertex: complex(index) for index, vertex in enumerate(vertices)}
    radius = max(0.5 / math.sin(math.pi / len(vertices)), len(links) / 12)
    ring = [
        cmath.rect(radius, 2 * math.pi * index / len(vertices) - math.pi / 2)
        for index in range(len(vertices))
    ]
    distances = {vertex: distances_from(vertex, neighbours) for vertex in vertices}
    rng, options = Rng("layout"), []
    for _ in range(_TRIES):
        start = dict(zip(rng.sample(vertices, len(vertices)), ring, strict=True))
        places = _levelled(_relaxed(start, distances))
        options.append((_clutter(places, links), places))
        if not options[-1][0]:
            break
    on_ring = dict(zip(vertices, ring, strict=True))
    return min([*options, (_clutter(on_ring, links), on_ring)], key=lambda option: option[0])[1]


def _relaxed(places: Places, distances: Mapping[int, Mapping[int, int]]) -> Places:
    """Stress majorisation: distances on the page come close to distances in the graph."""
    for _ in range(_ROUNDS):
        for vertex, here in places.items():
            pull, weight = 0j, 0.0
            for other, steps in distances[vertex].items():
                if steps:
                    away = here - places[other]
                    pull += (places[other] + steps * away / (abs(away) or 1)) / steps**2
                    weight += 1 / steps**2
            places[vertex] = pull / weight
    closest = min(abs(a - b) for a, b in combinations(places.values(), 2))
    return {vertex: z * max(1, 0.7 / max(closest, 0.3)) for vertex, z in places.items()}


def _levelled(places: Places) -> Places:
    """Turned so that its longest direction runs across the page, from the first vertex's side."""
    middle = sum(places.values()) / len(places)
    turn = cmath.rect(1, -cmath.phase(sum((z - middle) ** 2 for z in places.values())) / 2)
    if ((places[min(places)] - middle) * turn).real > 0:
        turn = -turn
    return {vertex: (z - middle) * turn for vertex, z in places.items()}


def _clutter(places: Places, links: Links) -> int:
    """Crossings are untidy, but an edge through a vertex tells a lie."""
    lines = [(places[u], places[v]) for u, v in links]
    crossings = sum(_sides(a, *b) and _sides(b, *a) for a, b in combinations(lines, 2))
    grazes = sum(_gap(z, *line) < 0.25 for line in lines for z in places.values() if z not in line)
    return crossings + 30 * (grazes + sum(abs(a - b) < 0.55 for a, b in combinations(places.values(), 2)))


def _sides(line: tuple[complex, complex], a: complex, b: complex) -> bool:
    direction = (line[1] - line[0]).conjugate()
    return ((a - line[0]) * direction).imag * ((b - line[0]) * direction).imag < -1e-9


def _gap(point: complex, start: complex, end: complex) -> float:
    share = min(1, max(0, ((point - start) / ((end - start) or 1)).real))
    return abs(point - start - (end - start) * share)
