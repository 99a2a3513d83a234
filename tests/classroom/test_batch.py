import csv
import io
import os
import signal
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import ADD_PY, PROGRAMS, pairs, replace_in, require, wait_until, write, write_all, zipped

import judge

pytestmark = pytest.mark.slow

WRONG = "print(4)\n"
PDF = b"%PDF-1.4\n"


def rows(batch, **options):
    return {each.student.id: each for each in judge.grade_batch(pairs(), batch, **options).submissions}


def outcomes(batch, **options):
    return {
        key: each.verdict if each.student.status == "graded" else each.student.status
        for key, each in rows(batch, **options).items()
    }


@pytest.fixture(params=["folder", "zip", "zip of a folder"])
def download(request):
    def made(files):
        if request.param == "folder":
            return write_all(files, "class")
        return write(
            "class.zip",
            zipped({"class/" * (request.param != "zip") + name: content for name, content in files.items()}),
        )

    return made


def test_a_file_or_folder_each(download):
    files = {
        "ann.PY": ADD_PY,
        "ann.pdf": PDF,
        "bo/hw/src/sum.py": "import helper\nhelper.go()",
        "bo/hw/src/helper.py": f"def go():\n    {ADD_PY}",
        "bo/.idea/x.py": WRONG,
        "bo/__MACOSX/._sum.py": b"\0",
        "cy.zip": zipped({"inner.zip": zipped({"a.py": WRONG}), "report.pdf": PDF}),
        "di/report.pdf": PDF,
        "ed/first.py": ADD_PY,
        "ed/second.py": WRONG,
        "flo/a.py": ADD_PY,
        "flo/backup.zip": zipped({"a.py": ADD_PY}),
        "gus.py": "print(",
        "hal.zip": b"not a zip",
        ".DS_Store": b"",
        "README.md": "Lab 1",
    }
    batch = download(files)
    assert outcomes(batch) == {
        "ann": "AC",
        "bo": "AC",
        "cy": "WA",
        "di": "missing",
        "ed": "ambiguous",
        "flo": "AC",
        "gus": "CE",
        "hal": "refused",
    }
    found = rows(batch, dry_run=True)
    assert (
        "report.pdf" in found["di"].message
        and "first.py, second.py" in found["ed"].message
        and "would run sum.py, helper.py" in found["bo"].message
    )
    assert "not second.py" in rows(batch, entry=["first.*"], dry_run=True)["ed"].notes[0]


def test_moodle(download):
    found = rows(
        download(
            {
                "José Núñez_101_assignsubmission_file/a.py": ADD_PY,
                "José Núñez_102_assignsubmission_file_/deep/a.py": WRONG,
                "王 芳_103_assignsubmission_file_my_sum.py": ADD_PY,
                "王 芳_103_assignsubmission_file_notes.pdf": PDF,
                "Participant_104_assignsubmission_onlinetext/onlinetext.html": "sorry",
            }
        )
    )
    assert {key: (each.name, each.score) for key, each in found.items()} == {
        "101": ("José Núñez", 100),
        "102": ("José Núñez", 0),
        "103": ("王 芳", 100),
        "104": ("Participant", None),
    }


def test_canvas(download):
    files = {
        "doejane_11_901_sum-1.py": "import helper",
        "doejane_11_902_helper-2.py": ADD_PY,
        "doejane_LATE_12_903_a_1_2_b.py": WRONG,
        "LATE_anon_13_904_a.py": ADD_PY,
        "roerick_14_text.html": "sorry",
    }
    assert {key: (each.student.late, each.score) for key, each in rows(download(files)).items()} == {
        "11": (False, 100),
        "12": (True, 0),
        "13": (True, 100),
        "14": (False, None),
    }


def test_names_that_only_look_like_canvas_and_git_folders():
    assert (
        len(rows(write_all({"lab_1_2_ann.py": ADD_PY, "lab_1_2_bo.py": ADD_PY}, "flat"), dry_run=True)) == 2
    )
    repositories = write_all(
        {"lab1-ann/a.py": ADD_PY, "lab1-ann/.git/hooks/x.py": WRONG, "lab1-bo/a.py": ADD_PY}, "git"
    )
    (repositories / "lab1-cy").mkdir()
    assert [(each.name, each.score) for each in rows(repositories).values()] == [
        ("ann", 100),
        ("bo", 100),
        ("cy", None),
    ]


def test_gbk_names_and_a_tar():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        tar.add(write("a.py", ADD_PY))
    data = zipped({"ZZZZ/a.py": ADD_PY, "bo.tar.gz": packed.getvalue()}).replace(
        b"ZZZZ", "张三".encode("gbk")
    )
    assert outcomes(write("class.zip", data)) == {"张三": "AC", "bo": "AC"}


def test_a_bad_archive_affects_its_owner_alone(tmp_path):
    answer = pairs().resolve() / "1.ans"
    link, nested = zipfile.ZipInfo("a.py"), zipped({"a.py": ADD_PY})
    link.external_attr = 0o120777 << 16
    for _ in range(4):
        nested = zipped({"deeper.zip": nested})
    files = {
        "fine.py": ADD_PY,
        "climb.zip": zipped({"../../escaped.py": ADD_PY}),
        "outer/../../escaped.py": ADD_PY,
        "link.zip": zipped({link: str(answer)}),
        "huge.zip": zipped({"a.py": ADD_PY, "zeros": bytes(257 << 20)}),
        "many.zip": zipped({f"{index}.txt": "" for index in range(10_001)}),
        "nested.zip": nested,
    }
    assert outcomes(write("class.zip", zipped(files))) == dict.fromkeys(
        ["climb", "outer", "huge", "many", "nested"], "refused"
    ) | {"fine": "AC", "link": "missing"}
    assert not list(tmp_path.parent.rglob("escaped.py"))
    write("linked/ann/a.py", ADD_PY)
    Path("linked/bo.py").symlink_to("ann/a.py")
    assert outcomes("linked") == {"ann": "AC", "bo": "missing"}


@pytest.mark.parametrize(
    "roster",
    [
        "id,name\n007,Zoë Li\n8,Bo\n".encode(),
        (
            "\ufeffCS 101, autumn;;\r\n\r\n STUDENT ID ;First Name;LAST NAME\r\n7;Zoë;Li\r\n;;\r\n8;Bo;\r\n"
        ).encode(),
        'sep=;\n"Full name";"Identifier"\n"Zoë Li";"Participant 7"\nBo;Participant 8'.encode("cp1252"),
        "No.\tName\tUser_ID\n8\tZoë Li\t7.0\n9\tBo\t8\n".encode("utf-16"),
    ],
)
def test_a_roster_adds_names_and_absentees(roster):
    found = rows(
        write_all({"007.py": ADD_PY, "stranger.py": ADD_PY}, "class"),
        roster=write("roster.csv", roster),
        encoding="cp1252",  # One letter is too little to guess by. It does not apply to Unicode.
        dry_run=True,
    )
    assert {key: (each.name, each.student.status) for key, each in found.items()} == {
        "007": ("Zoë Li", "graded"),
        "8": ("Bo", "absent"),
        "stranger": ("stranger", "graded"),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2", "roster.csv:1: no header"),
        ("id,name\n1,Ann\n1,Bo", "roster.csv:3: the id '1' is also on line 2"),
    ],
)
def test_a_bad_roster(text, message):
    with pytest.raises(judge.UsageError, match=message):
        rows(write_all({"1.py": ADD_PY}, "class"), roster=write("roster.csv", text))


def test_the_gradebook(cli):
    write_all({"=cmd().py": ADD_PY, "王芳.py": WRONG, "zoë.rs": "fn main() {}"}, "class")
    done = cli(
        "grade",
        pairs(),
        "--batch",
        "class",
        "--csv",
        "grades.csv",
        "--junit",
        "grades.xml",
        env={"PATH": "/nonexistent"},
    )
    assert (
        done.code == 3
        and Path("grades.csv").read_bytes().startswith(b"\xef\xbb\xbfid,name,")
        and done.json["sandbox"]["mode"] == "required"
    )
    book = list(csv.DictReader(io.StringIO(Path("grades.csv").read_text("utf-8-sig"))))
    assert [(row["name"], row["verdict"], row["score"]) for row in book] == [
        ("'=cmd()", "AC", "100"),
        ("zoë", "JE", ""),
        ("王芳", "WA", "0"),
    ]
    assert (
        "judge error" in book[1]["status"] and len(ElementTree.parse("grades.xml").findall("testsuite")) == 3
    )


def test_a_batch_requires_confinement(cli):
    launcher = (sys.executable, PROGRAMS / "forbid.py", "landlock", sys.executable, "-m", "judge")
    done = cli("grade", pairs(), "--batch", write_all({"a.py": ADD_PY}, "class"), launcher=launcher)
    assert done.code == 3 and "confinement is required" in done.err


def test_feedback_holds_nothing_hidden_and_nothing_of_others(cli):
    cli("new", "peak")
    write("cases/peak/secret.yaml", 'hidden: true\ncases: [{input: "3\\n-917 -918 -919"}]')
    Path("cases/peak/random.yaml").unlink()
    echo = (
        "import sys\ndata = sys.stdin.read()\nprint(data, file=sys.stderr)\n"
        "print('Case 1:', 9 if '4 9' in data else data)\n"
    )
    write_all(
        {
            "annika.py": echo,
            "bodo.py": echo + "assert '4 9' in data, data",
            "cyrus.py": "print('Case 1: 12345')",
        },
        "class",
    )
    words = ("grade", "peak", "--batch", "class", "--explain", "--html", "staff.html", "--feedback", "out")
    for extra in ((), ("--show-counterexamples", "--resume")):
        assert cli(*words, *extra).code == 1
        pages = {path.stem: path.read_text() for path in Path("out").iterdir()}
        assert sorted(pages) == ["annika", "bodo", "cyrus"] and "-918" in Path("staff.html").read_text()
        for name, page in pages.items():
            assert "-917" not in page and "-918" not in page and "secret/1" not in page and "(hidden)" in page
            assert not any(other in page for other in pages if other != name)
        # Those who fail only on the hidden test are shown a fresh input, made from the `read`.
        assert "12345" in pages["cyrus"]
        assert ["Smallest failure" in page for page in pages.values()] == [bool(extra)] * 3


def test_a_checker_s_message_for_the_staff_stays_with_them():
    checker = write("check.sh", 'echo "the answer is 3" > "$3/judgemessage.txt"; exit 43')
    result = judge.grade_batch(pairs(), write_all({"ann.py": WRONG}, "class"), checker=f"icpc:{checker}")
    judge.write_report(result, html="staff.html", feedback="out")
    assert ["the answer is 3" in Path(page).read_text() for page in ("staff.html", "out/ann.html")] == [
        True,
        False,
    ]


def slow_class(size=8):
    return write_all(
        {
            f"s{index}.py": f"import time\ntime.sleep(.3)\nprint({3 + index % 2}) # {index}"
            for index in range(size)
        },
        "class",
    )


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_batch_resumes_to_the_same_gradebook(cli, tmp_path, how):
    words = ["grade", str(pairs()), "--batch", str(slow_class()), "--csv", "grades.csv", "-j", "1"]
    env = {"JUDGE_CACHE_DIR": str(tmp_path / "cache")}
    with subprocess.Popen(
        [sys.executable, "-m", "judge", *words], env=os.environ | env, stdout=subprocess.DEVNULL
    ) as run:
        wait_until(lambda: len(list(tmp_path.glob("cache/*/results/[0-9a-f]*"))) >= 2)
        run.send_signal(how)
    assert not Path("grades.csv").exists()
    (pin,) = tmp_path.glob("cache/*/.pins/*")
    assert all(path.name in pin.read_text() for path in tmp_path.glob("cache/*/results/[0-9a-f]*"))
    assert 2 <= cli(*words, "--resume", env=env).json["reused"] < 8 and not pin.exists()
    resumed = Path("grades.csv").read_bytes()
    assert cli(*words[:-2], env=env).json["reused"] == 0 and Path("grades.csv").read_bytes() == resumed


def test_a_batch_resumes_after_a_full_disk(cli, tmp_path):
    require("unshare")
    small = tmp_path / "small"
    small.mkdir()
    script = (
        f'mount -t tmpfs -o size=76k tmpfs {small}; "$@" >/dev/null; echo "first $?"; '
        f'mount -o remount,size=50m {small}; "$@" --resume'
    )
    launcher = ("unshare", "-Urm", "sh", "-c", script, "-", sys.executable, "-m", "judge")
    done = cli(
        "grade",
        pairs(),
        "--batch",
        slow_class(),
        "-j",
        "1",
        launcher=launcher,
        env={"JUDGE_CACHE_DIR": str(small)},
    )
    assert "first 3" in done.out and done.verdicts == ["AC", "WA"] * 4 and done.json["reused"] >= 1


def test_resuming_gives_what_a_fresh_run_gives_after_any_change(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONUSERBASE", str(tmp_path / "user"))
    library = f"user/lib/python{sysconfig.get_python_version()}/site-packages/course.py"
    write(library.replace("course", "other"), "")
    write_all({"ann.py": "import course\nprint(course.ANSWER)", "bo.py": "print('3.0')"}, "class")
    tests, options = pairs(), {}
    # The user's own packages are seen only by a Python that is not a virtual environment's.
    python = f"python: {{run: '{os.path.realpath(sys.executable)} {{main}}'}}"
    options["languages"] = write("languages.yaml", python)

    def graded(**more):
        rows = judge.grade_batch(tests, "class", jobs=1, **options, **more).submissions
        return [(each.verdict, each.score, [test.verdict for test in each.tests]) for each in rows]

    changes = [
        lambda: write(library, "ANSWER = 3"),
        lambda: write(library, "ANSWER = 44"),
        lambda: write(tests / "1.ans", "44\n"),
        lambda: write("class/ann.py", "print('44.0')"),
        lambda: options.update(checker="numbers"),
    ]
    before = graded()
    for change in changes:
        change()
        resumed = graded(resume=True)
        assert resumed == graded() != before
        before = resumed


def test_names_in_an_ascii_locale(cli):
    write_all({"1/sum.py": ADD_PY, "Jörg/sum.py": ADD_PY}, "class")
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    roster = write("roster.csv", "id,name\n1,Zoë Müller\n".encode())
    done = cli("grade", pairs(), "--batch", "class", "--roster", roster, "--feedback", "out", env=env)
    assert done.code == 0 and sorted(os.listdir("out")) == ["Jörg.html", "Zoë-Müller-1.html"]


def test_only_what_changed_is_run_again_and_a_rejudge_says_who_moved(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "cache"))
    write_all({"ann.py": ADD_PY, "bo.py": "print(3)", "cy.py": WRONG}, "class")
    words = ("grade", pairs(), "--batch", "class", "--resume")
    first = cli(*words)
    os.rename("last-result.json", "before.json")
    assert cli(*words).json["reused"] == 3 and cli(*words, "--time-limit", "7").json["reused"] == 0
    pairs(("1 2\n", "3\n"), ("2 2\n", "4\n"))
    replace_in("class/cy.py", WRONG, ADD_PY + "#")
    second = cli(*words, "--compare", "before.json")
    assert second.first_test == first.first_test
    assert {each["id"]: each["reasons"] for each in second.json["changes"]} == {
        "bo": ["the new test 2 gives WA"],
        "cy": ["the source changed"],
    }
    assert "AC 100 -> WA 50" in second.out
