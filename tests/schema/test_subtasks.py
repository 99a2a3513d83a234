"""What a setter's subtask asks of a `read`: rules, and graphs that stay deep."""

import pytest
from schema.test_generating import SINGLE, values

from judge import InvalidInputError, Rng, shapes
from judge.core.program import ModuleSource
from judge.core.schema import Schema
from judge.schema import framing
from judge.schema.problem_module import load_schema
from judge.schema.reader import narrowed
from judge.schema.sampling.strategy import CaseRequest


def roads(r):
    n = r.integer("n", 2, 2000, newline=False)
    m = r.integer("m", n - 1, min(4000, n * (n - 1) // 2))
    return n, m, r.graph("roads", n, m, connected=True, weight=(1, 10**9)), r.word("s", (1, 50))


def distance(n, edges):
    """From vertex 1 to vertex n."""
    around = {vertex: [] for vertex in range(1, n + 1)}
    for u, v, *_ in edges:
        around[u].append(v)
        around[v].append(u)
    depths, reached = {1: 0}, [1]
    for u in reached:
        for v in around[u]:
            if v not in depths:
                depths[v] = depths[u] + 1
                reached.append(v)
    return depths[n]


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ("m == n - 1", lambda n, m, edges, s: (n, m) == (2000, 1999)),
        ("n == m - 7", lambda n, m, edges, s: (n, m) == (2000, 2007)),
        ("n * m <= 10**4", lambda n, m, edges, s: 500 < n * m <= 10**4),
        ("roads <= n // 1000", lambda n, m, edges, s: n == 2000 and {w for *_, w in edges} <= {1, 2}),
        ("s == 7", lambda n, m, edges, s: len(s) == 7),
        ("len(s) * 100 < n", lambda n, m, edges, s: len(s) == 19),
    ],
)
def test_a_rule_is_met_at_the_largest_size(rule, holds):
    assert all(holds(*value) for value in values(roads, 2, rules=(rule,)))


def test_a_rule_may_use_the_preamble_s_values():
    def preamble(r):
        r.integer("k", 1, 9)

    read = narrowed(lambda r: r.array("a", 2, 1, 9), {}, ("a < k",))
    assert framing.split("5\n4 1\n", SINGLE, read, preamble)
    with pytest.raises(InvalidInputError, match="breaks the rule: a < k"):
        framing.split("5\n4 5\n", SINGLE, read, preamble)


@pytest.mark.parametrize(("shape", "least"), [("band", 600), ("mesh", 40), ("lollipop", 1900)])
def test_a_largest_graph_stays_deep(shape, least):
    [(n, m, edges, _)] = values(roads, shape=shape)
    assert (n, m) == (2000, 4000)
    assert distance(n, edges) >= least


@pytest.mark.parametrize("shape", shapes.DEEP_GRAPH_SHAPES)
def test_a_deep_graph_of_any_size_is_simple_and_connected(shape):
    for n in range(1, 12):
        for m in range(n - 1, n * (n - 1) // 2 + 1):
            edges = shapes.graph(Rng(m), n, m, shape, connected=True)
            framing.parse_case(shapes.lines(edges), lambda r, n=n, m=m: r.graph("g", n, m, connected=True))


def test_a_schema_narrows_a_written_read_and_a_request_narrows_it_further():
    source = ModuleSource("here", "format.py", (("format.py", b"def read(r):\n    r.integer('n', 1, 99)\n"),))
    module = load_schema(Schema(source=source, narrowing=(("n", -(10**30), 6),)))
    request = CaseRequest(3, bounds={"n": (5, 50)})
    assert {module.sample(SINGLE, Rng(seed), request).text for seed in range(30)} == {"5\n", "6\n"}
    with pytest.raises(InvalidInputError, match="from 1 to 6"):
        module.split("7\n", SINGLE)
    assert load_schema(Schema(source=source)).split("7\n", SINGLE)
