"""A kept counterexample may have been cut from a hidden test."""

import pytest
from support import write

import judge


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "setting", "options", "is_hidden"),
    [
        ("more", "", {}, False),
        ("more", "hidden: true\n", {}, True),
        ("Secret", "", {}, True),
        ("secret", "hidden: false\n", {}, False),
        ("more", "", {"hidden": ["more"]}, True),
    ],
)
def test_regressions_are_hidden_if_any_set_is(name, setting, options, is_hidden):
    judge.new_problem("peak")
    write(f"cases/peak/{name}.yaml", setting + 'cases: [{input: "2\\n-777 -778"}]')
    write("cases/peak/regressions/1a2b.in", "1\n1\n-777\n")
    write("cases/peak/regressions/1a2b.ans", "Case 1: -777\n")
    wrong = "reference/peak/wrong/starts_at_zero.py"
    judge.write_report(
        judge.grade("peak", wrong, sets=[name, "regressions"], **options), json="r.json", for_students=True
    )
    with open("r.json") as file:
        assert ("-777" not in file.read()) == is_hidden
