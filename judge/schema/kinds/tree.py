from dataclasses import dataclass

from judge import shapes
from judge.schema.kinds.graph import Graph


@dataclass
class Tree(Graph):
    connected: bool = True
    acyclic: bool = True
    shapes = shapes.TREE_SHAPES
    later_shapes = ()
