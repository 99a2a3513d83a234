"""What a student sees, and what becomes of a folder that is used twice."""

import csv
import dataclasses
from pathlib import Path

import pytest
from support import write

import judge
from judge.core.comparison import Failure, FailureKind
from judge.core.results.cause import Cause, CauseKind
from judge.core.results.counterexample import Counterexample, Validity
from judge.core.results.grade import CaseView, GradeResult, SetResult, SubmissionResult, TestResult
from judge.core.results.kinds import ResultKind
from judge.core.results.student import Student
from judge.core.verdict import Verdict
from judge.reports.classroom.overview import overview_of
from judge.reports.classroom.student_view import for_student, result_for_student
from judge.reports.terminal.grade import lines as terminal_lines

WA = Verdict.WA
SETS = (SetResult("open", WA, 0, 50, tests=("open/1",)), SetResult("closed", WA, 0, 50, True, ("closed/1",)))


def failed(name, got="4", **fields):
    return TestResult(name, WA, **{"failures": (Failure(1, "3", got, kind=FailureKind.VALUE),)} | fields)


def submission(name="ann", **fields):
    fields = {"tests": (failed("open/1"),), "sets": SETS, "student": Student(name, name)} | fields
    return SubmissionResult(name, name, "python", WA, 0, **fields)


def batch(*submissions, problem="sum", **fields):
    return GradeResult(problem, submissions, ResultKind.BATCH, problem, **fields)


def test_nothing_from_a_hidden_test_or_for_the_staff_is_shown():
    checkers = (Failure(1, message="SECRET", kind=FailureKind.CHECKER),)
    row = submission(
        tests=(
            failed("closed/1", "SECRET", stderr="SECRET", expected="SECRET", output="SECRET"),
            failed(
                "open/1",
                failures=checkers,
                message="SECRET",
                staff_only=True,
                accommodations=("was given the file 'SECRET'",),
            ),
        ),
        cause=Cause(CauseKind.CRASH, "SECRET", "closed/1"),
        counterexample=Counterexample(WA, "SECRET", "", "", origin="closed/1"),
        accommodations=("was given the file 'SECRET'",),
        staff_notes=("SECRET",),
    )
    result = batch(
        row, cases={"closed/1#1": CaseView("SECRET"), "open/1#1": CaseView("1 2")}, warnings=("SECRET",)
    )
    shown = result_for_student(result, show_counterexamples=True, show_inferred=True)
    assert "SECRET" not in repr(shown) and "closed/1" not in repr(shown) and list(shown.cases) == ["open/1#1"]
    assert shown.submissions[0].cause.message == "the program crashed"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"staff_only": True, "team_message": "too small"}, "too small"),
        ({"staff_only": True}, "the checker did not accept this output"),
        ({}, "should be 3"),
    ],
)
def test_a_checker_s_words(fields, said):
    failures = (Failure(1, message="should be 3", kind=FailureKind.CHECKER),)
    shown, _ = for_student(submission(tests=(failed("open/1", failures=failures, **fields),)), {}, False)
    assert shown.tests[0].failures[0].message == said


def test_a_result_of_the_first_release_keeps_a_checker_s_words_back():
    old = failed("open/1", failures=(Failure(1, message="SECRET"),), message="SECRET")
    assert "SECRET" not in repr(for_student(submission(tests=(old,)), {}, False))


def test_an_inferred_counterexample_needs_the_teacher_s_word():
    example = Counterexample(WA, "1 1", "2", "4", validity=Validity.INFERRED)

    def is_shown(example, *allowed):
        return for_student(submission(counterexample=example), {}, *allowed)[0].counterexample is not None

    assert [is_shown(example, *allowed) for allowed in ((False, True), (True, False), (True, True))] == [
        0,
        0,
        1,
    ]
    assert not is_shown(dataclasses.replace(example, from_hidden=True), True, True)


def listed(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_a_folder_used_twice_holds_no_stale_page_and_loses_nothing_of_the_user_s():
    judge.write_report(batch(submission("ann"), submission("bo"), submission("cy")), feedback="out")
    write("out/notes.html", "mine"), write("out/di.html", "mine too")
    write("out/eve.html", '<p class="kicker">Feedback</p> from the first release')
    edited = Path("out/cy.html").read_text() + "Well done!"
    write("out/cy.html", edited.encode())
    (notice,) = judge.write_report(batch(submission("ann"), submission("di")), feedback="out")
    assert listed("out") == ["ann.html", "di.html", "notes.html"] and "out-earlier-1" in notice
    assert listed("out-earlier-1") == ["cy.html", "di.html", "eve.html"]
    assert Path("out-earlier-1/cy.html").read_text() == edited

    assert not judge.write_report(batch(submission("ann")), feedback="out")
    judge.write_report(batch(submission("ann"), problem="area"), feedback="out")
    assert listed("out") == ["ann.html", "notes.html"] and "area" in Path("out/ann.html").read_text()
    assert listed("out-earlier-2") == ["ann.html"]


def test_the_field_is_grouped_by_cause_and_silence_is_no_identical_answer():
    silent = {"tests": (failed("open/1", ""),), "cause": Cause(CauseKind.OPENS_FILE, "it opens in.txt")}
    teammates = [
        dataclasses.replace(
            submission(name, student=Student(name, group="Red"), source_digest="1"), path="red"
        )
        for name in "fg"
    ]
    result = batch(*(submission(name, **silent) for name in "abc"), submission("d"), *teammates)
    overview = overview_of("", result, [""] * 6)
    assert [[each.name for each in group] for group in overview.same_answers] == [["d", "f", "g"]]
    assert not overview.same_sources
    judge.write_report(result, html="staff.html")
    assert "<b>3</b> open a file by name" in Path("staff.html").read_text()


def test_those_who_use_files_are_counted_together_whatever_they_call_them():
    used = [
        submission(name, accommodations=(f"was given the test as the file '{name}.in'",)) for name in "abc"
    ]
    ((words, group),) = overview_of("", batch(*used), [""] * 3).accommodations
    assert (words, len(group)) == ("was given the test as a file of its own naming", 3)


def test_the_terminal_gives_each_cause_and_counts_the_shared_ones():
    silent = {"tests": (failed("open/1", ""),), "cause": Cause(CauseKind.OPENS_FILE, "it opens in.txt")}
    said = list(terminal_lines(batch(*(submission(name, **silent) for name in "abc"))))
    assert said.count("  Likely cause: it opens in.txt") == 3
    assert "Likely causes: 3 open a file by name" in said


@pytest.mark.parametrize("name", ["=1+1", "A;=1+1", 'A;"=1+1', "A; @SUM(1)", "\uff1d1"])
@pytest.mark.parametrize("separator", ",;")
def test_a_name_is_no_formula_whichever_sign_parts_the_cells(name, separator):
    judge.write_report(batch(submission(name)), csv="grades.csv")
    rows = csv.reader(Path("grades.csv").read_text("utf-8-sig").splitlines(), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.lstrip(' "').startswith(("=", "@", "\uff1d"))]


def test_accommodations_reach_the_gradebook_and_the_feedback():
    judge.write_report(
        batch(submission(accommodations=("built as C++11",))), csv="grades.csv", feedback="out"
    )
    assert all("built as C++11" in Path(name).read_text() for name in ("grades.csv", "out/ann.html"))
