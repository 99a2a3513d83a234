"""The search of what is smaller, and when it may call itself complete."""

import pytest

from judge.core.schema import Framing, FramingStyle
from judge.schema import framing
from judge.schema.sampling.generator import Generator
from judge.schema.shrinking.smaller_inputs import smaller_inputs

SINGLE = Framing()


def smaller(read, text, layout=SINGLE, most=100):
    syntax = framing.Syntax(layout, read)
    generator, failure = Generator(syntax), tuple(framing.split(text, *syntax))
    found = smaller_inputs(
        syntax,
        generator.structure.roles,
        lambda rng, request: tuple(generator.file(layout, rng, request)),
        failure,
        most,
    )
    return found._replace(inputs=[framing.join(cases, layout) for cases in found.inputs])


def array(high):
    return lambda r: r.array("a", r.integer("n", 1, 10**6), 1, high)


def plain_permutation(r):
    n = r.integer("n", 1, 100)
    r.require(len(set(r.array("p", n, 1, n))) == n, "a permutation")


@pytest.mark.parametrize(
    ("read", "text", "count"),
    [
        (array(3), "4\n1 1 1 1\n", 3 + 9 + 27),
        (plain_permutation, "6\n2 1 4 5 6 3\n", 1 + 2 + 6 + 24 + 120),
        (lambda r: r.tree("t", r.integer("n", 1, 10**6)), "4\n1 2\n2 3\n3 4\n", 1 + 2 + 3 * 2 * 4),
        (lambda r: r.brackets("s", (2, 10**6)), "((((()))))\n", 1 + 2 + 5 + 14),
        (lambda r: r.word("s", (1, 10**6), "ab"), "aaaa\n", 2 + 4 + 8),
        (lambda r: r.grid("g", *r.ints(n=(1, 999), m=(1, 999)), ".#"), "2 2\n..\n..\n", 2 + 2 * 4 + 2 * 8),
        (lambda r: [r.integer("x", 1, 2) for _ in r.repeat("x", (1, 99), until="0")], "1\n1\n1\n0\n", 2 + 4),
    ],
)
def test_a_small_space_is_listed_whole(read, text, count):
    found = smaller(read, text)
    assert found.is_every_shorter and len(set(found.inputs)) == len(found.inputs) == count


def test_files_of_several_cases_are_listed_too():
    found = smaller(array(1), "1\n4\n1 1 1 1\n", Framing(FramingStyle.COUNT, 1, 9))
    assert found.is_every_shorter and found.inputs == [
        "1\n1\n1\n",
        "1\n2\n1 1\n",
        "1\n3\n1 1 1\n",
        "2\n1\n1\n1\n1\n",
    ]


def fewer_as_k_grows(r):
    n = r.integer("n", 1, 10**6)
    r.array("a", n - r.integer("k", 0, n), 1, 1)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (array(10**9), "3\n1 1 1\n"),
        (array(9), "5\n1 1 1 1 1\n"),
        (lambda r: [r.real("x", 0, 1, decimals=1) for _ in range(r.integer("n", 1, 9))], "2\n0\n0\n"),
        (fewer_as_k_grows, "3\n0\n1 1 1\n"),
    ],
)
def test_a_large_space_is_only_sampled(read, text):
    found = smaller(read, text)
    assert found.inputs and not found.is_every_shorter and not found.is_shortest
    assert max(len(each.split()) for each in found.inputs) == len(text.split()) - 1


def test_a_count_of_vertices_stays_small_though_it_lengthens_nothing():
    seen = set()

    def read(r):
        n, m = r.ints(n=(2, 200_000), m=(1, 200_000))
        seen.add(n)
        return [r.ints(u=(1, n), v=(1, n)) for _ in r.repeat("edge", m)]

    assert smaller(read, "4 3\n1 2\n2 3\n3 4\n").inputs and max(seen) < 100


def test_with_nothing_shorter_simpler_values_are_tried():
    found = smaller(lambda r: r.integer("n", 1, 10**9), "1000\n")
    assert found.is_shortest and not found.is_every_shorter
    assert found.inputs[:3] == ["1\n", "2\n", "3\n"] and max(map(int, found.inputs)) < 1000
