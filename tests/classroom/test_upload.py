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
    cells, notices = upload(f"{header}\nTeilnehmer/in7;Ann Lee;;;10,00;-;Gut!")
    assert cells[3:6] == ["6,25", "10,00", "-"]
    assert cells[6].startswith("Gut! Automatic grading: wrong answer, 62.5 of 100. (grade 6,25")
    assert "scaled from 100 to 10" in notices[1]


def test_a_grade_that_moodle_would_pass_over_is_capped():
    cells, notices = upload("Identifier,Full name,Grade,Maximum grade\nParticipant 7,Ann Lee,,100.00", 105)
    assert cells[2] == "100.00" and "capped for: Ann Lee" in notices[1]


@pytest.mark.parametrize(
    "options", [{"title": "lab2"}, {"column": "52"}, {"column": "Lab 2 (52)", "title": "Lab 1"}]
)
def test_canvas_s_column_is_found_by_its_title_or_id(options):
    cells, _ = upload(GRADEBOOK + '"Lee, Ann",7,A,kind,9,,90', **options)
    assert cells == ["Lee, Ann", "7", "A", "625"]
    assert zipfile.ZipFile("out/feedback.zip").namelist() == ["leeann_7_901_feedback.html"]


def test_an_excused_or_ungraded_row_stays_as_it_was():
    assert upload(GRADEBOOK + "Ann Lee,7,A,,EX,,", column="51")[0][3] == "EX"
    assert upload(GRADEBOOK + "Ann Lee,7,A,,,,", None, column="51")[0][3] == ""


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


WORKSHEET = "Identifier,Full name,Grade,Maximum grade,Grade can be changed,Feedback comments\n"


def worksheet(grade="", maximum="100.00", changeable="Yes", comment=""):
    return f'{WORKSHEET}Participant 7,Ann Lee,"{grade}","{maximum}",{changeable},"{comment}"'


@pytest.mark.parametrize(
    ("maximum", "grade"),
    [("10", "6.25"), ("10.0", "6.25"), ("10.000", "6.25"), ("10,000", "6,25"), ("10.00000", "6.25")],
)
def test_moodle_s_maximum_has_any_number_of_decimals(maximum, grade):
    assert upload(worksheet(maximum=maximum))[0][2] == grade


def test_canvas_s_maximum_is_read_one_way_or_refused():
    sheet = 'Student,ID,Section,Lab (5)\nPoints Possible,,,"{}"\nAnn Lee,7,A,'
    assert upload(sheet.format("1.000,00"), 62.55)[0][3] == "625,5"
    with pytest.raises(judge.UsageError, match="'10.000', is no clear number"):
        upload(sheet.format("10.000"))


@pytest.mark.parametrize("name", ["grades.csv", "feedback.zip"])
def test_a_file_of_the_teacher_s_is_not_replaced(name):
    mine = write(f"out/{name}", "my own term gradebook")
    with pytest.raises(judge.UsageError, match=name):
        upload(worksheet())
    assert mine.read_text().startswith("my own") and len(list(Path("out").iterdir())) == 1


def test_a_grade_set_by_hand_is_kept_unless_the_teacher_asks():
    words = "Automatic grading: sum: wrong answer, 50 of 100. Regraded by hand: see me. -- Prof. K"
    cells, notices = upload(worksheet("85.00", comment=words))
    assert (cells[2], cells[5]) == ("85.00", words) and "--replace-grades" in notices[-1]
    cells, _ = upload(worksheet("85.00", comment=words), replace_grades=True)
    assert cells[2] == "62.50" and words in cells[5]
    assert upload(GRADEBOOK + "Ann Lee,7,A,,9.00,,", column="51")[0][3] == "9.00"
    assert upload(GRADEBOOK + "Ann Lee,7,A,,9.00,,", column="51", replace_grades=True)[0][3] == "6.25"


def test_a_second_upload_replaces_only_what_the_first_wrote():
    ours = upload(worksheet())[0][5]
    cells, _ = upload(worksheet("63", comment=f"Before. {ours} After."), 70)  # Moodle rounded the 62.50.
    assert cells[2] == "70.00" and "62.5" not in cells[5] and cells[5].split()[:2] == ["Before.", "After."]
    edited = ours.replace("wrong answer", "wrong answer (but see me)")
    assert edited in upload(worksheet(comment=edited), 70)[0][5]
    assert upload(worksheet("80.00", comment=ours), 70)[0][2] == "80.00"


def test_the_command_gives_moodle_s_order_and_names_the_rows_that_it_skips():
    cells, notices = upload(worksheet(changeable="No"))
    assert "worksheet first" in notices[0] and notices[-1].endswith("for: Ann Lee") and not cells[2]


@pytest.mark.parametrize(("number", "is_named"), [(72, True), (71, False), (9, False)])
def test_a_page_that_an_older_moodle_would_give_to_another_group_is_named(number, is_named):
    rows = ["Participant 71,Ann Lee,Red,,10.00", "Participant 72,Cy Diaz,Blue,,10.00"]
    sheet = write("w.csv", "\n".join(["Identifier,Full name,Group,Grade,Maximum grade", *rows]))
    student = Student("71", "Ann Lee", group="Red", roster_id="71")
    row = SubmissionResult(
        "Ann Lee", f"Red_{number}_assignsubmission_file", "", Verdict.AC, 100, student=student
    )
    notices = judge.write_upload(GradeResult("p", (row,), ResultKind.BATCH), "out", sheet)
    assert any("Red's page to Cy Diaz" in each for each in notices) is is_named
