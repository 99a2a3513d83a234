"""The time limit that an audit suggests."""

import shutil

import pytest
from problems.generation.workspaces import new_peak
from support import replace_in

import judge
from judge.grading.time_limit import SolutionTime
from judge.search.audit.timing import advice


@pytest.mark.parametrize(
    ("right", "slow", "summary"),
    [
        (0.01, None, "1 s is suggested"),
        (1.2, 9, "3 s is suggested"),
        (1.2, 4, "2.5 s is suggested"),
        (0.1, 0.9, "0.5 s is suggested"),
        (0.1, 0.31, "0.2 s is suggested"),
        (0.4, 1.1, "no limit parts"),
        (0.4, 0.1, "no limit parts"),
    ],
)
def test_the_roundest_limit_with_room_on_both_sides_is_suggested(right, slow, summary):
    check = advice(2, SolutionTime(right, "a.py"), slow and SolutionTime(slow, "b.py"))
    assert check.summary.startswith(summary) and (check.status == "warn") == summary.startswith("no")


@pytest.mark.slow
def test_a_slow_solution_that_is_as_fast_as_the_right_one_is_named():
    new_peak()
    shutil.copy("reference/peak/solution.py", "reference/peak/wrong/fast.py")
    replace_in("cases/peak/problem.yaml", "solutions:", "solutions:\n  wrong/fast.py: TLE")
    checks = {each.name: each for each in judge.audit("peak", sets=["sample"], mutate=False).checks}
    assert checks["time limit"].status == "warn" and "wrong/fast.py takes" in checks["time limit"].details[0]
