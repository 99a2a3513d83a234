from dataclasses import dataclass
from typing import TYPE_CHECKING

from judge import shapes
from judge.schema.kinds.graph import Graph, labelled
from judge.schema.kinds.rows import Row

if TYPE_CHECKING:
    from judge.schema.drawing.picture import Picture


@dataclass
class Tree(Graph):
    connected: bool = True
    acyclic: bool = True
    shapes = shapes.TREE_SHAPES

    def draw(self, value: list[Row]) -> "Picture":
        from judge.schema.drawing.graphs import tree

        return tree(self.name, self.vertices, labelled(value))
