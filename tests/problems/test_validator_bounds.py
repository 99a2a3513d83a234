"""Bounds that are learned from validators, and a statement's disagreements with a problem."""

import random
import re

import pytest
from support import pairs, write, write_all

import judge
from judge.core.input import Basis
from judge.core.schema import Field, Formula, Schema
from judge.problems.validator_bounds import BoundEnd, BoundFinder
from judge.schema.parts.editing import between

SCHEMA = Schema(
    parts=(
        Field("n", "integer", bounds=between(3, 5), ends_line=False),
        Field("k", "integer", bounds=between(1, "n")),
        Field("a", "array", (Formula("n"),), between(2, 9)),
    ),
    basis=Basis.STATEMENT,
)
TEXTS = ["5 3\n2 3 4 5 9\n", "3 2\n7 7 2\n"]
ENDS = [BoundEnd(name, is_upper) for name in "nka" for is_upper in (False, True)]


class Asked:
    """Accepts n from 1 to `most`, k from 0 to n, and values from `low` to `high`."""

    def __init__(self, wording, most=3000, low=-(10**9), high=10**9, log=""):
        self.wording, self.most, self.low, self.high, self.log = wording, most, low, high, log

    def complaint(self, given):
        n, k, *values = map(int, given.read().split())
        ranges = [
            ("n", n, 1, self.most),
            ("k", k, 0, n),
            *(("a", each, self.low, self.high) for each in values),
        ]
        for name, value, low, high in ranges:
            if not low <= value <= high:
                return self.wording.format(name=name, value=value, low=low, high=high)
        return None if len(values) == n else self.wording and "the line has another length"

    def overview(self, given):
        return self.log


def ends(asked, questions=400):
    return list(map(BoundFinder(asked, SCHEMA, TEXTS, questions).ends(ENDS).get, ENDS))


@pytest.mark.parametrize(
    "wording",
    [
        "FAIL Integer parameter [name={name}] equals to {value}, violates the range [{low}, {high}]",
        "integer {value} outside of range [{low}, {high}]",
        "AssertionError: {name} is {value}",
        "",
    ],
)
def test_bounds_are_found_whatever_the_validator_says(wording):
    assert ends(Asked(wording)) == ["1", "3000", "0", "n", "-10**9", "10**9"]


def test_bisection_finds_any_number():
    rng = random.Random(1)
    for _ in range(20):
        most, low, high = rng.randint(200, 10**6), rng.randint(-(10**12), 0), rng.randint(200, 10**18)
        found = ends(Asked("bad {name}", most, low, high))
        assert [int(found[place]) for place in (1, 4, 5)] == [most, low, high]


def test_testlibs_log_and_its_powers_need_few_questions():
    log = '"n": min-value-hit\nconstant-bounds "n": 1 200000\nconstant-bounds "k": 0 ?\nvariable "n"\n'
    asked = Asked("violates the range [{low}, {high}]", log=log)
    plain = asked.complaint
    asked.complaint = lambda given: (said := plain(given)) and re.sub("1000000000", "10^9", said)
    assert ends(asked, questions=12) == ["1", "2 * 10**5", "0", "n", "-10**9", "10**9"]


def test_it_says_when_its_questions_run_out():
    finder = BoundFinder(Asked("bad {name}"), SCHEMA, TEXTS, 5)
    assert finder.ends(ENDS) == {} and finder.was_cut_short


@pytest.mark.slow
def test_infer_takes_bounds_from_checktestdata_and_then_from_the_user():
    pairs(("3\n4 7 2\n", "13\n"), ("2\n8 5\n", "13\n"))
    write("v.ctd", "INT(1, 10^5, n) NEWLINE REP(n, SPACE) INT(-50, 12345) END NEWLINE")
    result = judge.infer("tests", validator="v.ctd", bounds="n <= 77", jobs=1)
    assert result.origins == {
        "n is from 1 to 77": "from --bounds",
        "a is from -50 to 12345": "from the validator",
    }


STATEMENT = "Time limit: 1 s\nInput\nOne line with two integers n and m (1 ≤ n ≤ 10^5, 1 ≤ m ≤ 50).\n"


@pytest.mark.slow
def test_an_audit_names_each_disagreement_with_the_statement():
    pairs(("3 4\n", "7\n"), ("200 60\n", "260\n"))
    read = "def read(r):\n    r.ints(n=(1, 50_000), m=(1, 60))\n"
    write_all({"statement.txt": STATEMENT, "problem.py": read}, "tests")
    (check,) = [each for each in judge.audit("tests", jobs=1).checks if each.name == "statement"]
    assert check.status == "warn" and len(check.details) == 3
    refuted, bound, limit = check.details
    assert "m <= 50" in refuted and "1 s by the statement, but 2 s" in limit
    assert bound.startswith("n is at most 100,000 by the statement") and bound.endswith("50,000 by `read`")
