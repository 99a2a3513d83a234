"""Trees and graphs, with directions and weights."""

import cmath
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from judge.core.text import one_line
from judge.schema.drawing.labels import Labels, around, beside
from judge.schema.drawing.layout import Places, distances_from, graph_places, neighbours_of, tree_places
from judge.schema.drawing.picture import Canvas, Picture, Point, box_around, remark, text_width, too_large

Edge = tuple[int, int, str]
"""Its ends, and its label or ''."""
MOST_TREE_VERTICES, MOST_VERTICES, MOST_EDGES = 48, 30, 45
_MOST_TEXT_LINES = 20
_STEPS = 12


def tree(
    title: str,
    vertices: Sequence[int],
    edges: Sequence[Edge],
    root: int | None = None,
    notes: Mapping[int, str] | None = None,
) -> Picture:
    """Without a root it hangs from its first vertex, or from its centre if that would be much taller."""
    if not 0 < len(vertices) <= MOST_TREE_VERTICES or len(edges) != len(vertices) - 1:
        return graph(title, vertices, edges, notes=notes)
    neighbours = neighbours_of(vertices, [(u, v) for u, v, _ in edges])
    if root is None:
        heights = {vertex: max(distances_from(vertex, neighbours).values()) for vertex in vertices}
        root = vertices[0] if heights[vertices[0]] <= 3 else min(vertices, key=heights.__getitem__)
    depths = distances_from(root, neighbours)
    if len(depths) < len(vertices):
        return graph(title, vertices, edges, notes=notes)
    children = {u: sorted(v for v in neighbours[u] if depths[v] > depths[u]) for u in vertices}
    widest = max(map(text_width, ["", *(label for _, _, label in edges), *(notes or {}).values()]))
    across, down = 46 + min(widest, 160), 68 if widest else 54
    places = {v: complex(z.real * across, z.imag * down) for v, z in tree_places(children, root).items()}
    outline = _outline(root, children, {frozenset((u, v)): label for u, v, label in edges}, notes or {})
    text = "\n".join([f"{one_line(title)}:", *outline]) if len(vertices) <= _MOST_TEXT_LINES else ""
    return _drawn(title, places, edges, False, notes or {})._replace(text=text)


def graph(
    title: str,
    vertices: Sequence[int],
    edges: Sequence[Edge],
    directed: bool = False,
    notes: Mapping[int, str] | None = None,
) -> Picture:
    if len(vertices) > MOST_VERTICES or len(edges) > MOST_EDGES:
        return too_large(title, f"{len(vertices):,} vertices, {len(edges):,} edges")
    if not vertices:
        return remark(title, "no vertices")
    links = {(min(u, v), max(u, v)) for u, v, _ in edges if u != v}
    widest = max(map(text_width, ["", *(label for _, _, label in edges)]))
    most_parallel = max(Counter(frozenset(edge[:2]) for edge in edges).values(), default=1)
    unit = 72 + min(widest, 120) * 1.2 + 12 * most_parallel
    places = {vertex: z * unit for vertex, z in graph_places(vertices, sorted(links)).items()}
    return _drawn(title, places, edges, directed, notes or {})


def _outline(
    vertex: int,
    children: Mapping[int, list[int]],
    labels: Mapping[frozenset[int], str],
    notes: Mapping[int, str],
) -> Iterator[str]:
    yield f"{vertex} [{one_line(notes[vertex])}]" if vertex in notes else str(vertex)
    for child in children[vertex]:
        label, is_last = one_line(labels[frozenset((vertex, child))]), child == children[vertex][-1]
        branch = ("└─" if is_last else "├─") + (f"({label})─ " if label else "─ ")
        first, *rest = _outline(child, children, labels, notes)
        yield branch + first
        yield from (("" if is_last else "│").ljust(len(branch)) + line for line in rest)


def _drawn(
    title: str, places: Places, edges: Sequence[Edge], directed: bool, notes: Mapping[int, str]
) -> Picture:
    radius = max(13, *(text_width(str(vertex)) / 2 + 5 for vertex in places))
    for scale in (1, 1.3, 1.7, 2.3, 3):  # More room, until every label has a place.
        scaled, canvas = {vertex: z * scale for vertex, z in places.items()}, Canvas(title)
        paths = [[(z.real, z.imag) for z in path] for path in _paths(scaled, edges, radius, scale)]
        centres = {vertex: (z.real, z.imag) for vertex, z in scaled.items()}
        for path in paths:
            (canvas.arrow if directed else canvas.line)(path)
        for vertex, centre in centres.items():
            canvas.circle(centre, radius)
            canvas.text(centre, str(vertex))
        labels = Labels(
            canvas, [box_around(each, 2 * radius, 2 * radius) for each in centres.values()], paths
        )
        wanted = [(one_line(edge[2], 24), path) for edge, path in zip(edges, paths, strict=True) if edge[2]]
        captions = {centres[vertex]: f"[{one_line(note, 24)}]" for vertex, note in notes.items()}
        if all(labels.place(text, _along(path, text)) for text, path in wanted) and all(
            labels.place(text, around(centre, radius * 1.42 + 1, text)) for centre, text in captions.items()
        ):
            return canvas.picture()
    return too_large(title, "its labels would overlap")


def _paths(places: Places, edges: Sequence[Edge], radius: float, scale: float) -> Iterator[list[complex]]:
    """Edges between the same two vertices fan out, and a loop points away from the other edges."""
    total, seen = Counter(frozenset(edge[:2]) for edge in edges), Counter[frozenset[int]]()
    spacing = scale * (30 if any(edge[2] for edge in edges) else 16)
    for u, v, _ in edges:
        pair, start, end = frozenset((u, v)), places[u], places[v]
        seen[pair] += 1
        if u == v:
            others = [places[w] - start for each in total if u in each for w in each if w != u]
            outward = -sum(z / abs(z) for z in others) if others else -1j
            angle = cmath.phase(outward if abs(outward) > 0.2 else others[0] * 1j)
            size = radius * (0.35 + 0.6 * scale * seen[pair])
            centre = start + cmath.rect(radius / 2 + size, angle)
            circle = (centre - cmath.rect(size, angle + step * math.pi / 24) for step in range(48))
            yield [z for z in circle if abs(z - start) >= radius]
            continue
        bend = (seen[pair] - (total[pair] + 1) / 2) * (spacing if u < v else -spacing)
        control = (start + end) / 2 + 2j * bend * (end - start) / abs(end - start)
        start, end = (z + (control - z) * (radius + 1) / abs(control - z) for z in (start, end))
        shares = [step / _STEPS for step in range(_STEPS + 1)] if bend else [0, 1]
        yield [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in shares]


def _along(path: Sequence[Point], text: str) -> Iterator[Point]:
    """Places on either side of an edge, from its middle outwards, and the outer side of a curve first."""
    middle = ((path[0][0] + path[-1][0]) / 2, (path[0][1] + path[-1][1]) / 2)
    for share in (0.5, 0.62, 0.38, 0.74, 0.26, 0.85, 0.15):
        index, part = divmod(share * (len(path) - 1), 1)
        (x, y), (next_x, next_y) = path[int(index)], path[int(index) + 1]
        anchor, angle = (x + (next_x - x) * part, y + (next_y - y) * part), math.atan2(next_y - y, next_x - x)
        sides = [beside(anchor, angle + turn, 3, text) for turn in (-math.pi / 2, math.pi / 2)]
        if len(path) > 2:
            yield from sorted(sides, key=lambda side: -math.dist(side, middle))
        else:
            yield from sorted(sides, key=lambda side: side[1])
