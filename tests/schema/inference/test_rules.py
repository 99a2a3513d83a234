"""Rules: each is stated when the inputs obey it, and dropped when one does not."""

import ast

import pytest
from schema.inference.learning import first_number, learned, made, split

from judge.core.errors import InvalidInputError


def bounded_by_n(rng):
    yield (n := rng.randint(1, 9)), rng.randint(1, n)
    yield [rng.randint(-50, 50) for _ in range(n)]


def permutation(rng):
    yield (n := rng.randint(1, 9))
    yield rng.sample(range(n), n)


def sorted_and_distinct(rng):
    yield (n := rng.randint(1, 9))
    yield sorted(rng.sample(range(30), n))


def sorted_lines(rng):
    yield (n := rng.randint(1, 9))
    yield from sorted(rng.choices(range(30), k=n))


def tree_edges(rng, n):
    labels = rng.sample(range(1, n + 1), n)
    return [rng.sample([labels[rng.randrange(v)], labels[v]], 2) for v in range(1, n)]


def tree(rng):
    yield (n := rng.randint(2, 9))
    yield from ((*edge, rng.randint(1, 100)) for edge in tree_edges(rng, n))


def tree_with_two_weights(rng):
    yield (n := rng.randint(2, 9))
    yield from ((*edge, rng.randint(1, 100), rng.randint(1, 100)) for edge in tree_edges(rng, n))


def parents(rng):
    yield (n := rng.randint(2, 9))
    yield [rng.randint(1, v) for v in range(1, n)]


def connected_graph(rng):
    n = rng.randint(2, 9)
    more = [rng.sample(range(1, n + 1), 2) for _ in range(rng.randint(0, 4))]
    edges = {frozenset(edge): edge for edge in tree_edges(rng, n) + more}
    yield n, len(edges)
    yield from edges.values()


def acyclic_graph(rng):
    n = rng.randint(2, 7)
    labels = rng.sample(range(n), n)
    edges = {tuple(labels[v] for v in sorted(rng.sample(range(n), 2))) for _ in range(rng.randint(1, 12))}
    yield n, len(edges)
    yield from edges


def maze(rng):
    n, m = rng.randint(2, 5), rng.randint(2, 5)
    cells = rng.sample(["S", "T", *rng.choices(".#", k=n * m - 2)], n * m)
    yield n, m
    yield from ("".join(cells[row * m : row * m + m]) for row in range(n))


def symmetric_matrix(rng):
    yield (n := rng.randint(1, 5))
    cost = {frozenset((i, j)): rng.randint(1, 9) for i in range(n) for j in range(i)}
    yield from ([cost.get(frozenset((i, j)), 0) for j in range(n)] for i in range(n))


def queries(rng):
    n, q = rng.randint(2, 9), rng.randint(1, 9)
    yield n, q
    for _ in range(q):
        left, right = sorted(rng.choices(range(1, n + 1), k=2))
        yield rng.choice([(1, left, rng.randint(0, 1000)), (2, left, right)])


def stack(rng):
    yield (n := rng.randint(1, 12))
    depth = 0
    for _ in range(n):
        is_pop = depth and rng.random() < 0.5
        depth += -1 if is_pop else 1
        yield "pop" if is_pop else ("push", rng.randint(1, 9))


def brackets(rng):
    text = ""
    for _ in range(rng.randint(1, 6)):
        text = rng.choice([f"({text})", f"{text}()"])
    yield text


def clock_times(rng):
    yield (n := rng.randint(1, 6))
    yield from (f"{rng.randrange(24):02}:{rng.randrange(60):02}" for _ in range(n))


def known_names(rng):
    names = rng.sample(["".join(rng.choices("abcdefgh", k=rng.randint(2, 6))) + str(n) for n in range(9)], 3)
    yield len(names), (q := rng.randint(1, 5))
    yield names
    yield from rng.choices(names, k=q)


def prices(rng):
    yield f"{rng.uniform(0, 100):.2f}", 2 * rng.randint(1, 50)


# How inputs are made, what the `read` must hold, and an input that breaks only that rule.
RULES = [
    (bounded_by_n, 'r.integer("k", 1, n)', "2 3|1 1"),
    (permutation, 'r.permutation("p", n, first=0)', "3|0 1 1"),
    (sorted_and_distinct, "distinct=True, sorted=True", "3|1 5 4"),
    (sorted_lines, 'a = r.integer("a", max(a, 0), 29)', "3|1|5|4"),
    (tree, 'r.tree("edges", n, weight=(1, ', "4|1 2 5|2 3 5|3 1 5"),
    (tree_with_two_weights, "the edges form a tree", "4|1 2 5 5|2 3 5 5|3 1 5 5"),
    (parents, 'r.parents("parents", n)', "3|3 1"),
    (connected_graph, 'r.graph("edges", n, m, connected=True)', "4 3|1 2|2 3|3 1"),
    (acyclic_graph, "first=0, directed=True, acyclic=True", "3 3|0 1|1 2|2 0"),
    (maze, 'once="ST"', "2 2|SS|T."),
    (symmetric_matrix, "symmetric=True, diagonal=0", "2|0 1|2 0"),
    (queries, 'r.integer("right", left, n)', "3 1|2 3 1"),
    (stack, 'held or kind in ["push"]', "3|push 1|pop|pop"),
    (brackets, "r.brackets(", ")("),
    (clock_times, '"012345", ', "1|12:61"),
    (known_names, "every_s", "3 1|aa1 bb2 cc3|dd4"),
    (prices, "decimals=2, fixed=True", "50.5 2"),
    (prices, "step=2", "50.50 3"),
]


@pytest.mark.parametrize(("write", "stated", "breach"), RULES, ids=[rule[0].__name__ for rule in RULES])
def test_a_rule_is_kept_only_while_every_input_obeys_it(write, stated, breach):
    texts, breach = made(write), breach.replace("|", "\n") + "\n"
    found = learned(texts)
    assert stated in found.text
    with pytest.raises(InvalidInputError):
        split(found.text, found.schema.framing, breach)
    assert stated not in learned([*texts, breach]).text


def test_a_rule_is_weak_until_it_has_held_often():
    few, many = (learned(made(permutation, count)) for count in (1, 30))
    assert "p is a permutation" in few.weak
    assert "p is a permutation" in set(many.rules) - set(many.weak)
    assert "#   p is a permutation" in few.text


def test_values_stay_within_what_was_seen():
    assert (
        'n = r.integer("n", 5, 6)\n    r.array("a", n, 20, 90)'
        in learned(["5\n30 90 40 40 70\n", "6\n50 50 20 60 80 30\n"]).text
    )


def test_tests_that_span_a_wide_range_show_the_least_size_and_a_generator_does_not():
    texts = [f"{n}\n{' '.join(['1', '0'] * n)[: 2 * n - 1]}\n" for n in (3, 3, 4, 7, 12, 20, 41, 50)]
    assert '"n", 3, 50' in learned(texts).text
    assert '"n", 1, 50' in learned(texts, generated=True).text


def test_bounds_are_widened_for_a_validator():
    assert 'r.array("a", n, 1, 100)' in learned(["3\n5 1 5\n", "2\n9 2\n"], widen=True).text


def test_the_sum_of_sizes_is_bounded_where_no_file_nears_the_most():
    case = "{0}\n{1}\n".format
    texts = ["1\n" + case(2000, "x" * 2000), "100\n" + case(20, "y" * 20) * 100]
    texts = [text.replace("x", "1 ").replace("y", "2 ") for text in texts]
    assert 'r.total("n", n, 2000)' in learned(texts, cases=first_number).text


def test_it_says_what_it_could_not_work_out():
    found = learned(["7 1 4\n", "2 9 9 3 1 1\n", "5 5\n", "8 3 1 2 2 6 7 7 4\n"])
    assert found.unknown == ("no value was found that counts each item, so they run to the end of its line",)


@pytest.mark.parametrize(
    "text", ['");import os#', "'''", '"""', "\\", "{n}", "a\x1b[2Jb", "\u202eab", "x\x0cy\x85z", "é\\N{"]
)
def test_text_from_an_input_never_becomes_code(text):
    layouts = ["2\n@\n@\n", "5\n@ 1\nq 2 2\n@ 3\nq 4 4\n@ 5\n", "@ @ @ and @\n", "2 2\n@@\n@@\n"]
    for layout in layouts:
        source = learned([layout.replace("@", text)]).text
        assert source.replace("\n", "").isprintable()
        tree = ast.parse(source)
        assert not any(isinstance(node, ast.Import | ast.JoinedStr) for node in ast.walk(tree))
        called = {ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
        assert all(name.startswith("r.") or name in ("len", "min", "max", "set") for name in called)
