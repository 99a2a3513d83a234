"""Splits an input file into cases, and puts cases together into files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from judge.errors import InvalidInputError
from judge.formats.reader import Case, Reader, TextReader, read_case
from judge.model.format import Framing
from judge.text import count, one_line

Read = Callable[[Reader], Any]


def parse_case(text: str, read: Read) -> Case:
    reader = TextReader(text)
    case = read_case(reader, read)
    _expect_end(reader, "the case")
    return case


def split(text: str, framing: Framing, read: Read) -> list[Case]:
    """Validates a whole file. The layout may be loose; `layout_fault` tells whether it was."""
    reader = TextReader(text)
    wanted = 1 if framing.style == "single" else None
    if framing.style == "count":
        wanted = reader.integer("the number of cases", framing.min_cases, framing.max_cases)
    cases: list[Case] = []
    sums: dict[str, int] = {}
    while len(cases) != wanted and not (wanted is None and _at_end(reader, framing)):
        try:
            if len(cases) == framing.max_cases:
                reader.skip_line()
                raise InvalidInputError(
                    f"a file holds at most {count(framing.max_cases, 'case')}", reader.line
                )
            cases.append(read_case(reader, read))
        except InvalidInputError as error:
            raise InvalidInputError(error.rule, error.line, len(cases) + 1) from None
        if exceeded := _add_totals(sums, cases[-1]):
            raise InvalidInputError(exceeded, reader.line, len(cases))
    if len(cases) < framing.min_cases:
        raise InvalidInputError(f"a file holds at least {count(framing.min_cases, 'case')}", reader.line or 1)
    _expect_end(reader, "the last case" if framing.style != "sentinel" else f"'{framing.sentinel}'")
    return cases


def _at_end(reader: TextReader, framing: Framing) -> bool:
    upcoming = reader.upcoming()
    if framing.style == "eof":
        return upcoming is None
    if upcoming is None:
        raise InvalidInputError(f"the input must end with the line '{framing.sentinel}'", reader.line + 1)
    if upcoming.split() != framing.sentinel.split():
        return False
    reader.skip_line()
    return True


def _expect_end(reader: TextReader, after: str) -> None:
    if (upcoming := reader.upcoming()) is not None:
        reader.skip_line()
        raise InvalidInputError(f"the input goes on after {after}: '{one_line(upcoming, 30)}'", reader.line)


def _add_totals(sums: dict[str, int], case: Case) -> str:
    """Adds a case to a file's sums. Returns the rule that this breaks, if any."""
    for name, (amount, most) in case.totals:
        sums[name] = sums.get(name, 0) + amount
        if sums[name] > most:
            return f"the sum of {name} over all cases must be at most {most}"
    return ""


def join(cases: Sequence[Case], framing: Framing) -> str:
    first = f"{len(cases)}\n" if framing.style == "count" else ""
    last = f"{framing.sentinel}\n" if framing.style == "sentinel" else ""
    return "".join([first, *(case.text for case in cases), last])


def pack(cases: Iterable[Case], framing: Framing, most_bytes: float = float("inf")) -> Iterator[list[Case]]:
    """Fills one valid file after another, in order."""
    filled: list[Case] = []
    sums: dict[str, int] = {}
    size = 0
    for case in cases:
        size += len(case.text)
        if (_add_totals(sums, case) or len(filled) == framing.max_cases or size > most_bytes) and filled:
            yield filled
            filled, sums, size = [], {}, len(case.text)
            _add_totals(sums, case)
        filled.append(case)
    if filled:
        yield filled


def fits(cases: Sequence[Case], framing: Framing) -> bool:
    return len(cases) >= max(1, framing.min_cases) and len(next(pack(cases, framing))) == len(cases)


def layout_fault(text: str, proper: str) -> InvalidInputError | None:
    """The first way in which a valid input differs from its one proper layout."""
    if text == proper:
        return None
    if text.startswith("\ufeff"):
        return InvalidInputError("it begins with a byte-order mark", 1)
    pairs = enumerate(zip_longest(text.split("\n"), proper.split("\n")), 1)
    number, line = next((number, line) for number, (line, wanted) in pairs if line != wanted)
    if line is None:
        return InvalidInputError("the last line has no newline", number - 1)
    if line.endswith("\r"):
        return InvalidInputError("it has CRLF line ends", number)
    if not line.strip():
        return InvalidInputError("it has a stray blank line", min(number, text.count("\n") or 1))
    return InvalidInputError("it has extra spaces, or lacks a blank line", number)
