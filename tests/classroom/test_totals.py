"""An assignment's settings and arithmetic, on made-up results."""

import pytest
from support import write

from judge import UsageError
from judge.classroom.assignment.settings import load_assignment
from judge.classroom.assignment.terms import terms_of
from judge.classroom.assignment.totals import added_up, graded_problem
from judge.classroom.downloads.hand_in import Attempt, HandIn
from judge.core.results.grade import GradeResult, SubmissionResult
from judge.core.results.kinds import ResultKind
from judge.core.results.student import Status, Student
from judge.core.verdict import Verdict

PROBLEMS = "problems:\n  sum: {points: 30}\n  area: {points: 70}\n"


def row(name, outcome):
    if isinstance(outcome, Status):
        return SubmissionResult(name, name, "", Verdict.SKIPPED, None, student=Student(name, status=outcome))
    verdict, score = (outcome, None) if outcome is Verdict.JE else (Verdict.WA, outcome)
    return SubmissionResult(name, name, "c", verdict, score, student=Student(name))


def totals(text="", when="", late=False, **outcomes):
    """Each student's outcomes on the two problems: a score out of 100, a status or JE."""
    assignment = load_assignment(write("week.yaml", PROBLEMS + text))
    hand_ins = [HandIn(name, name.title(), name, [Attempt([], when)], late, group="Red") for name in outcomes]
    terms, warnings = terms_of(assignment, hand_ins)
    problems = []
    for index, problem in enumerate(assignment.problems):
        rows = [row(name, pair[index]) for name, pair in outcomes.items()]
        problems.append(
            graded_problem(problem.name, problem.points, GradeResult("p", rows, ResultKind.BATCH))
        )
    return added_up(assignment, problems, terms).standings, warnings


def score(*arguments, **options):
    return totals(*arguments, **options)[0][0].score


def test_ties_share_a_place_and_open_totals_have_none():
    standings, _ = totals(
        a=(100, 0),
        b=(100, 100),
        c=(100, Status.MISSING),
        d=(50, 0),
        e=(100, Verdict.JE),
        f=(100, Status.AMBIGUOUS),
        g=(Status.MISSING, Status.MISSING),
    )
    assert [(each.score, each.place) for each in standings] == [
        (30, 2),
        (100, 1),
        (30, 2),
        (15, 4),
        *[(None, None)] * 3,
    ]


@pytest.mark.parametrize(
    ("rules", "when", "expected"),
    [
        ("late_penalty: 10% per day", "2026-03-01 17:00:59", 65),
        ("late_penalty: 10% per day", "2026-03-01 17:01", 55),
        ("late_penalty: 10% per day", "Monday, 2 March 2026, 5:01 PM", 45),
        ("late_penalty: 10% per day\nlate_penalty_limit: 25 points", "2026-03-09 17:00", 40),
        ("late_penalty: 2 points per hour", "2026-03-09 17:00", 0),
        ("late_penalty: 5 points", "2026-03-09 17:00", 60),
        ("late_penalty: 10% per day\nextensions: {Ann: 2026-03-03}", "2026-03-03 23:59", 65),
        ("late_penalty: 10% per day\nextensions: {ann: 2026-03-03, Red: 2026-03-09}", "2026-03-04 00:00", 55),
        (
            "late_penalty: 10%\noverrides: [{student: ann, handed_in: 2026-03-01 12:00}]",
            "2026-03-09 17:00",
            65,
        ),
    ],
)
def test_late_penalties(rules, when, expected):
    assert score(f"deadline: 2026-03-01 17:00\n{rules}", when, ann=(100, 50)) == expected


def test_a_late_mark_without_a_time_is_never_silent():
    rules = "deadline: 2026-03-01\nlate_penalty: 10% per day\nextensions: {bo: 2026-03-05}"
    standings, warnings = totals(rules, late=True, ann=(100, 100), bo=(100, 100))
    assert [each.score for each in standings] == [90, 100]
    assert warnings[1].endswith("time): Ann") and warnings[2].endswith("their extension: Bo")


def test_time_zones():
    when = "2026-03-01 16:30:00+00:00"
    assert score("deadline: 2026-03-01 17:00+01:00\nlate_penalty: 10%", when, ann=(100, 100)) == 90
    with pytest.raises(UsageError, match="needs one too"):
        totals("deadline: 2026-03-01 17:00", when, ann=(0, 0))


@pytest.mark.parametrize(
    ("deadline", "when", "expected"),
    [
        ("2026-12-11 23.59", "Friday, 11 December 2026, 11:30 PM", 100),
        ("2026-12-03 17:00 Uhr", "Donnerstag, 3. Dezember 2026, 16:03", 100),
        ("11 Dec 2026", "2026-12-11 23:59:30", 100),
        ("2026-12-11 17:00", "2026-12-11", 100),
        ("2026-12-11 00:00", "2026-12-11 00:01", 90),
        ("2026-12-11T17:00:00Z", "2026-12-11 17:30+01:00", 100),
        ("2026-12-11 17:00 Asia/Kolkata", "2026-12-11 20:00+05:30", 90),
        ("2026-07-01 17:00 America/Los_Angeles", "2026-07-01 17:30-07:00", 90),
        ("2026-10-31 20:00 America/New_York", "2026-11-02 00:30+00:00", 90),
        ("2026-10-31 20:00-04:00", "2026-11-01 19:30:00.000000000 -05:00", 90),
        ("2026-03-07 20:00 America/New_York", "2026-03-08 20:30-04:00", 80),
        ("2026-12-11 17:00+01:00", "2026-12-12 16:30+00:00", 80),
    ],
)
def test_a_deadline_is_read_one_way_and_days_are_the_calendar_s(deadline, when, expected):
    assert score(f"deadline: {deadline}\nlate_penalty: 10% per day", when, ann=(100, 100)) == expected


@pytest.mark.parametrize(
    "deadline",
    [
        "2026-13-03",
        "3 4 2026",
        "3.4.2026 17:00",
        "11 Dec 26",
        "2026-12-11 midnight",
        "2026-12-11 17",
        "2026-12-11 17:00 IST",
        "2026-07-01 17:00 PT",
        "2026-07-01 17:00 America/Gotham",
        "2026-11-01 01:30 America/New_York",
    ],
)
def test_a_deadline_that_could_mean_two_times_is_refused(deadline):
    with pytest.raises(UsageError, match=r"week\.yaml:4: in '"):
        totals(f"deadline: {deadline}", ann=(0, 0))


def test_adjustments_add_up_after_the_penalty_and_a_comment_changes_nothing():
    overrides = """overrides:
    - {student: Red, adjust: +5, reason: early demo}
    - {student: ann, adjust: -2.5, problem: sum, reason: no comments}
    - {student: bo, adjust: -50, reason: copied}
    - {student: cy, comment: See me}
    """
    outcomes = {"ann": (100, 100), "bo": (100, 0), "cy": (100, 0), "di": (Verdict.JE, 0)}
    standings, _ = totals("late_penalty: 10%\n" + overrides, late=True, **outcomes)
    assert [each.score for each in standings] == [92.5, 0, 25, None]
    assert standings[0].adjustments[-1].reason == "sum: no comments" and standings[2].comments == ("See me",)


def test_a_problem_s_override_comes_before_the_penalty_and_a_total_s_after():
    write(
        "overrides.yaml",
        """
        - {student: Red, problem: area, score: 40, reason: marked by hand}
        - {student: bo, score: 77, reason: ill}
    """,
    )
    (ann, bo, cy), _ = totals(
        "late_penalty: 10%\noverrides: overrides.yaml",
        late=True,
        ann=(100, 0),
        bo=(100, 0),
        cy=(Verdict.JE, 0),
    )
    assert (ann.raw_score, [each.points for each in ann.adjustments], ann.score) == (30, [40, -10], 60)
    assert ([each.points for each in bo.adjustments], bo.score) == ([40, -10, 17], 77)
    assert cy.score is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dedline: 2026-03-01", "week.yaml:4: unknown key 'dedline'; did you mean 'deadline'"),
        ("deadline: 01/02/2026", "week.yaml:4: in '01/02/2026' the day or the month may come first"),
        ("late_penalty: 10", "week.yaml:4: `late_penalty` needs its unit"),
        ("late_penalty: 10% per day", "week.yaml:4: a penalty that grows with time needs a `deadline`"),
        ("extensions: {Anne: 2026-03-01}", "week.yaml:4: nobody in the class is 'Anne'; did you mean 'Ann'"),
        ("overrides: [{student: ann, score: 5}]", "week.yaml:4: a `score` needs a `reason`"),
        ("overrides: [{student: ann, file: a.py}]", "a `file` needs the `problem`"),
        ("overrides: [{student: ann, problem: sun, file: a.py}]", "did you mean 'sum'"),
        ("overrides:\n" + "- {student: ann, score: 1, reason: r}\n" * 2, "week.yaml:6: this repeats line 5"),
        ("overrides: [{student: ann, score: +5, reason: bonus}]", "week.yaml:4: .*`adjust: \\+5`"),
        ("overrides: [{student: ann, score: -5, reason: rude}]", "`adjust: -5`"),
        ("overrides: [{student: ann, adjust: 5}]", "`adjust` needs a `reason`"),
        ("overrides:\n" + "- {student: ann, adjust: 1, reason: r}\n" * 2, "this repeats line 5"),
        ("overrides: lost.yaml", "week.yaml:4: lost.yaml: no such file"),
        ("  third: {problem: ./lost}", "week.yaml:4: lost: no such file"),
        ("  SUM: {}", "must differ in more than letter case"),
    ],
)
def test_bad_settings(text, message):
    with pytest.raises(UsageError, match=message):
        totals(text, ann=(0, 0))


def test_options_are_shared_unless_a_problem_has_its_own():
    write("week/c.py", "")
    text = 'lenient: yes\ntime_limit: 2\nproblems:\n a: {time_limit: 5, checker: "icpc:c.py", hidden: s}'
    assert load_assignment(write("week/week.yaml", text)).problems[0].options == {
        "lenient": True,
        "time_limit": 5,
        "checker": "icpc:week/c.py",
        "hidden": ("s",),
    }
