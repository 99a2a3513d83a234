"""The wrong case is named, shown and drawn, with headers or without, by a written or an inferred format."""

import dataclasses
import random
from pathlib import Path

import pytest
from support import grade_one, pairs, write, write_all

import judge

pytestmark = pytest.mark.slow

READ = 'FRAMING = "count"\ndef read(r):\n    n = r.integer("n", 1, 9)\n    return r.array("a", n, 1, 9)\n'
CHECK = (
    "def check(case, expected, got):\n"
    "    if expected.split()[0] != got.split()[0]:\n        return 'YES or NO'\n"
    "    return got == 'NO' or sorted(map(int, got.split()[1:])) == sorted(case)\n"
)
ORDER = ("4\n2\n2 1\n2\n5 5\n3\n3 1 2\n1\n7\n", "YES\n1 2\nNO\nYES\n1 2 3\nYES\n7\n")
ORDERER = (
    "for _ in range(int(input())):\n    input()\n    a = sorted(map(int, input().split()), reverse=%s)\n"
    "    print('NO') if len(set(a)) < len(a) or %s else print('YES', ' '.join(map(str, a)), sep='\\n')\n"
)


def test_a_read_names_and_draws_a_case_that_has_no_header(cli):
    candidate = write("a.py", ORDERER % (False, "len(a) == 3"))
    done = cli("grade", pairs(ORDER), candidate, "--read", write("format.py", READ), "--scoring", "case")
    assert "1, Case 3: " in done.out and "(1 of 4 cases wrong)" in done.out and "    3 1 2\n" in done.out
    (failure,) = done.first_test["failures"]
    assert (failure["expected"], failure["got"], done.json["submissions"][0]["score"]) == (
        "YES\n1 2 3",
        "NO",
        0,
    )
    assert "<svg" in done.json["cases"]["1#3"]["drawing"]


def test_check_judges_answers_of_varying_length():
    write("tests/problem.py", READ + CHECK)
    assert grade_one("a.py", ORDERER % (True, False), pairs(ORDER)).accepted
    (failure,) = grade_one("b.py", ORDERER % (True, "len(a) == 1"), "tests").tests[0].failures
    assert (failure.case, failure.expected, failure.message) == (4, "YES\n7", "YES or NO")


def test_a_checker_programs_rejection_is_named_without_headers():
    checker = "import sys\nsys.exit(43 if sys.stdin.read().count('NO') > 1 else 42)"
    options = {"read": write("format.py", READ), "checker": f"icpc:{write('c.py', checker)}"}
    (failure,) = grade_one("a.py", ORDERER % (True, "len(a) == 3"), pairs(ORDER), **options).tests[0].failures
    assert (failure.case, failure.got) == (3, "NO")


def test_a_read_that_does_not_fit_says_so_and_changes_no_verdict(cli):
    narrow = write("format.py", READ.replace("n, 1, 9", "n, 1, 4"))
    done = cli("grade", pairs(ORDER), write("a.py", ORDERER % (True, False)), "--read", narrow)
    assert (
        done.verdicts == ["WA"] and "line 2, token 1" in done.out and "does not read this input" in done.out
    )


LEAVES = (
    "for k in range(1, int(input()) + 1):\n    n = int(input())\n"
    "    ends = [word for _ in range(n - 1) for word in input().split()]\n"
    "    print(*%s, sum(ends.count(v) == 1 for v in ends) + (k == 3 and %s))\n"
)


def tree_tests(folder, has_headers, seed, count=4):
    """Returns each test's cases."""
    rng, made = random.Random(seed), []
    for number in range(1, count + 1):
        trees = [[(rng.randint(1, v - 1), v) for v in range(2, rng.randint(5, 9))] for _ in range(4 + number)]
        made.append([f"{len(edges) + 1}\n" + "".join(f"{u} {v}\n" for u, v in edges) for edges in trees])
        ends = [[end for edge in edges for end in edge] for edges in trees]
        answers = [
            (f"Case #{k}: " if has_headers else "") + f"{sum(each.count(v) == 1 for v in each)}\n"
            for k, each in enumerate(ends, 1)
        ]
        write_all(
            {f"{number}.in": f"{len(trees)}\n" + "".join(made[-1]), f"{number}.ans": "".join(answers)}, folder
        )
    return made


@pytest.mark.parametrize("has_headers", [True, False])
def test_with_nothing_written_the_wrong_case_is_shown_and_drawn(cli, has_headers):
    cases = tree_tests("tests", has_headers, seed=1)
    source = LEAVES % ("[f'Case #{k}:']" if has_headers else "[]", "True")
    done = cli("grade", "./tests", write("a.py", source), "--html", "r.html")
    view = done.json["cases"]["1#3"]
    assert done.first_test["failures"][0]["case"] == 3 and "format inferred" in done.out
    assert (view["input"], view["inferred"]) == (cases[0][2], True)
    assert "<circle" in view["drawing"] and "<svg" in Path("r.html").read_text()


def test_a_visible_tests_format_is_learned_from_visible_tests_alone():
    from judge.commands.loading import load_problem
    from judge.grading.inferred_cases import ExampleTests

    tree_tests("t/sample", True, seed=1, count=2)
    tree_tests("t/secret", True, seed=2, count=2)
    write("t/judge.yaml", "sets: {secret: {hidden: true}}")
    root = load_problem("t", {}).tests
    about = {test.name: {each.name for each in ExampleTests(root).about(test)} for test in root}
    assert about["sample/2"] == {"sample/1", "sample/2"} and about["secret/1"] == set(about)


def test_a_right_program_pays_for_no_inference(cli):
    tree_tests("tests", True, seed=1, count=1)
    write("a.py", LEAVES % ("[f'Case #{k}:']", "False"))
    done = cli("grade", "./tests", "a.py", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.code == 0 and "judge.programs.observer" in done.err and "schema.inference" not in done.err


def test_a_huge_title_makes_no_huge_page():
    result = judge.grade(pairs(), write("a.py", "print(4)"))
    judge.write_report(dataclasses.replace(result, title="x" * 3_000_000), html="r.html")
    assert Path("r.html").stat().st_size < 50_000
