"""Arrays, permutations, intervals and bracket strings."""

from collections.abc import Sequence
from fractions import Fraction

from judge.core.text import count, one_line
from judge.schema.drawing.picture import (
    ACCENT,
    HUES,
    Box,
    Canvas,
    Picture,
    number,
    remark,
    text_width,
    too_large,
)

MOST_VALUES, MOST_INTERVALS, MOST_BRACKETS = 40, 30, 60
_BAR_HEIGHT, _ROW_WIDTH = 90, 720
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


def array(title: str, values: Sequence[float], start: int = 1) -> Picture:
    """Bars from zero, each with its value, above its index. A long row goes on below."""
    if len(values) > MOST_VALUES:
        return too_large(title, count(len(values), "value"))
    if not values:
        return remark(title, "empty")
    low, high = Fraction(min(0, *values)), Fraction(max(0, *values))
    span = Fraction(_BAR_HEIGHT)
    if isinstance(values[0], int):
        span = min(span, 18 * (high - low))
    unit = span / ((high - low) or 1)
    width = max(26, *(round(text_width(number(value))) + 8 for value in values))
    floor = float(-low * unit) + (30 if low else 12)
    canvas = Canvas(title)
    for index, value in enumerate(values):
        row, column = divmod(index, _ROW_WIDTH // width)
        x, zero, height = column * width, row * (float(span) + 64), float(Fraction(value) * unit)
        top, bottom = sorted((zero, zero - height))
        bar = Box(x - width / 2 + 2, top - 1, x + width / 2 - 2, bottom + 1)
        canvas.rectangle(bar, ACCENT if value >= 0 else HUES[1], 0.6)
        canvas.text((x, top - 10 if value >= 0 else bottom + 11), number(value))
        canvas.text((x, zero + floor), str(index + start), 10, faint=True)
    return canvas.picture()


def permutation(title: str, values: Sequence[int], start: int = 1) -> Picture:
    """An arrow from each position to its value. Crossings are inversions, and a cycle has one colour."""
    if len(values) > MOST_VALUES:
        return too_large(title, count(len(values), "value"))
    cycle_of: dict[int, int] = {}
    for first in range(len(values)):
        index, cycle = first, len(set(cycle_of.values()))
        while index not in cycle_of:
            cycle_of[index] = cycle
            index = values[index] - start
    canvas, width, depth = Canvas(title), 32, max(70, 5 * len(values))
    for name, y in (("index", -18), ("value", 0), ("sorted", depth)):
        canvas.text((-42, y), name, 10, faint=True)
    for index, value in enumerate(values):
        hue, x, target = HUES[cycle_of[index] % len(HUES)], index * width, (value - start) * width
        canvas.text((x, -18), str(index + start), 10, faint=True)
        canvas.text((x, 0), str(value))
        canvas.arrow([(x, 11), (target, depth - 12)], hue)
        canvas.text((target, depth), str(value))
    return canvas.picture()


def intervals(title: str, spans: Sequence[tuple[int, int]], start: int = 1) -> Picture:
    """One row each. Ends that lie far apart are spaced by rank, so that every overlap shows."""
    if len(spans) > MOST_INTERVALS:
        return too_large(title, count(len(spans), "interval"))
    if not spans:
        return remark(title, "no intervals")
    ends = sorted({end for span in spans for end in span})
    is_to_scale = ends[-1] - ends[0] <= 24
    steps = {end: end - ends[0] if is_to_scale else rank for rank, end in enumerate(ends)}
    unit = min(36, 480 / (steps[ends[-1]] or 1))
    margin = max(text_width(number(end)) for end in ends) + 30
    canvas = Canvas(title if is_to_scale else f"{title} (in order, not to scale)")
    for step in steps.values():
        canvas.line([(step * unit, -12), (step * unit, len(spans) * 24 - 12)], width=0.2)
    for row, span in enumerate(spans):
        (low, high), y = sorted(span), row * 24
        canvas.text((-margin, y), f"#{row + start}", 10, faint=True)
        canvas.line([(steps[low] * unit, y), (steps[high] * unit, y)], ACCENT, 4)
        for end, side in ((low, -1), (high, 1)):
            canvas.circle((steps[end] * unit, y), 3, shade=1)
            canvas.text((steps[end] * unit + side * (text_width(number(end)) / 2 + 9), y), number(end))
    return canvas.picture()


def brackets(title: str, text: str) -> Picture:
    """The depth as a path. A pair shares a colour, and a bracket with no partner is ringed."""
    if len(text) > MOST_BRACKETS:
        return too_large(title, count(len(text), "character"))
    if not text:
        return remark(title, "empty")
    depths, still_open, matched = [0], [], set()
    for index, character in enumerate(text):
        depths.append(depths[-1] + (character in _CLOSERS) - (character in _CLOSERS.values()))
        if character in _CLOSERS:
            still_open.append(index)
        elif still_open and _CLOSERS[text[still_open[-1]]] == character:
            matched |= {still_open.pop(), index}
    canvas, width, rise = Canvas(title), 20, min(16, 200 / (max(depths) - min(depths) or 1))
    canvas.line([(0, 0), (len(text) * width, 0)], width=0.3)
    for index, character in enumerate(text):
        before, after = depths[index : index + 2]
        hue = HUES[min(before, after) % len(HUES)] if index in matched else "currentColor"
        canvas.line([(index * width, -before * rise), ((index + 1) * width, -after * rise)], hue, 2.5)
        centre = ((index + 0.5) * width, 16 - min(depths) * rise)
        if before != after and index not in matched:
            canvas.circle(centre, 9, HUES[4])
        canvas.text(centre, one_line(character)[0])
    return canvas.picture()
