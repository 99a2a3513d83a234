"""Edits for an input that no `read` describes. Most are invalid; a validator sorts them out."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from judge.schema.kinds.edits import windows

_NUMBER = re.compile(r"-?[0-9]{1,30}")
_Lines = list[list[str]]


def text_edits(text: str) -> Iterator[str]:
    lines = [line.split() for line in text.splitlines()]
    for edits in (_fewer_blocks, _fewer_vertices, _fewer_lines, _fewer_items, _smaller_numbers):
        yield from ("".join(" ".join(line) + "\n" for line in edited) for edited in edits(lines))


def _fewer_vertices(lines: _Lines) -> Iterator[_Lines]:
    """Takes a run of lines that begin with two labels for edges, and contracts one of them."""
    for head, row in ((0, 1), (0, 2), (1, 2), (1, 3)):
        if len(lines) <= row or not lines[head] or not all(map(_NUMBER.fullmatch, lines[head])):
            continue
        n = int(lines[head][0])
        edges = list(takewhile(partial(_is_edge, n=n, width=len(lines[row])), lines[row:]))
        edges = edges[: n - 1] if len(edges) >= n and str(len(edges)) not in lines[head][1:] else edges
        for edge in edges[:200]:
            for gone, home in (edge[:2], edge[1::-1]):
                left = _contracted(edges, int(gone), int(home))
                counts = [str(len(left)) if word == str(len(edges)) else word for word in lines[head][1:]]
                index = int(gone) - all("0" not in each[:2] for each in edges)
                between = [line[:index] + line[index + 1 :] for line in lines[head + 1 : row]]
                yield [*lines[:head], [str(n - 1), *counts], *between, *left, *lines[row + len(edges) :]]


def _is_edge(line: list[str], n: int, width: int) -> bool:
    return 2 <= len(line) == width <= 4 and all(_NUMBER.fullmatch(x) and 0 <= int(x) <= n for x in line[:2])


def _contracted(edges: _Lines, gone: int, home: int) -> _Lines:
    left: dict[frozenset[int], list[str]] = {}
    for edge in edges:
        ends = [home if int(end) == gone else int(end) for end in edge[:2]]
        if ends[0] != ends[1]:
            left.setdefault(frozenset(ends), [*(str(end - (end > gone)) for end in ends), *edge[2:]])
    return list(left.values())


def _counts(lines: _Lines, before: int) -> list[tuple[int, int]]:
    """Numbers that could be counting what stands at a line: on the first line, or shortly before it."""
    short = [
        row
        for row in range(min(before, len(lines)))
        if len(lines[row]) <= 4 and lines[row] and lines[row][0].isdigit()
    ]
    rows = dict.fromkeys([*short[-1:], *short[:2], *short[-3:]])
    return [
        (row, column)
        for row in rows
        for column, word in enumerate(lines[row])
        if word.isdigit() and len(word) < 10
    ]


def _lowered(lines: _Lines, place: tuple[int, int], by: int) -> _Lines | None:
    row, column = place
    if int(lines[row][column]) < by:
        return None
    line = [*lines[row][:column], str(int(lines[row][column]) - by), *lines[row][column + 1 :]]
    return [*lines[:row], line, *lines[row + 1 :]]


def _recounted(lines: _Lines, before: int, by: int) -> Iterator[_Lines]:
    """With one count lowered to match; and then with another number lowered too."""
    places = _counts(lines, before)
    for place in places:
        if once := _lowered(lines, place, by):
            yield once
            yield from filter(
                None,
                (_lowered(once, other, by) for other in places if other[0] == place[0] and other != place),
            )


def _fewer_lines(lines: _Lines) -> Iterator[_Lines]:
    for start, size in windows(len(lines), len(lines) - 1, 40):
        rest = lines[:start] + lines[start + size :]
        yield from _recounted(rest, start, size)
        yield rest


def _fewer_blocks(lines: _Lines) -> Iterator[_Lines]:
    """Whole cases, of a file that begins with their number."""
    if not lines or len(lines[0]) != 1 or not lines[0][0].isdigit() or lines[0] == ["1"]:
        return
    starts = [row for row in range(1, len(lines)) if len(lines[row]) == len(lines[1]) or len(lines) < 40]
    starts = [row for row in starts if lines[row] and _NUMBER.fullmatch(lines[row][0])][:400] + [len(lines)]
    for span in (1, 2, 3, *range(4, 12 if len(lines) < 40 else 4)):
        for first, last in zip(starts, starts[span:], strict=False):
            yield [["1"], *lines[first:last]]
            yield from filter(None, [_lowered(lines[:first] + lines[last:], (0, 0), 1)])


def _fewer_items(lines: _Lines) -> Iterator[_Lines]:
    """Tokens or characters: from one line, or from a run of lines of one length, as an array or grid has."""

    def items(line: list[str]) -> list[str]:
        return list(line[0]) if len(line) == 1 else line

    row = 0
    while row < len(lines):
        width, end = len(items(lines[row])), row + 1
        while end < len(lines) and len(items(lines[end])) == width and len(lines[end]) == len(lines[row]):
            end += 1
        for first, last in dict.fromkeys([(row, end), (row + 1, end), (row, row + 1)]):
            for start, size in windows(width, width - 1, 40) if first < last else ():
                cut = [items(line)[:start] + items(line)[start + size :] for line in lines[first:last]]
                edited = (
                    lines[:first]
                    + [["".join(line)] if len(lines[row]) == 1 else line for line in cut]
                    + lines[last:]
                )
                yield from _recounted(edited, first, size)
                yield edited
                if first == last - 1 and start and (own := _counts([edited[first][:1]], 1)):  # 'N a1 ... aN'
                    yield from filter(None, [_lowered(edited, (first, own[0][1]), size)])
        row = end


def _smaller_numbers(lines: _Lines) -> Iterator[_Lines]:
    """Equal ones together, and then one by one."""
    repeats = Counter(word for line in lines for word in line if _NUMBER.fullmatch(word))
    for word in (word for word, times in repeats.most_common(50) if times > 1):
        for smaller in _nearer_zero(word):
            yield [[smaller if each == word else each for each in line] for line in lines]
    for row, line in enumerate(lines):
        for column, word in enumerate(line):
            for smaller in _nearer_zero(word) if _NUMBER.fullmatch(word) else ():
                yield [*lines[:row], [*line[:column], smaller, *line[column + 1 :]], *lines[row + 1 :]]


def _nearer_zero(word: str) -> list[str]:
    """Ever closer to the number itself, so that a threshold is found in few steps."""
    value, sign = abs(int(word)), -1 if word[0] == "-" else 1
    closer = (value - (value >> shift) for shift in range(1, value.bit_length()))
    return [str(sign * x) for x in dict.fromkeys((0, 1, 2, value // 10, *closer)) if x < value]
