"""A search's inputs: legal by construction, up to the bounds, varied, and mutated."""

import math

import pytest
from schema.test_generating import connected_graph, permutation, ranges, triangles
from schema.test_kinds import KINDS

from judge import Rng
from judge.core.schema import (
    Field,
    Formula,
    Framing,
    FramingStyle,
    Keyword,
    Let,
    Repeat,
    Rule,
    Total,
    Unique,
    Variants,
)
from judge.schema import framing
from judge.schema.parts.editing import between
from judge.schema.parts.interpreting import interpreted
from judge.schema.reading.record import walk
from judge.schema.sampling.generator import CaseRequest, Generator
from judge.schema.varying.constructing import Constructor, hints_of
from judge.schema.varying.maker import Hints
from judge.schema.varying.sampler import Sampler
from judge.shapes.rules import is_prime

SINGLE, COUNT = Framing(), Framing(FramingStyle.COUNT, 1, 500)


def number(name, low, high, ends_line=False):
    return Field(name, "integer", bounds=between(low, high), ends_line=ends_line)


def array(name, length, low, high, *flags):
    return Field(name, "array", (Formula(length),), between(low, high), tuple(map(Keyword, flags)))


def loop(times, *body, index=""):
    return Repeat("row", (*body, Field("", "end_line")), Formula(times), index=index)


def rule(text):
    return Rule(Formula(text), text)


def total(amount, most):
    return Total(f"sum({amount})", Formula(amount), between(0, most))


def graph(*flags):
    return Field("edges", "graph", (Formula("n"), Formula("m")), options=tuple(map(Keyword, flags)))


N, M = number("n", 1, 3000), number("m", 0, 3000, ends_line=True)
U, V = number("u", 1, "n"), number("v", 1, "n")
GRID = Field("g", "grid", (Formula("n"), Formula("m")), options=(Keyword("alphabet", ".#"),))
WORD = Field("s", "word", bounds=between(1, 3000))
QUERY = Variants(
    "t", ("1", "2"), ((U, number("x", 1, 10**9)), (number("a", 1, "n"), number("b", "a + 1", "n")))
)
RELATED = {
    "k before n": (number("k", 1, 10**9), number("n", "k", 3000, True), array("a", "n", 1, 9)),
    "product": (N, number("m", 1, 3000, True), rule("n * m <= 3000"), GRID),
    "sum of products": (N, number("m", 1, 3000, True), total("n * m", 3000), GRID),
    "connected": (number("n", 1, 10**5), M, graph("connected")),
    "dense": (number("n", 1, 60), number("m", 0, 10**5, True), graph()),
    "unequal": (N, M, loop("m", U, V, rule("u != v"))),
    "not its place": (number("n", 2, 3000, True), loop("n", U, rule("u != i + 1"), index="i")),
    "distinct pairs": (
        number("n", 1, 99),
        M,
        loop("m", U, V, Unique("pair", Formula("(min(u, v), max(u, v))"))),
    ),
    "distinct column": (number("n", 1, 3000, True), loop("n", U, Unique("u", Formula("u")))),
    "distinct array": (number("n", 1, 10**5, True), array("a", "n", 1, 3000, "distinct", "sorted")),
    "rising": (M, Let("x", Formula("0")), loop("m", number("x", "x + 1", 4000))),
    "rising and distinct": (
        M,
        Let("x", Formula("1")),
        loop("m", number("x", "x", 3000), Unique("x", Formula("x"))),
    ),
    "sum": (N, number("s", 1, 10**5, True), array("a", "n", 1, 10**9), rule("sum(a) == s")),
    "sum of a column": (M, loop("m", number("x", 1, 10**9)), rule("sum(every_x) <= 10**5")),
    "sum of lengths": (number("m", 1, 900, True), loop("m", WORD, total("len(s)", 3000))),
    "sum of sizes": (number("n", 1, 10**6, True), total("n", 3000), array("a", "n", 1, 9)),
    "equation": (
        number("a", 1, 999),
        number("b", 1, 999),
        N,
        rule("a + b + n == 3001"),
        array("c", "n", 1, 9),
    ),
    "queries": (N, M, loop("m", QUERY)),
}


def constructed(parts):
    """With no generator to fall back on."""
    making = framing.Syntax(SINGLE, Constructor(parts, ()).functions["read"])
    return Sampler(making, hints_of(parts), lambda: pytest.fail("left to luck")), interpreted(parts, ())[
        "read"
    ]


def written(read):
    generator = Generator(syntax := framing.Syntax(SINGLE, read))
    return Sampler(syntax, Hints(generator.structure.roles, takes_any_text=True), lambda: generator)


def values(read, count, **request):
    sampler, rng = written(read), Rng(1)
    texts = (sampler.file(SINGLE, rng, CaseRequest(**request)).text for _ in range(count))
    return [framing.parse_case(text, read).value for text in texts]


def check_legal(sampler, read, layout=COUNT):
    """Of fresh files, and of a line of their mutants. Returns how many mutants there were."""
    rng, mutants = Rng(1), 0
    for size in (0, 1, 2, 3, 5, 8, 13, 40):
        made = sampler.file(layout, rng, CaseRequest(size, cases=3, constants=(7, 64)))
        cases = first = framing.split(made.text, layout, read)
        for _ in range(8):
            assert framing.join(cases, layout) == made.text
            assert tuple(len(case.text) for case in cases) == made.case_lengths
            if mutant := sampler.mutated(layout, cases, rng, (7, 64), first):
                assert mutant.text != made.text
                made, cases, mutants = mutant, framing.split(mutant.text, layout, read), mutants + 1
    return mutants


@pytest.mark.parametrize("name", RELATED)
def test_a_relation_is_met_by_construction_up_to_the_bounds(name):
    sampler, read = constructed(RELATED[name])
    assert check_legal(sampler, read) > 40
    for seed in range(3):
        text = sampler.file(SINGLE, Rng(seed), CaseRequest()).text
        fields = framing.parse_case(text, read).fields
        assert sum(each.kind.size(each.value) for _, each in walk(fields)) >= (
            1000 if name == "equation" else 1500
        )


@pytest.mark.parametrize(
    "read", [*(each[0] for each in KINDS.values()), permutation, connected_graph, ranges, triangles]
)
def test_a_written_read_gets_legal_inputs_and_mutants(read):
    assert check_legal(written(read), read) > 30


def test_one_case_takes_the_whole_sum_and_many_share_it():
    def read(r):
        n = r.integer("n", 1, 10**6)
        r.total("n", n, 5000)
        r.array("a", n, 1, 9)
        return n

    for sampler in (
        written(read),
        constructed((number("n", 1, 10**6, True), total("n", 5000), array("a", "n", 1, 9)))[0],
    ):
        for count in (1, 500):
            cases = framing.split(sampler.file(COUNT, Rng(count), CaseRequest(cases=count)).text, COUNT, read)
            assert (len(cases), sum(case.value for case in cases)) == (count, 5000)


def test_large_products_nearly_cancel():
    def read(r):
        a, b, c, d, e, f = r.ints(**dict.fromkeys("abcdef", (-(10**9), 10**9)))
        return (c - a) * (f - b), (d - b) * (e - a)

    assert any(one != other and float(one) == float(other) for one, other in values(read, 300, size=3))


def test_a_rare_answer_is_planted():
    def two_sum(r):
        n, x = r.ints(n=(2, 9), x=(10**6, 10**9))
        a = r.array("a", n, 1, 10**9)
        return any(x - each in a and min(each, x - each) > 1000 for each in a)

    def piece(r):
        text, pattern = r.word("s", (12, 20)), r.word("t", (6, 8))
        return pattern in text and len(set(pattern)) > 3

    def rotation(r):
        n = r.integer("n", 10, 20)
        a, b = r.array("a", n, 1, 10**9), r.array("b", n, 1, 10**9)
        return len(set(a)) == n and any(a[cut:] + a[:cut] == b for cut in range(1, n))

    def deep_and_balanced(r):
        text = r.word("s", (41, 61), "()[]")
        return text[:20].strip("([") == "" and text[20:].count(")") == text[:20].count("(") > 3

    def unlike_lists(r):
        n = r.integer("n", 2, 9)
        r.array("a", n, -5, 5), r.permutation("p", n), r.array("b", n + 1, 0, 8, step=2)
        r.matrix("m", n, 2, 1, n), r.tree("t", n), r.matrix("w", n, 3, 1, n)
        r.grid("g", n, n, "ab"), r.grid("h", n, n + 1, "ab")
        return True

    assert sum(values(rotation, 1000, size=6)) >= 5
    assert sum(values(deep_and_balanced, 1000, size=6)) >= 5
    assert all(values(unlike_lists, 200, size=6))
    assert sum(values(two_sum, 1000, size=6)) >= 10
    assert sum(values(piece, 1000, size=6)) >= 5


def test_numbers_of_notable_families_are_common_in_a_wide_range():
    drawn = [x for x in values(lambda r: r.integer("x", 10**6, 10**12), 3000, size=3) if x > 10**7]
    assert sum(math.isqrt(x) ** 2 == x and is_prime(math.isqrt(x)) for x in drawn) >= 5
    assert sum(x % 720 == 0 and x % 7 == 0 for x in drawn) >= 5
    assert sum(str(x) == str(x)[::-1] for x in drawn) >= 5


def test_constants_are_tried_as_values_and_as_sizes():
    def read(r):
        n = r.integer("n", 1, 500)
        return n, r.array("a", n, 1, 10**9)

    made = values(read, 300, size=200, constants=(137, 987654))
    assert {136, 137, 138} <= {n for n, _ in made}
    assert {987653, 987654, 987655} <= {x for _, a in made for x in a}
    sampler, rng, cases = written(read), Rng(1), framing.split("2\n5 9\n", SINGLE, read)
    mutants = [sampler.mutated(SINGLE, cases, rng, (137, 987654)).text for _ in range(400)]
    assert {"2\n987654 9\n", "2\n9 9\n", "2\n9 5\n", "2\n5 1000000000\n"} <= set(mutants)
    assert any(text.startswith("137\n5 9") for text in mutants)


def test_only_free_text_goes_beyond_ascii():
    assert any(max(line) > "\uffff" for line in values(lambda r: r.line("s", (1, 20)), 100, size=9))
    assert all(map(str.isascii, values(lambda r: r.line("s", (1, 20), "ab "), 100, size=9)))


def test_a_request_s_bounds_and_magnitude_are_kept():
    def read(r):
        n, k = r.ints(n=(1, 500), k=(1, 10**9))
        return n, k, r.array("a", n, 1, 10**9)

    for n, k, a in values(read, 200, size=9, bounds={"n": (20, 22), "a": (50, 10**6)}, magnitude=10):
        assert 20 <= n <= 22
        assert k <= 11
        assert 50 <= min(a) <= max(a) < 50 + n  # Distinct values need that much room.
