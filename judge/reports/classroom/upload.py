"""Grades and feedback as a platform imports them: the teacher's own sheet filled in, and a zip."""

import csv
import io
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from judge.classroom import names
from judge.classroom.downloads.hand_in import DownloadLayout
from judge.classroom.roster import Person, Roster, read_roster
from judge.core import files
from judge.core.errors import UsageError
from judge.core.results.grade import GradeResult
from judge.programs.recognise import listing
from judge.reports.classroom.canvas_upload import CanvasGradebook
from judge.reports.classroom.feedback import content_for, content_for_group, student_page
from judge.reports.classroom.moodle_upload import MoodleWorksheet
from judge.reports.summary import number
from judge.reports.writers import Audience

GRADES, FEEDBACK = "grades.csv", "feedback.zip"


def platforms_sheet(path: Path, encoding: str | None) -> Roster:
    roster = read_roster(path, encoding)
    if roster.platform is None:
        raise UsageError(
            f"{path}: --upload needs the platform's own sheet as --roster: the grading worksheet "
            "from Moodle, or the exported gradebook from Canvas"
        )
    return roster


def check_folder(folder: Path, other_files: Sequence[Path]) -> None:
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"--upload {folder}: it is not a folder")
    for path in other_files:
        if path.resolve() in ((folder / GRADES).resolve(), (folder / FEEDBACK).resolve()):
            raise UsageError(f"--upload {folder}: that would replace {path}")
    for name in (GRADES, FEEDBACK):
        files.check(folder / name)


def write_upload(
    result: GradeResult, folder: Path, roster: Roster, column: str, audience: Audience, replace: bool = False
) -> list[str]:
    """Writes both files, and returns what the teacher should know. `replace` is for grades set by hand."""
    check_folder(folder, [roster.path])
    is_moodle = roster.platform is DownloadLayout.MOODLE
    platform = MoodleWorksheet(roster) if is_moodle else CanvasGradebook(roster, result, column)
    header = roster.sheet.header.cells
    rows = {row.line: row.cells + [""] * len(header) for row in roster.sheet.rows if any(row.cells)}
    people = {names.id_key(person.id): person for person in roster.people}
    remarks: defaultdict[str, list[str]] = defaultdict(list)
    members: defaultdict[str, dict[str, int]] = defaultdict(dict)
    scaled_to: set[float] = set()
    pages: dict[str, int] = {}
    unaddressed = []
    for index, each in enumerate(result.submissions):
        person = people.get(names.id_key(each.student.roster_id)) if each.student else None
        if person is None or each.student is None:
            remarks["not on the sheet, so not in the upload"].append(each.name)
            continue
        _check_same(roster, person, each.name)
        members[each.path][each.student.id] = index
        if name := platform.feedback_name(person, each):
            pages[name] = index
        elif each.student.files:
            unaddressed.append((each.name, each.path))
        if each.score is None:
            if each.student.files:
                remarks["no grade yet, so their rows are as they were"].append(each.name)
            continue
        cells, grade = rows[person.line], each.score
        maximum = platform.maximum(cells).strip()
        if (most := platform.read_number(maximum)) is None and maximum:
            raise UsageError(
                f"{roster.describe(person)}: the greatest grade, '{maximum}', is no clear number"
            )
        if most and result.max_score and most != result.max_score:
            grade = grade * most / result.max_score
            scaled_to.add(most)
        if remark := platform.fill(cells, round(grade, 2), content_for(result, index, audience), replace):
            remarks[remark].append(each.name)
    if not members:
        raise UsageError(f"{roster.path}: nobody in this result is on it; grade again with it as --roster")
    text, addressed = io.StringIO(), set()
    table = ([cells[at] for at in platform.columns] for cells in (header, *rows.values()))
    csv.writer(text, lineterminator="\n").writerows(table)
    # Both files are replaced only once both are whole, so that they always belong together.
    with files.writer(folder / GRADES) as sheet, files.writer(folder / FEEDBACK) as packed:
        sheet.write(text.getvalue().encode("utf-8-sig" if roster.sheet.has_mark else "utf-8"))
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, index in pages.items():
                row = result.submissions[index]
                if platform.goes_to_group(row) or (row.path and len(members[row.path]) > 1):
                    content = content_for_group(result, members[row.path], audience)
                    addressed.add(row.path)
                else:
                    content = content_for(result, index, audience)
                archive.writestr(name, student_page(result, content).encode("utf-8", "backslashreplace"))
    if left_out := [name for name, path in unaddressed if path not in addressed]:
        remarks["the platform has no place for their page; use --feedback"] = left_out
    notices = [
        f"grades are scaled from {number(result.max_score)} to {number(most)} points" for most in scaled_to
    ]
    if isinstance(platform, MoodleWorksheet):
        notices += platform.group_notices([result.submissions[index] for index in pages.values()])
    return [*platform.notices, *notices, *(f"{reason}: {listing(who)}" for reason, who in remarks.items())]


def _check_same(roster: Roster, person: Person, name: str) -> None:
    """The sheet may be a newer one than that which was graded with, or another assignment's."""
    if person.name and not names.may_be_one(name, person.name):
        raise UsageError(
            f"{roster.describe(person)} was '{name}' when the class was graded; nothing was written"
        )
