"""A week's work, from each platform's download to what its importers take."""

import csv
import io
import json
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import ADD_PY, pairs, replace_in, write, write_all, zipped

import judge

pytestmark = pytest.mark.slow

HIDDEN = "91735"
AREA = "w, h = map(int, input().split())\nprint(w * h)\n"
ECHO = "import sys\nline = input()\nprint(line, file=sys.stderr)\nprint(line)\n"
PEAK = """
def read_values():
    values = []
    for word in input().split():
        values.append(int(word))
    return values

def greatest(values):
    best = 0
    for index in range(len(values)):
        if values[index] > best:
            best = values[index]
    return best

print(greatest(read_values()))
"""
COPY = PEAK.replace("values", "xs").replace("best", "top").replace("greatest", "mx") + "# my own work\n"
SHORT_PEAK = "print(max(map(int, input().split())))\n"
WORK = {
    "Ann Lee": {"sum.py": ADD_PY, "area.py": AREA, "peak.py": PEAK},
    "Bo Chan": {"sum.py": ADD_PY + "#", "area.py": ECHO, "peak.py": COPY},
    "Team A": {"sum.py": ADD_PY + "##", "area.py": AREA + "#", "my_peak.py": SHORT_PEAK},
    "Eve Ng": {"add.py": ADD_PY + "###", "peak_1.py": SHORT_PEAK + "#", "peak_2.py": "print(0)"},
}
CLASS = [
    ("Ann Lee", 11, ""),
    ("Bo Chan", 12, ""),
    ("Cy Diaz", 13, "Team A"),
    ("Di Eck", 14, "Team A"),
    ("Eve Ng", 15, ""),
    ("Flo Ray", 16, ""),
]
TOTALS = {"Ann Lee": 75, "Bo Chan": 45, "Cy Diaz": 100, "Di Eck": 100, "Eve Ng": None, "Flo Ray": None}


@pytest.fixture(autouse=True)
def week():
    pairs(folder="course/sum")
    for problem, sample, secret in (
        ("area", ("2 3\n", "6\n"), (f"{HIDDEN} 1\n", f"{HIDDEN}\n")),
        ("peak", ("1 5 2\n", "5\n"), (f"-{HIDDEN}\n", f"-{HIDDEN}\n")),
    ):
        pairs(sample, folder=f"course/{problem}/sample"), pairs(secret, folder=f"course/{problem}/secret")
    write("course/overrides.yaml", "- {student: Bo Chan, problem: area, score: 10, reason: right <idea>}")
    write(
        "course/week3.yaml",
        """
        title: Week 3
        deadline: 2026-12-11 17:00
        late_penalty: 10% per day
        overrides: overrides.yaml
        problems:
          sum: {problem: ./sum, entry: sum.py, points: 20}
          area: {problem: ./area, entry: area.py, points: 30, hidden: secret}
          peak: {problem: ./peak, points: 50, hidden: secret}
        """,
    )


def sheet(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return write("sheet.csv", text.getvalue().encode("utf-8-sig"))


def read_sheet(path):
    return list(csv.reader(io.StringIO(Path(path).read_text("utf-8-sig"))))


def moodle():
    numbers = {name: number for name, number, _ in CLASS} | {"Team A": 16}
    files = {
        f"{who}_{numbers[who]}_assignsubmission_file/{name}": source
        for who, sources in WORK.items()
        for name, source in sources.items()
    }
    header = "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission)"
    rows = [[*header.split(","), "Last modified (grade)", "Feedback comments"]]
    for name, number, group in CLASS:
        status, day = ("Submitted - 2 hours late", "7:00") if name == "Bo Chan" else ("Submitted", "3:00")
        when = "-" if name == "Flo Ray" else f"Friday, 11 December 2026, {day} PM"
        rows.append([f"Participant {number}", name, status, group, "", "10.00", when, "-", ""])
    return write("download.zip", zipped(files)), sheet(rows)


def canvas():
    prefixes = {
        "Ann Lee": "leeann_11",
        "Bo Chan": "chanbo_LATE_12",
        "Team A": "teama_14",
        "Eve Ng": "ngeve_15",
    }
    named = [
        (prefixes[who], name, source) for who, sources in WORK.items() for name, source in sources.items()
    ]
    files = {f"{prefix}_{900 + at}_{name}": source for at, (prefix, name, source) in enumerate(named)}
    rows = [
        ["Student", "ID", "SIS Login ID", "Section", "Group", "Week 2 (54)", "Week 3 (55)", "Current Score"]
    ]
    rows.append(["    Points Possible", "", "", "", "", "5.00", "100.00", "(read only)"])
    for name, number, group in CLASS:
        rows.append([", ".join(name.split()[::-1]), number, f"u{number}", "A", group, "4.00", "", "80.00"])
    return write("download.zip", zipped(files)), sheet(rows)


def grade(cli, platform, *more):
    download, roster = platform()
    return cli("grade", "course/week3.yaml", "--batch", download, "--roster", roster, *more)


def uploaded(changing):
    """The new sheet's rows and the zip's pages, once it is seen that nothing else changed or leaked."""
    before, after = read_sheet("sheet.csv"), read_sheet("out/grades.csv")
    for heading in set(after[0]) - changing:
        was, now = ([row[rows[0].index(heading)] for row in rows] for rows in (before, after))
        assert was == now
    with zipfile.ZipFile("out/feedback.zip") as packed:
        pages = {name: packed.read(name).decode() for name in packed.namelist()}
    for text in (*pages.values(), str(after), *(path.read_text() for path in Path("pages").iterdir())):
        assert HIDDEN not in text and "secret/1" not in text and "most alike" not in text
    staff = Path("staff.html").read_text()
    assert HIDDEN in staff and "peak: Sources that are most alike" in staff
    return [dict(zip(after[0], row, strict=True)) for row in after[1:]], pages


OUTPUTS = ("--upload", "out", "--html", "staff.html", "--feedback", "pages", "--csv", "book.csv")


def test_from_moodle_and_back(cli, visit):
    done = grade(cli, moodle, *OUTPUTS, "--junit", "junit.xml")
    assert done.code == 1 and {each["name"]: each["score"] for each in done.json["submissions"]} == TOTALS
    copied = done.json["problems"][2]["result"]["similar"][0]
    assert (copied["a"], copied["b"]) == ("Ann Lee", "Bo Chan") and copied["wrong_answers"]
    rows, pages = uploaded({"Grade", "Feedback comments"})
    assert [row["Grade"] for row in rows] == ["7.50", "4.50", "10.00", "10.00", "", ""]
    assert "right &lt;idea&gt; (+10). handed in 2 hours late (-10)" in rows[1]["Feedback comments"]
    assert not rows[4]["Feedback comments"]
    # Moodle splits a name at '_' into anything, a participant's number, and a plugin's type and name.
    fields = {name: name.split("_", 4) for name in pages}
    assert all(parts[2:] == ["assignsubmission", "file", "feedback.html"] for parts in fields.values())
    by_number = {int(parts[1]): pages[name] for name, parts in fields.items()}
    everyone = [name for name, _, _ in CLASS] + ["Team A"]
    named = {number: [each for each in everyone if each in page] for number, page in by_number.items()}
    assert named == {11: ["Ann Lee"], 12: ["Bo Chan"], 15: ["Eve Ng"], 16: ["Team A"]}
    assert (
        "Tell your teacher which one you meant" in by_number[15]
        and "no file is called sum.py" in by_number[15]
    )

    book = list(csv.DictReader(io.StringIO(Path("book.csv").read_text("utf-8-sig"))))
    columns = ("sum", "area", "peak", "raw_score", "override", "late_penalty", "score", "late", "place")
    assert [book[1][name] for name in columns] == ["20", "0", "25", "45", "10", "-10", "45", "late", "4"]
    assert [row["place"] for row in book] == ["3", "4", "1", "1", "", ""]
    assert len(ElementTree.parse("junit.xml").findall("testsuite")) == 6

    page = visit("staff.html")
    names = page.locator("#students tbody tr:visible th")
    assert names.all_inner_texts()[:4] == ["Cy Diaz", "Di Eck", "Ann Lee", "Bo Chan"]
    page.select_option("#state", "ambiguous")
    assert names.all_inner_texts() == ["Eve Ng"]
    page.click("#students tr:visible a")
    assert "Eve Ng: no total yet" in page.inner_text("main")


def test_from_canvas_and_back_and_again_from_the_saved_result(cli):
    done = grade(cli, canvas, *OUTPUTS)
    rows, pages = uploaded({"Week 3 (55)"})
    assert [row["Week 3 (55)"] for row in rows] == ["100.00", "75", "45", "100", "100", "", ""]
    # Canvas takes the first two numbers for a user, and for a file that this user handed in.
    handed_in = {
        tuple(filter(str.isdigit, name.split("_")))[:2] for name in zipfile.ZipFile("download.zip").namelist()
    }
    addressed = {tuple(filter(str.isdigit, name.split("_")))[:2] for name in pages}
    assert addressed <= handed_in and sorted(user for user, _ in addressed) == ["11", "12", "14", "15"]
    assert list(rows[0]) == ["Student", "ID", "SIS Login ID", "Section", "Week 3 (55)"]
    assert "charged for one period" in done.err

    write("saved.json", json.dumps(done.json).encode())
    again = cli("report", "saved.json", "--roster", "sheet.csv", "--upload", "again", "--csv", "again.csv")
    assert again.code == 0 and read_sheet("again/grades.csv") == read_sheet("out/grades.csv")
    assert read_sheet("again.csv") == read_sheet("book.csv")


def test_a_regrade_keeps_adjustments_runs_only_what_changed_and_says_who_moved(cli):
    first = judge.grade_assignment("course/week3.yaml", moodle()[0], roster="sheet.csv")
    judge.write_report(first, json="first.json")
    with open("course/overrides.yaml", "a") as file:
        file.write(
            "\n- {student: 15, problem: peak, file: peak_1.py}\n- {student: 15, problem: sum, file: add.py}"
        )
    replace_in("course/week3.yaml", "problems:", "extensions: {Bo Chan: 2026-12-12}\nproblems:")
    done = grade(cli, moodle, "--resume", "--compare", "first.json")
    moved = {each["name"]: (each["score_after"], each["reasons"]) for each in done.json["changes"]}
    assert moved == {
        "Bo Chan": (55, ["no longer handed in 2 hours late (-10)"]),
        "Eve Ng": (70, ["sum: missing before, graded now", "peak: ambiguous before, graded now"]),
    }
    assert done.json["reused"] >= 9 and "45 -> 55" in done.out


def test_a_dry_run_runs_and_writes_nothing(cli):
    done = grade(cli, moodle, "--dry-run", "--upload", "out")
    assert done.code == 0 and not Path("out").exists() and not Path("reports").exists()
    assert "my_peak.py was taken for peak by its name" in done.out and "layout: moodle" in done.out


def test_lenient_reaches_each_problem_and_a_judge_error_leaves_the_total_empty():
    files = {
        "ann/sum.py": "print(sum(map(int, open('in.txt').read().split())))",
        "bo/sum.py": ADD_PY,
        "bo/area.py": AREA,
    }
    write_all(files | {"bo/peak.lost": "1"}, "class")
    write("course/overrides.yaml", "")
    lost = write("lost.yaml", "lost: {extensions: .lost, run: 'no-such-tool {main}'}")
    result = judge.grade_assignment("course/week3.yaml", "class", lenient=True, languages=lost)
    assert [each.score for each in result.submissions] == [20, None] and result.exit_code == 3
    assert result.problems[0].result.submissions[0].accommodations


def test_hidden_sets_add_up_and_an_interrupt_gives_an_assignment_s_result():
    download = write_all({"ann/area.py": AREA, "ann/peak.py": PEAK}, "class")
    write("course/overrides.yaml", "")
    result = judge.grade_assignment("course/week3.yaml", download, hidden="sample", explain=True)
    assert [each.hidden for each in result.problems[1].result.submissions[0].sets] == [True, True]
    assert "area: not explained, since it has no reference solution" in result.warnings
    with pytest.raises(judge.UsageError, match="no problem has the case set 'secrets'"):
        judge.grade_assignment("course/week3.yaml", download, hidden="secrets")

    def press_ctrl_c(progress):
        if progress.stage == "grading peak":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        judge.grade_assignment("course/week3.yaml", download, progress=press_ctrl_c)
    assert stop.value.result.kind == "assignment" and "--resume" in judge.format_result(stop.value.result)
    (row,) = stop.value.result.submissions
    assert [each.score for each in row.sets] == [None, 30, None] and row.score is None


@pytest.mark.parametrize(
    "status",
    [
        "Submitted for grading - Extension granted until: Monday, 14 December 2026, 5:00 PM",
        "Zur Bewertung abgegeben - Verlängertes Abgabeende bis: Montag, 14. Dezember 2026, 17:00 - ",
    ],
)
def test_the_worksheet_s_extension_counts(status):
    header = ["Identifier", "Full name", "Status", "Last modified (submission)"]
    roster = sheet([header, ["Participant 11", "Ann Lee", status, "Sunday, 13 December 2026, 4:00 PM"]])
    download = write_all({"Ann Lee_11_assignsubmission_file/sum.py": ADD_PY}, "class")
    write("course/overrides.yaml", "")
    (row,) = judge.grade_assignment("course/week3.yaml", download, roster=roster).submissions
    assert row.score == 20 and "extension until 2026-12-14 17:00" in row.notes


@pytest.mark.parametrize("later", ["notes.pdf", "area.py"])
def test_the_newest_graded_file_decides_lateness(later):
    work = {"Dec 11, 2026 400 PM - sum.py": ADD_PY, f"Dec 14, 2026 400 PM - {later}": AREA}
    download = write_all({f"101-5 - Ann Lee - {name}": text for name, text in work.items()}, "class")
    write("course/overrides.yaml", "")
    (row,) = judge.grade_assignment("course/week3.yaml", download).submissions
    assert (row.score, row.student.late) == (20, later == "area.py")


def test_a_problem_s_reference_explains_a_failure():
    write("course/ref.py", AREA)
    write("course/one.yaml", "problems: {area: {problem: ./area, reference: ref.py}}")
    result = judge.grade_assignment("course/one.yaml", write_all({"ann.py": ECHO}, "class"), explain=True)
    assert result.problems[0].result.submissions[0].counterexample


def test_on_a_cluster(tmp_path):
    from workers.test_cluster import Cluster

    cluster = Cluster(tmp_path)
    try:
        cluster.add_workers(remote=({}, ()))
        result = judge.grade_assignment(
            "course/week3.yaml", moodle()[0], roster="sheet.csv", scheduler=cluster.address
        )
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()
    assert {each.name: each.score for each in result.submissions} == TOTALS
    assert {
        test.worker.rpartition("/")[2]
        for problem in result.problems
        for test in problem.result.submissions[0].tests
    } == {"remote"}
