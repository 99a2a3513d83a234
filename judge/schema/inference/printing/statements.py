"""The body of a `read`: lines, loops and the rules that tie their values together."""

from collections.abc import Sequence
from itertools import groupby

from judge.core.text import one_line
from judge.schema.inference.layout import Column, LineLayout, LoopLayout, Scope, Token
from judge.schema.inference.printing.arrays import write_run
from judge.schema.inference.printing.code import call, literal, literals
from judge.schema.inference.printing.structures import write_loop
from judge.schema.inference.printing.values import Values
from judge.schema.inference.rules import KEPT_BITS
from judge.schema.inference.rules.assumptions import Edges
from judge.schema.inference.rules.graphs import Property
from judge.schema.inference.rules.stacks import Stack
from judge.schema.inference.rules.traits import Trait, TraitGuess
from judge.schema.inference.sizes import IF_ANY

_LONGEST_LINE = 100


class Statements:
    def __init__(self, values: Values) -> None:
        self._values, self._names, self._draft = values, values.names, values.draft
        self._assumptions = values.assumptions
        self._count = values.assumptions.cases.operands() if values.assumptions.cases else ()

    def block(self, parts: Sequence[LineLayout | LoopLayout]) -> None:
        for part in parts:
            if isinstance(part, LineLayout):
                self._row(part)
            elif part.scope.size and part.scope.size.form is IF_ANY:
                with self._draft.block(f"if {self._names.use(part.scope.operands()[0])}:"):
                    self.block(part.body)
            elif not write_loop(self._values, part):
                is_tagged = isinstance(part.body[0], LineLayout) and part.body[0].variants
                name = "query" if is_tagged else "edge" if part.scope in self._assumptions.edges else "row"
                with self._draft.block(self._loop_head(part.scope, name, part.loop.until)):
                    self.block(part.body)
                    self._end_round(part.scope)
                self._end_loop(part.scope, is_array=False)

    def _row(self, row: LineLayout) -> None:
        if not (row.head or row.run or row.tail):
            self._draft.add("r.end_line()" if row.skipped else "r.blank()")
        elif row.variants:
            self._variants(row)
        else:
            self._tokens(row.head, ends_line=not row.run)
            if row.run:
                self._run(row.run, ends_line=not row.tail)
            self._tokens(row.tail, ends_line=True)

    def _variants(self, row: LineLayout) -> None:
        name = self._names.give(row.head[0], "kind")
        count = self._values.seen[row.head[0]].count
        self._draft.assume(
            f"{name} is one of {one_line(literals(row.variants), 100)}", count / len(row.variants)
        )
        self._draft.add(f"{name} = {call('choice', name, f'[{literals(row.variants)}]')}")
        if stack := self._stack(row.scope):
            depth, allowed = self._names.give(stack, "held"), literals(sorted(stack.when_empty))
            rule = f"while nothing that was added is left, {name} is one of {one_line(allowed, 100)}"
            self._draft.require(f"{depth} or {name} in [{allowed}]", rule, stack.bits)
            adds, removes = literal(stack.adds), literal(stack.removes)
            self._draft.add(f"{depth} += ({name} == {adds}) - ({name} == {removes})")
        for index, (tag, variant) in enumerate(row.variants.items()):
            with self._draft.block(f"{'elif' if index else 'if'} {name} == {literal(tag)}:"):
                self._row(variant)

    def _stack(self, scope: Scope) -> Stack | None:
        if scope is self._assumptions.cases:
            return None
        found = (each for each in self._assumptions.evidence.stacks if each.tag.scope is scope)
        best = max(found, key=lambda each: each.bits, default=None)
        return best if best and best.bits >= KEPT_BITS else None

    def _run(self, run: Scope, ends_line: bool) -> None:
        if write_run(self._values, run, ends_line):
            for condition, rule, bits in self._values.conditions(run.values[0]):
                name = self._names.variable(run.values[0])
                self._draft.require(
                    f"all({condition.format('each')} for each in {name})", f"each {rule}", bits
                )
            self._end_loop(run, is_array=True)
            return
        with self._draft.block(self._loop_head(run, "item", until="\n")):
            self._tokens(run.values, ends_line=False)
            self._end_round(run)
        if ends_line and run.size:
            self._draft.add("r.end_line()")
        self._end_loop(run, is_array=False)

    def _tokens(self, values: Sequence[Column], ends_line: bool) -> None:
        for are_simple, group in groupby(values, lambda value: self._is_simple(value, values)):
            members = list(group)
            is_last = ends_line and members[-1] is values[-1]
            if not (are_simple and len(members) > 1 and self._several_integers(members, is_last)):
                for value in members:
                    self._token(value, is_last and value is members[-1])
        for value in values:
            for condition, rule, bits in () if value in self._count else self._values.conditions(value):
                self._draft.require(condition.format(self._names.variable(value)), rule, bits)
            for guess in self._guesses(value.scope, Trait.UNEQUAL):
                if guess.values[1] is value and not set(guess.values) & set(self._count):
                    first, second = map(self._names.variable, guess.values)
                    self._draft.require(f"{first} != {second}", f"{first} and {second} differ", guess.bits)

    def _token(self, value: Column, ends_line: bool) -> None:
        if value in self._count:
            self._draft.add("r.cases()" if ends_line else "r.cases(newline=False)")
            return
        self._draft.add(self._values.read(value, ends_line))

    def _is_simple(self, value: Column, line: Sequence[Column]) -> bool:
        """Whether `ints` can read it."""
        if value.kind is not Token.INTEGER or value in self._count or self._values.choices(value):
            return False
        limits = self._assumptions.ranges[value].limits()
        if self._values.step_option(value) or self._values.bounds.follows(value):
            return False
        return not any(set(each.bound.operands) & set(line) for each in limits)

    def _several_integers(self, values: list[Column], ends_line: bool) -> bool:
        arguments = [
            "{}=({}, {})".format(self._names.of(each), *self._values.bounds.ends(each)) for each in values
        ]
        reading = f"r.ints({', '.join(arguments + ([] if ends_line else ['newline=False']))})"
        if self._names.used.intersection(values):
            reading = f"{', '.join(map(self._names.of, values))} = {reading}"
        if len(reading) <= _LONGEST_LINE:
            self._draft.add(reading)
        return len(reading) <= _LONGEST_LINE

    def _guesses(self, scope: Scope, *traits: Trait) -> list[TraitGuess]:
        guesses = self._assumptions.traits.values()
        return [each for each in guesses if each.trait in traits and each.values[0].scope is scope]

    def _loop_head(self, scope: Scope, wish: str, until: str) -> str:
        """Also starts the lists that the loop fills."""
        for value in scope.values:
            if self._names.is_collected(value):
                self._draft.add(f"{self._names.collected(value)} = []")
            self._values.bounds.start_running(value)
        if stack := self._stack(scope):
            self._draft.add(f"{self._names.give(stack, 'held')} = 0")
        name = self._names.give(scope, wish)
        if scope.size:
            loop = call("repeat", name, self._names.size(scope))
        else:
            least, most = self._assumptions.evidence.rounds.get(scope, (0, 0))
            self._draft.assume(f"there are at most {most} of {name}", self._assumptions.evidence.files)
            if not until.strip():
                place = "the end of its line" if until else "the end of the input"
                self._draft.unknown.append(
                    f"no value was found that counts each {name}, so they run to {place}"
                )
            loop = call("repeat", name, f"({min(least, 1)}, {most})", until=literal(until))
        return f"for {self._names.of(scope.round) if scope.round in self._names.used else '_'} in {loop}:"

    def _end_round(self, scope: Scope) -> None:
        edges = self._assumptions.edges.get(scope)
        if edges and Property.SIMPLE in edges.properties:
            u, v = map(self._names.variable, edges.ends)
            self._unique(scope, self._names.give(scope), [f"min({u}, {v})", f"max({u}, {v})"])
            self._draft.assume(f"no two edges join the same {u} and {v}", edges.properties[Property.SIMPLE])
        for guess in self._guesses(scope, Trait.DISTINCT):
            is_ordered = len(guess.values) == 1 and self._values.bounds.follows(guess.values[0])
            is_said = is_ordered and not self._guesses(scope, Trait.DISJOINT)
            if is_said or (edges and Property.SIMPLE in edges.properties and guess.values[:2] == edges.ends):
                continue
            names = list(map(self._names.variable, guess.values))
            self._unique(scope, shown := _tuple(names), names)
            self._draft.assume(f"the values of {shown} are distinct", guess.bits)
        for value in scope.values:
            if self._names.is_collected(value):
                self._draft.add(f"{self._names.collected(value)}.append({self._names.of(value)})")

    def _unique(self, scope: Scope, name: str, parts: list[str]) -> None:
        """`unique` spans a whole case, so the rounds of the loops around this one are part of the value."""
        around = [each for each in scope.outward() if each is not scope and not each.is_optional]
        listed = [each for each in around if self._assumptions.is_listed(each.round)]
        rounds = [
            self._names.variable(each.round)
            for each in listed
            if not each.size or each.size.form is not IF_ANY
        ]
        self._draft.add(call("unique", name, _tuple(rounds + parts)))

    def _end_loop(self, scope: Scope, is_array: bool) -> None:
        every = self._names.variable if is_array else self._names.collected
        for guess in self._guesses(scope, Trait.SUMS_TO, Trait.SUMS_WITHIN):
            name, total = self._names.of(guess.values[0]), self._names.variable(guess.values[1])
            sign, words = ("==", "is") if guess.trait is Trait.SUMS_TO else ("<=", "is at most")
            self._draft.require(
                f"sum({every(guess.values[0])}) {sign} {total}",
                f"the sum of {name} {words} {total}",
                guess.bits,
            )
        if edges := self._assumptions.edges.get(scope):
            self._require_of_graph(edges)

    def _require_of_graph(self, edges: Edges) -> None:
        held = edges.properties
        if Property.CONNECTED in held or Property.FOREST in held:
            self._draft.helpers["joins"] = None
            starts, ends = map(self._names.collected, edges.ends)
            if Property.CONNECTED in held:
                rule = "the edges form a tree" if edges.is_tree else "the edges connect all the vertices"
                condition = f"joins({starts}, {ends}) == {self._names.use(edges.vertices)} - 1"
                self._draft.require(condition, rule, held[Property.CONNECTED])
            else:
                self._draft.require(
                    f"joins({starts}, {ends}) == len({starts})",
                    "the edges form no cycle",
                    held[Property.FOREST],
                )
        is_ordered = any(
            each.is_by(edges.ends[0]) for each in self._assumptions.ranges[edges.ends[1]].limits()
        )
        if Property.ACYCLIC in held and Property.FOREST not in held and not is_ordered:
            self._draft.helpers["is_acyclic"] = None
            condition = "is_acyclic({}, {})".format(*map(self._names.collected, edges.ends))
            self._draft.require(condition, "the edges form no directed cycle", held[Property.ACYCLIC])


def _tuple(parts: list[str]) -> str:
    return f"({', '.join(parts)})" if len(parts) > 1 else parts[0]
