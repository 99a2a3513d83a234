"""Which inputs are added and which are set aside, given who fails them."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.core.input import Basis, Input
from judge.search.strengthening.choosing import select
from judge.search.strengthening.cover import cover, exposed_by
from judge.search.strengthening.doubts import REFERENCE, Panel
from judge.search.strengthening.matrix import Prospect

CLASS = Panel(frozenset(range(1, 10)), {}, frozenset())
PACKAGE = Panel(frozenset(range(1, 7)), {1: "a.py", 2: "b.py"}, frozenset({3, 4, 5, 6}))


def prospect(*failing, size=5, basis=Basis.VALIDATOR, verdict="WA", **more):
    return Prospect(Input(b"x" * size), b"", basis, dict.fromkeys(failing, verdict), **more)


def near(*failing, **more):
    return prospect(*failing, basis=Basis.SAMPLES, step_beyond="n may be larger", **more)


@given(st.lists(st.tuples(st.sets(st.integers(1, 12)), st.sampled_from([1, 9, 900, 90_000])), max_size=12))
def test_a_cover_exposes_all_that_can_be_and_has_no_test_to_spare(rows):
    pool = [prospect(*failing, size=size) for failing, size in rows]
    chosen = cover(pool, [set(range(1, 13))], 12)
    assert exposed_by(chosen) == exposed_by(pool)
    for spare in chosen:
        assert exposed_by([each for each in chosen if each is not spare]) != exposed_by(pool)


def test_of_equals_the_test_that_more_mutants_fail_wins_and_then_the_smaller():
    plain, broad, long = prospect(1, size=1), prospect(1, -1, -2, size=7), prospect(1, -1, -2, size=9)
    assert select([plain, long, broad], CLASS, set(), 10).added == [broad]


def test_programs_come_before_mutants_and_those_past_the_limit_are_named():
    pool = [prospect(-1, -2, -3), prospect(1, 2), prospect(3)]
    assert select(pool, CLASS, {-1, -2, -3}, 1) == ([pool[1]], [], {3})
    assert select(pool, CLASS, {-1, -2, -3}, 3).added == [pool[1], pool[2], pool[0]]


@pytest.mark.parametrize(
    ("panel", "only", "fate"),
    [
        (CLASS, prospect(1, 2, 3, 4), "added"),
        (CLASS, prospect(1, 2, 3, 4, 5), "aside"),
        (CLASS, prospect(1, 2, 3, 4, 5, verdict="TLE"), "added"),
        (CLASS, prospect(1, 2, 3, 4, 5, verdict="TLE", basis=Basis.SAMPLES), "aside"),
        (CLASS, prospect(1, basis=Basis.BEYOND_SAMPLES), "aside"),
        (CLASS, prospect(1, REFERENCE), "aside"),
        (CLASS, prospect(1, REFERENCE, verdict="TLE"), "added"),
        (CLASS, prospect(REFERENCE, *range(1, 10), verdict="TLE"), "aside"),
        (Panel(frozenset({1, 2}), {}, frozenset()), prospect(1, 2), "added"),
        (CLASS, near(1, 2), "added"),
        (CLASS, near(1, 2, 3), "aside"),
        (replace(CLASS, known_wrong=frozenset({1, 2})), near(1, 2, 3), "added"),
        (CLASS, near(1, verdict="TLE"), "aside"),
        (CLASS, replace(near(1), answer=b"*" * 5000), "aside"),
        (Panel(frozenset(range(1, 6)), {}, frozenset()), near(1), "aside"),
        (CLASS, prospect(1, basis=Basis.SAMPLES, is_rounded_apart=True), "aside"),
        (PACKAGE, prospect(3, 4, 5, 6), "added"),
        (PACKAGE, prospect(1), "aside"),
        (PACKAGE, prospect(1, 3), "added"),
        (PACKAGE, prospect(1, 3, basis=Basis.STATEMENT), "aside"),
        (PACKAGE, prospect(1, 2, 3), "aside"),
    ],
)
def test_an_input_in_doubt_accuses_nobody(panel, only, fate):
    added, set_aside, _ = select([only], panel, set(), 10)
    assert (added, set_aside) == (([only], []) if fate == "added" else ([], [only]))


def test_a_test_that_spares_the_right_solutions_is_preferred_even_if_large():
    harsh, fair = prospect(1, 3), prospect(3, size=90_000)
    assert select([harsh, fair], PACKAGE, set(), 10)[:2] == ([fair], [harsh])
