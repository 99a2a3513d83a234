"""What the reduction makes of a failure, with a Python function in place of the programs."""

import math
import tracemalloc

import pytest
from schema.shrinking.predicates import Predicate, descend, shrunk

from judge import Rng, shapes
from judge.core.schema import Framing, FramingStyle
from judge.schema import framing
from judge.schema.reader import Case
from judge.schema.shrinking.passes import UNDESCRIBED
from judge.schema.shrinking.reduction import Reduction

COUNT = Framing(FramingStyle.COUNT, 1, 50)


def one(read, text, fails):
    return shrunk(read, text, lambda cases: fails(cases[0].value))


def array(r):
    return r.array("a", r.integer("n", 1, 1000), -(10**18), 10**18)


def counted(rows, *head):
    return shapes.lines([head or len(rows), *rows])


def test_a_threshold_is_found_exactly_and_in_few_runs():
    judge = Predicate(lambda cases: max(cases[0].value) >= 123_456_789_012)
    syntax = framing.Syntax(Framing(), array)
    assert (
        descend(Reduction(framing.split("3\n5 987654321987654 7\n", *syntax), syntax, judge))
        == "1\n123456789012\n"
    )
    assert judge.runs < 120


def test_equal_numbers_go_down_together():
    assert (
        one(array, "4\n918273 55 918273 7\n", lambda a: any(a.count(x) > 1 and x > 6 for x in a))
        == "2\n7 7\n"
    )


def test_values_are_compressed_to_ranks():
    def has_pattern(a):
        return len(a) > 3 and a[1] < a[3] < a[0] < a[2]

    assert one(array, "4\n700000001 700000 900000000 700000000\n", has_pattern).split()[1:] == [
        "2",
        "0",
        "3",
        "1",
    ]


@pytest.mark.parametrize("error", [AssertionError, KeyError, RuntimeError, RecursionError])
def test_a_step_on_which_read_raises_is_invalid(error):
    def read(r):
        if len(values := array(r)) == 3:
            raise error
        return values

    assert one(read, "4\n3 71 9 50\n", lambda a: max(a) >= 40) == "1\n40\n"


def plain_tree(r):
    n = r.integer("n", 1, 500)
    edges = [r.ints(u=(1, n), v=(1, n)) for _ in r.repeat("edge", n - 1)]
    group = list(range(n + 1))
    for u, v in edges:
        assert group[u] != group[v]
        group = [group[u] if each == group[v] else each for each in group]
    return edges


def has_fork(edges):
    ends = [end for edge in edges for end in edge[:2]]
    return any(ends.count(end) > 2 for end in ends)


@pytest.mark.parametrize("read", [plain_tree, lambda r: r.tree("edges", r.integer("n", 1, 500))])
def test_vertices_are_contracted_and_relabelled(read):
    found = one(read, counted(shapes.tree(Rng(2), 40, "binary"), 40), has_fork)
    assert found.startswith("4\n1 ") and has_fork(framing.parse_case(found, read).value)


def test_a_tree_shrinks_with_only_a_validator():
    def fails(cases):
        try:
            return has_fork(framing.parse_case(cases[0].text, plain_tree).value)
        except (AssertionError, framing.InvalidInputError):
            return False

    start = [Case(counted(shapes.tree(Rng(1), 11, "binary"), 11))]
    assert (
        descend(Reduction(start, framing.Syntax(Framing(), None), Predicate(fails)), UNDESCRIBED)[:2] == "4\n"
    )


def test_a_connected_graph_shrinks_to_a_triangle_though_its_sizes_are_equal():
    def read(r):
        n, m = r.ints(n=(1, 99), m=(0, 99))
        return n, r.array("colour", n, 0, 9), r.graph("edges", n, m, connected=True)

    text = counted([[5] * 12, *shapes.graph(Rng(3), 12, 12, "cycle")], 12, 12)
    assert one(read, text, lambda case: len(case[2]) >= case[0]) == "3 3\n0 0 0\n1 2\n1 3\n2 3\n"


def test_values_on_vertices_and_queries_follow_their_vertices():
    def read(r):
        n = r.integer("n", 1, 99)
        colours, _ = r.array("colour", n, 0, 200), r.tree("edges", n)
        return [colours[r.integer("v", 1, n) - 1] for _ in r.repeat("query", r.integer("q", 1, 99))]

    text = counted([list(range(101, 121)), *shapes.tree(Rng(1), 20), 3, 4, 17, 9], 20)
    assert one(read, text, lambda asked: 117 in asked) == "1\n117\n1\n1\n"


def test_a_permutation_ends_as_the_first_of_its_kind():
    def order(p):
        powers = [p]
        while powers[-1] != sorted(p):
            powers.append([p[x - 1] for x in powers[-1]])
        return len(powers)

    found = one(
        lambda r: r.permutation("p", r.integer("n", 1, 99)),
        "9\n7 9 1 2 8 3 6 5 4\n",
        lambda p: math.gcd(order(p), 6) == 6,
    )
    assert found == "5\n2 1 4 5 3\n"


def test_a_query_goes_along_with_those_that_need_it():
    def read(r):
        held, gone = set(), []
        for _ in r.repeat("query", r.integer("q", 1, 99)):
            tag, x = r.choice("op", {"add": {"x": (1, 99)}, "del": {"x": (1, 99)}})
            r.require((x in held) == (tag == "del"), "only what is there is deleted")
            held ^= {x}
            gone += [x] if tag == "del" else []
        return held, gone

    lines = [f"{tag} {x}" for tag in ("add", "del") for x in range(20, 34)]
    assert one(read, counted(lines), lambda case: not case[0] and 27 in case[1]) == "2\nadd 27\ndel 27\n"


def test_references_to_earlier_queries_are_renumbered():
    def read(r):
        items, asked = [], []
        for _ in r.repeat("query", r.integer("q", 1, 99)):
            if r.choice("op", ["new", "ask"]) == "new":
                items.append(r.integer("x", 100, 199))
            else:
                asked.append(items[r.integer("k", 1, len(items)) - 1])
        return items, asked

    lines = ["new 101", "ask 1", "new 102", "new 150", "new 160", "ask 2", "ask 3"]
    assert (
        one(read, counted(lines), lambda case: 150 in case[1] and case[0][-1] == 160)
        == "3\nnew 150\nnew 160\nask 1\n"
    )


def test_a_list_with_no_count_loses_rounds_but_never_gains_its_own_end():
    def read(r):
        return [r.integer("x", 0, 99) for _ in r.repeat("row", (1, 99), until="0")]

    assert one(read, "5\n9\n33\n8\n0\n", lambda xs: len(xs) > 1) == "1\n1\n0\n"


def test_cases_go_but_the_rules_of_the_file_hold():
    text = "4\n1\n5\n2\n9 9\n1\n3\n3\n1 2 3\n"
    assert shrunk(array, text, lambda cases: True, Framing(FramingStyle.COUNT, 2, 9)) == "2\n1\n0\n1\n0\n"
    ends_at_zero = Framing(FramingStyle.SENTINEL, 1, 9, "0")
    assert shrunk(lambda r: r.integer("x", 0, 99), "7\n8\n0\n", lambda cases: True, ends_at_zero) == "1\n0\n"


def test_a_preamble_shrinks_and_the_cases_follow_it():
    def preamble(r):
        length = r.integer("length", 1, 9, newline=False)
        r.cases()
        return length

    def fails(cases):
        return any("x" in case.value for case in cases)

    assert shrunk(lambda r: r.word("s", r.shared), "4 2\nabcd\nefxh\n", fails, COUNT, preamble) == "1 1\nx\n"


@pytest.mark.parametrize("most", [10**6, 10**30])
def test_a_number_that_only_bounds_others_is_cut_without_counting_up_to_it(most):
    def read(r):
        length = r.integer("length", 1, most, newline=False)
        r.integer("step", 1, length)
        return length

    tracemalloc.start()
    try:
        smallest = one(read, f"{most} 17\n", lambda length: length > most // 2)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert smallest == f"{most // 2 + 1} 1\n" and peak < 10 << 20
