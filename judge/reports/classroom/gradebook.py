"""The gradebook, as CSV that Excel and LibreOffice open properly. The same grades make the same file."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from judge.core import files
from judge.core.results.assignment import AdjustmentKind, AssignmentResult
from judge.core.results.grade import GradeResult, SubmissionResult
from judge.core.results.student import Status, Student
from judge.core.text import printable
from judge.core.verdict import Verdict
from judge.reports.summary import number, remark_lines, summary_line
from judge.reports.writers import Audience

# 'id' is lower case, since Excel takes a leading 'ID' for SYLK.
_FIRST_COLUMNS = ("id", "name", "verdict", "score", "max_score", "late", "status", "language")
_TOTAL_COLUMNS = ("raw_score", "late_penalty", "override", "place", "group", "roster_id")
_LAST_COLUMNS = ("note", "adjust", "comment")
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠﹣﹦﹢﹫])')


def write_csv(result: GradeResult, path: Path, audience: Audience) -> None:
    buffer = io.StringIO()
    rows = _assignment_rows(result) if isinstance(result, AssignmentResult) else _problem_rows(result)
    csv.writer(buffer).writerows(rows)
    files.write(path, ["\ufeff", buffer.getvalue()], like=files.REPORT)  # The mark tells Excel: UTF-8.


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, also where it starts a new cell at ';'."""
    return _FORMULA.sub("'", printable(cell).replace("\n", " ").replace("\t", " "))


def _as_note(parts: list[str]) -> str:
    return _as_text(", ".join(parts).replace(";", ","))


def _first_cells(each: SubmissionResult, max_score: float | None) -> list[str]:
    student = each.student or Student(each.path)
    return [
        _as_text(student.id),
        _as_text(each.name),
        each.verdict,
        number(each.score),
        number(max_score),
        "late" if student.late else "",
        "judge error: grade again" if each.verdict is Verdict.JE else student.status,
        _as_text(each.language),
    ]


def _notes(each: SubmissionResult, with_failure: bool = True) -> list[str]:
    was_run = each.verdict is not Verdict.JE and each.status is Status.GRADED
    said = [summary_line(each)] if not each.accepted and (with_failure or not was_run) else []
    if said and each.cause:
        words, _, quoted_line = each.cause.message.partition("\n")
        said += [] if words in said[0] else [words]
        said[-1] += f" at {quoted_line.partition(': ')[0]}" if quoted_line else ""
    said += [*remark_lines(each), *each.notes, *each.accommodations, *each.staff_notes]
    return list(filter(None, said))


def _problem_rows(result: GradeResult) -> Iterator[list[str]]:
    sets = next(([part.name for part in each.sets] for each in result.submissions if each.sets), [])
    yield [*_FIRST_COLUMNS, *(_as_text(f"set {name}") for name in sets), "note"]
    for each in result.submissions:
        scores = {part.name: part.score for part in each.sets}
        by_set = (number(scores.get(name)) for name in sets)
        yield [*_first_cells(each, result.max_score), *by_set, _as_note(_notes(each))]


def remarks(result: AssignmentResult, index: int, with_failures: bool = True) -> list[str]:
    """For the staff: a student's adjustments, and what there is to say of each problem."""
    total = result.submissions[index]
    said = [each.words for each in result.standings[index].adjustments]
    if total.status is Status.ABSENT:
        return ["handed in nothing", *said, *total.notes]
    for problem, each in result.work_of(index):
        said += [f"{problem.name}: {note}" for note in _notes(each, with_failures) if note not in total.notes]
    return [*total.notes, *said]


def _assignment_rows(result: AssignmentResult) -> Iterator[list[str]]:
    taken = (*_FIRST_COLUMNS, *_TOTAL_COLUMNS, *_LAST_COLUMNS)
    problems = (f"problem {p.name}" if p.name in taken else _as_text(p.name) for p in result.problems)
    yield [*_FIRST_COLUMNS, *problems, *_TOTAL_COLUMNS, *_LAST_COLUMNS]
    for index, (each, standing) in enumerate(zip(result.submissions, result.standings, strict=True)):
        student = each.student or Student(standing.id)
        by_kind = ([a.points for a in standing.adjustments if a.kind is kind] for kind in AdjustmentKind)
        late, override, adjust = (number(sum(points)) if points else "" for points in by_kind)
        yield [
            *_first_cells(each, result.max_score),
            *(number(part.score) for part in each.sets),
            number(standing.raw_score),
            late,
            override,
            number(standing.place),
            _as_text(student.group),
            _as_text(student.roster_id),
            _as_note(remarks(result, index)),
            adjust,
            _as_text(" ".join(standing.comments)),
        ]
