"""The gradebook, as CSV that Excel and LibreOffice open properly."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from judge import store
from judge.model.results.grade import GradeResult
from judge.model.verdict import Verdict
from judge.reporting.summary import number, summary_line
from judge.reporting.writers import Audience
from judge.text import printable


def write_csv(result: GradeResult, path: Path, audience: Audience) -> None:
    store.write_text(path, to_csv(result))


def _as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading a formula."""
    cell = printable(cell).replace("\n", " ").replace("\t", " ")
    return (
        "'" + cell if unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@")) else cell
    )


def to_csv(result: GradeResult) -> Iterator[str]:
    sets = next(
        ([each.name for each in submission.sets] for submission in result.submissions if submission.sets), []
    )
    buffer = io.StringIO()
    writer = csv.writer(buffer, quoting=csv.QUOTE_MINIMAL)
    # The mark tells Excel that this is UTF-8. 'id' is lower case, since Excel takes a leading 'ID' for SYLK.
    yield "\ufeff"
    writer.writerow(
        [
            "id",
            "name",
            "verdict",
            "score",
            "max_score",
            "late",
            "status",
            "language",
            *(f"set {name}" for name in sets),
            "note",
        ]
    )
    for each in result.submissions:
        student, scores = each.student, {part.name: part.score for part in each.sets}
        status = (
            "judge error: grade again"
            if each.verdict is Verdict.JE
            else student.status
            if student
            else "graded"
        )
        # No times: the same grades make the same file.
        note = "; ".join(filter(None, ["" if each.accepted else summary_line(each), *each.notes]))
        writer.writerow(
            [
                _as_text(student.id if student else each.path),
                _as_text(each.name),
                each.verdict,
                number(each.score),
                number(result.max_score),
                "late" if student and student.late else "",
                status,
                _as_text(each.language),
                *(number(scores.get(name)) for name in sets),
                _as_text(note.replace(";", ",")),  # Where ';' separates cells, it would start a new one.
            ]
        )
    yield buffer.getvalue()
