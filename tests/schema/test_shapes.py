"""The public shapes. That each is valid for its kind is tested with the kinds."""

from collections import Counter

import pytest

from judge import Rng, shapes
from judge.shapes.plane import hull


def depth(parents):
    depths = [0, 0]
    for parent in parents:
        depths.append(depths[parent] + 1)
    return max(depths)


@pytest.mark.parametrize(("shape", "deep"), [("path", 99), ("star", 1), ("binary", 6), ("broom", 51)])
def test_trees_have_their_shape(shape, deep):
    assert depth(shapes.parents(Rng(1), 100, shape)) == deep


def test_other_values_have_their_shape():
    rng = Rng(1)
    assert shapes.array(rng, 5, 1, 5, "reversed", distinct=True) == [5, 4, 3, 2, 1]
    assert set(shapes.array(rng, 2, -7, 9, "bounds")) == {-7, 9}
    assert shapes.word(rng, 8, "ab", "fibonacci") == "abaababa"
    word = shapes.word(rng, 9, shape="palindrome")
    assert word == word[::-1]
    assert [shapes.brackets(rng, 4, shape) for shape in ("nested", "flat")] == ["(())", "()()"]
    assert shapes.grid(rng, 5, 3, ".#", "snake") == ["...", "##.", "...", ".##", "..."]
    assert len(hull(shapes.points(rng, 30, -99, 99, "collinear"))) == 2
    assert len(hull(shapes.polygon(rng, 5000, 0, 10**6, "large"))) == 5000
    assert shapes.lines([3, (1, 2), [4, 5], "ab"]) == "3\n1 2\n4 5\nab\n"


def test_every_balanced_string_is_as_likely_as_any_other():
    rng = Rng(1)
    seen = Counter(shapes.brackets(rng, 6) for _ in range(2000))
    assert len(seen) == 5 and min(seen.values()) > 340


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda rng: shapes.tree(rng, 5, "stars"), "did you mean 'star'"),
        (lambda rng: shapes.graph(rng, 3, 4), "3 vertices and 4 edges"),
        (lambda rng: shapes.array(rng, 4, 1, 3, distinct=True), "too few values"),
        (lambda rng: shapes.brackets(rng, 3), "3 characters"),
        (lambda rng: shapes.points(rng, 5, 0, 1, distinct=True), "no room"),
        (lambda rng: shapes.polygon(rng, 9, 0, 2), "no room"),
    ],
)
def test_what_cannot_be_made_is_refused(make, words):
    with pytest.raises(ValueError, match=words):
        make(Rng(1))
