"""Trees and graphs, as lists of edges."""

import math
from collections.abc import Callable, Iterator
from itertools import combinations, islice, pairwise

from judge.core.rng import Rng
from judge.shapes.common import check_shape

TREE_SHAPES = ("random", "path", "star", "caterpillar", "binary", "broom", "deep")
GRAPH_SHAPES = (*TREE_SHAPES, "sparse", "dense", "cycle", "bipartite")
DEEP_GRAPH_SHAPES = ("band", "mesh", "lollipop")
"""However many edges they have, the last vertex stays far from the first."""
Edge = tuple[int, ...]
_Pair = tuple[int, int]


def parents(rng: Rng, n: int, shape: str = "random", *, first: int = 1) -> list[int]:
    """The parent of each vertex after the root, which is `first`. A parent comes before its child."""
    check_shape(shape, TREE_SHAPES)
    spine = max(1, n // 2)
    rules: dict[str, Callable[[int], int]] = {
        "random": rng.randrange,
        "path": lambda child: child - 1,
        "star": lambda child: 0,
        "caterpillar": lambda child: child - 1 if child < spine else rng.randrange(spine),
        "binary": lambda child: (child - 1) // 2,
        "broom": lambda child: min(child - 1, spine),
        "deep": lambda child: rng.randint(max(0, child - 3), child - 1),
    }
    return [first + parent for parent in map(rules[shape], range(1, n))]


def tree(
    rng: Rng, n: int, shape: str = "random", *, weight: _Pair | None = None, first: int = 1
) -> list[Edge]:
    """`n - 1` edges, each (u, v) or, with a range for `weight`, (u, v, w)."""
    check_shape(shape, TREE_SHAPES)
    return graph(rng, n, max(0, n - 1), shape, connected=n > 0, weight=weight, first=first)


def graph(
    rng: Rng,
    n: int,
    m: int,
    shape: str = "random",
    *,
    directed: bool = False,
    simple: bool = True,
    loops: bool = True,
    connected: bool = False,
    acyclic: bool = False,
    weight: _Pair | None = None,
    first: int = 1,
) -> list[Edge]:
    """`m` edges on `n` vertices. One that is not `simple` may repeat edges and, with `loops`, have loops."""
    check_shape(shape, GRAPH_SHAPES + DEEP_GRAPH_SHAPES)
    two_way, loops = directed and not acyclic, loops and not simple and not acyclic
    room: float = n * (n - 1) // (1 if two_way else 2)
    if acyclic and not directed:
        room = max(0, n - 1)
    elif not simple and n > (0 if loops else 1):
        room = math.inf
    if not (n - 1 if connected else 0) <= m <= room:
        raise ValueError(f"no graph of this kind has {n} vertices and {m} edges")
    is_deep = shape in DEEP_GRAPH_SHAPES
    if is_deep:
        pairs = list(islice(_deep(n, m, shape), m))
    else:
        pairs = _backbone(rng, n, m, shape, connected or (acyclic and not directed))
    if two_way and not is_deep and rng.chance(0.5):
        pairs = [pair[::-1] if rng.chance(0.5) else pair for pair in pairs]
    more = _unused(rng, n, m, shape, pairs, two_way) if simple else _any(rng, n, pairs, two_way, loops)
    pairs += islice(more, m - len(pairs))
    labels, chance = _labels(rng, n, first), rng.random
    if is_deep and n > 1:
        labels = [first, *_labels(rng, n - 2, first + 1), first + n - 1]
    edges: list[Edge] = [(labels[u], labels[v]) for u, v in pairs]
    if rng.chance(0.75):
        rng.shuffle(edges)
        edges = edges if directed else [edge[::-1] if chance() < 0.5 else edge for edge in edges]
    return [(*edge, rng.randint(*weight)) for edge in edges] if weight else edges


def _backbone(rng: Rng, n: int, m: int, shape: str, needs_tree: bool) -> list[_Pair]:
    """Edges of a tree, each from the lower vertex to the higher."""
    tree_shape = {"cycle": "path", "bipartite": "path", "sparse": "deep", "dense": "random"}.get(shape, shape)
    if shape in ("random", "dense", "bipartite") and not needs_tree:
        return []
    pairs = list(zip(parents(rng, n, tree_shape, first=0), range(1, n), strict=True))
    return pairs[:m] if m >= len(pairs) or rng.chance(0.5) else rng.sample(pairs, m)


def _deep(n: int, m: int, shape: str) -> Iterator[_Pair]:
    """Every pair once, the lower vertex first: a tree, then the shape's own, then the closest."""
    if shape == "mesh":
        side = math.isqrt(n) + 1
        across = [(v - 1, v) for v in range(1, n) if v % side]
        down = [(v - side, v) for v in range(side, n)]
        own = [*across, *down[::side], *down]
    else:
        crowd = min(n, math.isqrt(2 * max(0, m - n)) + 3) if shape == "lollipop" else 0
        own = [*pairwise(range(n)), *combinations(range(crowd), 2)]
    known = dict.fromkeys(own)
    yield from known
    closest = ((v - gap, v) for gap in range(1, n) for v in range(gap, n))
    yield from (pair for pair in closest if pair not in known)


def _unused(rng: Rng, n: int, m: int, shape: str, used: list[_Pair], two_way: bool) -> Iterator[_Pair]:
    seen = set(used)
    for u, v in _proposed(rng, n, m, shape):
        pair = (u, v) if two_way or u < v else (v, u)
        if u != v and pair not in seen:
            seen.add(pair)
            yield pair


def _proposed(rng: Rng, n: int, m: int, shape: str) -> Iterator[_Pair]:
    """Pairs in the shape for as long as it has room, and in the end every pair."""
    if shape == "cycle":
        yield n - 1, 0
    crowd = min(n, math.isqrt(2 * m) + 2) if shape == "dense" else n
    if crowd * crowd <= 8 * m:
        pairs = [pair[::-1] if rng.chance(0.5) else pair for pair in combinations(range(crowd), 2)]
        rng.shuffle(pairs)
        if shape == "bipartite":
            pairs.sort(key=lambda pair: sum(pair) % 2 == 0)
        yield from pairs
        yield from (pair[::-1] for pair in pairs)
    while True:
        u, v = rng.randint(0, n - 1), rng.randint(0, n - 1)
        yield u, (v + 1) % n if shape == "bipartite" and (u + v) % 2 == 0 else v


def _any(rng: Rng, n: int, used: list[_Pair], two_way: bool, loops: bool) -> Iterator[_Pair]:
    earlier, repeats = list(used), rng.choice((0.0, 0.2, 0.6))
    while True:
        u, v = rng.choice(earlier) if earlier and rng.chance(repeats) else rng.choices(range(n), k=2)
        if loops or u != v:
            earlier.append((u, v) if two_way else (min(u, v), max(u, v)))
            yield earlier[-1]


def _labels(rng: Rng, n: int, first: int) -> list[int]:
    """In order, or mixed but for the root, or all mixed."""
    fixed = rng.choice((n, 1, 0))
    labels = list(range(first, first + n))
    return labels[:fixed] + rng.sample(labels[fixed:], len(labels[fixed:]))
