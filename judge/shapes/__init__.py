"""Seeded data in the shapes that break solutions. Each function takes an `Rng` first.

A request that nothing can meet raises ValueError. Users' stored cases depend on every draw made here:
add shapes under new names, and never alter one.
"""

from judge.shapes.arrays import ARRAY_SHAPES, PERMUTATION_SHAPES, array, permutation
from judge.shapes.common import lines
from judge.shapes.graphs import DEEP_GRAPH_SHAPES, GRAPH_SHAPES, TREE_SHAPES, graph, parents, tree
from judge.shapes.grids import GRID_SHAPES, grid
from judge.shapes.intervals import INTERVAL_SHAPES, intervals
from judge.shapes.plane import POINT_SHAPES, POLYGON_SHAPES, points, polygon
from judge.shapes.words import BRACKET_SHAPES, WORD_SHAPES, brackets, word

__all__ = [
    "ARRAY_SHAPES", "BRACKET_SHAPES", "DEEP_GRAPH_SHAPES", "GRAPH_SHAPES", "GRID_SHAPES", "INTERVAL_SHAPES",
    "PERMUTATION_SHAPES", "POINT_SHAPES", "POLYGON_SHAPES", "TREE_SHAPES", "WORD_SHAPES", "array", "brackets",
    "graph", "grid", "intervals", "lines", "parents", "permutation", "points", "polygon", "tree", "word",
]  # fmt: skip
