"""A loop of edges as one call."""

from judge.schema.inference.layout import Column, Scope
from judge.schema.inference.printing.code import call, first_option, flag, plus
from judge.schema.inference.printing.values import Values
from judge.schema.inference.rules import STRONG_BITS
from judge.schema.inference.rules.assumptions import Edges
from judge.schema.inference.rules.graphs import Property
from judge.schema.inference.rules.traits import Trait

_ORDERED_EDGES = 12
_WORDS = {
    Property.SIMPLE: "have no loop or repeat",
    Property.SIMPLE_DIRECTED: "have no loop, and none repeats in the same direction",
    Property.CONNECTED: "connect all the vertices",
    Property.FOREST: "form no cycle",
    Property.ACYCLIC: "form no directed cycle",
}


def write_graph(values: Values, scope: Scope, edges: Edges, columns: list[Column]) -> bool:
    assumptions, (u, v), weights = values.assumptions, edges.ends, columns[2:]
    if columns[:2] != [u, v] or len(weights) > 1 or any(values.bounds.depend_on(w, scope) for w in weights):
        return False
    is_ordered = values.seen[u].count >= _ORDERED_EDGES and assumptions.slack(v, u, is_upper=False) >= 1
    is_simple = not edges.properties.keys().isdisjoint((Property.SIMPLE, Property.SIMPLE_DIRECTED))
    has_loops = not (is_simple or is_ordered or assumptions.trait(Trait.UNEQUAL, u, v))
    if has_loops and any(limit.is_by(u) for limit in assumptions.ranges[v].lower):
        return False  # They are ranges.
    name, count = values.names.give(scope, "edges"), values.names.use(edges.vertices)
    options = {
        "weight": "({}, {})".format(*values.bounds.ends(weights[0], "a weight")) if weights else None,
        "first": first_option(edges.first),
        "ordered": flag(is_ordered),
    }
    values.draft.assume(f"the {name} join vertices from {edges.first} to {plus(count, edges.first - 1)}")
    if is_ordered:
        values.draft.assume(f"each of the {name} names its lower vertex first", values.seen[u].count / 2)
    if edges.is_tree:
        _tree(values, edges, name, call("tree", name, count, **options))
        return True
    held = _worth_saying(edges, is_ordered)
    for each, bits in held.items():
        values.draft.assume(f"the {name} {_WORDS[each]}", bits)
    if not has_loops and not is_simple:
        values.draft.assume(f"none of the {name} is a loop")
        options["loops"] = "False"
    options |= {
        "directed": flag(Property.ACYCLIC in held or Property.SIMPLE_DIRECTED in held),
        "simple": None if is_simple else "False",
        "connected": flag(Property.CONNECTED in held),
        "acyclic": flag(Property.ACYCLIC in held or Property.FOREST in held),
    }
    values.draft.add(call("graph", name, count, values.names.size(scope), **options))
    return True


def _worth_saying(edges: Edges, is_ordered: bool) -> dict[Property, float]:
    """Its properties, without those that follow from others."""
    held = dict(edges.properties)
    if is_ordered or Property.FOREST in held:
        held.pop(Property.ACYCLIC, None)
    if Property.SIMPLE in held or Property.FOREST in held:
        held.pop(Property.SIMPLE_DIRECTED, None)
    return held


def _tree(values: Values, edges: Edges, name: str, reading: str) -> None:
    """A column in which no vertex repeats holds the children of a rooted tree."""
    bits = edges.properties[Property.CONNECTED] + edges.properties[Property.FOREST]
    values.draft.assume(f"the {name} form a tree", bits)
    for place, ordinal in enumerate(("first", "second")):
        guess = values.assumptions.trait(Trait.DISTINCT, edges.ends[place])
        if guess and guess.bits >= STRONG_BITS:
            values.draft.add(f"{name} = {reading}")
            condition = f"len({{edge[{place}] for edge in {name}}}) == len({name})"
            values.draft.require(condition, f"no vertex comes {ordinal} in two {name}", guess.bits)
            return
    values.draft.add(reading)
