from pathlib import Path

import pytest
from support import ADD_C, grade_one, pairs, require, write

from judge.commands.loading import load_problem

TEXT = "2\n1 2\n3 4\n"
WINDOWS = TEXT.replace("\n", "\r\n")
SAVED = {
    "BOM": WINDOWS.encode("utf-8-sig"),
    "UTF-16": WINDOWS.encode("utf-16"),
    "UTF-16-BE": TEXT.encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "Ctrl-Z": WINDOWS.encode() + b"\x1a",
    "CR": TEXT.replace("\n", "\r").encode(),
    "CRLF": TEXT.replace("\n", "\r\r\n").encode(),
}


def loaded(*tests, **options):
    problem = load_problem(pairs(*tests), options)
    files = [(each.input.path, each.answer.path) for each in problem.tests]
    return [tuple(Path(path).read_bytes() for path in pair) for pair in files], problem.warnings


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_an_editor_saved_it_is_read_as_the_clean_one(form):
    tests, (note,) = loaded((SAVED[form], TEXT), (TEXT, TEXT), (TEXT, SAVED[form]))
    assert tests == [(TEXT.encode(), TEXT.encode())] * 3
    assert form in note and ": 1.in, 3.ans;" in note
    assert Path("tests/1.in").read_bytes() == SAVED[form]


def test_a_copy_follows_its_original_and_is_mended_when_damaged():
    assert loaded(("1\r\n", "2\n"))[0] == [(b"1\n", b"2\n")]
    Path(next(iter(load_problem("./tests", {}).tests)).input.path).write_text("9\n")
    assert loaded(("1\r\n", "2\n"))[0] == [(b"1\n", b"2\n")]
    assert loaded(("3\r\n", "2\n"))[0] == [(b"3\n", b"2\n")]


def test_one_line_ending_deep_in_a_large_file_is_found():
    tests, _ = loaded((b"1\n" * 400_000 + b"2\r\n" + b"1\n" * 400_000, "1\n"))
    assert b"\r" not in tests[0][0]


@pytest.mark.parametrize(
    ("words", "encoding", "options"),
    [
        ("是素数", "gbk", {}),
        ("não é possível", "cp1252", {}),
        ("Привет", "cp1251", {}),
        ("Да", "koi8-r", {"encoding": "koi8-r"}),
    ],
)
def test_an_answer_in_another_encoding_becomes_utf8(words, encoding, options):
    tests, (note,) = loaded(("1\n", f"{words}\n".encode(encoding)), **options)
    assert tests[0][1] == f"{words}\n".encode() and "1.ans" in note


@pytest.mark.parametrize("data", ["é\n".encode(), b"a\rb\nc\n", bytes(range(256)) + b"\r\n", b"", b"1 2"])
def test_what_is_clean_or_not_text_is_left_alone(data):
    assert loaded((data, data)) == ([(data, data)], ())


@pytest.mark.parametrize(
    ("settings", "options"),
    [("raw_tests: true", {}), ("checker: exact", {}), ("", {"raw_tests": True}), ("", {"checker": "exact"})],
)
def test_raw_bytes_can_be_kept(settings, options):
    write("tests/judge.yaml", settings)
    assert loaded((SAVED["BOM"], SAVED["CR"]), **options) == ([(SAVED["BOM"], SAVED["CR"])], ())


@pytest.mark.slow
def test_right_programs_are_accepted_on_tests_from_windows():
    require("gcc")
    saved = [(b"\xef\xbb\xbf1 2\r\n", b"3\r\n\x1a"), ("1 2\r\n".encode("utf-16"), "3\r".encode("utf-16"))]
    assert grade_one("a.c", ADD_C, pairs(*saved)).accepted
    length = "import sys\nprint(len(sys.stdin.buffer.readline()) - 1)"
    assert grade_one("a.py", length, pairs(("abc\r\n", "3\r\n"), folder="length")).accepted
    source = '#include <stdio.h>\nint main(){puts("是素数");}\n'.encode("gbk")
    assert grade_one("gbk.c", source, pairs(("1\n", "是素数\n".encode("gbk")), folder="gbk")).accepted
    for word, is_right in (("是素数", True), ("是合数", False)):
        printing_bytes = f"import os\nos.write(1, {word.encode('gbk')!r})\n"
        assert grade_one("bytes.py", printing_bytes, "gbk").accepted is is_right
