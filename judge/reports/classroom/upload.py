"""Grades and feedback as a platform imports them: the teacher's own sheet filled in, and a zip."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from judge.classroom import names
from judge.classroom.downloads.hand_in import Layout
from judge.classroom.roster import Person, Roster, read_roster
from judge.core import store
from judge.core.errors import UsageError
from judge.core.results.grade import GradeResult
from judge.programs.recognise import listing
from judge.reports.classroom.canvas_upload import CanvasGradebook
from judge.reports.classroom.feedback import paper_of, student_page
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


def write_upload(
    result: GradeResult, folder: Path, roster: Roster, column: str, audience: Audience
) -> list[str]:
    """Returns what the teacher should know before uploading."""
    check_folder(folder, [roster.path])
    platform = (
        MoodleWorksheet(roster)
        if roster.platform is Layout.MOODLE
        else CanvasGradebook(roster, result, column)
    )
    rows = {row.line: list(row.cells) for row in roster.sheet.rows if any(row.cells)}
    people = {names.id_key(person.id): person for person in roster.people}
    left: dict[str, list[str]] = {}
    scaled_to: set[float] = set()
    pages: dict[str, int] = {}
    for index, each in enumerate(result.submissions):
        person = people.get(names.id_key(each.student.roster_id)) if each.student else None
        if person is None or each.student is None:
            left.setdefault("not on the sheet, so not in the upload", []).append(each.name)
            continue
        _check_same(roster, person, each.name)
        cells = rows[person.line]
        cells += [""] * (len(roster.sheet.header.cells) - len(cells))
        if name := platform.feedback_name(person, each.student):
            pages[name] = index
        elif each.student.files:
            left.setdefault("no file of their own to attach feedback to; use --feedback", []).append(
                each.name
            )
        if each.score is None:
            if each.student.files:
                left.setdefault("no grade yet, so their rows are as they were", []).append(each.name)
            continue
        grade, most = each.score, _as_number(roster, person, platform.maximum(cells))
        if most and result.max_score and most != result.max_score:
            grade = grade * most / result.max_score
            scaled_to.add(most)
        if remark := platform.fill(cells, round(grade, 2), most, paper_of(result, index, audience)):
            left.setdefault(remark, []).append(each.name)
    if len(left.get("not on the sheet, so not in the upload", ())) == len(result.submissions):
        raise UsageError(f"{roster.path}: nobody in this result is on it; grade again with it as --roster")
    # Both files are replaced only once both are whole, so that they always belong together.
    with store.atomic_writer(folder / GRADES) as sheet, store.atomic_writer(folder / FEEDBACK) as packed:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([roster.sheet.header.cells, *rows.values()])
        sheet.write(text.getvalue().encode("utf-8-sig" if roster.sheet.has_mark else "utf-8"))
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, index in pages.items():
                page = student_page(result, paper_of(result, index, audience))
                archive.writestr(name, page.encode("utf-8", "backslashreplace"))
    scaling = [
        f"grades are scaled from {number(result.max_score)} to {number(most)} points" for most in scaled_to
    ]
    return [platform.summary, *scaling, *(f"{reason}: {listing(who)}" for reason, who in left.items())]


def _check_same(roster: Roster, person: Person, name: str) -> None:
    """The sheet may be a newer one than that which was graded with, or another assignment's."""
    if person.name and not names.may_be_one(name, person.name):
        raise UsageError(
            f"{roster.describe(person)} was '{name}' when the class was graded; nothing was written"
        )


def _as_number(roster: Roster, person: Person, maximum: str) -> float | None:
    found = re.fullmatch(r"([0-9][0-9,. ]*?)(?:[.,]([0-9]{1,2}))?", maximum.strip())
    if maximum.strip() and not found:
        raise UsageError(f"{roster.describe(person)}: the greatest grade, '{maximum}', is not a number")
    return float(f"{re.sub('[,. ]', '', found[1])}.{found[2] or 0}") if found else None
