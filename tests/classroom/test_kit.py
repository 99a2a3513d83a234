from pathlib import Path

import pytest
from support import ADD_PY, write, write_all

import judge
from judge.classroom.kit.checking_code import checking_code
from judge.core.program import ModuleSource

MARKER = "918273645"
WEEK = {
    "week.yaml": f"""
        title: Week 3
        deadline: 2026-12-11 17:00
        ignore_prompts: true
        problems:
          sum: {{problem: ./sum, entry: sum.py, reference: ref.py, time_limit: 1.5}}
          half: {{problem: ./half, checker: float, tolerance: 0.01, hidden: extra}}
        overrides:
          - {{student: ann, adjust: +5, reason: r{MARKER}}}
        """,
    "ref.py": f"# {MARKER}\n{ADD_PY}",
    "sum/open/1.in": "1 2\n",
    "sum/open/1.ans": "3\n",
    "sum/open/1.args": "'a b'\n",
    "sum/Secret/1.in": f"{MARKER} 0\n",
    "sum/Secret/1.ans": f"{MARKER}\n",
    "half/open/1.in": "1\n",
    "half/open/1.ans": "0.5\n",
    "half/extra/1.in": f"{MARKER}0\n",
    "half/extra/1.ans": "4591368225\n",
    "class/ann/sum.py": "import sys\nassert sys.argv[1:] in ([], ['a b'])\n"
    "print(sum(map(int, input('Numbers: ').split())))\n",
    "class/ann/half.py": "print(int(input()) / 2 + 0.001)\n",
    "class/bob/sum.py": "print(4)\n",
    "class/bob/half.py": "print(int(input()) / 2 + 0.1)\n",
    "class/cy/half.py": "print(1 / 0)\n",
}


def everything_in(folder):
    return "\n".join(f"{path}\n{path.read_text()}" for path in Path(folder).rglob("*") if path.is_file())


def verdicts(submission):
    return [test.verdict for test in submission.tests if test.name not in submission.hidden_tests]


@pytest.mark.slow
def test_a_kit_holds_nothing_hidden_and_gives_the_teachers_verdicts():
    write_all(WEEK)
    judge.kit("week.yaml", out="private/kit")
    assert MARKER not in everything_in("private/kit") and "ann" not in everything_in("private/kit").split()
    teachers = judge.grade_assignment("week.yaml", "class")
    for index, student in enumerate(["ann", "bob", "cy"]):
        own = judge.grade("private/kit", f"class/{student}")
        theirs = [each for _, each in teachers.work_of(index)]
        assert [each.name for each in own.submissions] == ["sum", "half"]
        assert list(map(verdicts, own.submissions)) == list(map(verdicts, theirs))
        assert [each.time_limit_seconds for each in own.submissions] == [e.time_limit_seconds for e in theirs]
        assert own.ok == (student == "ann")


@pytest.mark.slow
def test_a_kit_that_is_written_again_loses_what_has_been_hidden_since(cli):
    write_all(WEEK | {"week.yaml": "problems: {half: ./half}"})
    assert cli("kit", "week.yaml", "--out", "kit").code == 0 and MARKER in everything_in("kit")
    assert cli("kit", "week.yaml", "--out", "kit", "--hidden", "extra").code == 0
    assert MARKER not in everything_in("kit")
    assert cli("grade", "kit", write("half.py", "print(0.5)")).verdicts == ["AC"]
    assert cli("grade", "kit", write("other.txt", "")).code == 1
    write("kit/notes.txt", "mine")
    assert cli("kit", "week.yaml", "--out", "kit").code == 2 and Path("kit/notes.txt").read_text() == "mine"


@pytest.mark.slow
def test_a_package_is_checked_by_its_own_rules():
    package = {"problem.yaml": "name: Yes\n", ".timelimit": "1\n"}
    for group, given in (("sample", "1"), ("secret", MARKER)):
        package |= {f"data/{group}/1.in": f"{given}\n", f"data/{group}/1.ans": "YES no\n"}
    write_all(package, "yes")
    judge.kit(write("week.yaml", "problems: {yes: ./yes}"), out="kit")
    assert MARKER not in everything_in("kit")
    assert judge.grade("kit", write("yes.py", "print('yes\\nNO')")).ok
    assert not judge.grade("kit", write("yes.py", "print('no yes')")).ok


@pytest.mark.slow
def test_a_checker_goes_without_the_generators_and_never_with_a_solution():
    module = (
        f"def edge(rng):\n    return '{MARKER}'\ndef check(case, expected, got):\n    return int(got) > 0\n"
    )
    write_all({"1.in": "1\n", "1.ans": "1\n", "problem.py": module, "judge.yaml": "reference: ref.py"}, "any")
    write("any/ref.py", "def solve():\n    return 1\nprint(solve())\n")
    judge.kit(write("week.yaml", "problems: {any: ./any}"), out="kit")
    assert MARKER not in everything_in("kit") and judge.grade("kit", write("any.py", "print(7)")).ok
    judge.kit("week.yaml", out=write("work/answer.py", "print(7)").with_name("kit"))
    assert judge.grade("work/kit", "work").ok
    write(
        "any/problem.py", "import ref\ndef check(case, expected, got):\n    return int(got) == ref.solve()\n"
    )
    with pytest.raises(judge.UsageError, match="ref.py, which is a solution"):
        judge.kit("week.yaml", out="other")
    assert not Path("other").exists()


def test_a_student_s_own_check_names_no_flag(cli):
    (
        write("third/1.in", "1\n"),
        write("third/1.ans", "0.33\n"),
        write("work/third.py", "print(int(input()) / 3)"),
    )
    cli("kit", str(write("w.yaml", "problems: {third: ./third}")), "--out", "kit")
    said = cli("grade", "kit", "work").out
    assert "needs 2" in said and "--tolerance" not in said


def test_only_what_checking_reaches_is_kept():
    source = b"import shapes, grid\nimport solver\nA = 1\nB = 2\ndef big(rng): return solver.go(B)\n"
    source += b"def near(x): return grid.near(x, A)\ndef check(case, expected, got): return near(got)\n"
    files = (("m.py", source), ("grid.py", b"near = max"), ("solver.py", b"go = min"))
    kept = dict(checking_code(ModuleSource(".", "m.py", files)).files)
    assert list(kept) == ["m.py", "grid.py"]
    assert b"A = 1" in kept["m.py"] and b"B" not in kept["m.py"] and b"solver" not in kept["m.py"]
