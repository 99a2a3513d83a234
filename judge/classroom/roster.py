"""A class list: a teacher's own, a Moodle worksheet or a Canvas gradebook."""

import re
from pathlib import Path
from typing import NamedTuple

from judge.classroom import headings, names
from judge.classroom.downloads.hand_in import DownloadLayout
from judge.classroom.headings import column, columns
from judge.classroom.sheets import Sheet, SheetRow, read_sheet
from judge.core import files
from judge.core.errors import UsageError
from judge.core.text import one_line
from judge.programs.recognise import listing

_NUMBERED = re.compile(r"(\D{2,}?)\s*([0-9]+)")
_SUMMARY = re.compile(r"(grand )?(total|count|sum|average|mean)( students| rows)?[\s:=]*(?P<number>[0-9.,]*)")
_SWALLOWED_ROW = re.compile(r"\n.*[,;\t|]")
_EXTENSION = re.compile(r"(?:^| - )(?:(?:(?! - )\D)*[:：] ?)?((?:(?! - ).)*[0-9]{4}.*?)(?: - |$)")
"""In any language, the only date in Moodle's status is that of 'Extension granted until: DATE'."""
_ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+")


class Person(NamedTuple):
    line: int
    ids: tuple[str, ...]
    """One for each column that could hold an id, the likeliest first."""
    name: str
    group: str = ""
    late: bool = False
    handed_in: str = ""
    extension: str = ""

    @property
    def id(self) -> str:
        return next(filter(None, self.ids), self.name)


class Roster(NamedTuple):
    path: Path
    sheet: Sheet
    people: list[Person]
    platform: DownloadLayout | None
    """Whose export it is, and so whose ids its first id column holds."""
    row_numbers: frozenset[int]
    """Which of the id columns may do no more than count the rows."""
    warnings: list[str]

    @property
    def has_groups(self) -> bool:
        return any(person.group for person in self.people)

    def describe(self, person: Person) -> str:
        cells = dict.fromkeys(filter(None, (person.id, person.name, person.group)))
        return f"{self.path}:{person.line} ({one_line(', '.join(cells), 120)})"


def _header_score(cells: list[str], below: list[str]) -> int:
    kinds = (headings.ID, headings.EMAIL, headings.FULL_NAME, headings.FIRST_NAME, headings.LAST_NAME)
    named = sum(len(columns(cells, kind)) for kind in (*kinds, headings.ROW_NUMBER))
    return named or _participant_column(cells, [below]) is not None


def _participant_column(header: list[str], rows: list[list[str]]) -> int | None:
    """Moodle's worksheet, in any language, has one word and a number in each row: 'Participant 71'."""
    rows = [cells for cells in rows if any(cells)]
    for at in (0, *columns(header, headings.ID)):
        found = [_NUMBERED.fullmatch("".join(cells[at : at + 1]).strip()) for cells in (header, *rows)]
        words = {each[1] for each in found if each}
        if found[0] or len(words) != 1 or 2 * found[1:].count(None) > len(rows):
            continue
        has_maximum = any(re.fullmatch(r"[0-9]+[.,]0{1,5}", cell) for cell in rows[0][3:])
        if headings.PARTICIPANT.search(words.pop()) or (at == 0 and len(header) >= 7 and has_maximum):
            return at
    return None


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    files.note_inputs([path])
    sheet = read_sheet(path, _header_score, encoding)
    if sheet is None:
        raise UsageError(f"{path}:1: no header row names an id or a name column, as in `id,name`")
    header = sheet.header.cells
    platform, participants = None, _participant_column(header, [row.cells for row in sheet.rows])
    if participants is not None:
        platform = DownloadLayout.MOODLE
    elif header[:2] == ["Student", "ID"] or header[:3] == ["LastName", "FirstName", "ID"]:
        platform = DownloadLayout.CANVAS
    counting = columns(header, headings.ROW_NUMBER)
    ids = [*columns(header, headings.ID), *columns(header, headings.EMAIL), *counting]
    first, last = columns(header, headings.FIRST_NAME)[:1], columns(header, headings.LAST_NAME)[:1]
    full = columns(header, headings.FULL_NAME)[:1]
    naming = first + (last or full) if first else full or last
    if participants is not None:
        ids = list(dict.fromkeys([participants, *ids]))
        is_blind = len(header) < 2 or column(header, headings.STATUS) == 1 or 1 in ids
        naming = naming or ([] if is_blind else [1])
    people, passed_over = _people(path, sheet, ids, naming, platform)
    if not people:
        raise UsageError(f"{path}:{sheet.header.line}: there is nobody below this header")
    warnings = list(sheet.warnings)
    if passed_over:
        rows = [f"line {row.line} ({', '.join(filter(None, row.cells))})" for row in passed_over]
        warnings.append(f"{path}: not taken for a student: {listing(rows)}")
    row_numbers = frozenset(at for at in map(ids.index, counting) if _may_count_rows(people, at))
    return Roster(path, sheet, people, platform, row_numbers, warnings)


def _may_count_rows(people: list[Person], at: int) -> bool:
    """A column headed 'No' or 'Number' holds real ids if they are too large for that."""
    numbers = [names.id_key(person.ids[at].rstrip(".")) or "0" for person in people]
    return all(re.fullmatch("[0-9]{1,6}", each) and int(each) <= 2 * len(people) + 50 for each in numbers)


def _people(
    path: Path, sheet: Sheet, ids: list[int], naming: list[int], platform: DownloadLayout | None
) -> tuple[list[Person], list[SheetRow]]:
    """Everyone, and the rows that could have been someone's but are not."""
    header = [" ".join(cell.split()) for cell in sheet.header.cells]
    facts = [column(header, k) for k in (headings.GROUP, headings.STATUS, headings.HANDED_IN, headings.DUE)]
    people = []
    passed_over = [row for row in sheet.above if sum(map(bool, row.cells)) >= max(2, sum(map(bool, header)))]
    for row in sheet.rows:
        cells = [" ".join(cell.split()) for cell in row.cells] + [""] * (len(header) - len(row.cells))
        if not any(map(names.words, cells)) or cells == header or _is_canvas_heading(cells):
            continue
        identity = [cells[index] for index in sorted({*ids, *naming})]
        raw = (row.cells[index] for index in (*ids, *naming) if index < len(row.cells))
        if any(_SWALLOWED_ROW.search(cell) for cell in raw):
            raise UsageError(f"{path}:{row.line}: a quote opens on this line and closes in another row")
        if not any(identity) or _is_remark(identity, len(sheet.rows)):
            passed_over.append(row)
            continue
        if any(cells[len(header) :]):
            raise UsageError(
                f"{path}:{row.line}: this row has more cells than the header; "
                "put a name that holds the separator in quotes"
            )
        if rounded := next(filter(_ROUNDED.fullmatch, identity), None):
            raise UsageError(f"{path}:{row.line}: a spreadsheet rounded the id to {rounded}; export it again")
        own_ids = [cells[index].removeprefix("#") for index in ids]
        if platform is DownloadLayout.MOODLE and (numbered := _NUMBERED.fullmatch(own_ids[0])):
            own_ids[0] = numbered[2]
        group, status, handed_in, due = ("" if index is None else cells[index] for index in facts)
        if platform is DownloadLayout.MOODLE and (granted := _EXTENSION.search(status[:500])):
            due = granted[1]
        person = Person(
            row.line,
            tuple(own_ids),
            " ".join(filter(None, (cells[index] for index in naming))),
            group=group if names.squashed(group) else "",
            late=bool(headings.LATE.search(status)),
            handed_in=handed_in if re.search("[0-9]{2}", handed_in) else "",
            extension=due if re.search("[0-9]{2}", due) else "",
        )
        people.append(person)
    return people, passed_over


def _is_canvas_heading(cells: list[str]) -> bool:
    is_posting = all(re.fullmatch("|Muted|Manual Posting.*", cell) for cell in cells)
    return is_posting or (cells[0].casefold() == "points possible" and not any(cells[1:2]))


def _is_remark(identity: list[str], row_count: int) -> bool:
    """'Total: 25' and '# exported today' are nobody, but 'Count Basie' and '#1001' are somebody."""
    first, *rest = filter(None, identity)
    if _SUMMARY.fullmatch(first.casefold()):
        return all(re.fullmatch("[0-9]{1,6}", cell) and int(cell) <= row_count for cell in rest)
    return first.startswith("#") and " " in first and not rest
