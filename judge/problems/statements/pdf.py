"""A PDF with text. Scripts are known by their position, and the columns of samples by their headings."""

import io
import itertools
import logging
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTCurve
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from judge.problems.statements.notation import plain_letters, script
from judge.problems.statements.passages import Passage, UnreadableError, check_length
from judge.problems.statements.sections import SectionRole, role_of

_MAX_PAGES = 12
_TYPEWRITER = re.compile("mono|cour|consol|menlo|typewriter|cmtt|sftt|NimbusMon|txtt", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"Page \d+(?: of \d+)?")


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_typewriter: bool


class _Device(PDFPageAggregator):
    """Stops at the limit on text, before a page that exceeds it is finished."""

    characters = 0

    def render_char(self, *arguments: Any, **named: Any) -> float:
        self.characters += 1
        check_length(self.characters * 3)  # A glyph takes much longer to read than a character.
        return super().render_char(*arguments, **named)


def passages_of_pdf(data: bytes) -> list[Passage]:
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    try:
        pages = list(_pages(data))
    except UnreadableError:
        raise
    except Exception as error:  # The library raises many kinds on a damaged file.
        raise UnreadableError(f"it is a damaged or locked PDF ({type(error).__name__})") from None
    passages = [each for glyphs, rules in pages for each in _passages(_lines(glyphs), rules)]
    if not passages:
        raise UnreadableError("it is a PDF with no text, such as a scan")
    return passages


def _pages(data: bytes) -> Iterator[tuple[list[_Glyph], list[float]]]:
    """Each page's glyphs, and the heights of its long horizontal rules."""
    resources = PDFResourceManager()
    device = _Device(resources)
    pages = list(itertools.islice(PDFPage.get_pages(io.BytesIO(data)), _MAX_PAGES + 1))
    if len(pages) > _MAX_PAGES:
        raise UnreadableError(f"it has more than {_MAX_PAGES} pages; keep one problem's")
    for page in pages:
        PDFPageInterpreter(resources, device).process_page(page)
        items = list(_leaves(device.get_result()))
        rules = [each.y0 for each in items if isinstance(each, LTCurve) and each.height < 2 < each.width / 50]
        yield [_glyph(each) for each in items if isinstance(each, LTChar) and each.get_text().strip()], rules


def _leaves(item: Any) -> Iterator[Any]:
    for child in item:
        yield from _leaves(child) if isinstance(child, LTContainer) else [child]


def _glyph(char: LTChar) -> _Glyph:
    is_typewriter = bool(_TYPEWRITER.search(str(char.fontname)))
    return _Glyph(plain_letters(char.get_text()), char.x0, char.x1, char.matrix[5], char.size, is_typewriter)


def _lines(glyphs: list[_Glyph]) -> list[list[_Glyph]]:
    """From the top down. A baseline with large glyphs takes in the scripts near it."""
    levels: dict[int, list[_Glyph]] = {}
    for glyph in glyphs:
        levels.setdefault(round(glyph.baseline), []).append(glyph)
    lines: list[list[_Glyph]] = []
    for level in sorted(levels.values(), key=lambda each: (-round(_size(each)), -len(each))):
        nearest = min(lines, key=lambda line: abs(line[0].baseline - level[0].baseline), default=None)
        if nearest and abs(nearest[0].baseline - level[0].baseline) < 0.6 * nearest[0].size:
            nearest += level
        else:
            lines.append(level)
    return [sorted(line, key=lambda each: each.left) for line in sorted(lines, key=lambda x: -x[0].baseline)]


def _size(line: list[_Glyph]) -> float:
    return Counter(round(glyph.size, 1) for glyph in line).most_common(1)[0][0]


def _baseline(line: list[_Glyph]) -> float:
    return max(line, key=lambda glyph: round(glyph.size)).baseline


def _text(line: list[_Glyph]) -> str:
    size, baseline = max(glyph.size for glyph in line), _baseline(line)

    def mark(glyph: _Glyph) -> str:
        rise = (glyph.baseline - baseline) / size
        return "" if glyph.size > 0.9 * size or abs(rise) < 0.08 else "^" if rise > 0 else "_"

    text, right = "", line[0].left
    for kind, run in itertools.groupby(line, mark):
        part = ""
        for glyph in run:
            part += (" " if glyph.left - right > 0.15 * glyph.size else "") + glyph.text
            right = glyph.right
        text += script(kind, part) if kind else part
    return re.sub("[\0\u0338\ue020] ?=|= ?[\0\u0338\ue020]|\\(cid:54\\) ?=", "≠", text).replace(
        ". . .", "..."
    )


def _is_typewriter(line: list[_Glyph]) -> bool:
    return all(glyph.is_typewriter for glyph in line)


def _passages(lines: list[list[_Glyph]], rules: list[float]) -> Iterator[Passage]:
    lines = [line for line in lines if not _PAGE_NUMBER.fullmatch(_text(line))]
    at = 0
    while at < len(lines):
        line = lines[at]
        rows = list(
            itertools.takewhile(lambda x: _is_typewriter(x) and not role_of(_text(x)), lines[at + 1 :])
        )
        role = role_of(_text(line))
        if role is SectionRole.SAMPLE_PAIR and rows:
            yield from _samples(line, rows, rules)
        else:
            if at and _baseline(lines[at - 1]) - _baseline(line) > 1.6 * _size(line):
                yield Passage("")
            yield Passage(_text(line))
            if rows:
                yield _block(rows)
        at += 1 + len(rows)


def _block(rows: list[list[_Glyph]]) -> Passage:
    """A gap of a whole line between rows is a blank line."""
    text = ""
    for above, row in zip([None, *rows], rows, strict=False):
        is_apart = above and _baseline(above) - _baseline(row) > 2.1 * _size(row)
        text += ("\n" if is_apart else "") + _text(row) + "\n"
    return Passage(text, is_block=True)


def _samples(headings: list[_Glyph], rows: list[list[_Glyph]], rules: list[float]) -> Iterator[Passage]:
    """A table with inputs on the left and answers on the right. Rules part one sample from the next."""
    before, second = max(itertools.pairwise(headings), key=lambda pair: pair[1].left - pair[0].right)
    is_centred = headings[0].left - min(row[0].left for row in rows) > 20
    middle = (headings[0].left + before.right + second.left + headings[-1].right) / 4
    border = (middle if is_centred else second.left) - 8
    for _, sample in itertools.groupby(rows, lambda row: sum(rule > _baseline(row) for rule in rules)):
        halves = [
            ([g for g in row if g.left < border], [g for g in row if g.left >= border]) for row in sample
        ]
        for heading, column in zip(("Sample Input", "Sample Output"), zip(*halves, strict=True), strict=True):
            yield Passage(heading)
            yield _block([row for row in column if row])
