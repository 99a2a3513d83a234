import json
from pathlib import Path

import pytest
from support import ADD_PY, grade_one, pairs, write, write_all, zipped

import judge
from judge.commands.loading import load_problem
from judge.core.errors import UsageError
from judge.problems.beside import problem_beside, save_case

SETS = {"sample/1.in": "1 2\n", "sample/1.ans": "3\n", "secret/1.in": "5 5\n", "secret/1.ans": "10\n"}
HIDING = "sets:\n  secret: {hidden: true}\n"
CHECK = "def check(case, expected, got):\n    return int(got) >= int(expected)\n"
SAVED = {
    "name": "A. Sum",
    "timeLimit": 1500,
    "memoryLimit": 64,
    "tests": [{"input": "1 2\r\n", "output": "3"}, {"input": "2 2", "output": "4\n"}],
}


def names(problem):
    return [test.name for test in problem.tests]


def test_pairs_with_a_hidden_extension_are_all_run():
    files = dict.fromkeys(["1.in", "1.ans", "2.in.txt", "2.out", "3.in.txt", "3.ans.txt"], "1\n")
    problem = load_problem(write_all(files, "tests"), {})
    assert names(problem) == ["1", "2", "3"] and not problem.warnings


def test_a_zip_in_any_layout_is_read():
    files = {f"abc/A/{side}/{name}.txt": "1\n" for side in ("in", "out") for name in ("01", "sample_1")}
    assert names(load_problem(write("tests.zip", zipped(files)), {})) == ["01", "sample_1"]


def test_what_a_compiler_or_an_earlier_run_left_is_no_test():
    write_all({f"reports/tests-stress-20260101-120000.{end}": "1\n" for end in ("in", "ans")}, "tests")
    write_all(dict.fromkeys(["p1", "p1.o", "a.out", "brute.out"], b"\x7fELF"), pairs())
    problem = load_problem("./tests", {})
    assert names(problem) == ["1"] and not problem.warnings


def test_a_linked_folder_is_followed_once():
    pairs(folder="elsewhere")
    (pairs() / "more").symlink_to("../elsewhere")
    Path("tests/loop").symlink_to(".")
    assert names(load_problem("./tests", {})) == ["1", "more/1"]


@pytest.mark.parametrize("stray", ["2.out", "input.txt", "more_tests.zip", "config.yml", "big/judge.yaml"])
def test_what_looks_like_a_test_or_a_setting_is_named(stray):
    write(pairs() / stray, "1\n")
    (warning,) = load_problem("./tests", {}).warnings
    assert stray in warning


@pytest.mark.parametrize(
    ("stray", "words"), [("2.in", "no 2.ans"), ("2.ans", "no 2.in"), ("2.in.txt", "no answer")]
)
def test_half_a_test_is_refused(stray, words):
    write(pairs() / stray, "1\n")
    with pytest.raises(UsageError, match=f"{stray}: there is {words}"):
        load_problem("./tests", {})


@pytest.mark.parametrize("name", ["judge.yml", "Judge.YAML", "judge.yaml.txt"])
def test_settings_are_read_under_any_such_name(name):
    problem = load_problem(write_all(SETS | {name: HIDING}, "tests"), {})
    assert [group.hidden for group in problem.tests.members] == [False, True]


def test_a_workspace_is_found_by_its_problem_yml():
    write_all({"cases/one/problem.yml": "title: One", "reference/one/solution.py": ADD_PY})
    assert load_problem("one", {}).title == "One"


@pytest.mark.parametrize(
    ("files", "words"),
    [({"jugde.yaml": HIDING}, "it hides a set"), ({"judge.yml": "", "judge.yaml": ""}, "keep one")],
)
def test_settings_that_would_be_lost_stop_the_run(files, words):
    with pytest.raises(UsageError, match=words):
        load_problem(write_all(SETS | files, "tests"), {})


@pytest.mark.slow
def test_problem_py_is_the_checker_unless_another_is_set():
    write_all({"problem.py": "from rules import check\n", "rules.py": CHECK}, pairs())
    assert grade_one("a.py", "print(4)", "./tests").accepted
    assert not grade_one("a.py", "print(4)", "./tests", checker="lines").accepted
    write("tests/judge.yaml", "checker: lines")
    assert not grade_one("a.py", "print(4)", "./tests").accepted
    assert grade_one("a.py", "print(4)", "./tests", read=write("format.py", CHECK)).accepted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stated", "settings"), [("FRAMING = 'count'\n", ""), ("", "cases: {max: 9}"), ("", "")]
)
def test_problem_py_is_the_format_however_its_framing_is_known(stated, settings):
    read = "def read(r):\n    return r.array('a', r.integer('n', 1, 9), 1, 9)\n"
    folder = pairs(("3\n1\n5\n2\n6 7\n1\n8\n", "Case 1: 5\nCase 2: 13\nCase 3: 8\n"))
    write_all({"problem.py": stated + read, "judge.yaml": settings}, folder)
    result = judge.grade(folder, write("a.sh", "printf 'Case 1: 5\\nCase 2: 0\\nCase 3: 8\\n'"))
    (view,) = result.cases.values()
    assert view.input.split() == ["2", "6", "7"] and not view.inferred and "<svg" in view.drawing


def test_a_solution_that_is_called_problem_py_is_never_imported():
    write(pairs() / "problem.py", "def read():\n    return input()\n" + ADD_PY)
    problem = load_problem("./tests", {})
    assert problem.rules.schema.source is None and "problem.py is not used" in problem.warnings[0]


@pytest.mark.slow
def test_full_points_apply_to_a_checker_that_the_settings_name():
    checker = "import sys\nsys.stderr.write('points 5')\nsys.exit(7)"
    write_all({"judge.yaml": "checker: {program: c.py, protocol: testlib}", "c.py": checker}, pairs())
    assert grade_one("a.py", ADD_PY, "./tests", full_points=20).score == 25


@pytest.mark.parametrize(("path", "given"), [("a.json", "a.json"), ("work/.cph/.a.cpp_0f.prob", "./work")])
def test_json_from_the_browser_or_the_editor_is_a_problem(path, given):
    write(path, json.dumps(SAVED))
    problem = load_problem(given, {})
    limits = problem.rules.limits
    assert (problem.title, limits.time_seconds, limits.memory_bytes) == ("A. Sum", 1.5, 64 << 20)
    assert [Path(test.input.path).read_bytes() for test in problem.tests] == [b"1 2\n", b"2 2\n"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "no list of `tests`"),
        ('{"tests": [3]}', "must have an `input`"),
        ('{"tests": [{"input": "1"}]}', "test 1 has no `output`"),
        ('{"tests": [], "timeLimit": NaN}', "`timeLimit` must be"),
        ('{"tests": [], "input": {"type": "file", "fileName": "../x"}}', "plain file name"),
    ],
    ids=range(7),
)
def test_bad_json_is_refused_with_its_cause(content, words):
    with pytest.raises(UsageError, match=f"a.json: .*{words}"):
        load_problem(write("a.json", content), {})


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ("", ""),
        ("1.in 1.ans 2.in", "1 2?"),
        ("in1.txt ans1.txt brute.cpp", "1"),
        ("test/sample-1.in test/sample-1.out other/1.in other/1.out", "test/sample-1"),
        ("a_1.in a_1.ans b.cpp b_1.in b_1.ans", "a_1"),
        ("a1.in a1.out b.py b1.in b1.out tests/b/1.in tests/a/1.in", "a1 tests/a/1?"),
        ("b.cpp b_1.in b_1.ans", ""),
        ("input.txt output.txt", "test?"),
        ("input.txt output.txt expected_output.txt", "test"),
        ("in/1.txt out/1.txt", "1"),
    ],
)
def test_the_tests_beside_a_source(files, found):
    write_all(dict.fromkeys(files.split(), "1\n"))
    tests = problem_beside(write("a.cpp", "")).tests
    assert [test.name if test.has_answer else f"{test.name}?" for test in tests] == found.split()


def test_a_built_program_is_not_taken_for_an_answer():
    write_all({"a.in": "1\n", "a.out": b"\x7fELF"})
    (test,) = problem_beside(write("a.cpp", "")).tests
    assert not test.has_answer


def test_saved_cases_join_the_editors_and_overwrite_nothing():
    source = write("a.cpp", "")
    write_all({".cph/.a.cpp_0f.prob": json.dumps(SAVED), ".cph/.b.cpp_0f.prob": "", "a_1.in": "mine\n"})
    assert [save_case(source, b"7\n", answer).name for answer in (b"8\n", None)] == ["a_2.in", "a_3.in"]
    problem = problem_beside(source)
    assert sorted(names(problem)) == ["a_1", "a_2", "a_3", "cph-1", "cph-2"]
    assert problem.rules.limits.time_seconds == 1.5 and Path("a_1.in").read_text() == "mine\n"


def test_the_settings_may_name_a_reference():
    write_all({"judge.yaml": "reference: ../right.py"}, pairs()), write("right.py", ADD_PY)
    assert load_problem("./tests", {}).reference.name == "right.py"


def test_the_folder_of_a_workspace_stands_for_its_only_problem():
    write_all({"w/cases/one/problem.yaml": "title: One", "w/reference/one/solution.py": ADD_PY})
    assert load_problem("w", {}).title == "One"
    write("w/cases/two/problem.yaml", "title: Two")
    with pytest.raises(UsageError, match="such as w/cases/one"):
        load_problem("w", {})
