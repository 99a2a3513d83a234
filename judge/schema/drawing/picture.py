"""A picture, and the canvas that it is drawn on."""

import math
import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from judge.core.text import one_line

Point = tuple[float, float]
FONT = 13
ACCENT = "#3d86e8"
HUES = (ACCENT, "#e8833d", "#2fa971", "#c058d8", "#e0475b", "#b7a410", "#1fb0bd")
"""Each shows on a light page and on a dark one."""
_MARGIN = 12
_FRAME = re.compile(r'<svg [^>]*viewBox="0 0 (\d+) (\d+)"[^>]*>(.*)</svg>', re.S)


class Picture(NamedTuple):
    svg: str
    text: str = ""
    """The same for a terminal, where there is such a form."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, point: Point) -> bool:
        return self.left < point[0] < self.right and self.top < point[1] < self.bottom


def text_width(text: str, size: float = FONT) -> float:
    """Labels are set in a fixed-width font, so their room is known without a browser."""
    return size * sum(0.62 if character < "\u2e80" else 1.1 for character in text)


def box_around(centre: Point, width: float, height: float) -> Box:
    x, y = centre
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def label_box(centre: Point, text: str, size: float = FONT) -> Box:
    return box_around(centre, text_width(text, size) + 4, size * 1.25)


def number(value: float) -> str:
    return one_line(str(value) if isinstance(value, int) else f"{value:.10g}", 24)


class Canvas:
    """Shapes go anywhere; the picture's frame is fitted around them."""

    def __init__(self, title: str) -> None:
        self._title = one_line(title, 80)
        self._elements: list[str] = []
        self._boxes: list[Box] = []

    def _add(self, element: str, *boxes: Box) -> None:
        self._elements.append(element)
        self._boxes += boxes

    def text(self, centre: Point, text: str, size: float = FONT, faint: bool = False) -> None:
        x, y = centre
        style = f' font-size="{size}"' if size != FONT else ""
        style += ' opacity=".7"' if faint else ""
        element = f'<text x="{x:.0f}" y="{y + size * 0.35:.0f}"{style}>{escape(text)}</text>'
        self._add(element, label_box(centre, text, size))

    def line(
        self, path: Sequence[Point], hue: str = "currentColor", width: float = 1.5, shade: float = 0
    ) -> None:
        """With `shade`, the path is closed and filled that strongly."""
        corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in path)
        tag, fill = ("polygon", f'"{hue}" fill-opacity="{shade}"') if shade else ("polyline", '"none"')
        element = f'<{tag} points="{corners}" fill={fill} stroke="{hue}" stroke-width="{width}"/>'
        self._add(element, *(box_around(point, width, width) for point in path))

    def arrow(self, path: Sequence[Point], hue: str = "currentColor") -> None:
        self.line(path, hue)
        x, y = tip = path[-1]
        tail = next((point for point in reversed(path) if math.dist(point, tip) > 6), path[0])
        back = math.atan2(tail[1] - y, tail[0] - x)
        wings = [(x + 9 * math.cos(back + turn), y + 9 * math.sin(back + turn)) for turn in (-0.38, 0.38)]
        self.line([tip, *wings], hue, 1, shade=1)

    def circle(self, centre: Point, radius: float, hue: str = ACCENT, shade: float = 0.18) -> None:
        x, y = centre
        element = (
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.0f}" fill="{hue}" fill-opacity="{shade}" '
            f'stroke="{hue}" stroke-width="1.5"/>'
        )
        self._add(element, box_around(centre, 2 * radius + 2, 2 * radius + 2))

    def rectangle(self, box: Box, hue: str = ACCENT, shade: float = 0.2) -> None:
        element = (
            f'<rect x="{box.left:.0f}" y="{box.top:.0f}" width="{box.right - box.left:.0f}" '
            f'height="{box.bottom - box.top:.0f}" rx="2" fill="{hue}" fill-opacity="{shade:.2f}"/>'
        )
        self._add(element, box)

    def picture(self, text: str = "") -> Picture:
        lefts, tops, rights, bottoms = zip(*self._boxes or [Box(0, 0, 0, 0)], strict=True)
        left, top = min(lefts), min(tops)
        heading = 24 if self._title else 0
        width = max(max(rights) - left, text_width(self._title)) + 2 * _MARGIN
        body = (
            f'<text x="{_MARGIN}" y="{_MARGIN + 10}" text-anchor="start" font-weight="bold">'
            f"{escape(self._title)}</text>"
            f'<g transform="translate({_MARGIN - left:.0f} {_MARGIN + heading - top:.0f})">'
            f"{''.join(self._elements)}</g>"
        )
        return Picture(_framed(body, width, max(bottoms) - top + heading + 2 * _MARGIN), text)


def _framed(body: str, width: float, height: float) -> str:
    width, height = math.ceil(width), math.ceil(height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="themed" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" fill="currentColor" text-anchor="middle" '
        f'font-family="ui-monospace, Menlo, Consolas, monospace" font-size="{FONT}">{body}</svg>'
    )


def remark(title: str, words: str) -> Picture:
    canvas = Canvas(title)
    canvas.text((0, 0), words, faint=True)
    return canvas.picture()


def too_large(title: str, size: str) -> Picture:
    return remark(title, f"too large to draw: {size}")


def stacked(pictures: Sequence[Picture]) -> Picture:
    """One picture of several, each below the last."""
    parts, width, height = [], 0, 0
    for frame in filter(None, (_FRAME.fullmatch(picture.svg) for picture in pictures)):
        parts.append(f'<g transform="translate(0 {height})">{frame[3]}</g>')
        width, height = max(width, int(frame[1])), height + int(frame[2])
    text = "\n".join(picture.text for picture in pictures if picture.text)
    return Picture(_framed("".join(parts), width, height) if parts else "", text)
