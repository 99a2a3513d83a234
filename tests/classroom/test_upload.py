import csv
import zipfile
from pathlib import Path

import pytest
from support import write

import judge
from judge.core.results.grade import GradeResult, SubmissionResult
from judge.core.results.kinds import ResultKind
from judge.core.results.student import Student
from judge.core.verdict import Verdict

STUDENT = Student("7", "Ann Lee", files=("a.py",), roster_id="7", attachment="901")
GRADEBOOK = (
    'Student,ID,Section,Notes,Lab 1 (51),Lab 2 (52),Final Score\n  Points Possible,,,,10,"1,000.00",\n'
)


def upload(sheet, score=62.5, title="", **options):
    row = SubmissionResult("Ann Lee", "a.py", "python", Verdict.WA, score, student=STUDENT)
    result = GradeResult("sum", (row,), ResultKind.BATCH, title)
    notices = judge.write_upload(result, "out", write("sheet.csv", sheet.encode()), **options)
    with open("out/grades.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))[-1], notices


@pytest.mark.parametrize(
    "header",
    [
        "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Geändert;Feedback als Kommentar",
        "Auðkenni;Fullt nafn;Staða;Einkunn;Hámark;Breytt;Feedback",
    ],
)
def test_a_translated_worksheet_with_decimal_commas(header):
    cells, notices = upload(f"{header}\nTeilnehmer/in7;Ann Lee;;;10,00;-;Gut! Automatic grading: old.")
    assert cells[3:] == ["6,25", "10,00", "-", "Gut! Automatic grading: wrong answer, 62.5 of 100."]
    assert "scaled from 100 to 10" in notices[1]


def test_a_grade_that_moodle_would_pass_over_is_capped():
    cells, notices = upload("Identifier,Full name,Grade,Maximum grade\nParticipant 7,Ann Lee,,100.00", 105)
    assert cells[2] == "100.00" and "capped for: Ann Lee" in notices[1]


@pytest.mark.parametrize(
    "options", [{"title": "lab2"}, {"column": "52"}, {"column": "Lab 2 (52)", "title": "Lab 1"}]
)
def test_canvas_s_column_is_found_by_its_title_or_id(options):
    cells, _ = upload(GRADEBOOK + '"Lee, Ann",7,A,kind,9,,90', **options)
    assert cells == ["Lee, Ann", "7", "A", "kind", "9", "625", "90"]
    assert zipfile.ZipFile("out/feedback.zip").namelist() == ["leeann_7_901_feedback.html"]


def test_an_excused_or_ungraded_row_stays_as_it_was():
    assert upload(GRADEBOOK + "Ann Lee,7,A,,EX,,", column="51")[0][4] == "EX"
    assert upload(GRADEBOOK + "Ann Lee,7,A,,,,", None, column="51")[0][4] == ""


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (GRADEBOOK + "Ann Lee,7,A,,,,", r"--column \(Lab 1 \(51\), Lab 2 \(52\)\)"),
        ("Student,ID,Lab\nAnn Lee,7,", "without a `Section` column"),
        ("id,name\n7,Ann Lee", "needs the platform's own sheet"),
        ("Identifier,Full name,Grade\nParticipant 7,Bo Chan,", "was 'Ann Lee' when the class was graded"),
        ("Identifier,Full name,Grade\nParticipant 8,Ann Lee,", "nobody in this result is on it"),
        ("Identifier,Full name,Grade,Scale\nParticipant 7,Ann Lee,,Pass", "graded on a scale"),
    ],
)
def test_a_sheet_that_cannot_take_the_grades(sheet, message):
    with pytest.raises(judge.UsageError, match=message):
        upload(sheet)
    assert not Path("out").exists()
