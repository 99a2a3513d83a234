import pytest
from support import ADD_PY, pairs, write, write_all

import judge
from judge.classroom.file_matching import Claim, claim_of

BY_NAME = {"sum": (), "two_sum": (), "area": (), "task1": (), "task10": ()}


@pytest.mark.parametrize(
    ("file", "claim"),
    [
        ("Sum.java", Claim(("sum",))),
        ("TwoSum.py.txt", Claim(("two_sum",))),
        ("area/src/main.c", Claim(("area",))),
        ("sum.zip/area.py", Claim(("area",))),
        ("ann_two_sum_v2.py", Claim(("two_sum",), False)),
        ("mySum.py", Claim(("sum",), False)),
        ("Task 01.py", Claim(("task1",), False)),
        ("sum_of_area.py", Claim(("sum", "area"), False)),
        ("summary.py", Claim(())),
        ("task11.py", Claim(())),
    ],
)
def test_by_name(file, claim):
    assert claim_of(file, BY_NAME) == claim


def test_by_entry():
    assert claim_of("src/A.py", {"sum": ["a.*"], "area": ["b.*"]}) == Claim(("sum",))
    assert claim_of("area.py", {"sum": ["a.*"], "area": ["b.*"]}) == Claim(())
    assert claim_of("area/main.py", {"sum": ["main.py"], "area": ["main.py"]}) == Claim(("area",))
    assert claim_of("area/main.py", {"sum": ["main.py"], "area": []}) == Claim(("area",))
    assert claim_of("main.py", {"easy": ["main.py"], "hard": ["main.py"]}) == Claim(("easy", "hard"))
    assert claim_of("x.py", {"sum": ["*.py"], "area": ["*.py"]}).is_in_doubt


def plan(files):
    pairs(folder="sum"), pairs(folder="area")
    assignment = write("week.yaml", "problems: {sum: ./sum, area: ./area}")
    result = judge.grade_assignment(assignment, write_all(files, "class"), dry_run=True)
    return {
        each.name: [work.message.removeprefix("would run ") for _, work in result.work_of(index)]
        for index, each in enumerate(result.submissions)
    }


@pytest.mark.parametrize(
    "pattern",
    ["{who}/{what}.py", "{who}/{what}/main.py", "{what}/{who}.py", "{who}_{what}.py", "{what}-{who}.py"],
)
def test_the_ways_to_lay_a_contest_out(pattern):
    names = {
        (who, what): pattern.format(who=who, what=what) for who in ("ann", "bo") for what in ("sum", "area")
    }
    assert plan(dict.fromkeys(names.values(), ADD_PY)) == {
        who: [names[who, what].rpartition("/")[2] for what in ("sum", "area")] for who in ("ann", "bo")
    }


def test_doubts_are_reported_and_another_problem_s_file_is_never_run():
    files = {"ann/sum.py": ADD_PY, "ann/circle.py": "print(1)", "bo/sum_area.py": ADD_PY}
    files |= {"cy/sum.py": ADD_PY, "cy/sum.c": "int main(){}", "cy/area.c": "int main(){return 0;}"}
    files |= {"di/sum.py": ADD_PY, "di/area.py": "from sum import *"}
    assert plan(files) == {
        "ann": ["sum.py", "no file is named after the problem area, and no problem takes circle.py"],
        "bo": ["ambiguous: sum_area.py could be for sum or area"] * 2,
        "cy": ["ambiguous: more than one file could be the program: sum.c, sum.py", "area.c"],
        "di": ["sum.py", "area.py, sum.py"],
    }
