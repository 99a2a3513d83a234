"""Tables and indented blocks of text."""

from collections.abc import Iterator, Sequence

from judge.core.text import clip, count

MOST_LINES = 30


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [min(44, max(map(len, column))) for column in zip(*rows, strict=True)]
    return (
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
    )


def block(text: str, label: str = "") -> Iterator[str]:
    lines = text.splitlines() or ["(nothing)"]
    yield from [f"  {label}:"] * bool(label)
    yield from ("    " + clip(line, 160) for line in lines[:MOST_LINES])
    if len(lines) > MOST_LINES:
        yield f"    ... and {count(len(lines) - MOST_LINES, 'more line')}"
