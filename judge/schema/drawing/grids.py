"""Grids of characters, and matrices of numbers."""

from collections.abc import Sequence

from judge.core.text import one_line
from judge.schema.drawing.picture import (
    ACCENT,
    HUES,
    Canvas,
    Picture,
    box_around,
    number,
    remark,
    text_width,
    too_large,
)

MOST_SIDE, MOST_CELLS = 40, 900
_GROUND, _WALLS = ".0 _", "#X*"
_HEIGHT = 26


def grid(title: str, rows: Sequence[Sequence[object]], start: int = 1) -> Picture:
    columns = max(map(len, rows), default=0)
    if max(len(rows), columns) > MOST_SIDE or len(rows) * columns > MOST_CELLS:
        return too_large(title, f"{len(rows):,} by {columns:,}")
    if not columns:
        return remark(title, "empty")
    texts = [[number(v) if isinstance(v, int | float) else one_line(str(v), 24) for v in row] for row in rows]
    values = {value for row in rows for value in row}
    width = max(_HEIGHT, *(round(text_width(text)) + 12 for row in texts for text in row))
    canvas, colours = Canvas(title), _colours(values)
    for column in range(columns):
        canvas.text((column * width, -_HEIGHT + 4), str(column + start), 10, faint=True)
    for y, (row, row_texts) in enumerate(zip(rows, texts, strict=True)):
        canvas.text((-width / 2 - 11, y * _HEIGHT), str(y + start), 10, faint=True)
        for x, (value, text) in enumerate(zip(row, row_texts, strict=True)):
            canvas.rectangle(box_around((x * width, y * _HEIGHT), width - 2, _HEIGHT - 2), *colours[value])
            if text not in (".", " "):
                canvas.text((x * width, y * _HEIGHT), text)
    is_small = len(rows) <= 12 and columns <= 20 and isinstance(rows[0], str)
    return canvas.picture(_as_text(title, texts, start) if is_small else "")


def _colours(values: set[object]) -> dict[object, tuple[str, float]]:
    """Numbers are shaded by rank. The usual ground and walls are grey, and other characters coloured."""
    numbers = sorted(value for value in values if isinstance(value, int | float))
    colours: dict[object, tuple[str, float]] = {
        value: (ACCENT, 0.08 + 0.42 * rank / max(1, len(numbers) - 1)) for rank, value in enumerate(numbers)
    }
    for value in values - colours.keys():
        if str(value) in _GROUND + _WALLS:
            colours[value] = "currentColor", 0.07 if str(value) in _GROUND else 0.36
    for index, value in enumerate(sorted(values - colours.keys(), key=str)):
        colours[value] = HUES[index % len(HUES)], 0.4
    return colours


def _as_text(title: str, texts: Sequence[Sequence[str]], start: int) -> str:
    heads = [str(column + start) for column in range(max(map(len, texts)))]
    width = len(heads[-1])
    lines = [f"{one_line(title)}:", "     " + " ".join(head.rjust(width) for head in heads)]
    lines += [f"{y:2} │ " + " ".join(text.rjust(width) for text in row) for y, row in enumerate(texts, start)]
    return "\n".join(lines)
