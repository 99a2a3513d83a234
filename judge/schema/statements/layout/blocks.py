"""Reads a format block, in which each line of the input is shown by the names of its values."""

import re
from itertools import groupby

from judge.schema.statements.language.lexemes import NAME, Symbol, Term, symbol_of
from judge.schema.statements.language.sentences import LONGEST_SECTION, lines_of
from judge.schema.statements.language.vocabulary import PLACEHOLDERS
from judge.schema.statements.layout.descriptions import Declared, Description, name_of, span

_PIECE = re.compile(rf"({NAME})|[.:]+|[\s$,]+")

Shown = list[Symbol | None]
"""A line of a block. None stands for dots."""


def block_descriptions(section: str) -> list[Description]:
    return _descriptions(_shown_lines(section))


def _descriptions(lines: list[Shown]) -> list[Description]:
    descriptions: list[Description] = []
    place = 0
    while place < len(lines):
        end, period = _repetition(lines, place)
        if end == place + 1 and (group := _group(lines, place)):
            descriptions += group[0]
            place = group[1]
            continue
        if not any(lines[place]):
            place += 1
            continue
        first, last = (next(filter(None, lines[each])) for each in (place, end - period))
        times, start = span(first, last) if end - place > period else (None, None)
        if period > 1 or (PLACEHOLDERS.fullmatch(first.base) and len(lines[place]) == 1):
            is_cases = first.base.lower().startswith(("case", "test", "data"))
            descriptions.append(Description(times=[times] if times else [], counts_cases=is_cases))
            if period == 1:
                place = end
                continue
        for line in lines[place : place + period]:
            run = _declared(line, is_repeated=bool(times), start=start)
            counts = [each.length for each in run if each.length]
            own_times = [times] if times and period == 1 else []
            descriptions.append(Description([], [run], own_times, counts, is_exact=True))
        place = end
    return descriptions


def _shown_lines(section: str) -> list[Shown]:
    lines: list[Shown] = []
    is_fenced = False
    for line in lines_of(section[:LONGEST_SECTION]):
        is_fenced ^= line.startswith("```")
        pieces = list(_PIECE.finditer(line))
        if sum(len(each[0]) for each in pieces) < len(line):
            continue
        shown = [symbol_of(each[1]) if each[1] else None for each in pieces if each[0].strip(" $,")]
        is_prose = any(
            each and each.base[2:] and each.base.isalpha() and not each.subscript for each in shown
        )
        if shown and (is_fenced or not is_prose):
            lines.append(shown)
    return _first_case(lines)


def _first_case(lines: list[Shown]) -> list[Shown]:
    """A block may show one case again and again. Dots at its end are left out."""
    while lines and not any(lines[-1]):
        lines = lines[:-1]
    shown = [line for line in lines if any(line)]
    again = next((line for line in shown[1:] if shown.count(line) > 1), None)
    if again is None:
        return lines
    lines = lines[: lines.index(again, lines.index(again) + 1)]
    return _first_case(lines)


def _bases(line: Shown) -> list[str]:
    return list(dict.fromkeys(each.base for each in line if each))


def _repetition(lines: list[Shown], start: int) -> tuple[int, int]:
    """Where the lines that repeat from here end, and how many of them make a round."""
    for period in (1, 2, 3):
        pattern = [_bases(line) for line in lines[start : start + period]]
        end, has_dots = start + period, False
        while end < len(lines) and all(pattern):
            after = end
            while after < len(lines) and not any(lines[after]):
                after += 1
            again = lines[after : after + period]
            if [_bases(line) for line in again] != pattern or not all(
                each.subscript for each in again[0] if each
            ):
                break
            end, has_dots = after + period, has_dots or after > end
        if has_dots:
            return end, period
    return start + 1, 1


def _group(lines: list[Shown], start: int) -> tuple[list[Description], int] | None:
    """Lines that repeat together and hold a list, as `m_1`, `x_{1,1}`, ... do; and where they end."""
    heads = [place for place in range(start, len(lines)) if _bases(lines[place]) == _bases(lines[start])]
    first, last = lines[start][0], lines[heads[-1]][0]
    if not first or not last or heads[1:2] <= [start + 2] or last.subscript.isdigit():
        return None
    times, _ = span(first, last)
    bases = {base for line in lines[start : heads[1]] for base in _bases(line)}
    end = next(
        (at for at in range(heads[-1], len(lines)) if not bases.issuperset(_bases(lines[at]))), len(lines)
    )
    body = [
        [
            each and each._replace(subscript=each.subscript.removeprefix(first.subscript).lstrip(",") or "i")
            for each in line
        ]
        for line in lines[start : heads[1]]
    ]
    return times and ([Description(times=[times]), *_descriptions(body)], end)


def _declared(line: Shown, is_repeated: bool, start: int | None) -> list[Declared]:
    run: list[Declared] = []
    bases = [each.base if each else "" for each in line]
    if (
        None in line[2:-2]
        and bases[0] != bases[1]
        and bases[:2] == _bases(line)[:2]
        and bases[-1] != bases[-2] != ""
    ):
        ends = {each.base: each for each in line if each}  # As in x_1 y_1 ... x_n y_n.
        return [Declared(base, *span(line[bases.index(base)] or last, last)) for base, last in ends.items()]
    filled = [base or next(filter(None, reversed(bases[:place])), "") for place, base in enumerate(bases)]
    for base, group in groupby(zip(filled, line, strict=True), lambda pair: pair[0]):
        shown = [symbol for _, symbol in group]
        symbols = list(filter(None, shown))
        if None in shown and len(symbols) > 1:
            run.append(Declared(base, *span(symbols[0], symbols[-1])))
        elif is_repeated and len(symbols) > 1:
            run.append(Declared(base, Term(str(len(symbols)))))
        else:
            run += [
                Declared(base, None, start) if is_repeated else Declared(name_of(each)) for each in symbols
            ]
    return run
