"""Patterns find their places in any format, and give only legal inputs."""

import functools
import itertools
import pickle

import pytest

from judge.core.input import Input
from judge.core.program import ModuleSource
from judge.core.rng import Rng
from judge.core.rules import Rules
from judge.core.schema import Framing, FramingStyle, Schema
from judge.schema.problem_module import load_schema
from judge.search.attacks.union_find import from_one_vertex
from judge.search.growth import fillers
from judge.search.growth.edges import EdgeFiller
from judge.search.growth.measuring import growth_in_words
from judge.search.growth.survey import Holds
from judge.search.growth.workshop import Workshop
from judge.search.plan import Plan
from judge.search.validity import breaks_the_format

ROADS = """n, m = r.ints(n=(2, 900), m=(1, 2000))
    for _ in r.repeat("road", m):
        u, v, w = r.ints(u=(1, n), v=(1, n), w=(1, 10**9))
        r.require(u != v, "no loops")"""
READS = {
    "roads": ROADS,
    "a plain for": 'for _ in range(r.integer("n", 1, 900)):\n        r.ints(x=(-99, 99), y=(-99, 99))',
    "a graph": 'n = r.integer("n", 9, 900)\n'
    '    r.graph("g", n, r.integer("m", n - 1, 3 * n), connected=True)',
    "tags": """n, q = r.ints(n=(1, 900), q=(1, 900))
    r.permutation("p", n)
    for _ in r.repeat("query", q):
        r.choice("op", {"U": {"a": (1, n), "b": (1, n)}, "Q": {"x": (0, 10**18)}})""",
    "words": 'r.grid("g", *r.ints(h=(1, 30), w=(1, 30)), ".#")\n'
    '    for _ in r.repeat("line", (1, 50), until="END"):\n        r.word("s", (1, 900))',
}


def schema_of(body, *framing):
    source = f"def read(r):\n    {body}\n".encode()
    return Schema(Framing(*framing), ModuleSource("problem", "format.py", (("format.py", source),)))


@pytest.mark.parametrize("name", READS)
def test_most_patterns_give_an_input_and_each_is_legal(name):
    schema, rng = schema_of(READS[name]), Rng(name)
    workshop = Workshop(schema, Input())
    made = [workshop.make(workshop.varied(workshop.plain, rng, 2), 25) for _ in range(120)]
    texts = [each.read().decode() for each in made if each]
    assert len(texts) > (60 if name == "roads" else 110) and len(set(texts)) > 30
    for text in texts:
        load_schema(schema).split(text, schema.framing)
    again = pickle.loads(pickle.dumps(next(filter(None, made))))
    assert workshop.make(again.pattern, 25) == again


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize("kind", ["tree", "parents"])
def test_the_edges_of_an_attack_make_a_legal_tree(kind, ordered):
    schema = schema_of(f'r.{kind}("t", r.integer("n", 2, 900), ordered={ordered})')
    workshop, flags = Workshop(schema, Input()), (True, False)
    for comes_first, is_mixed, is_mirrored in itertools.product(flags, repeat=3):
        filler = EdgeFiller(functools.partial(from_one_vertex, comes_first), (1, 1), is_mixed, is_mirrored)
        made = workshop.make(workshop.plain.filling({("t",): filler}), 25)
        assert made or (kind, ordered) == ("parents", True)
        assert not made or load_schema(schema).split(made.read().decode(), schema.framing)


@pytest.mark.parametrize("make", [fillers.many_divisors, fillers.large_primes, fillers.topmost])
@pytest.mark.parametrize(("low", "high"), [(-100, -1), (-5, 0), (7, 7), (900, 1000)])
def test_special_numbers_keep_to_their_bounds(make, low, high):
    values = make(Rng(1), 3, low, high)
    assert len(values) == 3 and all(low <= each <= high for each in values)


def test_an_input_is_read_back_before_it_accuses():
    plan = Plan(Rules(schema=schema_of('r.integer("n", 1, 9)')), None, has_read=True)
    assert [breaks_the_format(None, plan, Input(text)) for text in (b"9\n", b"10\n")] == [False, True]


def test_edges_and_coordinates_are_found_among_plain_integers():
    def joint(name, holds):
        return [
            (slot.names, slot.counted_by) for slot in Workshop(schema_of(READS[name]), Input()).holding(holds)
        ]

    assert joint("roads", Holds.EDGES) == [(("u", "v", "w"), "n")]
    assert joint("tags", Holds.EDGES) == [(("a", "b"), "n")]
    assert joint("a graph", Holds.EDGES) == [(("g",), "n")]
    assert joint("a plain for", Holds.ROW) == [(("x", "y"), "")]


def test_the_largest_input_keeps_to_a_product_and_to_a_sum():
    body = 'h, w = r.ints(h=(1, 5000), w=(1, 5000))\n    r.require(h * w <= 9000, "small")'
    body += '\n    r.total("h", h, 400)'
    schema = schema_of(body + '\n    r.grid("g", h, w, ".#")', FramingStyle.COUNT, 1, 100)
    workshop = Workshop(schema, Input())
    cases = load_schema(schema).split(workshop.largest(workshop.plain, 100).read().decode(), schema.framing)
    assert 1 < len(cases) < 100 and len(cases[0].text) > 6000


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        (lambda n: 500, "slower than n"),
        (lambda n: 9 * n + 50, "about n"),
        (lambda n: n * n.bit_length(), "about n log n"),
        (lambda n: n**1.5, "about n√n"),
        (lambda n: n * n + 40 * n, "about n²"),
        (lambda n: n**3, "about n³"),
        (lambda n: 1.02**n, "faster than n⁵"),
    ],
)
def test_growth_is_put_into_words(cost, words):
    sizes = (256, 512, 1024, 2048)
    assert growth_in_words("n", sizes, [cost(size) for size in sizes], is_exact=True) == words
