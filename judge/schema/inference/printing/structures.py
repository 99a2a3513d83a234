"""Loops that are one kind of value, which can then be drawn, and shrunk within its rules."""

from judge.schema.inference.layout import Column, LineLayout, LoopLayout, Scope, Token
from judge.schema.inference.printing.code import call, flag
from judge.schema.inference.printing.graphs import write_graph
from judge.schema.inference.printing.grids import write_grid, write_matrix
from judge.schema.inference.printing.values import Values
from judge.schema.inference.rules.traits import Trait
from judge.schema.inference.sizes import IF_ANY


def write_loop(values: Values, repeat: LoopLayout) -> bool:
    """Writes one call for the whole loop, if there is such a call."""
    scope, row = repeat.scope, repeat.body[0]
    if len(repeat.body) > 1 or not isinstance(row, LineLayout) or row.variants or row.tail:
        return False
    if not scope.size or scope.size.form is IF_ANY:
        return False
    if row.run:
        return not row.head and write_matrix(values, scope, row.run)
    if [value.kind for value in row.head] == [Token.WORD]:
        return write_grid(values, scope, row.head[0])
    if not all(value.kind is Token.INTEGER for value in row.head):
        return False
    if edges := values.assumptions.edges.get(scope):
        return write_graph(values, scope, edges, row.head)
    return len(row.head) == 2 and (
        write_intervals(values, scope, *row.head) or write_points(values, scope, *row.head)
    )


def write_intervals(values: Values, scope: Scope, left: Column, right: Column) -> bool:
    ranges = values.assumptions.ranges
    lower = ranges[right].lower
    if len(lower) != 1 or not lower[0].is_by(left) or lower[0].slack < 0 or not values.is_plain(left):
        return False
    others = [each for each in values.assumptions.traits.values() if right in each.values]
    if others or any(
        operand.scope is scope for limit in ranges[right].upper for operand in limit.bound.operands
    ):
        return False
    if [each.bound.operands for each in ranges[left].upper] not in (
        [],
        [each.bound.operands for each in ranges[right].upper],
    ):
        return False
    name = values.names.give(scope, "ranges")
    low, high = values.bounds.shared_ends(left, right, f"each end of the {name}")
    values.draft.assume(
        f"none of the {name} " + ("is empty" if lower[0].slack else "ends before it starts"),
        lower[0].bits,
    )
    values.draft.add(
        call("intervals", name, values.names.size(scope), low, high, strict=flag(lower[0].slack))
    )
    return True


def write_points(values: Values, scope: Scope, x: Column, y: Column) -> bool:
    trait, seen = values.assumptions.trait, values.seen
    convex = trait(Trait.CONVEX, x, y) or trait(Trait.CONVEX_CLOCKWISE, x, y)
    general, distinct = trait(Trait.GENERAL_POSITION, x, y), trait(Trait.DISTINCT, x, y)
    span = max(seen[x].high, seen[y].high) - min(seen[x].low, seen[y].low)
    are_alike = all(
        10 * abs(a - b) <= span for a, b in ((seen[x].low, seen[y].low), (seen[x].high, seen[y].high))
    )
    is_bound = any(values.assumptions.ranges[each].limits() for each in (x, y))
    if not convex and not general:
        is_planar = distinct or (seen[x].low < 0 and seen[y].low < 0)
        if not (is_planar and are_alike and not is_bound and values.is_plain(x) and values.is_plain(y)):
            return False
        if trait(Trait.UNEQUAL, x, y):
            return False
    name = values.names.give(scope, "polygon" if convex else "points")
    arguments = values.names.size(scope), *values.bounds.shared_ends(x, y, f"each coordinate of the {name}")
    if convex:
        values.draft.assume(f"the {name} is convex", convex.bits)
        values.draft.add(
            call("polygon", name, *arguments, clockwise=flag(convex.trait is Trait.CONVEX_CLOCKWISE))
        )
        return True
    if guess := general or distinct:
        values.draft.assume(
            f"no three of the {name} lie on a line" if general else f"the {name} are distinct", guess.bits
        )
    values.draft.add(
        call("points", name, *arguments, distinct=flag(distinct and not general), general=flag(general))
    )
    return True
