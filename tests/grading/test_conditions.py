"""What the failing inputs share."""

import itertools

import pytest
from support import write

import judge
from judge.search.conditions import InputValues, Sampled, claim, traits_of


def claims(fails):
    triples = list(itertools.product(range(-2, 4), repeat=3))
    batch = [
        Sampled(None, InputValues(dict(zip("abc", t, strict=True)), list(t)), fails(*t)) for t in triples
    ]
    example = next(each.values for each in batch if each.fails)
    traits = [each for each in traits_of(example, batch) if each.holds(example)]
    return {claim(each, batch).format(each.words) for each in traits} - {""}


def test_a_condition_is_claimed_as_strongly_as_the_inputs_allow():
    assert "whenever two of the numbers are equal, and only then" in claims(lambda *t: len(set(t)) < 3)
    assert "only when a = 0" in claims(lambda a, b, c: a == 0 and b > c)


def test_nothing_is_claimed_of_failures_that_share_nothing():
    assert not claims(lambda a, b, c: (7 * a + 3 * b * b + c) % 5 == 0)
    assert not claims(lambda *t: True)


@pytest.mark.slow
def test_a_stress_test_says_what_the_failures_share():
    read = write(
        "format.py",
        "def read(r):\n    return r.integer('a', 1, 9), r.integer('b', 1, 9), r.integer('c', 1, 9)\n",
    )
    numbers = "import sys\nx = list(map(int, sys.stdin.read().split()))\n"
    right, wrong = write("ref.py", numbers + "print(sum(x))"), write("a.py", numbers + "print(sum(set(x)))")
    result = judge.stress(None, wrong, read=read, reference=right, seed=1, cases=300, jobs=1)
    said = [each.message for each in result.counterexample.diagnoses]
    assert any("wrong whenever two of the numbers are equal" in each for each in said), said
