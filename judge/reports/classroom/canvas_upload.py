"""Canvas's gradebook and its zip for 'Re-Upload Submissions'."""

import re

from judge.classroom import headings, names
from judge.classroom.roster import Person, Roster
from judge.core.errors import UsageError
from judge.core.results.assignment import AssignmentResult
from judge.core.results.grade import GradeResult, SubmissionResult
from judge.programs.recognise import listing
from judge.reports.classroom.feedback import PageContent
from judge.reports.summary import number

_TITLE_AND_ID = re.compile(r"(.*?)(?: \(([0-9]+)\))?", re.S)
_COMPUTED = re.compile("(Current|Final|Override) (Score|Points|Grade|Status)")
_NUMBER = re.compile(r"(?P<whole>[0-9]+|[0-9]{1,3}(?:[,.\s][0-9]{3})+(?=[.,]))(?:[.,](?P<part>[0-9]{1,2}))?")


class CanvasGradebook:
    def __init__(self, roster: Roster, result: GradeResult, column: str) -> None:
        header = roster.sheet.header.cells
        self._column = _column(
            roster, result, column or (result.column if isinstance(result, AssignmentResult) else "")
        )
        possible = (row.cells for row in roster.sheet.rows if "Points Possible" in "".join(row.cells[:1]))
        self._maximum = "".join(next(possible, [])[self._column : self._column + 1])
        # An import would put every other column back as it was at the export.
        self.columns = [*range(header.index("Section") + 1), self._column]
        self.columns = [at for at in self.columns if at != headings.column(header, headings.GROUP)]
        self.notices = [
            f"the grades are in the gradebook's column '{header[self._column]}'",
            "Canvas shows each page under the name of the student's own file; it opens when saved as .html",
        ]

    def maximum(self, cells: list[str]) -> str:
        return self._maximum

    def read_number(self, text: str) -> float | None:
        """Canvas groups thousands and writes two decimals. '1,000' alone could be two numbers."""
        found = _NUMBER.fullmatch(text.strip())
        return float(re.sub(r"\D", "", found["whole"]) + "." + (found["part"] or "0")) if found else None

    def fill(self, cells: list[str], grade: float, content: PageContent, replace: bool) -> str:
        """Returns a remark if the grade is not written as it is."""
        present = cells[self._column].strip()
        if present.upper() == "EX":
            return "excused in Canvas, and left so"
        if present and self.read_number(present) != grade and not replace:
            return "another grade is already in the sheet, and is kept (--replace-grades replaces it)"
        has_comma = re.search(r",[0-9]{1,2}$", self._maximum.strip())
        cells[self._column] = number(grade).replace(".", "," if has_comma else ".")
        return ""

    def feedback_name(self, person: Person, row: SubmissionResult) -> str:
        """Canvas takes the first two numbers between '_' for a user and for a file that they handed in."""
        if not row.student or not row.student.attachment:
            return ""
        owner = row.student.group if self.goes_to_group(row) else person.name
        name = re.sub("[0-9]", "", names.squashed(owner))[:60] or "student"
        return f"{name}_{person.id}_{row.student.attachment}_feedback.html"

    def goes_to_group(self, row: SubmissionResult) -> bool:
        """Canvas names a group's files after the group, and gives their feedback to every member."""
        group = names.squashed(row.student.group) if row.student else ""
        return bool(group) and names.squashed(row.path).startswith(group)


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
