"""`judge strengthen`, with real programs."""

import json
import shutil
from pathlib import Path

import pytest
from problems.generation.workspaces import new_peak
from search import sums
from support import pairs, write, write_all

import judge

pytestmark = pytest.mark.slow

READ = "def read(r):\n    r.array('a', r.integer('n', 1, 30), 1, 99)\n"
NO_SINGLE = "n = int(input())\nprint(sum(map(int, input().split())) * (n > 1))\n"
QUICK = {"cases": 150, "no_mutants": True, "jobs": 1}


def strengthened(programs, reference=sums.RIGHT, problem=None, **options):
    write_all({"format.py": READ, "ref.py": reference})
    write_all(programs, "class")
    problem = problem or pairs(sums.case(3, 4), sums.case(1, 1, 5))
    usual = {"batch": "class", "reference": "ref.py", "read": "format.py", "out": "more"}
    return judge.strengthen(problem, **usual | QUICK | options)


def right(count):
    return {f"right{number}.py": f"{sums.RIGHT}# {number}\n" for number in range(count)}


def test_a_class_gets_tests_that_drop_in_hidden_and_move_scores_as_foretold(visit):
    wrong = {
        "ann.py": sums.WRONG,
        "<b>bob.py": sums.WRONG,
        "cy.py": NO_SINGLE,
        "dee.py": "print(7 * (input() == '2'))",
    }
    result = strengthened(wrong | right(3))
    assert sorted(result.exposed) == ["<b>bob", "ann", "cy"] and len(result.added) <= 2
    assert result.not_exposed == ("right0", "right1", "right2") and result.already_rejected == ("dee",)
    assert result.exit_code == 1 and len(list(Path("tests").iterdir())) == 4
    assert "These 3 programs pass your tests and are wrong" in judge.format_result(result)
    shutil.copytree("more", "tests", dirs_exist_ok=True)
    after = {each.name: each for each in judge.grade_batch("tests", "class").submissions}
    assert after["ann"].hidden_tests == {each.name for each in result.added}
    assert {each.name: each.after for each in result.scores} == {
        name: each.score for name, each in after.items() if not each.accepted
    }
    judge.write_report(result, html="page.html", json="saved.json", junit="junit.xml")
    assert judge.load_result("saved.json") == result
    assert "<b>bob" in visit("page.html").locator("table").first.inner_text()
    again = strengthened(
        {
            "eve.py": sums.RIGHT.replace("print(", "print((n != '4') * ").replace(
                "input()\n", "n = input()\n", 1
            )
        },
        problem="tests",
        out="tests",
    )
    assert again.exposed == ("eve",) and again.added[0].name == f"hidden-{len(result.added) + 1}"


def test_the_command_gives_the_fixed_json_and_exit_codes(cli):
    write_all({"format.py": READ, "ref.py": sums.RIGHT, "a.py": sums.WRONG} | right(1))
    words = [
        "strengthen",
        pairs(sums.case(3, 4)),
        "right0.py",
        "--reference",
        "ref.py",
        "--read",
        "format.py",
    ]
    words += ["--cases", "100", "--no-mutants", "--json", "-"]
    assert "--out" in cli(*words).err
    assert cli(*words, "--out", "more").code == 0 and not list(Path("more").iterdir())
    done = cli(*words, "--out", "more", "a.py")
    data = json.loads(done.out)
    assert (done.code, data["format"], data["kind"], data["not_exposed"]) == (
        1,
        1,
        "strengthen",
        ["right0.py"],
    )
    assert [(each["name"], each["exposes"]) for each in data["added"]] == [("hidden-1", ["a.py"])]
    assert sorted(path.name for path in Path("more").iterdir()) == ["hidden-1.ans", "hidden-1.in"]


def test_a_wrong_reference_accuses_nobody_and_its_test_does_not_drop_in():
    result = strengthened(right(3), reference=sums.WRONG)
    assert result.ok and not result.added and "3 of 3" in result.set_aside[0].doubt
    assert Path("more", result.set_aside[0].name + ".given").read_text() == result.set_aside[0].input
    shutil.copytree("more", "tests", dirs_exist_ok=True)
    assert len(judge.grade("tests", "class/right0.py").submissions[0].tests) == 2


def test_a_reference_that_fails_the_tests_is_refused():
    with pytest.raises(judge.ProblemError, match="the reference gets WA on 1"):
        strengthened(right(1), reference="print(0)")


def test_mutants_alone_give_a_test_that_catches_a_program_never_seen():
    reference = "input()\nprint(sum(x if x < 50 else 50 for x in map(int, input().split())))\n"
    result = strengthened(right(1), reference, batch=None, no_mutants=False)
    assert result.ok and result.caught_mutants and "planted" in judge.format_result(result)
    assert not judge.grade("more", "class/right0.py").ok and judge.grade("more", "ref.py").ok


def test_ctrl_c_writes_what_was_found():
    def interrupt(step):
        if step.stage == "searching" and step.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        strengthened({"cy.py": NO_SINGLE} | right(1), cases=10**9, progress=interrupt)
    assert stop.value.result.exit_code == 130 and stop.value.result.exposed == ("cy",)
    assert not judge.grade("more", "class/cy.py").ok


def test_a_packages_own_submissions_get_tests_in_the_subtask_whose_limits_they_keep():
    validator = "import sys\nn = int(input())\na = list(map(int, input().split()))\n"
    validator += "sys.exit(42 if 1 <= n == len(a) <= int(sys.argv[1]) else 43)"
    late = "n = int(input())\nprint(sum(map(int, input().split()[:5])))"
    files = {
        "problem.yaml": "type: scoring\nlimits: {time_limit: 2}",
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample always_accept",
        "data/secret/testdata.yaml": "grader_flags: always_accept",
        "input_validators/v.py": validator,
        "submissions/accepted/a.py": sums.RIGHT,
        "submissions/wrong_answer/single.py": NO_SINGLE,
        "submissions/wrong_answer/late.py": late,
    }
    for name, most, points in (("sample", 30, 0), ("secret/g1", 3, 40), ("secret/g2", 30, 60)):
        pairs(sums.case(3, 4), folder=f"p/data/{name}")
        files[f"data/{name}/testdata.yaml"] = (
            f"input_validator_flags: '{most}'\naccept_score: {points}\ngrader_flags: min"
        )
    write("format.py", READ)
    result = judge.strengthen(write_all(files, "p"), out="more", read="format.py", **QUICK | {"cases": 250})
    assert {each.set: each.exposes for each in result.added} == {
        "secret/g1": ("wrong_answer/single.py",),
        "secret/g2": ("wrong_answer/late.py",),
    }
    assert sorted((each.before, each.after) for each in result.scores) == [(100, 40), (100, 60)]
    shutil.copytree("more", f"p/{result.destination}", dirs_exist_ok=True)
    after = judge.grade("./p", sorted(Path("p/submissions").glob("*/*"))).submissions
    assert [each.score for each in after] == [100, 40, 60]


def test_a_workspace_takes_them_into_its_subtasks():
    new_peak()
    write("cases/peak/random.yaml", 'points: 70\ncases: [{input: "2\\n1 2"}]')
    write("cases/peak/few.yaml", 'points: 30\nbounds: {n: 1..1000}\ncases: [{input: "1\\n1"}]')
    result = judge.strengthen("peak", out="more", **QUICK)
    (test,) = result.added
    assert (test.name, test.set, result.destination) == ("few/hidden-1", "few", "regressions")
    shutil.copytree("more", "cases/peak/regressions")
    (after,) = judge.grade("peak", "reference/peak/wrong/starts_at_zero.py").submissions
    assert after.score == result.scores[0].after == 70 and after.hidden_tests == {"regressions/few/hidden-1"}


def test_a_class_vouches_for_larger_values_but_not_for_negative_ones():
    programs = {
        "small.py": "input()\nprint(sum(int(x) % 10 for x in input().split()))\n",
        "positive.py": "input()\nprint(sum(abs(int(x)) for x in input().split()))\n",
    }
    tests = pairs(sums.case(3, 4), sums.case(1, 1, 5), sums.case(2, 7, 1, 6))
    result = strengthened(programs | right(5), problem=tests, read=None, cases=60)
    assert result.exposed == ("small",) and result.added[0].backers == 6
    assert result.added[0].basis == "beyond-samples" and "may be larger" in result.added[0].grounds


def test_a_function_gets_tests_with_repeats_and_larger_numbers():
    top = "def top(xs, k):\n    return sorted({}, reverse=True)[:k]\n"
    programs = {f"right{number}.py": top.format("xs") + f"# {number}" for number in range(5)}
    programs |= {"unique.py": top.format("set(xs)"), "text.py": top.format("xs, key=str")}
    tests = pairs(("[3, 1, 2]\n2\n", "[3, 2]\n"), ("[5, 9, 4, 7]\n1\n", "[9]\n"))
    options = {"function": "top(xs: list[int], k: int) -> list[int]", "read": None, "cases": 300}
    result = strengthened(programs, top.format("xs"), tests, **options)
    assert sorted(result.exposed) == ["text", "unique"]
    assert all(each.input.split("\n")[1] in "12" for each in result.added)


def test_rounding_in_the_last_digit_accuses_nobody():
    mean = "a, b = map(int, input().split())\nprint(f'{{(a + b) / 8 + {}:.2f}}')\n"
    tests = pairs(("2 6\n", "1.00\n"), ("9 7\n", "2.00\n"), ("5 1\n", "0.75\n"))
    result = strengthened({"up.py": mean.format(1e-9)}, mean.format(0), tests, read=None, cases=60)
    assert not result.added and "round the last digit" in result.set_aside[0].doubt


def test_an_example_within_the_statement_becomes_a_test():
    write("tests/statement.md", "Print a line without its quotes. The input `'it''s'` gives `it's`.")
    tests = pairs(("'ab'\n", "ab\n"), ("'cd ef'\n", "cd ef\n"))
    reference = "print(input()[1:-1].replace(2 * chr(39), chr(39)))"
    programs = {
        "plain.py": "print(input()[1:-1])",
        "split.py": "print(chr(39).join(input().split(chr(39))[1::2]))",
    }
    result = strengthened(programs, reference, tests, read=None, cases=40)
    assert result.exposed == ("plain",)


def test_an_input_beyond_the_tests_is_a_question_unless_guesses_are_asked_for():
    programs = {"small.py": "input()\nprint(sum(int(x) % 100 for x in input().split()))\n"} | right(1)
    options = {"problem": pairs(*sums.SAMPLES), "read": None, "cases": 300}
    asked = strengthened(programs, **options)
    assert asked.ok and not asked.added and asked.set_aside[0].doubt.startswith("it is legal only if")
    told = strengthened(programs, add_guesses=True, **options)
    assert told.exposed == ("small",) and "may be illegal" in told.warnings[-1]


def test_a_quoted_answer_is_not_taken_for_an_example():
    reference = "print('no' if sum(map(ord, input())) % 3 else 'yes')"
    write_all({"1.in": "12\n", "1.ans": "yes\n", "2.in": "7\n", "2.ans": "no\n"}, "tests")
    write("tests/statement.md", "Read a number, and print `yes` if 3 divides it, and `no` otherwise.")
    programs = {f"{name}.py": f"print('no' if int(input()) % 3 else 'yes')  # {name}" for name in "abcdef"}
    result = strengthened(programs, reference, "tests", read=None)
    assert not result.exposed and not result.set_aside
