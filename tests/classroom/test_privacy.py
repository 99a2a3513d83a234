"""A marker in a hidden test, or in one student's terms, is in no file that is meant for anyone else."""

import random
import zipfile
from pathlib import Path

import pytest
from support import write, write_all

import judge

pytestmark = pytest.mark.slow

ECHO = "import sys\nline = input()\nprint('err', line, file=sys.stderr)\nprint('out', line)\n"
CRASH = "raise ValueError(input())\n"
CHECKER = 'cat "$1" "$2" > "$3/judgemessage.txt"; exit 43'
PEOPLE = {"Ann Lee": (70, "Red"), "Bo Chan": (71, "Red"), "Cy Diaz": (72, "Blue"), "Di Eng": (73, "Blue")}
SHEETS = {
    "moodle": (
        "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission),Feedback comments",
        "Participant {0},{1},Submitted,{2},,100.00,2026-12-12 16:00,",
    ),
    "canvas": ("Student,ID,Section,Week (5),Group", "{1},{0},A,,{2}"),
}
DOWNLOADS = {  # Each team's number at Moodle is also that of a member of the other team.
    "moodle": {"Red_72_assignsubmission_file/sum.py": ECHO, "Blue_70_assignsubmission_file/sum.py": CRASH},
    "canvas": {"red_LATE_70_901_sum.py": ECHO, "blue_LATE_72_902_sum.py": CRASH},
}


def texts(*paths):
    files = [file for path in map(Path, paths) for file in (path.rglob("*") if path.is_dir() else [path])]
    return "".join(file.read_text() for file in files if file.is_file())


def graded(platform, terms, **options):
    header, row = SHEETS[platform]
    write("sheet.csv", "\n".join([header, *(row.format(key, n, team) for n, (key, team) in PEOPLE.items())]))
    write("week.yaml", f"deadline: 2026-12-11\nlate_penalty: 10%\nproblems: {{sum: ./sum}}\n{terms}")
    download = write_all(DOWNLOADS[platform], "class")
    result = judge.grade_assignment("week.yaml", download, roster="sheet.csv", jobs=1, **options)
    judge.write_report(result, json="saved.json", feedback="pages", csv="book.csv", html="staff/index.html")
    judge.write_upload(judge.load_result("saved.json"), "out", "sheet.csv")
    with zipfile.ZipFile("out/feedback.zip") as packed:
        return result, {name: packed.read(name).decode() for name in packed.namelist()}


@pytest.mark.parametrize("seed", range(4))
def test_a_hidden_test_reaches_no_student(seed):
    rng = random.Random(seed)
    name, given, answer = markers = [f"mark{rng.getrandbits(40):x}" for _ in range(3)]
    folder, setting = [("secret", ""), ("more/Hidden", ""), ("PRIVATE", ""), ("Exam", "hidden: exam")][seed]
    tests = {"open/1.in": "1 2\n", "open/1.ans": "3\n"}
    write_all(tests | {f"{folder}/{name}.in": f"{given}\n", f"{folder}/{name}.ans": f"{answer}\n"}, "sum")
    checker = {"checker": f"icpc:{write('check.sh', CHECKER)}"} if seed % 2 else {}
    result, pages = graded(["moodle", "canvas"][seed // 2], setting, **checker)
    assert all(marker in texts("staff") for marker in markers)
    alone = judge.grade("./sum", write("a.py", ECHO), hidden=["Exam"] if setting else None, jobs=1, **checker)
    for at, each in enumerate((result, alone)):
        targets = {kind: f"shown/{at}.{kind}" for kind in ("json", "csv", "junit", "html")}
        judge.write_report(each, for_students=True, **targets)
    judge.write_report(alone, gradescope="shown/results.json")
    everything = texts("pages", "shown", "out/grades.csv") + "".join(pages.values())
    assert "1 2" in everything and not [marker for marker in markers if marker in everything]


@pytest.mark.parametrize("platform", SHEETS)
def test_a_student_s_terms_reach_nobody_else(platform):
    write_all({"1.in": "1 2\n", "1.ans": "3\n"}, "sum")
    shared = "overrides:\n- {student: Red, adjust: +7, reason: team-bonus, comment: team-words}\n"
    own = (
        "- {student: Ann Lee, problem: sum, score: 41, reason: own-score}\n"
        "- {student: Ann Lee, adjust: +5, reason: own-bonus, comment: own-words}\n"
        "extensions: {Ann Lee: 2027-01-19}"
    )
    _, without = graded(platform, shared)
    result, pages = graded(platform, shared + own, resume=True)
    assert pages == without
    red, blue = (next(pages[n] for n in pages if n.lower().startswith(team)) for team in ("red", "blue"))
    assert "team-bonus" in red and "team-words" in red and "team-" not in blue and "Ann" not in red
    assert sorted(name.split("_")[:2] for name in pages) == sorted(
        name.replace("_LATE", "").split("_")[:2] for name in DOWNLOADS[platform]
    )

    markers = ("own-score", "own-bonus", "own-words", "2027-01-19")
    judge.write_report(result, for_students=True, json="shown/r.json", csv="shown/r.csv", html="shown/r.html")
    others = texts("shown", *(page for page in Path("pages").iterdir() if "Ann" not in page.name))
    assert not [marker for marker in markers if marker in others]
    assert all(marker in texts(path) for marker in markers for path in ("pages/Ann-Lee-70.html", "book.csv"))
    hers, *rest = Path("out/grades.csv").read_text().splitlines()[1:]
    assert "53" in hers and "own-" not in "".join(rest) and ("own-words" in hers) == (platform == "moodle")
