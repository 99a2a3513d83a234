"""Loops and runs that are one kind of value: a tree, a graph, a grid, a matrix, points, an array."""

from judge.formats.inference.layout import Kind, Repeat, Row, Scope, Value
from judge.formats.inference.printing.code import call, flag, literal, newline
from judge.formats.inference.printing.values import Values
from judge.formats.inference.rules import KEPT_BITS, STRONG_BITS
from judge.formats.inference.rules.assumptions import Edges
from judge.formats.inference.rules.graphs import Property
from judge.formats.inference.rules.traits import Square, Trait
from judge.formats.inference.sizes import IF_ANY, LESS_ONE, SAME


class Structures:
    def __init__(self, values: Values) -> None:
        self._values, self._names, self._draft = values, values.names, values.draft
        self._assumptions = values.assumptions

    def of_loop(self, repeat: Repeat) -> bool:
        """Writes one call for the whole loop, if there is such a call."""
        scope, row = repeat.scope, repeat.body[0]
        if len(repeat.body) > 1 or not isinstance(row, Row) or row.variants or row.tail:
            return False
        if not scope.size or scope.size.form is IF_ANY:
            return False
        if row.run:
            return not row.head and self._matrix(scope, row.run)
        if [value.kind for value in row.head] == [Kind.WORD]:
            return self._grid(scope, row.head[0])
        if not all(value.kind is Kind.INTEGER for value in row.head):
            return False
        if edges := self._assumptions.edges.get(scope):
            return self._graph(scope, edges, row.head)
        return len(row.head) == 2 and (self._intervals(scope, *row.head) or self._points(scope, *row.head))

    def of_run(self, run: Scope, ends_line: bool) -> bool:
        value = run.values[0]
        if not run.size or len(run.values) > 1 or value.kind is not Kind.INTEGER:
            return False
        if not self._permutation(run, value, ends_line) and not self._parents(run, value, ends_line):
            if self._depends_on(value, run) or self._values.choices(value):
                return False
            options = {"step": self._values.step_option(value), **self._values.order(value)}
            ends = self._values.ends(value)
            reading = call(
                "array",
                self._names.of(value),
                self._names.size(run),
                *ends,
                **options,
                newline=newline(ends_line),
            )
            self._draft.add(self._names.assigned(value, reading))
        return True

    def _depends_on(self, value: Value, scope: Scope) -> bool:
        """Whether its bounds change from one round of the scope to the next."""
        limits = self._assumptions.ranges[value].limits()
        return any(operand.scope is scope for limit in limits for operand in limit.bound.operands)

    def _is_plain(self, value: Value, scope: Scope) -> bool:
        """Whether two bounds say all that is known of it."""
        traits = (Trait.ASCENDING, Trait.DESCENDING, Trait.DISTINCT)
        is_summed = any(
            each.values[0] is value and each.trait in (Trait.SUMS_TO, Trait.SUMS_WITHIN)
            for each in self._assumptions.traits.values()
        )
        if is_summed or any(self._assumptions.trait(trait, value) for trait in traits):
            return False
        is_special = (
            self._values.choices(value) or self._values.step(value) > 1 or self._values.conditions(value)
        )
        return not is_special and not self._depends_on(value, scope)

    def _index_range(self, run: Scope, value: Value) -> int | None:
        """0 or 1, if its values are numbered from there up to the one value that sizes its run."""
        low, operands = self._values.seen[value].low, run.operands()
        bounds = (each for each in self._assumptions.evidence.bounds if each.value is value and each.is_upper)
        fits = any(each.is_plain and each.operands == operands and each.slack >= 1 - low for each in bounds)
        return int(low) if fits and low in (0, 1) else None

    def _permutation(self, run: Scope, value: Value, ends_line: bool) -> bool:
        assert run.size
        seen = self._values.seen[value]
        first = self._index_range(run, value) if run.size.form is SAME else None
        if not run.size.refs and seen.low in (0, 1) and seen.high - seen.low + 1 == run.size.form.apply():
            first = seen.low
        if first is None or not self._assumptions.held(Trait.DISTINCT, value) or seen.high < 2 + first:
            return False
        name = self._names.give(value, "p", "order")
        self._draft.assume(f"{name} is a permutation", seen.count)
        reading = call(
            "permutation", name, self._names.size(run), first=_first(first), newline=newline(ends_line)
        )
        self._draft.add(self._names.assigned(value, reading))
        return True

    def _parents(self, run: Scope, value: Value, ends_line: bool) -> bool:
        assert run.size
        first, seen = self._index_range(run, value), self._values.seen[value]
        if run.size.form is not LESS_ONE or first is None or seen.high <= first:
            return False
        if not self._assumptions.trait(Trait.PARENTS, value):
            return False
        by_round = (
            each for each in self._assumptions.evidence.bounds if each.value is value and each.is_upper
        )
        is_ordered = any(each.operands == (run.round,) and each.slack >= -first for each in by_round)
        name = self._names.give(value, "parents")
        self._draft.assume(
            f"{name} form a tree" + (", each before its child" if is_ordered else ""), seen.count
        )
        options = {
            "first": _first(first),
            "ordered": None if is_ordered else "False",
            "newline": newline(ends_line),
        }
        self._draft.add(call("parents", name, self._names.use(run.operands()[0]), **options))
        return True

    def _graph(self, scope: Scope, edges: Edges, columns: list[Value]) -> bool:
        weights = columns[2:]
        if (
            tuple(columns[:2]) != edges.ends
            or len(weights) > 1
            or any(self._depends_on(each, scope) for each in weights)
        ):
            return False
        name, count = self._names.give(scope, "edges"), self._names.use(edges.vertices)
        options = {
            "weight": "({}, {})".format(*self._values.ends(weights[0], "a weight")) if weights else None
        }
        options["first"] = _first(edges.first)
        seen_edges = self._values.seen[edges.ends[0]].count
        lower = seen_edges >= 12 and self._assumptions.slack(*edges.ends[::-1], is_upper=False) >= 1
        held = edges.properties
        is_simple = Property.SIMPLE in held or Property.SIMPLE_DIRECTED in held
        has_no_loops = is_simple or lower or self._assumptions.trait(Trait.UNEQUAL, *edges.ends)
        if not has_no_loops and any(
            each.is_by(edges.ends[0]) for each in self._assumptions.ranges[edges.ends[1]].lower
        ):
            return False  # They are ranges.
        if lower:
            self._draft.assume(f"each of the {name} names its lower vertex first", seen_edges / 2)
        options["ordered"] = flag(lower)
        if edges.is_tree:
            self._draft.assume(f"the {name} form a tree", held[Property.CONNECTED] + held[Property.FOREST])
            self._tree(edges, name, call("tree", name, count, **options))
            return True
        is_dag = Property.ACYCLIC in held and Property.FOREST not in held and not lower
        is_directed = is_dag or (is_simple and Property.SIMPLE not in held)
        self._draft.assume(
            f"the {name} join vertices from {edges.first} to {count}" + ("" if edges.first else " - 1")
        )
        for each, words in _GRAPH_WORDS.items():
            is_implied = {
                Property.SIMPLE_DIRECTED: Property.SIMPLE in held,
                Property.ACYCLIC: not is_dag,
            }.get(each)
            if each in held and not is_implied:
                self._draft.assume(f"the {name} {words}", held[each])
        if has_no_loops and not is_simple:
            self._draft.assume(f"none of the {name} is a loop")
        options |= {
            "directed": flag(is_directed),
            "simple": None if is_simple else "False",
            "loops": "False" if has_no_loops and not is_simple else None,
            "connected": flag(Property.CONNECTED in held),
            "acyclic": flag(is_dag or Property.FOREST in held),
        }
        self._draft.add(call("graph", name, count, self._names.size(scope), **options))
        return True

    def _tree(self, edges: Edges, name: str, reading: str) -> None:
        """A column in which no vertex repeats holds the children of a rooted tree."""
        guesses = [self._assumptions.trait(Trait.DISTINCT, end) for end in edges.ends]
        rooted = [(place, each) for place, each in enumerate(guesses) if each and each.bits >= STRONG_BITS]
        self._draft.add(f"{name} = {reading}" if rooted else reading)
        for place, guess in rooted[:1]:
            condition = f"len({{edge[{place}] for edge in {name}}}) == len({name})"
            self._draft.require(
                condition, f"no vertex is the {('first', 'second')[place]} of two {name}", guess.bits
            )

    def _square(self, value: Value) -> Square | None:
        squares = self._assumptions.evidence.squares
        return next((each for each in squares if each.value is value and each.cells >= KEPT_BITS), None)

    def _matrix(self, scope: Scope, run: Scope) -> bool:
        value = run.values[0]
        if len(run.values) > 1 or value.kind is not Kind.INTEGER or not run.size:
            return False
        if any(each.scope is scope for each in run.operands()) or self._depends_on(value, scope):
            return False
        square = self._square(value)
        if not square and (
            not self._is_plain(value, run)
            or self._assumptions.held(Trait.DISTINCT, value)
            and self._index_range(run, value) is not None
        ):
            return False
        if self._depends_on(value, run):
            return False
        name, options = self._names.of(value), {}
        if square and square.is_symmetric:
            self._draft.assume(f"{name} is symmetric", square.cells)
            options["symmetric"] = "True"
        if square and square.diagonal:
            options["diagonal"] = str(min(square.diagonal))
            bounds = self._assumptions.ranges[value]
            bounds.low = max(bounds.low, min(square.least_elsewhere, 1))
            self._draft.assume(f"the diagonal of {name} is all {options['diagonal']}", square.cells)
        sizes = self._names.size(scope), self._names.size(run)
        self._draft.add(call("matrix", name, *sizes, *self._values.ends(value), **options))
        return True

    def _grid(self, scope: Scope, value: Value) -> bool:
        seen, exact = self._values.seen[value], self._assumptions.ranges[value].exact
        is_fixed = seen.low == seen.high > 1 and scope.size is not None and not scope.size.refs
        if (
            not (exact or is_fixed)
            or not seen.low
            or self._depends_on(value, scope)
            or ("all", value) in self._names.used
        ):
            return False
        facts, name = self._assumptions.evidence.letters[value], self._names.give(value, "grid")
        letters, options = seen.letters(), {}
        once = facts.in_grid.once or set()
        if once and facts.in_grid.texts and len(letters) <= 12 and len(once) < len(letters):
            options["once"] = literal("".join(sorted(once)))
            self._draft.assume(f"each of {options['once']} stands once in {name}", 3 * facts.in_grid.texts)
        if facts.border and facts.framed and len(letters) > 1:
            options["border"] = literal(min(facts.border))
            self._draft.assume(f"the border of {name} is all {options['border']}", 6 * facts.framed)
        sizes = self._names.size(scope), self._values.length(value)
        self._draft.add(
            self._names.assigned(
                value, call("grid", name, *sizes, self._values.alphabet(value, letters), **options)
            )
        )
        for letter in (
            sorted(facts.in_grid.scarce & facts.in_grid.present - once) if facts.in_grid.texts >= 8 else ()
        ):
            condition = f'{literal(letter)} in "".join({self._names.variable(value)})'
            self._draft.require(condition, f"{name} holds a {literal(letter)}", facts.in_grid.texts / 2)
        if (square := self._square(value)) and square.is_symmetric:
            condition = '{0} == ["".join(column) for column in zip(*{0})]'.format(self._names.variable(value))
            self._draft.require(condition, f"{name} is symmetric", square.cells)
        if square and square.diagonal and square.cells >= 10:
            letter = literal(min(square.diagonal))
            condition = f"all(line[at] == {letter} for at, line in enumerate({self._names.variable(value)}))"
            self._draft.require(condition, f"the diagonal of {name} is all {letter}", square.cells)
        if guess := self._assumptions.trait(Trait.DISTINCT, value):
            condition = "len(set({0})) == len({0})".format(self._names.variable(value))
            self._draft.require(condition, f"the rows of {name} are distinct", guess.bits)
        return True

    def _intervals(self, scope: Scope, left: Value, right: Value) -> bool:
        ranges = self._assumptions.ranges
        lower = ranges[right].lower
        if (
            len(lower) != 1
            or not lower[0].is_by(left)
            or lower[0].slack < 0
            or not self._is_plain(left, scope)
        ):
            return False
        others = [each for each in self._assumptions.traits.values() if right in each.values]
        if others or any(
            operand.scope is scope for limit in ranges[right].upper for operand in limit.bound.operands
        ):
            return False
        if [each.bound.operands for each in ranges[left].upper] not in (
            [],
            [each.bound.operands for each in ranges[right].upper],
        ):
            return False
        name = self._names.give(scope, "ranges")
        low, high = self._values.shared_ends(left, right, f"each end of the {name}")
        self._draft.assume(
            f"none of the {name} " + ("is empty" if lower[0].slack else "ends before it starts"),
            lower[0].bits,
        )
        self._draft.add(
            call("intervals", name, self._names.size(scope), low, high, strict=flag(lower[0].slack))
        )
        return True

    def _points(self, scope: Scope, x: Value, y: Value) -> bool:
        trait, seen = self._assumptions.trait, self._values.seen
        convex = trait(Trait.CONVEX, x, y) or trait(Trait.CONVEX_CLOCKWISE, x, y)
        general, distinct = trait(Trait.GENERAL_POSITION, x, y), trait(Trait.DISTINCT, x, y)
        span = max(seen[x].high, seen[y].high) - min(seen[x].low, seen[y].low)
        are_alike = all(
            10 * abs(a - b) <= span for a, b in ((seen[x].low, seen[y].low), (seen[x].high, seen[y].high))
        )
        is_bound = any(self._assumptions.ranges[each].limits() for each in (x, y))
        if not convex and not general:
            is_planar = distinct or (seen[x].low < 0 and seen[y].low < 0)
            if not (
                is_planar
                and are_alike
                and not is_bound
                and self._is_plain(x, scope)
                and self._is_plain(y, scope)
            ):
                return False
            if trait(Trait.UNEQUAL, x, y):
                return False
        name = self._names.give(scope, "polygon" if convex else "points")
        arguments = self._names.size(scope), *self._values.shared_ends(x, y, f"each coordinate of the {name}")
        if convex:
            self._draft.assume(f"the {name} is convex", convex.bits)
            self._draft.add(
                call("polygon", name, *arguments, clockwise=flag(convex.trait is Trait.CONVEX_CLOCKWISE))
            )
            return True
        if guess := general or distinct:
            self._draft.assume(
                f"no three of the {name} lie on a line" if general else f"the {name} are distinct", guess.bits
            )
        self._draft.add(
            call("points", name, *arguments, distinct=flag(distinct and not general), general=flag(general))
        )
        return True


_GRAPH_WORDS = {
    Property.SIMPLE: "have no loop or repeat",
    Property.SIMPLE_DIRECTED: "have no loop, and none repeats in the same direction",
    Property.CONNECTED: "connect all the vertices",
    Property.FOREST: "form no cycle",
    Property.ACYCLIC: "form no directed cycle",
}


def _first(first: int) -> str | None:
    return None if first else "0"
