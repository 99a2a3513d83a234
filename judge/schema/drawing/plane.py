"""Points and polygons, at one scale on both axes."""

from collections.abc import Sequence
from fractions import Fraction

from judge.core.text import clip, count
from judge.schema.drawing.labels import Labels, around
from judge.schema.drawing.picture import ACCENT, Canvas, Picture, Point, box_around, number, remark, too_large

MOST_POINTS = 60
_MOST_WITH_COORDINATES = 12
_SIDE, _MOST_GRID_LINES = 260, 20


def points(title: str, points: Sequence[Point], polygon: bool = False, start: int = 1) -> Picture:
    if len(points) > MOST_POINTS:
        return too_large(title, count(len(points), "point"))
    if not points:
        return remark(title, "no points")
    xs, ys = ([Fraction(point[axis]) for point in points] for axis in (0, 1))  # They may not fit a float.
    left, bottom, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    is_lattice = max(width, height) <= _MOST_GRID_LINES and all(v.denominator == 1 for v in xs + ys)
    unit = _SIDE / (max(width, height, Fraction(4)) if is_lattice else max(width, height) or 1)
    dots = [(float((x - left) * unit), float((bottom - y) * unit)) for x, y in zip(xs, ys, strict=True)]
    canvas = Canvas(title)
    right, top = float(width * unit), float(-height * unit)
    for step in range(int(width) + 1 if is_lattice else 0):
        canvas.line([(float(step * unit), 12), (float(step * unit), top - 12)], width=0.15)
    for step in range(int(height) + 1 if is_lattice else 0):
        canvas.line([(-12, float(-step * unit)), (right + 12, float(-step * unit))], width=0.15)
    if polygon:
        canvas.line(dots, ACCENT, shade=0.15)
    indices: dict[Point, list[int]] = {}
    for index, point in enumerate(points):
        indices.setdefault(point, []).append(index)
        canvas.circle(dots[index], 3, shade=1)
    labels = Labels(canvas, [box_around(dot, 8, 8) for dot in dots], [[*dots, dots[0]]] if polygon else ())
    unlabelled = 0
    for (x, y), here in indices.items():
        name = clip(",".join(str(index + start) for index in here), 14)
        forms = (
            [f"{name} ({number(x)}, {number(y)})", name] if len(indices) <= _MOST_WITH_COORDINATES else [name]
        )
        unlabelled += not any(labels.place(text, around(dots[here[0]], 7, text)) for text in forms)
    if unlabelled:
        canvas.text((right / 2, 120), f"{count(unlabelled, 'point')} too close to label", faint=True)
    return canvas.picture()
