"""Canvas's gradebook and its zip for 'Re-Upload Submissions'."""

import re

from judge.classroom import headings, names
from judge.classroom.roster import Person, Roster
from judge.core.errors import UsageError
from judge.core.results.assignment import AssignmentResult
from judge.core.results.grade import GradeResult
from judge.core.results.student import Student
from judge.programs.recognise import listing
from judge.reports.classroom.feedback import Paper
from judge.reports.summary import number

_TITLE_AND_ID = re.compile(r"(.*?)(?: \(([0-9]+)\))?", re.S)
_COMPUTED = re.compile("(Current|Final|Override) (Score|Points|Grade|Status)")


class CanvasGradebook:
    def __init__(self, roster: Roster, result: GradeResult, column: str) -> None:
        header = roster.sheet.header.cells
        self._column = _column(
            roster, result, column or (result.column if isinstance(result, AssignmentResult) else "")
        )
        possible = (row.cells for row in roster.sheet.rows if "Points Possible" in "".join(row.cells[:1]))
        self._maximum = "".join(next(possible, [])[self._column : self._column + 1])
        self.summary = f"the grades are in the gradebook's column '{header[self._column]}'"
        if (added := headings.column(header, headings.GROUP)) is not None:
            self.summary += f"; if you added the column '{header[added]}', delete it before importing"

    def maximum(self, cells: list[str]) -> str:
        return self._maximum

    def fill(self, cells: list[str], grade: float, most: float | None, paper: Paper) -> str:
        """Returns a remark if the grade is not written as it is."""
        if cells[self._column].strip().upper() == "EX":
            return "excused in Canvas, and left so"
        cells[self._column] = number(grade)
        return ""

    def feedback_name(self, person: Person, student: Student) -> str:
        """Canvas takes the first two numbers between '_' for a user and for a file that they handed in."""
        name = re.sub("[0-9]", "", names.squashed(person.name))[:60] or "student"
        return f"{name}_{person.id}_{student.attachment}_feedback.html" if student.attachment else ""


def _column(roster: Roster, result: GradeResult, wanted: str) -> int:
    header, place = roster.sheet.header.cells, f"{roster.path}:{roster.sheet.header.line}"
    if "Section" not in header:
        raise UsageError(f"{place}: Canvas imports no gradebook without a `Section` column; export it again")
    titles = {
        index: found
        for index in range(header.index("Section") + 1, len(header))
        if not _COMPUTED.search(header[index]) and (found := _TITLE_AND_ID.fullmatch(header[index].strip()))
    }
    titles = {index: found for index, found in titles.items() if found[2]} or titles  # Others are notes.
    keys = set(map(names.squashed, [wanted] if wanted else [result.title, result.problem])) - {""}
    named = [
        at
        for at, found in titles.items()
        if keys & {names.squashed(each or "") for each in (found[0], *found.groups())}
    ]
    choices = named if named or wanted else list(titles)
    if len(choices) != 1:
        known = listing([header[index] for index in named or titles], 12) or "it has none"
        raise UsageError(
            f"{place}: name the assignment's column with --column ({known}); "
            "with --resume, nothing is run again"
        )
    return choices[0]
