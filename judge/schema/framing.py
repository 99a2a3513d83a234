"""Splits an input file into cases, and puts cases together into files."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from judge.core.errors import InvalidInputError
from judge.core.schema import Framing, FramingStyle
from judge.core.text import count, one_line
from judge.schema.kinds.base import Kind, V
from judge.schema.kinds.integer import Integer
from judge.schema.reader import Case, Read, Reader, read_case
from judge.schema.reading.record import LoopValue
from judge.schema.reading.scanner import RowError, Scanner


class Syntax(NamedTuple):
    """A format with its functions loaded."""

    framing: Framing
    read: Read
    preamble: Read | None = None


class _TextReader(Reader):
    def __init__(self, scanner: Scanner, counter: Integer | None = None) -> None:
        super().__init__()
        self._scanner, self._counter = scanner, counter
        self.case_count: int | None = None

    def _take(self, kind: Kind[V]) -> V:
        return kind.parse(self._scanner)

    def _take_case_count(self) -> None:
        if self._counter is None:
            raise ValueError('`cases` belongs in a `preamble`, with FRAMING = "count"')
        self.case_count = self._counter.parse(self._scanner)
        self._counter.check(self.case_count)

    def _take_uncounted_rounds(self, loop: LoopValue, least: int, most: int) -> Iterator[int]:
        scanner = self._scanner
        for index in range(most + 1):
            if loop.until == "\n":
                is_over = not scanner.rest if scanner.is_open else least == 0 and scanner.take_blank()
            elif loop.until:
                is_over = self._take_ending(loop.until, may_be_empty=least == 0)
            else:
                is_over = not scanner.rest and not scanner.upcoming()
            if is_over:
                return
            yield index

    def _take_ending(self, until: str, may_be_empty: bool) -> bool:
        scanner = self._scanner
        if self._until_ends_line is None and may_be_empty and not any(map(str.isalnum, until)):
            tokens = (scanner.upcoming() or "").split()
            if tokens[1:] and tokens[0] == until and until not in tokens[1:]:  # An empty list, as in "= 5".
                self._until_ends_line = False
        if scanner.is_open or self._until_ends_line is False:
            return scanner.take_tokens_if(until)
        return scanner.take_if(until)

    def _write_newline(self, after: str) -> None:
        self._scanner.end_line(after)
        super()._write_newline(after)

    def scan(self, read: Read, preamble: Case | None = None, number: int | None = None) -> Case:
        scanner, line = self._scanner, self._scanner.upcoming_number()
        try:
            return read_case(self, read, preamble, line)
        except RowError as error:
            raise InvalidInputError(error.rule, scanner.line_of(error.row), number) from None
        except InvalidInputError as error:
            raise InvalidInputError(error.rule, error.line or scanner.line, number) from None


def parse_case(text: str, read: Read, preamble: Case | None = None) -> Case:
    scanner = Scanner(text)
    case = _TextReader(scanner).scan(read, preamble)
    _expect_end(scanner, "the case")
    return case


def split(text: str, framing: Framing, read: Read, preamble: Read | None = None) -> list[Case]:
    """Validates a whole file. The layout may be loose; `layout_fault` tells whether it was."""
    scanner, least, most = Scanner(text), framing.min_cases, framing.max_cases
    head, wanted = _opening(scanner, framing, preamble)
    cases: list[Case] = []
    sums: dict[str, int] = {}
    while len(cases) != wanted and not (wanted is None and _at_end(scanner, framing)):
        if len(cases) == most:
            rule = f"a file holds at most {count(most, 'case')}"
            raise InvalidInputError(rule, scanner.upcoming_number(), most + 1)
        cases.append(_TextReader(scanner).scan(read, head, len(cases) + 1))
        if exceeded := add_totals(sums, cases[-1]):
            raise InvalidInputError(exceeded, scanner.line, len(cases))
    if len(cases) < least:
        raise InvalidInputError(f"a file holds at least {count(least, 'case')}", scanner.line or 1)
    _expect_end(scanner, f"'{framing.sentinel}'" if framing.sentinel else "the last case")
    return cases


def _opening(scanner: Scanner, framing: Framing, preamble: Read | None) -> tuple[Case | None, int | None]:
    """What stands before the cases, and how many there are, if that is known."""
    if framing.style != FramingStyle.COUNT:
        head = _TextReader(scanner).scan(preamble) if preamble else None
        return head, 1 if framing.style == FramingStyle.SINGLE else None
    counter = Integer("the number of cases", framing.min_cases, framing.max_cases)
    reader = _TextReader(scanner, counter)
    head = reader.scan(preamble) if preamble else None
    if reader.case_count is None:
        reader = _TextReader(scanner, counter)
        reader.scan(Reader.cases)
    return head, reader.case_count


def _at_end(scanner: Scanner, framing: Framing) -> bool:
    return (
        scanner.upcoming() is None if framing.style == FramingStyle.EOF else scanner.take_if(framing.sentinel)
    )


def _expect_end(scanner: Scanner, after: str) -> None:
    if scanner.upcoming() is not None:
        surplus = one_line(scanner.take_line("the end"), 30)
        raise InvalidInputError(f"the input goes on after {after}: '{surplus}'", scanner.line)


def add_totals(sums: dict[str, int], case: Case) -> str:
    """Adds a case to a file's sums. Returns the rule that this breaks, if any."""
    for name, (amount, most) in case.totals:
        sums[name] = sums.get(name, 0) + amount
        if sums[name] > most:
            return f"the sum of {name} over all cases must be at most {most}"
    return ""


def join(cases: Sequence[Case], framing: Framing) -> str:
    head = (cases[0].preamble if cases else None) or Case("")
    first = head.text
    if head.count_at is not None:
        first = f"{first[: head.count_at]}{len(cases)}{first[head.count_at :]}"
    elif framing.style == FramingStyle.COUNT:
        first += f"{len(cases)}\n"
    last = f"{framing.sentinel}\n" if framing.style == FramingStyle.SENTINEL else ""
    return "".join([first, *(case.text for case in cases), last])


def pack(cases: Iterable[Case], framing: Framing, most_bytes: float = float("inf")) -> Iterator[list[Case]]:
    """Fills one valid file after another, in order."""
    filled: list[Case] = []
    sums: dict[str, int] = {}
    size = 0
    for case in cases:
        size += len(case.text)
        is_full = add_totals(sums, case) or len(filled) == framing.max_cases or size > most_bytes
        if filled and (is_full or case.preamble is not filled[0].preamble):
            yield filled
            filled, sums, size = [], {}, len(case.text)
            add_totals(sums, case)
        filled.append(case)
    if filled:
        yield filled


def reads_as_end(case: Case, framing: Framing) -> bool:
    """Whether a file would seem to end where this case begins."""
    if framing.style not in (FramingStyle.EOF, FramingStyle.SENTINEL):
        return False
    return case.text[:200].lstrip().partition("\n")[0].split() in ([], framing.sentinel.split())


def fits(cases: Sequence[Case], framing: Framing) -> bool:
    """Whether they make one valid file."""
    if any(reads_as_end(case, framing) for case in cases):
        return False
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
