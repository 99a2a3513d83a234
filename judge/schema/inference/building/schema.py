"""The whole schema: its framing, its lines and loops, and the rules that tie their values together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.input import Basis
from judge.core.schema import (
    Field,
    Formula,
    Framing,
    FramingStyle,
    Let,
    Part,
    Repeat,
    Schema,
    Total,
    Unique,
    Variants,
    When,
)
from judge.core.text import one_line
from judge.schema.inference.building.ranges import origin
from judge.schema.inference.building.structures import array_of, structure_of
from judge.schema.inference.building.tokens import TokenFields, rule
from judge.schema.inference.layout import Column, LineLayout, LoopLayout, Scope, Token
from judge.schema.inference.rules import KEPT_BITS
from judge.schema.inference.rules.graphs import Property
from judge.schema.inference.rules.limits import widened
from judge.schema.inference.rules.stacks import Stack
from judge.schema.inference.rules.traits import Trait, TraitGuess
from judge.schema.inference.sizes import IF_ANY
from judge.schema.parts import edge_rules
from judge.schema.parts.editing import between
from judge.schema.parts.formulas import EVERY, literal


class SchemaBuilder(TokenFields):
    def schema(self) -> Schema:
        evidence, cases = self.assumptions.evidence, self.assumptions.cases
        *before, last = evidence.layout.body
        if cases and isinstance(last, LoopLayout):
            least, most = evidence.rounds[cases]
            most = widened(most, is_size=True) if self.assumptions.widen else most
            uncounted = FramingStyle.SENTINEL if last.loop.until else FramingStyle.EOF
            framing = Framing(
                FramingStyle.COUNT if cases.size else uncounted, min(least, 1), most, last.loop.until
            )
            preamble = self._block(before)
            preamble = () if preamble == (Field("", "cases"),) else preamble
            parts = (*self._block(last.body), *self._totals(cases, most))
            schema = Schema(framing, None, parts, preamble, cases_origin=origin(2 * evidence.files))
        else:
            schema = Schema(parts=self._block(evidence.layout.body))
        self.unknown += [
            f"no input has any {self.name(each)}" for each, seen in self.seen.items() if not seen.count
        ]
        return replace(schema, basis=Basis.SAMPLES)

    def _totals(self, cases: Scope, most_cases: int) -> Iterator[Total]:
        """Where no file came near to having every case at its largest, their sum is likely bounded."""
        evidence = self.assumptions.evidence
        for value in cases.values:
            total, largest = evidence.totals.get(value), self.assumptions.ranges[value].high
            is_telling = value.kind is Token.INTEGER and largest >= 1000 and not self.assumptions.widen
            if is_telling and total and 3 * total < largest * most_cases:
                name = self.name(value)
                yield Total(f"sum({name})", Formula(name), between(0, total, origin(evidence.files)))

    def _block(self, body: Sequence[LineLayout | LoopLayout]) -> tuple[Part, ...]:
        parts: list[Part] = []
        for each in body:
            if isinstance(each, LineLayout):
                parts += self._line(each)
            elif _is_conditional(each.scope):
                parts.append(When(Formula(self.operand(each.scope.operands()[0])), self._block(each.body)))
            elif structure := structure_of(self, each):
                parts += structure
            else:
                is_tagged = isinstance(each.body[0], LineLayout) and each.body[0].variants
                name = "query" if is_tagged else "edge" if each.scope in self.assumptions.edges else "row"
                parts += self._loop(
                    each.scope, self.name(each.scope, name), self._block(each.body), each.loop.until
                )
        return tuple(parts)

    def _line(self, line: LineLayout) -> Iterator[Part]:
        if not (line.head or line.run or line.tail):
            yield Field("", "end_line" if line.skipped else "blank")
        elif line.variants:
            yield from self._variants(line)
        else:
            yield from self._tokens(line.head, ends_line=not line.run)
            yield from self._run(line.run, ends_line=not line.tail) if line.run else ()
            yield from self._tokens(line.tail, ends_line=True)

    def _tokens(self, values: Sequence[Column], ends_line: bool) -> Iterator[Part]:
        for value in values:
            yield replace(self.field(value), ends_line=ends_line and value is values[-1])
        for value in values:
            yield from self.conditions(value)
            for guess in self.guesses(Trait.UNEQUAL):
                if guess.values[1] is value and set(guess.values).isdisjoint(self.counted):
                    first, second = map(self.name, guess.values)
                    yield rule(f"{first} != {second}", f"{first} and {second} differ", guess.bits)

    def _variants(self, line: LineLayout) -> Iterator[Part]:
        name, bits = self.name(line.head[0], "kind"), self.seen[line.head[0]].count / len(line.variants)
        bodies = tuple(tuple(self._line(each)) for each in line.variants.values())
        yield Variants(name, tuple(line.variants), bodies, origin(bits))
        if stack := self._stack(line.scope):
            depth, allowed = self.name(stack, "held"), literal(sorted(stack.when_empty))
            message = f"while nothing that was added is left, {name} is one of {one_line(allowed, 100)}"
            yield rule(f"{depth} or {name} in {allowed}", message, stack.bits)
            change = f"({name} == {literal(stack.adds)}) - ({name} == {literal(stack.removes)})"
            yield Let(depth, Formula(f"{depth} + {change}"))

    def _stack(self, scope: Scope) -> Stack | None:
        found = (each for each in self.assumptions.evidence.stacks if each.tag.scope is scope)
        best = max(found, key=lambda each: each.bits, default=None)
        return best if best and best.bits >= KEPT_BITS and self._is_loop(scope) else None

    def _is_loop(self, scope: Scope) -> bool:
        return (
            self.assumptions.is_listed(scope.round) and not scope.is_optional and not _is_conditional(scope)
        )

    def _run(self, run: Scope, ends_line: bool) -> Iterator[Part]:
        if array := array_of(self, run):
            yield replace(array, ends_line=ends_line)
            yield from self.conditions(run.values[0], is_array=True)
            yield from self._sums(run, "")
            return
        yield from self._loop(run, self.name(run, "item"), tuple(self._tokens(run.values, False)), "\n")
        if ends_line and run.size:
            yield Field("", "end_line")

    def _loop(self, scope: Scope, name: str, body: tuple[Part, ...], until: str) -> Iterator[Part]:
        for guess in filter(None, map(self.follows, scope.values)):
            yield Let(
                self.name(guess.values[-1]), Formula("inf" if guess.trait is Trait.DESCENDING else "-inf")
            )
        if stack := self._stack(scope):
            yield Let(self.name(stack), Formula("0"))
        body = (*body, *self._uniques(scope))
        index = self.name(scope.round) if self.is_named(scope.round) else ""
        if scope.size:
            yield Repeat(name, body, self.size(scope), index=index)
        else:
            least, most = self.assumptions.evidence.rounds.get(scope, (0, 0))
            if not until.strip():
                place = "the end of its line" if until else "the end of the input"
                self.unknown.append(f"no value was found that counts each {name}, so they run to {place}")
            rounds = between(
                least if self.assumptions.is_strict else min(least, 1),
                most,
                origin(self.assumptions.evidence.files),
            )
            yield Repeat(name, body, None, rounds, until, index)
        yield from self._sums(scope, EVERY)
        yield from self._graph_rules(scope) if scope in self.assumptions.edges else ()

    def _guesses_in(self, scope: Scope, *traits: Trait) -> list[TraitGuess]:
        return [each for each in self.guesses(*traits) if each.values[0].scope is scope]

    def _uniques(self, scope: Scope) -> Iterator[Unique]:
        edges = self.assumptions.edges.get(scope)
        simple = edges.ends if edges and Property.SIMPLE in edges.properties else None
        if edges and simple:
            u, v = map(self.name, simple)
            yield edge_rules.unrepeated(u, v, origin(edges.properties[Property.SIMPLE]), self._rounds(scope))
        for guess in self._guesses_in(scope, Trait.DISTINCT):
            is_ordered = len(guess.values) == 1 and self.follows(guess.values[0])
            is_said = is_ordered and not self._guesses_in(scope, Trait.DISJOINT)
            if not is_said and guess.values[:2] != simple:
                names = list(map(self.name, guess.values))
                yield Unique(
                    _tuple(names), Formula(_tuple([*self._rounds(scope), *names]), origin(guess.bits))
                )

    def _rounds(self, scope: Scope) -> tuple[str, ...]:
        """A key spans a whole case, so the rounds of the loops around this one are part of it."""
        return tuple(
            self.name(each.round) for each in scope.outward() if each is not scope and self._is_loop(each)
        )

    def _sums(self, scope: Scope, prefix: str) -> Iterator[Part]:
        for guess in self._guesses_in(scope, Trait.SUMS_TO, Trait.SUMS_WITHIN):
            name, total = map(self.name, guess.values)
            sign, words = ("==", "is") if guess.trait is Trait.SUMS_TO else ("<=", "is at most")
            yield rule(
                f"sum({prefix}{name}) {sign} {total}", f"the sum of {name} {words} {total}", guess.bits
            )

    def _graph_rules(self, scope: Scope) -> Iterator[Part]:
        """For edges that no one field can read."""
        edges = self.assumptions.edges[scope]
        held, (u, v) = edges.properties, map(self.name, edges.ends)
        is_ordered = any(
            each.is_by(edges.ends[0]) for each in self.assumptions.ranges[edges.ends[1]].limits()
        )
        if Property.CONNECTED in held:
            vertices = self.operand(edges.vertices)
            yield edge_rules.connected(u, v, vertices, edges.is_tree, origin(held[Property.CONNECTED]))
        elif Property.FOREST in held:
            yield edge_rules.acyclic(u, v, False, origin(held[Property.FOREST]))
        if Property.ACYCLIC in held and Property.FOREST not in held and not is_ordered:
            yield edge_rules.acyclic(u, v, True, origin(held[Property.ACYCLIC]))


def _is_conditional(scope: Scope) -> bool:
    return scope.size is not None and scope.size.form is IF_ANY


def _tuple(parts: list[str]) -> str:
    return f"({', '.join(parts)})" if len(parts) > 1 else parts[0]
