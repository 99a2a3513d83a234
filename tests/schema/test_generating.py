"""Inputs made from a `read` alone."""

import hashlib
from itertools import accumulate

import pytest
from schema.test_kinds import KINDS

from generators import hdu4528
from judge import InvalidInputError, Rng
from judge.core.schema import UNSTATED_MAX_CASES, Framing, FramingStyle
from judge.schema import framing
from judge.schema.reader import narrowed
from judge.schema.sampling.generator import CaseRequest, Generator
from judge.schema.sampling.roles import Purpose

SINGLE, COUNT = Framing(), Framing(FramingStyle.COUNT, 1, 100)


def made(read, seeds=1, layout=SINGLE, preamble=None, **request):
    """Files, each read back from its text."""
    syntax = framing.Syntax(layout, read, preamble)
    generator = Generator(syntax)
    texts = [
        framing.join(generator.file(layout, Rng(seed), CaseRequest(**request)), layout)
        for seed in range(seeds)
    ]
    return [framing.split(text, *syntax) for text in texts]


def values(read, seeds=1, **request):
    return [case.value for cases in made(read, seeds, **request) for case in cases]


def permutation(r):
    n = r.integer("n", 1, 2000)
    r.require(len(set(r.array("p", n, 1, n))) == n, "a permutation")
    return n


def connected_graph(r, loop=None):
    n, m = r.ints(n=(2, 1000), m=(1, 2000))
    edges = [r.ints(u=(1, n), v=(1, n), w=(1, 10**9)) for _ in (loop or r.repeat)("edge", m)]
    r.require(all(u != v for u, v, _ in edges) and len({frozenset(e[:2]) for e in edges}) == m, "simple")
    group = {vertex: {vertex} for vertex in range(1, n + 1)}
    for u, v, _ in edges:
        small, large = sorted((group[u], group[v]), key=len)
        if small is not large:
            large |= small
            group |= dict.fromkeys(small, large)
    r.require(len(group[1]) == n, "connected")
    return m


def ranges(r):
    n, q = r.ints(n=(2, 10**9), q=(1, 2000))
    for _ in range(q):
        left, right = r.ints(l=(1, n), r=(1, n))
        r.require(left < right, "l < r")
    return q


def triangles(r):
    q = r.integer("q", 1, 2000)
    for _ in r.repeat("triangle", q):
        a, b, c = r.ints(a=(1, 1000), b=(2, 2000), c=(3, 3000))
        r.require(
            a * a + b * b > c * c and a != b and (a + b + c) % 2, "an acute angle, and an odd perimeter"
        )
    return q


def stack(r):
    q, held = r.integer("q", 1, 2000), []
    for _ in r.repeat("query", q):
        held.pop() if r.choice("op", ["pop", "push"]) == "pop" else held.append(r.integer("x", 1, 9))
    return q


def rising(r):
    n, x = r.integer("n", 1, 2000), 0
    for _ in r.repeat("row", n):
        x = r.integer("x", x + 1, 10**9)
        r.unique("name", r.word("name", (1, 10)))
    return n


def increasing(r):
    a = r.array("a", r.integer("n", 1, 2000), 1, 10**4)
    r.require(a == sorted(set(a)), "strictly increasing")
    return len(a)


def balanced(r):
    n = r.integer("n", 1, 2000)
    depths = list(accumulate(1 if bracket == "(" else -1 for bracket in r.word("s", 2 * n, "()")))
    r.require(min(depths) == depths[-1] == 0, "balanced")
    return n


def park(r):
    return len(hdu4528.read(r).rows) * 20


PLAIN_READS = [
    permutation,
    connected_graph,
    lambda r: connected_graph(r, lambda _, m: range(m)),
    ranges,
    triangles,
    stack,
    rising,
    increasing,
    balanced,
    park,
]


@pytest.mark.parametrize("read", PLAIN_READS)
def test_plain_calls_and_rules_give_inputs_from_the_least_to_the_bounds(read):
    assert max(values(read, 3, size=0)) in (1, 60) and max(values(read, 6, size=9)) > 6
    assert values(read) == [2000]


def test_a_rule_on_sizes_is_approached_from_below():
    def read(r):
        n, m = r.ints(n=(1, 5000), m=(1, 5000))
        r.require(n * m <= 50_000, "n * m is at most 50000")
        return len("".join(r.grid("g", n, m, ".#")))

    assert 45_000 <= values(read)[0] <= 50_000


def test_a_sum_over_cases_or_rounds_is_kept_and_reached():
    def words(r):
        lengths = [len(r.word("s", (1, 500))) for _ in r.repeat("word", r.integer("n", 1, 500))]
        r.total("length", sum(lengths), 500)
        return sum(lengths)

    sums = [sum(case.value for case in cases) for cases in made(words, 4, COUNT, size=70, cases=100)]
    assert 70 < max(sums) <= 500
    assert len(made(words, 1, Framing(FramingStyle.COUNT, 30, 100))[0]) >= 30


def test_a_rule_that_rejects_nearly_everything_is_named():
    def read(r):
        r.require(r.integer("n", 1, 9) > 0, "n is positive")
        r.require(sum(r.array("a", 5, 1, 10**9)) == 1_234_567_891, "the sum is 1234567891")

    with pytest.raises(InvalidInputError, match="no valid input .* the sum is 1234567891"):
        made(read)


def test_a_rule_that_rejects_only_large_inputs_is_named_and_small_ones_are_made():
    def read(r):
        a = r.array("a", r.integer("n", 1, 1000), 1, 10**9)
        r.require(all(x == index * index + 1 for index, x in enumerate(a)), "squares plus one")

    assert "squares plus one" in Generator(framing.Syntax(SINGLE, read)).obstacle()
    assert made(read) and not Generator(framing.Syntax(SINGLE, permutation)).obstacle()


def test_a_mistake_in_read_is_passed_on():
    with pytest.raises(AttributeError, match="integr"):
        made(lambda r: r.integr("n", 1, 9))


def test_sizes_bounds_and_values_are_told_apart():
    def read(r):
        n, m, k, _ = r.ints(n=(1, 99), m=(2, 99), k=(1, 99), t=(0, 99))
        r.require(m % 2 == 0, "m is even")
        r.array("a", 2 * n, 1, k)
        for _ in range(m):
            r.word("s", 1)

    assert Generator(framing.Syntax(SINGLE, read)).structure.roles == {
        "n": Purpose.SIZE,
        "m": Purpose.SIZE,
        "k": Purpose.BOUND,
    }


def weighted_tree(r):
    return r.tree("edges", r.integer("n", 2, 3000), weight=(1, 10**9))


def test_narrowed_bounds_hold_for_making_and_for_checking():
    bounds = {"n": (5, 7), "edges": (3, 4)}
    trees = values(weighted_tree, 20, size=50, bounds=bounds)
    assert {len(edges) for edges in trees} == {4, 5, 6} and {w for edges in trees for *_, w in edges} == {
        3,
        4,
    }
    with pytest.raises(InvalidInputError, match="n is 2, but must be from 5 to 7"):
        framing.parse_case("2\n1 2 3\n", narrowed(weighted_tree, bounds))
    with pytest.raises(InvalidInputError, match="no valid input"):
        made(weighted_tree, bounds={"n": (4000, 5000)})


def test_a_named_shape_is_taken_at_the_largest_size():
    def greatest_degree(edges):
        ends = sorted(end for edge in edges for end in edge[:2])
        return max(ends.count(ends[len(ends) // 2 + step]) for step in (-1, 0))

    star, path = (values(weighted_tree, shape=shape)[0] for shape in ("star", "path"))
    assert len(star) == len(path) == greatest_degree(star) == 2999 and greatest_degree(path) == 2
    n, edges = values(
        lambda r: (n := r.integer("n", 1, 900), r.graph("g", n, r.integer("m", 0, 3000))), shape="dense"
    )[0]
    assert len(edges) == 3000 and n < 90


def test_values_vary_in_shape_and_keep_to_a_magnitude():
    def read(r):
        return r.array("a", r.integer("n", 20, 99), -(10**9), 10**9)

    arrays = values(read, 150, size=10)
    for holds in (
        lambda a: len(set(a)) == 1,
        lambda a: 1 < len(set(a)) < 5,
        lambda a: min(a) > 10**9 - 20,
        lambda a: len(set(a)) > 15 and a == sorted(a),
        lambda a: max(a) == -min(a) == 10**9,
    ):
        assert any(map(holds, arrays))
    assert max(abs(x) for a in values(read, 20, size=3, magnitude=6) for x in a) <= 6


def test_files_keep_to_their_framing():
    def digit(r):
        return r.integer("x", 0, 2)

    assert {
        case.value for case in made(digit, 1, Framing(FramingStyle.SENTINEL, 1, 40, "0"), cases=99)[0]
    } == {1, 2}
    assert max(map(len, made(digit, 30, Framing(FramingStyle.EOF, 1, UNSTATED_MAX_CASES)))) <= 20
    for cases in made(
        lambda r: r.word("s", r.shared), 5, COUNT, lambda r: r.integer("length", 1, 50), size=9
    ):
        assert {len(case.value) for case in cases} == {cases[0].preamble.value}


def test_the_cases_of_a_seed_never_change():
    """Users' stored hashes depend on them."""
    texts = [cases[0].text for read, *_ in KINDS.values() for cases in made(read, 4, size=6)]
    texts += [cases[0].text for read in PLAIN_READS for cases in made(read, 3, size=6)]
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "8c3b7f78270a060f"
