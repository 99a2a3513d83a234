"""Recognises the values that one kind reads whole: an array, a grid, a graph. These can be drawn."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.schema import Bounds, Field, Formula, Keyword
from judge.schema.parts.formulas import names_in
from judge.schema.statements.layout.lines import INDEX, UNTIL_END
from judge.schema.statements.rules.constraints import Constraints
from judge.schema.statements.rules.facts import Promise
from judge.schema.statements.rules.glossary import DataType, Datum

_OF_GRAPHS = {
    Promise.EDGES,
    Promise.TREE,
    Promise.CONNECTED,
    Promise.ACYCLIC,
    Promise.DIRECTED,
    Promise.UNORDERED,
    Promise.DISTINCT,
    Promise.REACHABLE,
}


def structure_of(
    data: Sequence[Datum], constraints: Constraints, is_along_a_line: bool = False
) -> Field | None:
    """For the values of like lines, or for one array. None if they must be read one by one."""
    if is_along_a_line:
        return _array(data[0], constraints)
    if data[0].stanza.times == UNTIL_END or data[0].stanza.variants:
        return None
    if any(map(constraints.referred_to, data)):
        return None
    if any(constraints.totals[each.name] or constraints.is_used(each, besides=data) for each in data):
        return None
    if len(data) == 1:
        return None if constraints.conditions[data[0].name] else _table(data[0], constraints)
    if len(data) > 3 or any(each.column.length or each.type is not DataType.INTEGER for each in data):
        return None
    return _graph(data, constraints) or (_pairs(data[0], data[1], constraints) if len(data) == 2 else None)


def _texts(bounds: Bounds) -> tuple[set[str], set[str]]:
    return {each.text for each in bounds.low}, {each.text for each in bounds.high}


def _promises(constraints: Constraints, *names: str) -> set[Promise]:
    return {each.promise for each in constraints.guarantees if set(each.names) & set(names)}


def _parents(datum: Datum, constraints: Constraints) -> Field | None:
    (lows, highs), tree = (
        _texts(constraints.bounds[datum.name]),
        constraints.promised(Promise.TREE, datum.name),
    )
    vertices = datum.count.removesuffix(" - 1")
    first = 0 if "0" in lows else 1
    is_ordered = f"{INDEX} + 1"[: None if first else len(INDEX)] in highs and lows == {str(first)}
    is_plain = highs <= {vertices, datum.count} or (datum.name, True) in constraints.unstated
    if vertices == datum.count or not (is_ordered or (tree and is_plain)):
        return None
    origin = tree.source.origin if tree else constraints.bounds[datum.name].high[0].origin
    options = (*[Keyword("first", 0)] * (not first), *[Keyword("ordered", False)] * (not is_ordered))
    return Field(datum.name, "parents", (Formula(vertices),), None, options, origin=origin)


def _array(datum: Datum, constraints: Constraints) -> Field | None:
    name, bounds = datum.name, constraints.bounds[datum.name]
    if datum.type is not DataType.INTEGER or constraints.conditions[name]:
        return None
    if not constraints.is_used(datum) and (parents := _parents(datum, constraints)):
        return parents
    promises = _promises(constraints, name)
    if not constraints.has_even_bounds(datum) or promises - {
        Promise.DISTINCT,
        Promise.RISING,
        Promise.FALLING,
    }:
        return None
    sizes, distinct = (Formula(datum.count),), constraints.option("distinct", Promise.DISTINCT, name)
    for first, last in ((1, datum.count), (0, f"{datum.count} - 1")):
        if promises == {Promise.DISTINCT} and _texts(bounds)[0] == {str(first)} and last in _texts(bounds)[1]:
            return Field(
                name,
                "permutation",
                sizes,
                None,
                (Keyword("first", 0),) * (not first),
                origin=distinct[0].origin,
            )
    order = constraints.option("sorted", Promise.RISING, name) + constraints.option(
        "descending", Promise.FALLING, name
    )
    return Field(name, "array", sizes, bounds, distinct + order)


def _table(datum: Datum, constraints: Constraints) -> Field | None:
    """A matrix, or a grid of characters."""
    name, bounds, rows = datum.name, constraints.bounds[datum.name], Formula(datum.stanza.times)
    promises, (lows, highs) = _promises(constraints, name), _texts(constraints.bounds[name])
    if not constraints.has_even_bounds(datum) or INDEX in datum.column.length:
        return None
    if (
        datum.column.length
        and datum.type is DataType.INTEGER
        and promises <= {Promise.SYMMETRIC, Promise.DIAGONAL}
    ):
        options = constraints.option("symmetric", Promise.SYMMETRIC, name)
        options += constraints.option("diagonal", Promise.DIAGONAL, name)
        return Field(name, "matrix", (rows, Formula(datum.column.length)), bounds, options)
    is_grid = (
        datum.type is DataType.WORD and not datum.column.length and not datum.stanza.is_text and lows == highs
    )
    if (
        is_grid
        and promises <= {Promise.ALPHABET, Promise.ONCE, Promise.BORDER, Promise.CORNERS}
        and lows != {"1"}
        and not constraints.tags(datum)
    ):
        marks = [
            each for each in constraints.guarantees if each.promise is Promise.ONCE and each.names == (name,)
        ]
        once: tuple[Keyword, ...] = (
            (Keyword("once", "".join(str(each.detail) for each in marks), marks[0].source.origin),)
            if marks
            else ()
        )
        once += constraints.option("border", Promise.BORDER, name)
        sizes = (rows, Formula(bounds.high[0].text))
        return Field(
            name, "grid", sizes, None, (constraints.alphabet(datum), *once), origin=bounds.high[0].origin
        )
    return None


def _graph(data: Sequence[Datum], constraints: Constraints) -> Field | None:
    u, v = names = data[0].name, data[1].name
    (u_lows, u_highs), (v_lows, v_highs) = (_texts(constraints.bounds[name]) for name in names)
    if not any(constraints.promised(each, *names) for each in (Promise.EDGES, Promise.TREE)):
        return None
    first, is_ordered = 0 if "0" in u_lows else 1, f"{u} + 1" in v_lows
    last = min(v_highs)
    vertices = last if first else last.removesuffix(" - 1")
    is_counted = vertices.isidentifier() or f"{vertices} - 1" == data[0].count
    if len(v_highs) > 1 or not is_counted or vertices == u or (vertices == last) != bool(first):
        return None
    before_last = f"{vertices} - {2 - first}"
    if (
        u_lows != {str(first)}
        or v_lows - {str(first), f"{u} + 1"}
        or u_highs != {before_last if is_ordered else last}
    ):
        return None
    conditions = [each for datum in data for each in constraints.conditions[datum.name]]
    weight = data[2] if data[2:] else None
    if any(each.text not in (f"{u} != {v}", f"{v} != {u}") for each in conditions):
        return None
    if weight and not constraints.has_even_bounds(weight):
        return None
    own = [each for each in constraints.guarantees if set(each.names) & {one.name for one in data}]
    is_simple = bool(constraints.promised(Promise.DISTINCT, *names))
    implied = [each for each in own if is_simple and len(each.names) == 3]
    if any(each.promise not in _OF_GRAPHS or each.names != names for each in own if each not in implied):
        return None
    bounds = constraints.bounds[weight.name] if weight else None
    options = (Keyword("first", 0, constraints.bounds[u].low[0].origin),) * (not first)
    options += (Keyword("ordered", True, constraints.bounds[v].low[-1].origin),) * is_ordered
    if tree := constraints.promised(Promise.TREE, *names):
        return Field("edges", "tree", (Formula(vertices),), bounds, options, origin=tree.source.origin)
    has_loops = not conditions and not is_ordered
    if is_simple and has_loops:
        return None
    repeats = constraints.promised(Promise.UNORDERED, *names) or constraints.promised(
        Promise.DISTINCT, *names
    )
    is_directed = repeats.promise is Promise.DISTINCT if repeats else False
    # An undirected simple graph has no pair in both orders.
    if constraints.promised(Promise.DIRECTED, *names):
        is_directed = is_directed or not repeats or bool(constraints.promised(Promise.ACYCLIC, *names))
    options += (Keyword("directed"),) * bool(is_directed)
    if not is_simple:
        options += (Keyword("simple", False),)
        options += (
            () if has_loops else (Keyword("loops", False, conditions[0].origin if conditions else None),)
        )
    for keyword, promise in (("connected", Promise.CONNECTED), ("acyclic", Promise.ACYCLIC)):
        options += tuple(replace(each, value=True) for each in constraints.option(keyword, promise, *names))
    sizes = (Formula(vertices), Formula(data[0].count))
    return Field("edges", "graph", sizes, bounds, options, origin=repeats.source.origin if repeats else None)


def _pairs(left: Datum, right: Datum, constraints: Constraints) -> Field | None:
    """Points, a polygon, or intervals."""
    names, sizes = (left.name, right.name), (Formula(left.count),)
    bounds, other = (constraints.bounds[name] for name in names)
    promises = _promises(constraints, *names) - {Promise.DIRECTED, Promise.EDGES}
    if any(constraints.conditions[name] for name in names) or not constraints.has_even_bounds(left):
        return None
    if any(each.names != names and set(each.names) & set(names) for each in constraints.guarantees):
        return None
    is_in_the_plane = left.name[0].lower() == "x" and not any(names_in(each.text) for each in bounds.high)
    if _texts(bounds) == _texts(other) and (is_in_the_plane or promises & {Promise.CONVEX, Promise.GENERAL}):
        if convex := constraints.promised(Promise.CONVEX, *names):
            turn = (Keyword("clockwise"),) * bool(convex.detail)
            return Field("points", "polygon", sizes, bounds, turn, origin=convex.source.origin)
        options = constraints.option("distinct", Promise.DISTINCT, *names)
        return Field(
            "points",
            "points",
            sizes,
            bounds,
            options + constraints.option("general", Promise.GENERAL, *names),
        )
    if not promises and _texts(other) in (
        (lows, _texts(bounds)[1]) for lows in ({left.name}, {left.name, *_texts(bounds)[0]})
    ):
        return Field("intervals", "intervals", sizes, bounds, origin=other.low[0].origin)
    return None
