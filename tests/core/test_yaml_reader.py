import pytest

from judge.core import yaml_reader
from judge.core.errors import UsageError
from judge.core.yaml_reader import parse_yaml


def test_values_are_typed_by_what_is_asked_for():
    keys = parse_yaml("a: 1e-6\r\nb: NO\r\nc: 010\r\nd: [x, 'y z']\r\n\x1a", "f").mapping()
    assert (keys["a"].number(), keys["b"].text(), keys["b"].boolean()) == (1e-6, "NO", False)
    assert (keys["c"].integer(), keys["d"].texts(), keys["d"].line) == (10, ("x", "y z"), 4)


def test_a_mappings_own_keys_win_over_merged_ones():
    merged = parse_yaml("a: &a {x: 1, y: 1}\nb: {<<: *a, y: 2}", "f").mapping()["b"].mapping()
    assert {key: node.integer() for key, node in merged.items()} == {"x": 1, "y": 2}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("a: 1\na: 2", "f:2: repeated key 'a'"),
        ("a: *b", "f:1: '.b' refers to no anchor"),
        ("a: &a\n  b: *a", "f:2: '.a' stands inside"),
        ("a:\n\tb: 1", "f:2: .*not tabs"),
        ("[" * 40, "f:1: nested more than"),
    ],
)
def test_an_error_names_its_line_and_cause(source, words):
    with pytest.raises(UsageError, match=words):
        parse_yaml(source, "f")


@pytest.mark.parametrize(
    ("line", "count"),
    [("m{0}: &m{0} {{<<: *m{1}, k{0}: 1}}", 2500), ("m{0}: &m{0} [*m{1}, *m{1}, *m{1}]", 30)],
)
def test_aliases_that_multiply_are_refused(line, count):
    source = "\n".join(["m0: &m0 {k: 1}", *(line.format(n, n - 1) for n in range(1, count))])
    with pytest.raises(UsageError, match="repeat more than the limit"):
        parse_yaml(source, "f")


@pytest.mark.parametrize("item", ["1, ", "[], "])
def test_a_huge_list_is_refused_before_it_is_built(item, monkeypatch):
    monkeypatch.setattr(yaml_reader._Builder, "take", None)
    with pytest.raises(UsageError, match="f:1: a YAML file may hold at most 300,000 values"):
        parse_yaml("a: [" + item * 2_000_000 + "]", "f")
