"""Draws a value: numbers as bars, rows as a grid, and linked lists and binary trees as they are linked."""

from typing import Any

from judge.core.signature import NODES, Sort
from judge.core.text import count
from judge.schema.drawing import grids, sequences
from judge.schema.drawing.picture import Canvas, Picture, Point, text_width, too_large
from judge.schema.values.kind import Value
from judge.schema.values.trees import BinaryNode, tree_of

_MOST_NODES, _LARGEST_BAR = 31, 1e30
_LEVEL = 54


def picture_of_value(kind: Value, value: Any) -> Picture | None:
    """None for what the call itself shows well enough."""
    name, sort = kind.name, kind.type.sort
    if not isinstance(value, list) or not value:
        return None
    if sort in NODES and (nodes := len(value) - value.count(None)) > _MOST_NODES:
        return too_large(name, count(nodes, "node"))
    if sort in NODES:
        radius = max(13, *(text_width(str(each)) / 2 + 5 for each in value if each is not None))
        return _chain(name, value, radius) if sort is Sort.LIST_NODE else _tree(name, value, radius)
    if len(value) > 1 and all(type(each) in (int, float) and abs(each) < _LARGEST_BAR for each in value):
        return sequences.array(name, value, start=0)
    if all(isinstance(row, list) and not any(isinstance(x, list | dict) for x in row) for row in value):
        return grids.grid(name, value, start=0)
    return None


def _chain(name: str, values: list[int], radius: float) -> Picture:
    canvas, step = Canvas(name), 2 * radius + 24
    for index, value in enumerate(values):
        if index:
            canvas.arrow([((index - 1) * step + radius, 0), (index * step - radius, 0)])
        canvas.circle((index * step, 0), radius)
        canvas.text((index * step, 0), str(value))
    return canvas.picture(f"{name}: " + " → ".join(map(str, values)))


def _tree(name: str, values: list[int | None], radius: float) -> Picture:
    """Each node has a column of its own, so that a left child never looks like a right one."""
    canvas, placed, lines = Canvas(name), list[tuple[Point, int]](), [f"{name}:"]

    def place(node: BinaryNode | None, depth: int, side: str) -> Point | None:
        if node is None:
            return None
        lines.append(f"{'  ' * depth}{side}{node.value}")
        left = place(node.left, depth + 1, "left: ")
        centre = (len(placed) * (2 * radius + 4), depth * (_LEVEL + radius - 13))
        placed.append((centre, node.value))
        for child in filter(None, (left, place(node.right, depth + 1, "right: "))):
            way = complex(*child) - complex(*centre)
            ends = (complex(*centre) + way * share for share in (radius / abs(way), 1 - radius / abs(way)))
            canvas.line([(end.real, end.imag) for end in ends])
        return centre

    place(tree_of(values), 0, "")
    for centre, value in placed:
        canvas.circle(centre, radius)
        canvas.text(centre, str(value))
    return canvas.picture("\n".join(lines))
