"""Tests with arguments, files and exit codes, and programs with data of their own."""

import pytest
from support import write, write_all

import judge
from judge.core.pairing import files_of_tests
from judge.grading import candidates
from judge.problems.folder import load_folder
from judge.reports.terminal import run as run_report

COPY = 'cp "$1" "$2"; echo copied'
LOOK_UP = 'print(dict(line.strip().split(",") for line in open("prices.csv"))[input()])'


@pytest.fixture(scope="module")
def workers():
    with judge.Workers(1) as shared:
        yield shared


def graded(workers, tests, *scripts):
    programs = [write(f"{number}.sh", script) for number, script in enumerate(scripts)]
    return judge.grade(write_all(tests, "tests"), programs, workers=workers)


def said(result):
    return [(each.verdict, *(f.message for f in each.tests[0].failures[:1])) for each in result.submissions]


def loaded(files, folder="tests"):
    return list(load_folder(write_all(files, folder)).tests)


@pytest.mark.parametrize("more", [{}, {"1.in": ""}])
def test_arguments_are_split_as_by_a_shell_that_expands_nothing(workers, more):
    tests = {"1.args": b"\xef\xbb\xbf'a b' \\\r\n $HOME * ; #c ''\r\n", "1.out": "[a b][$HOME][*][;][#c][]"}
    assert graded(workers, tests | more, "printf '[%s]' \"$@\"").ok


def test_the_exit_code_is_judged(workers):
    tests = {"1.in": "0", "1.out": "error", "1.exit": "2\r\n"}
    scripts = ("echo error; exit 2", "echo error", "echo error; exit 1", "echo no; exit 2", "kill -SEGV $$")
    results = said(graded(workers, tests, *scripts))
    assert results[:3] == [
        ("AC",),
        ("WA", "expected exit code 2, got 0"),
        ("WA", "expected exit code 2, got 1"),
    ]
    assert [each[0] for each in results[3:]] == ["WA", "RE"]


def test_files_are_given_and_expected(workers):
    tests = {
        "1.args": "in/.rc b.txt",
        "1.files/in/.rc": "x\n",
        "1.files/1.ans": "not an answer",
        "1.writes/b.txt": "x\r\n",
        "1.out": "copied",
    }
    result = graded(workers, tests, COPY, "echo copied", "echo y > b.txt; echo copied", "cp $1 $2")
    assert said(result)[:3] == [
        ("AC",),
        ("WA", "the program did not write b.txt"),
        ("WA", "in the file b.txt: expected 'x', got 'y'"),
    ]
    assert result.submissions[3].verdict == "WA" and not result.warnings
    assert {(view.args, view.files["in/.rc"]) for view in result.cases.values()} == {
        (("in/.rc", "b.txt"), "x\n")
    }
    shown = "\n".join(run_report.lines(judge.run("2.sh", "tests", workers=workers)))
    assert "arguments: in/.rc b.txt" in shown and "file in/.rc:" in shown and "+ y" in shown


def test_with_no_answer_file_only_the_effects_are_compared_and_that_is_said(workers):
    result = graded(
        workers, {"1.args": "a b", "all.files/a": b"\0a", "1.writes/b": b"\0a"}, COPY, "printf '\\0a ' >b"
    )
    assert said(result) == [("AC",), ("WA", "the bytes of the file b differ")]
    assert "not compared" in result.warnings[0]


def test_every_part_enters_the_digest():
    parts = {"1.args": "a", "1.exit": "1", "1.files/f": "a", "1.writes/g": "a"}
    variants = [{}, *({name: "2"} for name in parts)]
    tests = [loaded({"1.out": "", **parts, **change}, f"t{n}")[0] for n, change in enumerate(variants)]
    assert len(set(map(candidates.test_digest, tests))) == len(variants)


def test_parts_follow_any_layout():
    tests = loaded({"input1.txt": "", "output1.txt": "", "input1.args": "a", "2.ARGS": "b", "2.expected": ""})
    assert sorted(test.args for test in tests) == [("a",), ("b",)]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"1.args": "'a"}, "1.args: no closing quotation"),
        ({"1.exit": "256"}, "1.exit: it must hold one exit code"),
        ({"1.exit": ""}, "1.exit: it must hold one exit code"),
        ({"2.args": "a"}, "2.args: there is no 2.ans"),
    ],
)
def test_a_bad_part_is_named(files, words):
    with pytest.raises(judge.UsageError, match=words):
        loaded({"1.in": "", "1.out": ""} | files)


def test_the_parts_of_a_hidden_test_reach_no_student(cli, tmp_path):
    secret = {"args": "MARKER", "files/MARKER": "MARKER", "writes/MARKER2": "MARKER", "out": ""}
    tests = {f"secret/1.{name}": text for name, text in secret.items()} | {"1.args": "<i>shown", "1.out": "x"}
    write("class/ann.sh", 'cat *; echo "$@" >&2')
    cli("grade", write_all(tests, "tests"), "--batch", "class", "--feedback", "pages")
    pages = "".join(path.read_text() for path in (tmp_path / "pages").rglob("*.html"))
    assert "&lt;i&gt;shown" in pages and "MARKER" not in pages


def test_a_students_data_is_there_but_never_replaces_or_stands_in_for_a_tests_file(workers):
    tests = {"1.in": "pear", "1.out": "4", "2.in": "pear", "2.out": "9", "2.files/prices.csv": "pear,9"}
    tests |= {"3.in": "pear", "3.out": "4", "3.writes/log.txt": "done"}
    own = {"hw/main.py": LOOK_UP, "hw/prices.csv": "pear,4", "hw/log.txt": "done", "report.txt": "Dear sir"}
    write_all(own, "class/ann")
    write_all({"main.py": LOOK_UP}, "class/bob")
    ann, bob = judge.grade_batch(write_all(tests, "tests"), "class", workers=workers).submissions
    assert [test.verdict for test in ann.tests] == ["AC", "AC", "WA"]
    assert [test.verdict for test in bob.tests] == ["RE", "AC", "RE"]


def test_a_lone_source_has_the_files_that_it_names(workers):
    write_all({"a.py": LOOK_UP, "prices.csv": "pear,4", "tests/1.in": "pear", "tests/1.out": "4"})
    assert judge.grade("tests", "a.py", workers=workers).ok


def test_tests_in_a_programs_own_folder_stay_out_of_its_reach(workers):
    search = "import os, sys\nprint([list(os.walk(top)) for top in ('.', sys.path[0])])"
    write_all({"main.py": search, "words.txt": "", "t/input1.txt": "1", "t/expected1.txt": "2"}, "work")
    seen = judge.run("work", "work/t", workers=workers).runs[0].output
    assert "words.txt" in seen and "1.txt" not in seen


def test_which_files_are_taken_for_tests():
    tests = {"1.in", "1.out", "t/2.args", "t/2.expected", "t/2.writes/a.csv", "3.ans", "in/4", "out/4"}
    assert (
        files_of_tests(
            [*tests, "results.csv", "res/words.txt", "a.txt", "config.h.in", "quiz.txt", "quiz_answers.txt"]
        )
        == tests
    )


def test_a_local_copy_of_the_input_does_not_fail_a_program(workers):
    source = "import os\nprint(open('local.txt').read() if os.path.exists('local.txt') else input())"
    write_all({"work/main.py": source, "work/local.txt": "1", "tests/1.in": "2", "tests/1.out": "2"})
    assert judge.grade("tests", "work", workers=workers).ok
