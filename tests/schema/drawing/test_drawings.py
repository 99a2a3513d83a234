"""Each picture, measured in a real browser as the report shows it."""

import pytest
from support import write

from judge import Rng
from judge.reports.environment import environment
from judge.schema.drawing.graphs import graph, tree
from judge.schema.drawing.grids import grid
from judge.schema.drawing.picture import stacked
from judge.schema.drawing.plane import points
from judge.schema.drawing.sequences import array, brackets, intervals, permutation

FAULTS = """() => [...document.querySelectorAll("svg")].flatMap((svg, number) => {
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")].map((e) => [e.textContent, e.getBoundingClientRect()]);
  const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  const inside = (a) => a.left >= frame.left && a.right <= frame.right && a.top >= frame.top && a.bottom <= frame.bottom;
  return labels.filter(([, a], i) => !inside(a) || labels.slice(i + 1).some(([, b]) => meet(a, b)))
    .map(([text]) => `${number}: ${text}`);
})"""  # noqa: E501


def examples(seed):
    rng = Rng(seed)
    n, most = rng.randint(2, 9), rng.choice([5, 100, 10**9])
    vertices = range(1, n + 1)

    def value(least=0):
        return rng.randint(least, most)

    edges = [(rng.randint(1, n), rng.randint(1, n), str(value())) for _ in range(n + 2)]
    notes = {vertex: str(value()) for vertex in vertices}
    yield tree("tree", vertices, [(v, rng.randint(1, v - 1), str(value())) for v in vertices[1:]])
    yield tree("rooted", vertices, [(v, rng.randint(1, v - 1), "") for v in vertices[1:]], 1, notes)
    yield graph("directed", vertices, edges, directed=True)
    yield graph("plain", vertices, [(u, v, "") for u in vertices for v in range(1, u) if rng.chance(0.5)])
    yield grid("map", ["".join(rng.choices("....##SE", k=n + 2)) for _ in vertices])
    yield grid("matrix", [[value(-most) for _ in range(4)] for _ in range(3)], start=0)
    yield points("points", [(value(), value(-most)) for _ in vertices])
    yield points("polygon", [(0, 0), (most, 1), (most - 1, most), (1, most - 2)], polygon=True)
    yield intervals("spans", [sorted((value(), value())) for _ in vertices])
    yield brackets("s", "".join(rng.choices("(())[]", k=2 * n)))
    yield stacked([array("a", [value(-most) for _ in vertices]), permutation("p", rng.sample(vertices, n))])


def gallery(pictures):
    source = (
        '{% extends "base.html" %}{% from "parts.html" import picture %}{% block body %}'
        '<section class="case">{% for each in pictures %}{{ picture(each.svg) }}{% endfor %}'
        "</section>{% endblock %}"
    )
    return environment().from_string(source).render(pictures=pictures)


@pytest.mark.slow
def test_no_label_covers_another_or_leaves_the_frame_in_light_or_dark(visit):
    pictures = [picture for seed in range(25) for picture in examples(seed)]
    assert not [picture for picture in pictures if "too large" in picture.svg]
    path, inks = write("gallery.html", gallery(pictures)), set()
    for scheme in ("light", "dark"):
        page = visit(path, color_scheme=scheme)
        assert page.locator("svg").count() == len(pictures) and page.evaluate(FAULTS) == []
        inks.add(page.evaluate("getComputedStyle(document.querySelector('svg text')).fill"))
    assert len(inks) == 2


def test_every_vertex_edge_and_weight_is_there():
    svg = graph("g", range(3), [(0, 1, "70"), (1, 0, "80"), (2, 2, "90")], directed=True).svg
    assert (svg.count("<circle"), svg.count("<polyline"), svg.count("<polygon")) == (3, 3, 3)
    assert all(f">{label}<" in svg for label in (0, 1, 2, 70, 80, 90))


def test_a_small_tree_and_grid_have_a_form_for_the_terminal():
    edges = [(1, 2, "5"), (2, 4, "1"), (3, 1, "7")]
    assert tree("t", range(1, 5), edges).text == "t:\n1\n├─(5)─ 2\n│      └─(1)─ 4\n└─(7)─ 3"
    assert grid("g", ["S.", "#E"]).text == "g:\n     1 2\n 1 │ S .\n 2 │ # E"


def test_a_value_too_large_to_draw_says_so():
    many = range(1, 200_001)
    for picture in (
        tree("t", many, [(1, v, "") for v in many[1:]]),
        grid("g", ["." * 1000] * 1000),
        points("p", [(v, v) for v in many]),
        array("a", many),
        permutation("p", many),
        intervals("i", [(v, v) for v in many]),
        brackets("s", "()" * 1000),
    ):
        assert "too large to draw" in picture.svg and len(picture.svg) < 1000


def test_empty_and_extreme_values_are_drawn():
    for picture in (array("a", []), grid("g", []), points("p", []), intervals("i", []), graph("g", [], [])):
        assert "empty" in picture.svg or "no " in picture.svg
    assert array("a", [10**400, 0]).svg.count("<rect") == 2
    assert points("p", [(10**400, 0), (0, 0), (0, 0)]).svg.count("<circle") == 3


def test_users_text_stays_text():
    assert "<b>" not in grid("<b>", [["<b>", "&"]]).svg + tree("t", [1, 2], [(1, 2, "<b>")]).svg
