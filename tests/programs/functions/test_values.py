"""Making, checking, shrinking and drawing the values of a type."""

import json
from itertools import islice

import pytest

from judge.core.rng import Rng
from judge.core.signature import parse_signature, parse_type
from judge.schema.values.calls import call_text, misfit
from judge.schema.values.drawing import picture_of_value
from judge.schema.values.kind import Value
from judge.schema.values.making import LIKE_EXAMPLES, SHAPES, Palette
from judge.schema.values.trees import level_order, tree_of

TYPES = "int; float; str; list[list[int]]; set[str]; tuple[bool, str | None]; dict[int, list[float]]"
TYPES += "; TreeNode; ListNode"


def made(kind, shape, seen=(), seeds=6):
    palettes = (Palette(Rng(seed), shape, 6, ("word", 7)) for seed in range(seeds))
    makers = [each.maker(kind.type, seen, (kind.low, kind.high)) for each in palettes]
    return [json.loads(make()) for make in makers for _ in range(8)]


@pytest.mark.parametrize("written", TYPES.split("; "))
def test_every_shape_gives_values_of_the_type_and_a_cut_is_smaller(written):
    kind = Value.of("x", written)
    for shape in SHAPES:
        values = made(kind, shape, seeds=3)
        assert values == made(kind, shape, seeds=3)
        for value in values:
            kind.check(value)
        for cut in islice(kind.shorter(values[0]), 30):
            assert kind.size(cut) <= kind.size(values[0]) and cut != values[0]
        picture_of_value(kind, values[0])


@pytest.mark.parametrize(
    ("written", "shape", "is_shown"),
    [
        ("int", "zero", lambda x: x == 0),
        ("int", "negative", lambda x: x < 0),
        ("int", "2^31", lambda x: x == 2**31),
        ("int", "2^53", lambda x: x == 2**53 + 1),
        ("float", "halves", lambda x: x == 2.5),
        ("str", "empty", lambda x: x == ""),
        ("list[int]", "ties", lambda x: len(x) > 16 > len(set(x))),
        ("str", "tabs", lambda x: "\t" in x),
        ("str", "accents", lambda x: "É" in x),
        ("str", "emoji", lambda x: "😀" in x),
    ],
)
def test_a_shape_holds_its_own_values_and_a_plain_one_does_not(written, shape, is_shown):
    kind = Value.of("x", written)
    assert any(map(is_shown, made(kind, shape, seeds=30)))
    assert shape == "halves" or not any(map(is_shown, made(kind, "random")))


def test_values_like_the_examples_keep_their_range_length_and_order():
    for value in made(Value.of("x", "list[int]"), LIKE_EXAMPLES, [[3, 5, 8, 9], [4, 6, 7]], seeds=20):
        assert value == sorted(set(value)) and len(value) <= 4 and 3 <= value[0] <= value[-1] <= 9


def test_bounds_hold_in_every_shape():
    kind = Value.of("x", "tuple[int, float]", (-2, 50))
    assert all(-2 <= x <= 50 for shape in SHAPES for value in made(kind, shape) for x in value)


def test_a_tree_keeps_its_notation_and_one_with_an_orphan_is_refused():
    values = [1, None, 2, 3, None, None, 4]
    assert level_order(tree_of(values)) == values
    assert misfit(parse_type("TreeNode"), [1, None, None, 2])
    drawn = picture_of_value(Value.of("t", "TreeNode"), values).text
    assert drawn == "t:\n1\n  right: 2\n    left: 3\n      right: 4"


def test_an_input_reads_as_a_call():
    signature = parse_signature("f(s: str, t: tuple[int, ...], d: dict[int, bool | None])")
    text = '"É\\t\\"\u00a0"\n[1]\n{"2": null}\n'
    assert call_text(signature, text) == 'f("É\\t\\"\\xa0", (1,), {2: None})'
