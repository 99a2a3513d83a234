"""Finds each label a place where it covers nothing."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from judge.schema.drawing.picture import Box, Canvas, Point, label_box


def beside(anchor: Point, angle: float, gap: float, text: str) -> Point:
    """The centre of a label whose nearest corner, or side, lies `gap` away in this direction."""
    across, down = math.cos(angle), math.sin(angle)
    sideways, upright = (max(-1, min(1, 8 * share)) for share in (across, down))
    box = label_box((0, 0), text)
    return anchor[0] + across * gap + sideways * box.right, anchor[1] + down * gap + upright * box.bottom


def around(anchor: Point, gap: float, text: str) -> list[Point]:
    return [
        beside(anchor, math.radians(degrees), gap, text) for degrees in (-45, -135, 45, 135, -90, 0, 180, 90)
    ]


class Labels:
    def __init__(self, canvas: Canvas, shapes: Iterable[Box], lines: Iterable[Sequence[Point]] = ()) -> None:
        self._canvas, self._taken = canvas, list(shapes)
        self._ink = [dot for line in lines for start, end in pairwise(line) for dot in _dots(start, end)]

    def place(self, text: str, choices: Iterable[Point]) -> bool:
        """Takes the first of the free places that crosses the fewest lines. False if none is free."""
        best: tuple[int, Point] | None = None
        for centre in choices:
            box = label_box(centre, text)
            if not any(map(box.overlaps, self._taken)):
                crossed = sum(map(box.holds, self._ink))
                if best is None or crossed < best[0]:
                    best = crossed, centre
                if not crossed:
                    break
        if best:
            self._taken.append(label_box(best[1], text))
            self._canvas.text(best[1], text)
        return best is not None


def _dots(start: Point, end: Point) -> list[Point]:
    steps = int(math.dist(start, end) / 7) + 1
    return [
        (start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps)
        for step in range(steps + 1)
    ]
