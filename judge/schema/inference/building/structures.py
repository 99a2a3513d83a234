"""Lists that are one kind of value, which can then be drawn, and shrunk within its rules.

Each function gives the field and any further rules on it, or nothing if the list is not of its kind.
"""

import math

from judge.core.schema import Field, Formula, Keyword, Part
from judge.schema.inference.building.ranges import origin
from judge.schema.inference.building.tokens import TokenFields, flags, rule
from judge.schema.inference.layout import Column, LineLayout, LoopLayout, Scope, Token
from judge.schema.inference.rules import KEPT_BITS, STRONG_BITS
from judge.schema.inference.rules.assumptions import Edges
from judge.schema.inference.rules.graphs import Property
from judge.schema.inference.rules.traits import Trait
from judge.schema.inference.sizes import LESS_ONE, SAME
from judge.schema.parts.formulas import literal

_ORDERED_EDGES = 12


def array_of(fields: TokenFields, run: Scope) -> Field | None:
    """A run of integers: a permutation, the parents in a tree, or an array."""
    value, assumptions = run.values[0], fields.assumptions
    if not run.size or len(run.values) > 1 or value.kind is not Token.INTEGER:
        return None
    seen, first = fields.seen[value], _first_index(fields, run, value)
    if not run.size.refs and seen.low in (0, 1) and seen.high - seen.low + 1 == run.size.form.apply():
        first = seen.low
    if first is not None:
        options: tuple[Keyword, ...] = () if first else (Keyword("first", 0),)
        evidence = origin(seen.count)
        is_full = run.size.form is SAME or not run.size.refs
        if is_full and assumptions.held(Trait.DISTINCT, value) and seen.high >= 2 + first:
            name = fields.name(value, "p", "order")
            return Field(name, "permutation", (fields.size(run),), None, options, origin=evidence)
        if run.size.form is LESS_ONE and seen.high > first and assumptions.trait(Trait.PARENTS, value):
            is_ordered = assumptions.slack(value, run.round, is_upper=True) >= -first
            options += () if is_ordered else (Keyword("ordered", False),)
            vertices = Formula(fields.operand(run.operands()[0]))
            return Field(
                fields.name(value, "parents"), "parents", (vertices,), None, options, origin=evidence
            )
    if fields.depends_on(value, run) or fields.choices(value):
        return None
    options = fields.step_option(value) + fields.order(value)
    return Field(fields.name(value), "array", (fields.size(run),), fields.bounds(value), options)


def _first_index(fields: TokenFields, run: Scope, value: Column) -> int | None:
    """0 or 1, if its values are numbered from there up to the one value that sizes its run."""
    low, operands = fields.seen[value].low, run.operands()
    fits = len(operands) == 1 and fields.assumptions.slack(value, operands[0], is_upper=True) >= 1 - low
    return int(low) if fits and low in (0, 1) else None


def structure_of(fields: TokenFields, loop: LoopLayout) -> list[Part]:
    scope, row = loop.scope, loop.body[0]
    if len(loop.body) > 1 or not isinstance(row, LineLayout) or row.variants or row.tail or not scope.size:
        return []
    if row.run:
        return [] if row.head else _matrix(fields, scope, row.run)
    if [value.kind for value in row.head] == [Token.WORD]:
        return _grid(fields, scope, row.head[0])
    if not all(value.kind is Token.INTEGER for value in row.head):
        return []
    if edges := fields.assumptions.edges.get(scope):
        return _graph(fields, scope, edges, row.head)
    return (
        _intervals(fields, scope, *row.head) or _points(fields, scope, *row.head)
        if len(row.head) == 2
        else []
    )


def _square(fields: TokenFields, value: Column) -> tuple[float | None, object, int]:
    """The evidence that a table is symmetric, the one value on its diagonal, and the evidence for that."""
    square = next((each for each in fields.assumptions.evidence.squares if each.value is value), None)
    if square is None or square.cells < KEPT_BITS:
        return None, None, 0
    seen, diagonal = fields.seen[value], min(square.diagonal) if square.diagonal else None
    bits: float
    if value.kind is Token.WORD:  # People draw symmetric pictures, but seldom with one diagonal in all.
        bits, needed = square.cells * (len(seen.letters()) > 1), STRONG_BITS * (1 if square.diagonal else 4)
    else:
        bits, needed = square.cells * math.log2(seen.different), KEPT_BITS if square.diagonal else STRONG_BITS
    return square.cells if square.is_symmetric and bits >= needed else None, diagonal, square.cells


def _matrix(fields: TokenFields, scope: Scope, run: Scope) -> list[Part]:
    value, assumptions = run.values[0], fields.assumptions
    if len(run.values) > 1 or value.kind is not Token.INTEGER or not run.size:
        return []
    is_ragged = any(each.scope is scope for each in run.operands())
    if is_ragged or fields.depends_on(value, scope) or fields.depends_on(value, run):
        return []
    symmetric, diagonal, cells = _square(fields, value)
    are_permutations = (
        assumptions.held(Trait.DISTINCT, value) and _first_index(fields, run, value) is not None
    )
    options = flags(symmetric=symmetric)
    if isinstance(diagonal, int):
        options += (Keyword("diagonal", diagonal, origin(cells)),)
        elsewhere = next(each.least_elsewhere for each in assumptions.evidence.squares if each.value is value)
        assumptions.ranges[value].low = max(assumptions.ranges[value].low, min(elsewhere, 1))
    if not options and (are_permutations or not fields.is_plain(value)):
        return []
    sizes = fields.size(scope), fields.size(run)
    return [Field(fields.name(value), "matrix", sizes, fields.bounds(value), options)]


def _grid(fields: TokenFields, scope: Scope, value: Column) -> list[Part]:
    seen, exact = fields.seen[value], fields.assumptions.ranges[value].exact
    is_fixed = seen.low == seen.high > 1 and scope.size is not None and not scope.size.refs
    is_word_list = any(each.values[1] is value for each in fields.guesses(Trait.AMONG))
    if not (exact or is_fixed) or not seen.low or is_word_list or fields.depends_on(value, scope):
        return []
    facts, name = fields.assumptions.evidence.letters[value], fields.name(value, "grid")
    letters, counts, once = seen.letters(), facts.in_grid, facts.in_grid.once or set()
    options = [fields.alphabet(value, letters)]
    if once and counts.texts and len(once) < len(letters) <= 12:
        options.append(Keyword("once", "".join(sorted(once)), origin(3 * counts.texts)))
    if facts.border and facts.framed and len(letters) > 1:
        options.append(Keyword("border", min(facts.border), origin(6 * facts.framed)))
    width = fields.bounds(value).high[0] if exact else Formula(str(seen.high), origin(seen.count))
    parts: list[Part] = [
        Field(name, "grid", (fields.size(scope), width), None, tuple(options), origin=width.origin)
    ]
    for letter in map(literal, sorted(counts.scarce & counts.present - once) if counts.texts >= 8 else ()):
        parts.append(rule(f"holds({name}, {letter})", f"{name} holds a {letter}", counts.texts / 2))
    symmetric, diagonal, cells = _square(fields, value)
    if symmetric:
        parts.append(rule(f"is_symmetric({name})", f"{name} is symmetric", symmetric))
    if diagonal is not None and cells >= STRONG_BITS:
        letter = literal(diagonal)
        parts.append(
            rule(f"diagonal({name}) <= {{{letter}}}", f"the diagonal of {name} is all {letter}", cells)
        )
    if (guess := fields.assumptions.trait(Trait.DISTINCT, value)) and guess.bits >= STRONG_BITS:
        parts.append(rule(f"are_distinct({name})", f"the rows of {name} are distinct", guess.bits))
    return parts


def _intervals(fields: TokenFields, scope: Scope, left: Column, right: Column) -> list[Part]:
    ranges = fields.assumptions.ranges
    lower, upper = ranges[right].lower, [each.bound.operands for each in ranges[right].upper]
    if len(lower) != 1 or not lower[0].is_by(left) or lower[0].slack < 0 or not fields.is_plain(left):
        return []
    has_traits = any(right in each.values for each in fields.assumptions.traits.values())
    is_running = any(operand.scope is scope for operands in upper for operand in operands)
    if has_traits or is_running or [each.bound.operands for each in ranges[left].upper] not in ([], upper):
        return []
    name, bounds, bits = fields.name(scope, "ranges"), fields.shared_bounds(left, right), lower[0].bits
    options = flags(strict=bits if lower[0].slack else None)
    return [Field(name, "intervals", (fields.size(scope),), bounds, options, origin=origin(bits))]


def _points(fields: TokenFields, scope: Scope, x: Column, y: Column) -> list[Part]:
    trait, xs, ys = fields.assumptions.trait, fields.seen[x], fields.seen[y]
    convex = trait(Trait.CONVEX, x, y) or trait(Trait.CONVEX_CLOCKWISE, x, y)
    general, distinct = trait(Trait.GENERAL_POSITION, x, y), trait(Trait.DISTINCT, x, y)
    span = max(xs.high, ys.high) - min(xs.low, ys.low)
    are_alike = 10 * max(abs(xs.low - ys.low), abs(xs.high - ys.high)) <= span
    are_free = all(fields.is_plain(each) and not fields.assumptions.ranges[each].limits() for each in (x, y))
    is_planar = (distinct or max(xs.low, ys.low) < 0) and are_alike and not trait(Trait.UNEQUAL, x, y)
    if not (convex or general or (is_planar and are_free)):
        return []
    kind = "polygon" if convex else "points"
    options = flags(general=general.bits) if general else flags(distinct=distinct.bits if distinct else None)
    if convex:
        options = (Keyword("clockwise"),) if convex.trait is Trait.CONVEX_CLOCKWISE else ()
    name, evidence = fields.name(scope, kind), origin(convex.bits) if convex else None
    return [Field(name, kind, (fields.size(scope),), fields.shared_bounds(x, y), options, origin=evidence)]


def _graph(fields: TokenFields, scope: Scope, edges: Edges, columns: list[Column]) -> list[Part]:
    assumptions, (u, v), weights, held = fields.assumptions, edges.ends, columns[2:], edges.properties
    if columns[:2] != [u, v] or len(weights) > 1 or any(fields.depends_on(w, scope) for w in weights):
        return []
    is_ordered = fields.seen[u].count >= _ORDERED_EDGES and assumptions.slack(v, u, is_upper=False) >= 1
    simple = held.get(Property.SIMPLE, held.get(Property.SIMPLE_DIRECTED))
    has_loops = not (simple is not None or is_ordered or assumptions.trait(Trait.UNEQUAL, u, v))
    if has_loops and any(limit.is_by(u) for limit in assumptions.ranges[v].lower):
        return []  # They are ranges.
    name, vertices = fields.name(scope, "edges"), Formula(fields.operand(edges.vertices))
    bounds = fields.bounds(weights[0]) if weights else None
    options = [] if edges.first else [Keyword("first", 0, origin())]
    options += flags(ordered=fields.seen[u].count / 2 if is_ordered else None)
    if edges.is_tree:
        evidence = origin(held[Property.CONNECTED] + held[Property.FOREST])
        parts: list[Part] = [Field(name, "tree", (vertices,), bounds, tuple(options), origin=evidence)]
        # A column in which no vertex repeats holds the children of a rooted tree.
        for place, ordinal in enumerate(("first", "second")):
            if (guess := assumptions.trait(Trait.DISTINCT, edges.ends[place])) and guess.bits >= STRONG_BITS:
                message = f"no vertex comes {ordinal} in two {name}"
                return [*parts, rule(f"are_distinct(column({name}, {place}))", message, guess.bits)]
        return parts
    is_forest = Property.FOREST in held
    acyclic = None if is_ordered or is_forest else held.get(Property.ACYCLIC)
    if simple is None and not has_loops:
        options.append(Keyword("loops", False, origin()))
    if acyclic is not None or (simple is not None and Property.SIMPLE not in held and not is_forest):
        options.append(Keyword("directed"))
    options += [Keyword("simple", False)] if simple is None else []
    options += flags(connected=held.get(Property.CONNECTED), acyclic=held.get(Property.FOREST, acyclic))
    sizes, plainness = (vertices, fields.size(scope)), origin(simple) if simple is not None else None
    return [Field(name, "graph", sizes, bounds, tuple(options), origin=plainness)]
