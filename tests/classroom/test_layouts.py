"""Downloads without a roster: who is found, and which of their files would be run."""

import bz2
import gzip
import io
import lzma
import struct
import tarfile
import zlib

import pytest
from support import ADD_C, ADD_PY, pairs, write, write_all, zipped

import judge
from judge.classroom.downloads.online_text import typed_text

WRONG = "input()\nprint(0)\n"
USES_HEADER = '#include "%s"\nint main(void){return add(0, 0);}\n'
HEADER = "static int add(int a,int b){return a+b;}\n"
UUID = "3f1c2a9e-1b2c-4d3e-8f90-123456789abc"


def rows(files, **options):
    result = judge.grade_batch(pairs(), write("class.zip", zipped(files)), dry_run=True, **options)
    return {each.student.id: each for each in result.submissions}


def plan(files, **options):
    found = rows(files, **options).items()
    return {
        key: (each.name, each.message.removeprefix("would run ") if each.language else each.student.status)
        for key, each in found
    }


def test_moodle_with_groups_and_online_text():
    assert plan(
        {
            "Team A_7_assignsubmission_file/a.py": ADD_PY,
            "Default group_assignsubmission_file/b.py": WRONG,
            "Default group_assignsubmission_onlinetext/onlinetext.html": "<p>x</p>",
            "Bo_12_assignsubmission_onlinetext_onlinetext.html": f"<html><body><p>{ADD_PY}</p></body></html>",
            "Cy_13_assignsubmission_onlinetext_/onlinetext.html": "<p>Sorry, I was ill.</p>",
        }
    ) == {
        "7": ("Team A", "a.py"),
        "Default group": ("Default group", "b.py"),
        "12": ("Bo", "online text"),
        "13": ("Cy", "missing"),
    }


@pytest.mark.parametrize(
    "page",
    [
        "<p>if a &lt; b:</p>\n<p>&nbsp; &nbsp; print(a)</p>",
        "<p>if a &lt; b:<br>\r\n&nbsp;&nbsp;&nbsp;&nbsp;print(a)</p>",
        "<title>Ann</title><h1>Ann</h1>\n<div>\n  <pre><code>if a &lt; b:\n    print(a)</code></pre></div>",
    ],
)
def test_online_text_keeps_its_lines_and_indentation(page):
    assert typed_text(page) == "if a < b:\n    print(a)\n"


def test_canvas_groups_quizzes_and_anonymous_students():
    assert plan({"team_1_103_9002_a.py": ADD_PY, "team_2_LATE_104_9003_2026_b.py": WRONG}) == {
        "103": ("team_1", "a.py"),
        "104": ("team_2", "2026_b.py"),
    }
    assert plan({"leeann_11_901_2026001_a.py": ADD_PY, "chanbo_12_902_2026002_a.py": WRONG}) == {
        "11": ("leeann", "2026001_a.py"),
        "12": ("chanbo", "2026002_a.py"),
    }
    assert plan({"lee_ann101_question_5_901_a.py": ADD_PY, "chan_bo102_question_5_902_b.py": WRONG}) == {
        "101": ("lee_ann", "a.py"),
        "102": ("chan_bo", "b.py"),
    }
    assert plan({"anon_x7Kq2_901_a.py": ADD_PY, "anon_B3b1z_text.html": f"<p>{ADD_PY}</p>"}) == {
        "x7Kq2": ("anon x7Kq2", "a.py"),
        "B3b1z": ("anon B3b1z", "online text"),
    }


@pytest.mark.parametrize(
    ("stored", "included"), [("add-2.h", "add-2.h"), ("add-2.h", "add.h"), (f"add-{UUID}.h", "add.h")]
)
def test_canvas_renaming_is_undone_unless_the_name_is_real(stored, included):
    found = rows({"chanbo_102_9002_main.c": USES_HEADER % included, f"chanbo_102_9003_{stored}": HEADER})
    assert found["102"].student.files == ("main.c", included)


@pytest.mark.parametrize("entry", [None, "sum.py"])
def test_of_canvas_uploads_the_newest_counts(entry):
    files = {
        f"leeann_LATE_101_10090_sum-{UUID}.py": ADD_PY,
        "leeann_101_5001_sum.py": WRONG,
        "leeann_101_5002_sum-1.py": WRONG + "#",
    }
    row = rows(files, entry=entry)["101"]
    assert row.student.late and row.notes == (f"3 attempts at sum.py: the newest, sum-{UUID}.py, counts",)


def test_numbered_files_are_not_attempts():
    files = {"leeann_101_1_part-1.py": ADD_PY, "leeann_101_2_part-2.py": WRONG, "bo_102_3_a.py": WRONG}
    assert plan(files)["101"] == ("leeann", "ambiguous")
    assert plan(files, entry="part-1.py")["101"] == ("leeann", "part-1.py")


def test_names_that_only_look_like_canvas():
    labs = {"lab_1_2026001_a.py": ADD_PY, "lab_1_2026002_a.py": WRONG, "lab_1_2026003_main.py": WRONG}
    assert list(plan(labs)) == ["lab_1_2026001_a", "lab_1_2026002_a", "lab_1_2026003_main"]
    assert list(plan(labs, layout="canvas")) == ["1"]
    doubtful = {"cs_101_2026001_ann.py": ADD_PY, "cs_101_2026002_bo.py": WRONG}
    with pytest.raises(judge.UsageError, match="--layout canvas or --layout plain"):
        plan(doubtful)
    assert len(plan(doubtful, layout="plain")) == 2


def test_a_download_that_fits_two_platforms_or_not_the_one_named():
    mixed = {"Ann_7_assignsubmission_file/a.py": ADD_PY, "Lab_bo_attempt_2026-03-01-10-00-00_a.py": ADD_PY}
    with pytest.raises(judge.UsageError, match="--layout moodle or --layout blackboard"):
        plan(mixed)
    assert len(plan(mixed, layout="moodle")) == 2
    with pytest.raises(judge.UsageError, match="no file is named as that platform does"):
        plan({"ann.py": ADD_PY}, layout="moodle")
    with pytest.raises(judge.UsageError, match="did you mean 'moodle'"):
        plan(mixed, layout="modle")


def test_one_id_with_two_names():
    with pytest.raises(judge.UsageError, match="Ann_7_.* and 'Bo_7_.* give the id 7 to both"):
        plan({"Ann_7_assignsubmission_file/a.py": ADD_PY, "Bo_7_assignsubmission_file/a.py": ADD_PY})


def test_blackboard():
    first, second = "Lab_1_s_lee_attempt_2026-03-01-10-00-00", "Lab_1_s_lee_attempt_2026-03-02-09-00-00"
    typed = "Lab_1_s_chan_attempt_2026-03-01-11-00-00"
    files = {
        f"{first}.txt": "Name: Ann Lee (s_lee)\n",
        f"{first}_old.py": WRONG,
        f"{second}.txt": f"Name: Ann Lee (s_lee)\n\tOriginal filename: a b.c\n\tFilename: {second}_a20b.c\n",
        f"{second}_a20b.c": ADD_C,
        f"{typed}.txt": f"Name: Bo Chan (s_chan)\n\nSubmission Field:\n<p>{ADD_PY}</p>\n\nComments:\nnone\n",
    }
    assert plan(files) == {"s_lee": ("Ann Lee", "a b.c"), "s_chan": ("Bo Chan", "online text")}
    assert rows(files)["s_lee"].notes == ("2 attempts: the newest, of 2026-03-02 09:00:00, counts",)


@pytest.mark.parametrize("separator", ["/", " - "])
def test_brightspace(separator):
    attempts = {
        "1001-555 - Ann Lee-Roy - Mar 1, 2026 1000 AM": "a.py",
        "1002-555 - Bo Chan - Mar 2, 2026 105 PM": "newest.py",
        "1002-555 - Bo Chan - Mar 2, 2026 1230 PM": "noon.py",
        "1002-555 - Bo Chan - Feb 28, 2026 900 PM": "first.py",
        "1003-555 - Cy Diaz - 1 March 2026 0930": "a.py",
        "1003-555 - Cy Diaz - 2 March 2026 1530": "report.pdf",
    }
    files = {f"{attempt}{separator}{file}": ADD_PY for attempt, file in attempts.items()} | {"index.html": ""}
    assert plan(files) == {
        "1001": ("Ann Lee-Roy", "a.py"),
        "1002": ("Bo Chan", "newest.py"),
        "1003": ("Cy Diaz", "a.py"),
    }
    assert "the newest that holds a program" in rows(files)["1003"].notes[0]


def test_gradescope():
    metadata = """
submission_11:
  :submitters:
  - :name: Ann Lee
    :sid: '007'
  - :name: Bo Chan
    :sid:
    :email: bo@example.edu
  :created_at: 2026-03-01 10:00:00.000000000 Z
submission_13:
  :submitters:
  - {":name": Cy Diaz, ":sid": 3}
submission_9:
  :submitters:
  - {":name": Cy Diaz, ":sid": 3}
"""
    files = {"submission_11/a.py": ADD_PY, "submission_12/b.py": WRONG, "submission_13/c.py": WRONG}
    files |= {"submission_9/old.py": WRONG, "submission_metadata.yml": metadata}
    assert plan({f"assignment_1_export/{name}": content for name, content in files.items()}) == {
        "007": ("Ann Lee", "a.py"),
        "bo@example.edu": ("Bo Chan", "a.py"),
        "submission_12": ("submission_12", "b.py"),
        "3": ("Cy Diaz", "c.py"),
    }


def test_github_classroom():
    files = {
        "lab1-ann-lee/a.py": ADD_PY,
        "lab1-ann-lee/test_a.py": "import a\nprint(1)",
        "lab1-ann-roy/a.py": ADD_PY,
    }
    assert plan({f"lab1-submissions/{name}": content for name, content in files.items()}) == {
        "lab1-ann-lee": ("ann-lee", "a.py"),
        "lab1-ann-roy": ("ann-roy", "a.py"),
    }


def test_entry_is_the_only_file_that_may_run():
    files = {"ann/circle.py": WRONG, "bo/circle.py": WRONG, "bo/sum.py": "def add(): pass", "cy.py": ADD_PY}
    assert plan(files, entry="sum.py") == {
        "ann": ("ann", "missing"),
        "bo": ("bo", "sum.py"),
        "cy": ("cy", "cy.py"),
    }


@pytest.mark.parametrize("language", [None, "python"])
def test_files_without_extensions_are_neither_merged_nor_missed(language):
    names = ["1.Ann", "1.Bob", "x.cy", "x.di", "ed", "flo.py.txt", "gus.PY"]
    found = rows(dict.fromkeys(names, ADD_PY) | {"hal": "I could not finish it, sorry."}, language=language)
    assert {key: each.language for key, each in found.items() if key != "hal"} == dict.fromkeys(
        ["1.Ann", "1.Bob", "x.cy", "x.di", "ed", "flo", "gus"], "python"
    )
    assert found["hal"].student.status == "missing" and bool(found["ed"].notes) == (language is None)


def stored_rar(name, text):
    """RAR 4, uncompressed. No free program writes the format."""

    def block(kind, flags, fields=b""):
        header = struct.pack("<BHH", kind, flags, 7 + len(fields)) + fields
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header

    data = text.encode()
    about = struct.pack(
        "<IIBIIBBHI", len(data), len(data), 3, zlib.crc32(data), 0, 20, 0x30, len(name), 0o100644
    )
    start = b"Rar!\x1a\x07\0" + block(0x73, 0, bytes(6))
    return start + block(0x74, 0x8000, about + name.encode()) + data + block(0x7B, 0)


def test_archives_are_known_by_their_content():
    import libarchive

    tar, seven = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as packed:
        packed.add(write("a.py", ADD_PY))
    with libarchive.custom_writer(seven.write, "7zip") as packed:
        packed.add_files("a.py")
    archives = [zipped({"a.py": ADD_PY}), tar.getvalue(), seven.getvalue(), stored_rar("a.py", ADD_PY)]
    archives += [module.compress(tar.getvalue()) for module in (gzip, bz2, lzma)]
    files = {f"s{number}": content for number, content in enumerate(archives)}
    files |= {"lone/a.py.gz": gzip.compress(ADD_PY.encode()), "doc/a.py": ADD_PY, "doc/data.gz": b"\x1f\x8b?"}
    files["doc/report.docx"] = zipped({"word/b.py": WRONG})
    assert {message for _, message in plan(files).values()} == {"a.py"}


@pytest.mark.parametrize(
    ("student", "encoding"), [("Иван Петров", "cp866"), ("Hélène Núñez", "cp850"), ("王芳", "gb18030")]
)
def test_the_encoding_of_a_zip_s_names_is_named(student, encoding):
    name = student.encode(encoding)
    data = zipped(
        {f"{'Z' * len(name)}_1_assignsubmission_file/a.py": ADD_PY, "Bo_2_assignsubmission_file/a.py": ADD_PY}
    ).replace(b"Z" * len(name), name)
    guessed = judge.grade_batch(pairs(), write("class.zip", data), dry_run=True)
    stated = judge.grade_batch(pairs(), "class.zip", dry_run=True, encoding=encoding)
    assert "pass --encoding" in guessed.warnings[1] and stated.submissions[1].name == student


def test_a_folder_for_one_student_alone_is_not_the_class():
    found = judge.grade_batch(
        pairs(), write_all({"ann/main.py": ADD_PY, "ann/b.py": ""}, "class"), dry_run=True
    )
    assert [each.name for each in found.submissions] == ["ann"]
