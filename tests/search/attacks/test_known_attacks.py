"""Each attack does what it claims, to a model of the method and to real programs."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest
from support import require

import judge
from benchmarks.attacks.catalogue import CATALOGUE
from judge.core.rng import Rng
from judge.search import stress as stress_module
from judge.search.attacks.collinear import nearly_collinear
from judge.search.attacks.collisions import hash_of, thue_morse, twins
from judge.search.attacks.quicksort import against_the_middle
from judge.search.hunting import hunting_plan


@pytest.mark.parametrize(("base", "modulus"), [(31, 10**9 + 7), (131, 2**32), (911382323, 2**61 - 1)])
@pytest.mark.parametrize("letters", ["ab", "abcdefghijklmnopqrstuvwxyz"])
def test_twins_differ_and_collide(base, modulus, letters):
    first, second = twins(letters, base, modulus)
    assert first != second and len(first) == len(second) and set(first + second) <= set(letters)
    assert hash_of(first, base, modulus) == hash_of(second, base, modulus)


def test_thue_morse_words_collide_for_any_odd_base():
    first, second = thue_morse("ab", 1024)
    assert first != second
    assert all(hash_of(first, base, 2**64) == hash_of(second, base, 2**64) for base in (3, 131, 10**9 + 7))


def test_points_miss_a_line_by_little():
    rng, areas = Rng("points"), set()
    for _ in range(100):
        a, b, c, d, e, f = values = nearly_collinear(False, rng, 6, -(10**9), 10**9)
        assert max(map(abs, values)) <= 10**9 and abs(c - a) + abs(e - a) > 10**8
        areas.add((c - a) * (f - b) - (d - b) * (e - a))
    assert {-1, 0, 1} <= areas <= {-2, -1, 0, 1, 2}


def depth_of_quicksort(items, pivot_of):
    """Of the kind that makes new lists."""
    if len(items) < 2:
        return 0
    pivot = pivot_of(items)
    parts = [x for x in items if x < pivot], [x for x in items if x > pivot]
    return 1 + max(depth_of_quicksort(part, pivot_of) for part in parts)


def test_a_middle_pivot_takes_out_few_items_at_a_time():
    def median(items):
        return sorted([items[0], items[len(items) // 2], items[-1]])[1]

    for of_three, pivot_of, least in ((False, lambda items: items[len(items) // 2], 99), (True, median, 49)):
        items = against_the_middle((True, of_three, False), False, Rng(), 100, 1, 100)
        assert sorted(items) == list(range(1, 101)) and depth_of_quicksort(items, pivot_of) >= least


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="steps are counted in C on Linux only")
@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("unordered-map", "TLE"),
        ("python-dict", "TLE"),
        ("median-of-three", "TLE"),
        ("no-rank", "TLE"),
        ("spfa", "TLE"),
        ("naive-search", "TLE"),
        ("recursion", "RE"),
        ("two-hashes", "WA"),
        ("false-palindrome", "WA"),
        ("square-root", "WA"),
        ("slopes", "WA"),
    ],
)
def test_a_weak_program_falls_to_its_attack(name, verdict, monkeypatch):
    require("g++")
    weakness = CATALOGUE[name]
    read, right, weak = weakness.write(Path(name))
    time_limit = 0.4
    if name in ("no-rank", "spfa", "naive-search"):  # Quadratic, so half the size in a quarter of the time.
        halved = read.read_text().replace("100000", "50000").replace("200000", "100000")
        read.write_text(halved.replace("10**6", "500000"))
        time_limit /= 4

    def only_its_attack(*arguments):
        plan = hunting_plan(*arguments)
        return replace(plan, sources=tuple(each for each in plan.sources if each.title == weakness.mechanism))

    monkeypatch.setattr(stress_module, "hunting_plan", only_its_attack)
    options = {"seed": 1, "cases": 10**4, "time_limit": time_limit, "shrink_seconds": 0.1}
    found = judge.stress(None, weak, reference=right, read=read, **options).counterexample
    assert (found.verdict, found.found_by) == (verdict, weakness.mechanism)
    if verdict == "TLE" and name != "python-dict":  # A dict's time is spent where steps are not counted.
        assert (found.growth.words, found.growth.unit) == ("about n²", "steps")
