"""Binary trees, to and from LeetCode's notation: level by level, with null for a missing child."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass
class BinaryNode:
    value: Any
    left: "BinaryNode | None" = None
    right: "BinaryNode | None" = None


def tree_of(values: Sequence[Any]) -> BinaryNode | None:
    """Values that find no parent are left out."""
    nodes = (None if value is None else BinaryNode(value) for value in values)
    root = next(nodes, None)
    parents = [root] if root else []
    for parent in parents:
        parent.left, parent.right = next(nodes, None), next(nodes, None)
        parents += filter(None, (parent.left, parent.right))
    return root


def level_order(root: BinaryNode | None) -> list[Any]:
    nodes = [root]
    for node in nodes:
        nodes += (node.left, node.right) if node else ()
    while nodes and nodes[-1] is None:
        nodes.pop()
    return [node.value if node else None for node in nodes]


def smaller_trees(values: Sequence[Any]) -> Iterator[list[Any]]:
    """With a node and all below it gone, or with a child in its place."""
    root = tree_of(values)
    above = BinaryNode(None, root)
    parents = [above]
    for parent in parents:
        for side in ("left", "right"):
            if node := getattr(parent, side):
                for heir in (None, *filter(None, (node.left, node.right))):
                    setattr(parent, side, heir)
                    yield level_order(above.left)
                setattr(parent, side, node)
                parents.append(node)
