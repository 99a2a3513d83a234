"""judge infer, and what the other commands do with a format that nobody wrote."""

import json
from pathlib import Path

import pytest
from support import pairs, write, write_all

import judge

pytestmark = pytest.mark.slow

TESTS = [
    ("2\n2 3\n..#\n#..\n1 2\n##\n", "Case #1: 2\nCase #2: 2\n"),
    ("1\n3 1\n.\n#\n.\n", "Case #1: 1\n"),
]
WALLS = """
    for case in range(1, int(input()) + 1):
        n, m = map(int, input().split())
        print(f"Case #{case}:", sum(input().count("#") for _ in range(n)))
"""


def test_the_printed_read_is_the_folders_problem_py(cli):
    pairs(*TESTS)
    printed = cli("infer", "tests")
    assert printed.code == 0 and 'r.grid("grid", n, m, ".#")' in printed.out
    done = cli("infer", "tests", "--out", "tests/problem.py", "--json", "result.json")
    assert Path("tests/problem.py").read_text() == printed.out and "tests/problem.py" in done.out
    result = json.loads(Path("result.json").read_text())
    assert (result["format"], result["kind"]) == (1, "infer")
    assert [test["case_lines"] for test in result["tests"]] == [[2, 5], [2]]
    write("odd.in", "1\n1 1\nx\n")
    checked = judge.validate("tests", ["tests/1.in", "odd.in"])
    assert [each.ok for each in checked] == [True, False]


def test_a_file_that_is_there_already_is_not_lost():
    pairs(*TESTS)
    write("read.py", "# my own\n")
    result = judge.infer("tests", out="read.py")
    assert Path("read.py.bak").read_text() == "# my own\n" and "read.py.bak" in result.warnings[0]
    assert Path("read.py").read_text() == result.source


def test_a_set_is_learned_from_alone():
    pairs(TESTS[0], folder="tests/sample")
    pairs(("1\n1 1\nZ\n", "Case #1: 0\n"), folder="tests/secret")
    result = judge.infer("tests", sets=["sample"])
    assert [test.name for test in result.tests] == ["sample/1"] and "Z" not in result.source


def test_it_exits_with_1_when_there_is_no_format(cli):
    pairs(("\n", "1\n"))
    done = cli("infer", "tests", "--out", "read.py")
    assert (done.code, done.out) == (1, "") and "the inputs are empty" in done.err
    assert not Path("read.py").exists()


def test_a_folder_is_refused_as_out(cli):
    pairs(*TESTS)
    done = cli("infer", "tests", "--out", "tests")
    assert done.code == 2 and "tests/problem.py" in done.err


def test_samples_alone_give_a_least_counterexample_that_is_drawn():
    pairs(*TESTS)
    write("right.py", WALLS)
    write("wrong.py", WALLS.replace('input().count("#")', 'len(input().strip(".").replace("#.#", "###"))'))
    found = judge.stress("tests", "wrong.py", reference="right.py", seed=1, jobs=1).counterexample
    assert found.input == "1\n1 3\n#.#\n" and found.drawings
    assert found.validity == "inferred" and 'grid is made of ".#"' in " ".join(found.assumed_rules)


STATEMENT = """Time limit: 2 s
Input
The first line has an integer n (1 ≤ n ≤ 2⋅105).
The second line has n integers a1, a2, ..., an (0 ≤ ai ≤ 109).
It is guaranteed that the moon is \"\"\"\rraise SystemExit # full.
Output
Print their sum.
Example
Input
3
1 2 5
Output
8
"""


def test_a_statement_shows_each_rule_with_its_words_and_what_was_not_understood():
    write("sum.txt", STATEMENT)
    result = judge.infer("sum.txt", jobs=1)
    assert result.origins["n is from 1 to 2 * 10**5"] == '"1 <= n <= 2*10^5"'
    assert "moon" in result.unread[0] and "109 as 10^9" in result.unknown[0]
    assert result.judging == ("a time limit of 2 s",)
    code = "\n".join(line for line in result.source.splitlines() if not line.startswith("#"))
    assert "moon" in result.source and "moon" not in code and "SystemExit" not in code
    write("read.py", result.source)
    write_all({"large.in": "1\n1000000000\n", "beyond.in": "1\n1000000001\n"})
    assert [each.ok for each in judge.validate(None, ["large.in", "beyond.in"], read="read.py")] == [
        True,
        False,
    ]


def test_inputs_are_validated_by_a_statement_and_by_bounds_on_a_read():
    write_all({"sum.txt": STATEMENT, "a.in": "1\n1000\n", "b.in": "1\n-1\n"})
    with pytest.warns(UserWarning, match="from sum|not checked|ambiguous|inferred"):
        assert [each.ok for each in judge.validate("sum.txt", ["a.in", "b.in"], jobs=1)] == [True, False]
    write("read.py", "def read(r):\n    r.array('a', r.integer('n', 1, 5), -5, 5000)\n")
    with pytest.warns(UserWarning, match="narrows"):
        checked = judge.validate(None, ["a.in", "b.in"], read="read.py", bounds="a <= 999", jobs=1)
    assert [each.ok for each in checked] == [False, True]


def test_bounds_name_only_the_values_that_there_are():
    write("sum.txt", STATEMENT)
    with pytest.raises(judge.UsageError, match="'m'"):
        judge.infer("sum.txt", bounds="m <= 5", jobs=1)
