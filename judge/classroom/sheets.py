"""The rows of a CSV or .xlsx file, with their line numbers."""

import codecs
import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from judge.core import archive
from judge.core.errors import UsageError
from judge.core.files import read_at_most
from judge.core.text import MIB, to_text

MAX_BYTES = 16 * MIB
MAX_ROWS = 100_000
_MAX_LINES = 5 * MAX_ROWS
_MAX_COLUMNS = 2000
_MAX_CELLS = 2_000_000
_MAX_CELL_LENGTH = 1_000_000
"""Moodle puts a student's online text in a cell."""
_TITLE_ROWS = 30


class SheetRow(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    above: list[SheetRow]
    """A title, or whatever else stands before the header."""
    header: SheetRow
    rows: list[SheetRow]
    warnings: list[str]
    has_mark: bool
    """Whether the file begins with UTF-8's byte order mark."""


HeaderScore = Callable[[list[str], list[str]], int]
"""How much a row, given the next one, looks like the header; 0 for not at all."""


def read_sheet(path: Path, score: HeaderScore, encoding: str | None = None) -> Sheet | None:
    """None if no row looks like a header."""
    data = read_at_most(path, MAX_BYTES, f"{path}: a roster")
    if data.startswith(b"\xd0\xcf"):
        raise UsageError(f"{path}: this is an old Excel file, or has a password; save it as .xlsx or CSV")
    rows, notices = (_workbook if data.startswith(b"PK\3\4") else _csv)(path, data, score, encoding)
    if len(rows) > MAX_ROWS:
        raise UsageError(f"{path}: a roster may have at most {MAX_ROWS:,} rows")
    points, index = _header(rows, score)
    if not points:
        return None
    return Sheet(rows[:index], rows[index], rows[index + 1 :], notices, data.startswith(codecs.BOM_UTF8))


def _header(rows: list[SheetRow], score: HeaderScore) -> tuple[int, int]:
    """The best score, and the first row that has it."""
    following = [row.cells[:_MAX_COLUMNS] for row in rows[1 : _TITLE_ROWS + 1]] + [[]]
    scores = [
        score(row.cells[:_MAX_COLUMNS], cells) for row, cells in zip(rows, following, strict=False)
    ] or [0]
    return max(scores), scores.index(max(scores))


def _csv(
    path: Path, data: bytes, score: HeaderScore, encoding: str | None
) -> tuple[list[SheetRow], list[str]]:
    decoded = to_text(data, encoding)
    source = decoded.text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if source.count("\n") > _MAX_LINES or max(map(source.count, ",;\t|")) > _MAX_CELLS:
        raise UsageError(f"{path}: a roster may have at most {MAX_ROWS:,} rows and {_MAX_CELLS:,} cells")
    lines = list(io.StringIO(source))
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))

    def rows(delimiter: str) -> Iterator[SheetRow]:
        pads = delimiter != "\t" and f'{delimiter} "' in source
        reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=pads), 1
        for cells in reader:
            yield SheetRow(line, cells)
            line = reader.line_num + 1

    try:
        delimiter = max(",;\t|", key=lambda each: _header(list(islice(rows(each), _TITLE_ROWS)), score)[0])
        found = list(islice(rows(delimiter), MAX_ROWS + 1))
    except csv.Error as error:
        raise UsageError(f"{path}: not valid CSV: {error}") from None
    for row, end in zip(found, [*(row.line for row in found[1:]), len(lines) + 1], strict=False):
        if len(row.cells) > _MAX_COLUMNS or max(map(len, row.cells), default=0) > _MAX_CELL_LENGTH:
            limits = f"{_MAX_COLUMNS:,} cells, of {_MAX_CELL_LENGTH:,} characters each"
            raise UsageError(f"{path}:{row.line}: a row may have at most {limits}")
        if not _quotes_close("".join(lines[row.line - 1 : end - 1]).removesuffix("\n"), delimiter):
            raise UsageError(f"{path}:{row.line}: a quote opens on this line and is not closed")
    notice = f"{path} was read as {decoded.encoding}; if names look wrong, pass --encoding"
    return found, [notice] if decoded.is_guess else []


def _quotes_close(record: str, delimiter: str) -> bool:
    """The csv module lets an open quote swallow the rows after it, up to the next quote or the end."""
    if '"' not in record:
        return True
    mark = re.escape(delimiter)
    cell = rf' *"(?:[^"]|"")*+" *| *"[^"\n]*+"[^{mark}\n]*+|(?! *")[^{mark}\n]*+'
    return bool(re.fullmatch(rf"(?:(?>(?:{cell})(?={mark}|\Z)){mark}?)*+", record))


def _workbook(
    path: Path, data: bytes, score: HeaderScore, encoding: str | None
) -> tuple[list[SheetRow], list[str]]:
    import openpyxl  # It is slow to load.

    try:
        allowance = archive.Allowance(4 * MAX_BYTES, 10_000)
        for member in archive.open_zip(io.BytesIO(data), 10_000).infolist():
            allowance.spend(member.file_size)
        with warnings.catch_warnings(action="ignore"):  # They are about styles, which do not matter here.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            tables = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs state a wrong size, and rows would be lost.
                values = enumerate(islice(sheet.iter_rows(values_only=True), _MAX_LINES), 1)
                rows = (SheetRow(line, list(map(_as_text, cells[:_MAX_COLUMNS]))) for line, cells in values)
                tables[sheet.title] = list(islice((row for row in rows if any(row.cells)), MAX_ROWS + 1))
    except Exception as error:  # The zip, XML and workbook readers each have errors of their own.
        raise UsageError(f"{path}: not a readable .xlsx workbook ({error}); save it as CSV") from None
    title = next((title for title, rows in tables.items() if _header(rows, score)[0]), "")
    others = [other for other, rows in tables.items() if other != title and rows]
    notice = f"{path}: only the sheet '{title}' was read, not {', '.join(others)}"
    return tables.get(title, []), [notice] if others else []


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
