"""What one or two small samples must not be taken to show."""

import pytest
from schema.inference.learning import examples, first_number, learned

from judge.core.schema import FramingStyle
from judge.schema.inference.splitting import split_cases


@pytest.mark.parametrize(
    ("number", "bounds"),
    [(10**30, "1, 10**30"), (10**30 + 1, "1, 10**31"), (-(10**35), "-10**35, 12345"), (10**40, "1, 10**40")],
)
def test_a_power_of_ten_is_its_own_bound(number, bounds):
    assert f'"a", {bounds})' in learned([f"{each}\n" for each in (1, 77, 12345, number)]).text


@pytest.mark.parametrize(
    "texts",
    [
        ["3 3\n#.#\n.#.\n#.#\n", "3 3\n##.\n##.\n...\n"],
        ["5 5\n#...#\n.#.#.\n.....\n.#.#.\n#...#\n"],
        ["3\n1 0 1\n0 1 0\n1 0 1\n", "3\n1 1 0\n1 1 0\n0 0 0\n"],
    ],
)
def test_a_few_symmetric_pictures_make_no_rule(texts):
    assert "symmetric" not in learned(texts).text


def test_as_many_edges_as_vertices_are_not_cases():
    texts = ["4\n1 2\n2 3\n3 1\n4 1\n", "2\n1 2\n2 1\n"]
    found = learned(texts, answer_lines=first_number)
    assert found.schema.framing.style is FramingStyle.SINGLE
    assert 'r.graph("edges", n, n' in found.text
    assert split_cases(examples(texts, answer_lines=first_number))["1"].case_lines == (1,)
