"""Whether an input is in doubt, asked of real programs."""

import pytest
from support import require, write

from judge.core.input import Basis, Input
from judge.core.rules import Rules
from judge.core.sandbox import SandboxMode
from judge.core.schema import Schema
from judge.problems.validation import given_validator
from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_program
from judge.search.plan import Plan
from judge.search.validity import objection
from judge.workers.shared import Workers

pytestmark = pytest.mark.slow

LARGEST = "n = int(input())\nprint(max(map(int, input().split())))\n"
LAST = "n = int(input())\nprint(input().split()[-1])\n"
FIRST_N = """
    #include <stdio.h>
    int a[4];
    int main(void) {
        int n;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &a[i]);
        printf("%d\\n", a[0] + a[n - 1]);
    }
"""


def objections(sources, *texts, known=(), validator=None, unread=()):
    languages = load_languages()
    reference, *others = (
        load_program(write(name, text), languages, trusted=True) for name, text in sources.items()
    )
    plan = Plan(
        Rules(schema=Schema(basis=Basis.SAMPLES)),
        reference,
        has_read=True,
        validators=(given_validator(write("v.py", validator), languages),) if validator else (),
        witnesses=tuple(others),
        unread=unread,
        known_inputs=tuple(Input(text.encode()) for text in known),
    )
    inputs = [Input(text.encode(), basis=Basis.SAMPLES) for text in texts]
    with Workers(1) as workers, workers.executor(SandboxMode.REQUIRED) as executor:
        return [executor.submit(objection, plan, given).result() for given in inputs]


def test_a_validator_alone_decides():
    no_zeros = "assert '0' not in open(0).read().split(), 'a zero'"
    valid, invalid = objections({"a.py": "raise SystemExit(1)"}, "1\n5\n", "1\n0\n", validator=no_zeros)
    assert valid is None and "a zero" in invalid


def test_an_input_is_in_doubt_if_the_reference_crashes_or_right_solutions_disagree():
    ordered, empty, unordered = objections({"a.py": LARGEST, "b.py": LAST}, "2\n1 2\n", "0\n\n", "2\n2 1\n")
    assert ordered is None and "the reference" in empty and "b.py" in unordered


def test_a_witness_that_objects_to_a_valid_input_is_not_heard():
    assert objections({"a.py": LARGEST, "b.py": LAST}, "2\n2 1\n", known=["3\n3 1 2\n"]) == [None]


def test_an_input_is_in_doubt_if_it_trips_a_sanitizer_or_is_left_unread():
    require("gcc")
    fine, overflow, unread = objections({"a.c": FIRST_N}, "2\n1 2\n", "1\n2000000000\n", "1\n1 2\n")
    assert fine is None and "with sanitizers" in overflow and "unread" in unread


def test_an_input_is_in_doubt_if_the_reference_prints_its_infinity():
    least_even = {"a.py": "print(min([x for x in map(int, input().split()) if x % 2 == 0] or [10**9]))"}
    texts = "3 4\n", "1000000000\n", "3 5\n"
    found, given, none = objections(least_even, *texts, known=["2\n"], unread=("One is even.",))
    assert found is given is None and "prints 1000000000" in none
    assert objections(least_even, "3 5\n", known=["1\n"], unread=("One is even.",)) == [None]
