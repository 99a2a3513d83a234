"""Splits an input file into cases, and puts cases together into files."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from judge.errors import InvalidInputError
from judge.formats.kinds.base import Kind, V
from judge.formats.reader import Case, Read, Reader, read_case
from judge.formats.scanner import Scanner
from judge.model.format import Framing, FramingStyle
from judge.text import count, one_line


class _TextReader(Reader):
    def __init__(self, scanner: Scanner) -> None:
        super().__init__()
        self._scanner = scanner

    def _take(self, kind: Kind[V]) -> V:
        return kind.parse(self._scanner)

    def _write_newline(self, after: str) -> None:
        self._scanner.end_line(after)
        super()._write_newline(after)


def _scan(scanner: Scanner, read: Read, number: int | None = None) -> Case:
    try:
        return read_case(_TextReader(scanner), read)
    except InvalidInputError as error:
        raise InvalidInputError(error.rule, error.line or scanner.line, number) from None


def parse_case(text: str, read: Read) -> Case:
    scanner = Scanner(text)
    case = _scan(scanner, read)
    _expect_end(scanner, "the case")
    return case


def split(text: str, framing: Framing, read: Read) -> list[Case]:
    """Validates a whole file. The layout may be loose; `layout_fault` tells whether it was."""
    scanner, least, most = Scanner(text), framing.min_cases, framing.max_cases
    wanted = 1 if framing.style == FramingStyle.SINGLE else None
    if framing.style == FramingStyle.COUNT:
        wanted = _scan(scanner, lambda r: r.integer("the number of cases", least, most)).value
    cases: list[Case] = []
    sums: dict[str, int] = {}
    while len(cases) != wanted and not (wanted is None and _at_end(scanner, framing)):
        if len(cases) == most:
            scanner.take_line("a case")
            raise InvalidInputError(f"a file holds at most {count(most, 'case')}", scanner.line, most + 1)
        cases.append(_scan(scanner, read, len(cases) + 1))
        if exceeded := _add_totals(sums, cases[-1]):
            raise InvalidInputError(exceeded, scanner.line, len(cases))
    if len(cases) < least:
        raise InvalidInputError(f"a file holds at least {count(least, 'case')}", scanner.line or 1)
    _expect_end(scanner, f"'{framing.sentinel}'" if framing.sentinel else "the last case")
    return cases


def _at_end(scanner: Scanner, framing: Framing) -> bool:
    upcoming = scanner.upcoming()
    if framing.style == FramingStyle.EOF:
        return upcoming is None
    if upcoming is None:
        raise InvalidInputError(f"the input must end with the line '{framing.sentinel}'", scanner.line + 1)
    return upcoming.split() == framing.sentinel.split() and bool(scanner.take_line("the sentinel"))


def _expect_end(scanner: Scanner, after: str) -> None:
    if scanner.upcoming() is not None:
        surplus = one_line(scanner.take_line("the end"), 30)
        raise InvalidInputError(f"the input goes on after {after}: '{surplus}'", scanner.line)


def _add_totals(sums: dict[str, int], case: Case) -> str:
    """Adds a case to a file's sums. Returns the rule that this breaks, if any."""
    for name, (amount, most) in case.totals:
        sums[name] = sums.get(name, 0) + amount
        if sums[name] > most:
            return f"the sum of {name} over all cases must be at most {most}"
    return ""


def join(cases: Sequence[Case], framing: Framing) -> str:
    first = f"{len(cases)}\n" if framing.style == FramingStyle.COUNT else ""
    last = f"{framing.sentinel}\n" if framing.style == FramingStyle.SENTINEL else ""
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
