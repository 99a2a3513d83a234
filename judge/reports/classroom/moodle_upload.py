"""Moodle's grading worksheet and its zip of feedback files."""

import html
import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from judge.classroom import headings, names
from judge.classroom.downloads import moodle
from judge.classroom.roster import Person, Roster
from judge.core import store
from judge.core.errors import UsageError
from judge.core.results.grade import SubmissionResult
from judge.core.results.student import Status
from judge.core.text import printable
from judge.programs.recognise import listing
from judge.reports.classroom.feedback import PageContent
from judge.reports.summary import number

_OUR_COMMENT = "Automatic grading: "
_SIGNED_COMMENT = re.compile(
    rf"({_OUR_COMMENT}(?:(?!{_OUR_COMMENT}).)*?\(grade ([0-9.,]+)), ref\. ([0-9a-f]{{4}})\)", re.S
)
"""The reference is a digest of the words before it, which tells them from words that the teacher changed."""
_NO = ("no", "nein", "non", "nao")
_DECIMAL = re.compile(r"[0-9]{1,9}[.,][0-9]{1,5}")


class MoodleWorksheet:
    def __init__(self, roster: Roster) -> None:
        header, place = roster.sheet.header.cells, f"{roster.path}:{roster.sheet.header.line}"
        rows = [row.cells for row in roster.sheet.rows if len(row.cells) >= len(header) and row.cells[0]]
        # In a language that we do not know, the greatest grade is the last number that every row shares.
        constant = [
            index
            for index in range(3, len(header))
            if len({cells[index] for cells in rows}) == 1 and _DECIMAL.fullmatch(rows[0][index])
        ]
        self._maximum = next(iter(headings.columns(header, headings.MAXIMUM) or constant[-1:]), None)
        grade = headings.column(header, headings.GRADE)
        if grade is None and self._maximum is None:
            raise UsageError(f"{place}: this worksheet has no column for the grade")
        self._grade = grade if grade is not None else (self._maximum or 0) - 1
        if any(names.squashed(cell) in ("scale", "skala", "bareme", "escala", "scala") for cell in header):
            raise UsageError(
                f"{place}: the assignment is graded on a scale; in Moodle, set its type to points"
            )
        self._comments = next(iter(headings.columns(header, headings.COMMENTS)[::-1]), None)
        self._changeable = headings.column(header, headings.CHANGEABLE)
        self._has_teams = headings.column(header, headings.GROUP) is not None
        self._people = {person.id: person for person in roster.people}
        self.columns = list(range(len(header)))
        self.notices = [
            f"the grades are in the worksheet's column '{header[self._grade]}'; upload the worksheet "
            "first and the zip second, or Moodle skips the grades"
        ]

    def maximum(self, cells: list[str]) -> str:
        return "" if self._maximum is None else cells[self._maximum]

    def read_number(self, text: str) -> float | None:
        """Moodle writes up to five decimals, and never groups thousands."""
        text = text.strip()
        return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) or text.isdecimal() else None

    def fill(self, cells: list[str], grade: float, content: PageContent, replace: bool) -> str:
        """Returns a remark if the grade is not written as it is."""
        if self._changeable is not None and names.squashed(cells[self._changeable]) in _NO:
            return "Moodle lets nobody change the grade (it is locked or overridden), so it is as it was for"
        capped = max(0, min(grade, self.read_number(self.maximum(cells)) or grade))
        teachers, ours = _split_comment("" if self._comments is None else cells[self._comments])
        present = cells[self._grade].strip()
        is_ours = any(_shows(present, each) for each in (str(capped), *ours))
        if present not in ("", "-") and not is_ours and not replace:
            return "a grade set by hand is in the sheet, and is kept (--replace-grades replaces it)"
        cells[self._grade] = f"{capped:.2f}".replace(".", "," if "," in self.maximum(cells) else ".")
        if self._comments is not None:
            comment = f"{_comment(content)} (grade {cells[self._grade]}"
            cells[self._comments] = f"{teachers} {comment}, ref. {_reference(comment)})".strip()
        return "" if capped == grade else "Moodle passes over a grade outside its range, so it was capped for"

    def feedback_name(self, person: Person, row: SubmissionResult) -> str:
        """Moodle splits it at '_'. With teams the number may be a group's, so it must be the download's."""
        owner, key = person.name, person.id
        if self._has_teams:
            found = moodle.NAME.fullmatch(row.path)
            if not found or not found["id"]:
                return ""
            owner, key = found["name"], found["id"]
        name = " ".join(re.sub(r"[^\w-]|_", " ", owner).split())[:60] or "Participant"
        return f"{name}_{key}_assignsubmission_file_feedback.html"

    def goes_to_group(self, row: SubmissionResult) -> bool:
        found, group = moodle.NAME.fullmatch(row.path), row.student.group if row.student else ""
        return bool(found and group and names.squashed(found["name"]) == names.squashed(group))

    def group_notices(self, rows: Iterable[SubmissionResult]) -> list[str]:
        """Some releases name a group's files by its number, but import them by participants' numbers."""
        groups = filter(None, (moodle.NAME.fullmatch(row.path) for row in rows if self.goes_to_group(row)))
        astray = [
            f"{found['name']}'s page to {person.name or person.id}"
            for found in groups
            if (person := self._people.get(found["id"]))
            and names.squashed(person.group) != names.squashed(found["name"])
        ]
        warning = (
            f"a Moodle that takes a group's number for a participant's would give {listing(astray)}. Confirm "
            "the zip only if its preview names each group's own members; if not, use --feedback"
        )
        return [warning] if astray else []


def _reference(comment: str) -> str:
    return store.key_of(re.sub(r"\s", "", html.unescape(comment)))[:4]


def _split_comment(cell: str) -> tuple[str, list[str]]:
    """A comment without what earlier uploads added to it, and the grades that those wrote."""
    grades = []
    for found in _SIGNED_COMMENT.finditer(cell):
        if _reference(found[1]) == found[3]:
            cell = cell.replace(found[0], "")
            grades.append(found[2])
    return cell.strip(), grades


def _shows(cell: str, grade: str) -> bool:
    """Whether a cell holds the grade, as Moodle rounds it to the assignment's decimals."""
    if not (_DECIMAL.fullmatch(cell) or cell.isdecimal()):
        return False
    shown, written = (Decimal(each.replace(",", ".")) for each in (cell, grade))
    return written.quantize(shown, ROUND_HALF_UP) == shown


def _comment(content: PageContent) -> str:
    """Verdicts, points and the teacher's words. Moodle shows it as HTML."""
    said = []
    for part in content.parts:
        each = part.detail.submission
        outcome = each.verdict.meaning.lower() if each.status is Status.GRADED else "not run"
        points = f", {number(each.score or 0)} of {number(part.max_score)}" if part.max_score else ""
        said.append(f"{part.name}: {outcome}{points}".removeprefix(": "))
    if content.standing:
        said += [each.words for each in content.standing.adjustments]
        said += [each.removesuffix(".") for each in content.standing.comments]
    return _OUR_COMMENT + html.escape(printable(". ".join(said)), quote=False) + "."
