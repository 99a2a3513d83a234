"""What every kind of value must do."""

import pytest

from judge import InvalidInputError, Rng
from judge.formats import framing
from judge.formats.kinds.edits import Cut

KINDS = {
    "integer": (lambda r: r.integer("x", -5, 90), "77\n", "91\n"),
    "real": (lambda r: r.real("x", 0, 9, decimals=2), "3.25\n", "3.255\n"),
    "array": (lambda r: r.array("x", 3, 1, 9), "4 9 2\n", "4 0 2\n"),
    "word": (lambda r: r.word("x", (1, 5), "abc"), "cab\n", "cad\n"),
    "grid": (lambda r: r.grid("x", 2, 2, ".#"), "#.\n##\n", "#.\n###\n"),
}


@pytest.mark.parametrize(("read", "good", "bad"), KINDS.values(), ids=KINDS)
def test_conformance(read, good, bad):
    case = framing.parse_case(good.replace("\n", " \r\n"), read)
    ((kind, value),) = case.fields
    assert case.text == good and kind.refit(value, Cut()) == value and kind.reached(value)
    assert min(map(kind.complexity, kind.simpler(value))) < kind.complexity(value)
    assert kind.size(kind.disturbed(value, Rng(1))) == kind.size(value)
    with pytest.raises(InvalidInputError, match="x"):
        framing.parse_case(bad, read)
