"""Moodle's grading worksheet and its zip of feedback files."""

import html
import re

from judge.classroom import headings, names
from judge.classroom.roster import Person, Roster
from judge.core.errors import UsageError
from judge.core.results.student import Status, Student
from judge.core.text import printable
from judge.reports.classroom.feedback import Paper
from judge.reports.summary import number

_OUR_COMMENT = "Automatic grading: "
_DECIMAL = re.compile(r"[0-9]+[.,][0-9]{2}")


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
        self.summary = f"the grades are in the worksheet's column '{header[self._grade]}'"

    def maximum(self, cells: list[str]) -> str:
        return "" if self._maximum is None else cells[self._maximum]

    def fill(self, cells: list[str], grade: float, most: float | None, paper: Paper) -> str:
        """Returns a remark if the grade is not written as it is."""
        capped = max(0, grade if most is None else min(grade, most))
        has_comma = re.search(r",[0-9]{1,2}$", self.maximum(cells).strip())
        cells[self._grade] = f"{capped:.2f}".replace(".", "," if has_comma else ".")
        if self._comments is not None:
            teachers = cells[self._comments].partition(_OUR_COMMENT)[0].strip()
            cells[self._comments] = f"{teachers} {_comment(paper)}".strip()
        return "" if capped == grade else "Moodle passes over a grade outside its range, so it was capped for"

    def feedback_name(self, person: Person, student: Student) -> str:
        """Moodle splits it at '_', and skips a name that begins with '.' or '~'."""
        name = " ".join(re.sub(r"[^\w-]|_", " ", person.name).split())[:60] or "Participant"
        return f"{name}_{person.id}_assignsubmission_file_feedback.html"


def _comment(paper: Paper) -> str:
    """Verdicts and points alone. Moodle shows it as HTML."""
    said = []
    for part in paper.parts:
        each = part.detail.submission
        is_run = each.student is None or each.student.status is Status.GRADED
        outcome = each.verdict.meaning.lower() if is_run else "not run"
        points = f", {number(each.score or 0)} of {number(part.max_score)}" if part.max_score else ""
        said.append(f"{part.name}: {outcome}{points}".removeprefix(": "))
    said += (
        [f"{each.reason} ({each.points:+g})" for each in paper.standing.adjustments] if paper.standing else []
    )
    return _OUR_COMMENT + html.escape(printable(". ".join(said)), quote=False) + "."
