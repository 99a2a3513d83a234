"""A class list, as spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.classroom.downloads.layouts import HandIn
from judge.errors import UsageError, describe_os_error
from judge.text import MIB, decode_typed

MAX_BYTES = 16 * MIB
_ID = re.compile(
    r"(student|user|participant|sis ?(user|login)?|canvas|moodle|login|github)? ?"
    r"(id|id ?number|identifier|number|no|user ?name|login)"
    r"|matrikel\w*|学号|學號|e ?mail( address)?"
)
_FULL = re.compile(r"(student|full|participant|display)? ?name|student|姓名|nom|nombre")
_FIRST = re.compile(r"(first|given) ?name|forename|vorname|prenom")
_LAST = re.compile(r"(last|family) ?name|surname|nachname")


class Person(NamedTuple):
    line: int
    ids: list[str]
    """One for each column that could hold an id."""
    name: str


def _folded(text: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.sub(r"[\W_]+", " ", letters.casefold()).split())


def _id_key(text: str) -> str:
    """Spreadsheets drop leading zeros and add decimals; Moodle's worksheet writes 'Participant 123'."""
    text = unicodedata.normalize("NFKC", text).strip().casefold()
    number = re.fullmatch(
        r"(?:participant |'|=\")?([0-9]+|[0-9]{1,3}(?:[, ][0-9]{3})+)(?:[.,]0{1,2})?\"?", text
    )
    return re.sub("[, ]", "", number[1]).lstrip("0") or "0" if number else text


def _name_key(name: str) -> str:
    return " ".join(sorted(_folded(name).split()))


def read_roster(path: Path) -> list[Person]:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    if len(data) > MAX_BYTES or data.startswith((b"PK\3\4", b"\xd0\xcf")):
        raise UsageError(
            f"{path}: a roster must be a CSV file of at most {MAX_BYTES // MIB} MiB; save the sheet as CSV"
        )
    source = decode_typed(data).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    tables = [_rows(path, source, delimiter) for delimiter in ",;\t|"]
    # The header is the row that names the most columns, so a title above it does no harm.
    headers = [
        (_named_columns(cells), -index, -which)
        for which, rows in enumerate(tables)
        for index, (_, cells) in enumerate(rows[:30])
    ]
    named, index, which = max(headers, default=(0, 0, 0))
    if not named:
        raise UsageError(f"{path}:1: no header row names an id or a name column, as in `id,name`")
    (_, header), *rows = tables[-which][-index:]
    return _people(path, header, rows)


def _rows(path: Path, source: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(source), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        return [(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise UsageError(f"{path}:{reader.line_num}: not valid CSV: {error}") from None


def _named_columns(cells: list[str]) -> int:
    return sum(
        any(pattern.fullmatch(_folded(cell)) for pattern in (_ID, _FULL, _FIRST, _LAST)) for cell in cells
    )


def _people(path: Path, header: list[str], rows: list[tuple[int, list[str]]]) -> list[Person]:
    ids, full, first, last = (
        [i for i, cell in enumerate(header) if each.fullmatch(_folded(cell))]
        for each in (_ID, _FULL, _FIRST, _LAST)
    )
    ids.sort(key=lambda index: _folded(header[index]) in ("no", "number") or "mail" in _folded(header[index]))
    naming = first[:1] + (last or full)[:1] if first else (full or last)[:1]
    people = []
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise UsageError(
                f"{path}:{line}: this row has more cells than the header; "
                "put a name that holds the separator in quotes"
            )
        cells = cells + [""] * (len(header) - len(cells))
        person = Person(
            line, [cells[index] for index in ids], " ".join(filter(None, (cells[index] for index in naming)))
        )
        is_filler = cells == header or any(
            re.match(r"(points possible|total|count)\b|#", cell.casefold()) for cell in cells[:2]
        )
        if (any(person.ids) or person.name) and not is_filler:
            people.append(person)
    return people


def apply_roster(path: Path, hand_ins: Sequence[HandIn]) -> tuple[list[HandIn], list[str]]:
    """Adds names, and an empty hand-in for each absentee. Also returns the ids that are not on the roster."""
    people = read_roster(path)
    keys = {_id_key(each.name): each for each in hand_ins} | {_id_key(each.id): each for each in hand_ins}
    columns = range(len(people[0].ids) if people else 0)
    column = max(
        columns, key=lambda index: sum(_id_key(person.ids[index]) in keys for person in people), default=None
    )
    by_id: dict[str, Person] = {}
    for person in people if column is not None else ():
        other = by_id.setdefault(_id_key(person.ids[column or 0]) or f"line {person.line}", person)
        if other.name != person.name:
            raise UsageError(
                f"{path}:{person.line}: the id '{person.ids[column or 0]}' is also on line {other.line}"
            )
    people = list(by_id.values()) or people
    matched = {person.line: keys[key] for key, person in by_id.items() if key in keys}
    # A platform's ids are often not the school's, so a name that is unique on both sides will do.
    spare: dict[str, tuple[list[Person], list[HandIn]]] = {}
    for person in people if not matched else ():
        spare.setdefault(_name_key(person.name), ([], []))[0].append(person)
    for each in hand_ins:
        spare.setdefault(_name_key(each.name), ([], []))[1].append(each)
    matched |= {same[0].line: handed[0] for same, handed in spare.values() if len(same) == len(handed) == 1}
    everyone, taken = list(hand_ins), {each.id for each in matched.values()}
    for person in people:
        if hand_in := matched.get(person.line):
            hand_in.name = person.name or hand_in.name
        else:
            key = (person.ids[column] if column is not None else "") or person.name
            everyone.append(HandIn(key.removeprefix("Participant "), person.name or key))
    everyone.sort(key=HandIn.order)
    return everyone, [each.id for each in hand_ins if each.id not in taken]
