"""The rules to be stated: those that held in every input, and were unlikely to by chance."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from judge.schema.inference.layout import Column, Scope, Token
from judge.schema.inference.rules import KEPT_BITS, STRONG_BITS, limits
from judge.schema.inference.rules.bounds import Relation
from judge.schema.inference.rules.evidence import Evidence
from judge.schema.inference.rules.graphs import GraphGuess, Property
from judge.schema.inference.rules.limits import KeptBound
from judge.schema.inference.rules.traits import Trait, TraitGuess
from judge.schema.inference.sizes import LESS_ONE, ORDERED_PAIRS, PAIRS, SAME

_FEW_SAMPLES = 12
_BY_DESIGN = 0.35
"""Bits for each list without a tie, however unlikely one was: authors put ties in where they may."""


@dataclass
class Range:
    """Of a number, or of a word's length."""

    low: Any
    high: Any
    lower: list[KeptBound] = field(default_factory=list)
    upper: list[KeptBound] = field(default_factory=list)
    exact: KeptBound | None = None

    def limits(self) -> list[KeptBound]:
        return [self.exact] if self.exact else self.lower + self.upper


@dataclass(frozen=True)
class Edges:
    ends: tuple[Column, Column]
    vertices: Column
    first: int
    properties: dict[Property, float]
    is_tree: bool


class Assumptions:
    def __init__(self, evidence: Evidence, cases: Scope | None, *, widen: bool, is_generated: bool) -> None:
        """`cases` is the scope whose rounds are separate cases, if there is one."""
        self.evidence, self.cases, self.widen, self._is_generated = evidence, cases, widen, is_generated
        self.is_strict = not widen and not is_generated
        """Whether nothing else vouches for an input, so that it must keep to all that the examples show."""
        self.sizes = set(evidence.sizes)
        self.edges: dict[Scope, Edges] = {}
        self.ranges: dict[Column, Range] = {}
        barred = {cases.round, *cases.operands()} if cases else set()
        self._bounds: dict[Column, list[Relation]] = defaultdict(list)
        for bound in evidence.bounds:
            if barred.isdisjoint(bound.operands):
                self._bounds[bound.value].append(bound)
        # What bounds a list is a size too, which bears on the other values' limits.
        for value in sorted(evidence.layout.values, key=self.is_listed, reverse=True):
            self.ranges[value] = self._limits_of(value)
        for graph in evidence.graphs:
            self._consider(graph)
        for value in evidence.layout.values if self.is_strict else ():
            self._keep_orders(value)
        self.traits = {
            (each.trait, each.values): each for each in evidence.traits if self._is_worth_stating(each)
        }
        for value, bounds in self.ranges.items():
            self._set_ends(value, bounds)
            if any(self.trait(each, value) for each in (Trait.ASCENDING, Trait.DESCENDING)):
                for side in (bounds.lower, bounds.upper):  # The order explains any bound by the round.
                    side[:] = [each for each in side if not each.is_by(value.scope.round)]

    def is_listed(self, value: Column) -> bool:
        """Whether a case has many of it."""
        return value.scope.parent is not None and value.scope is not self.cases

    def trait(self, trait: Trait, *values: Column) -> TraitGuess | None:
        return self.traits.get((trait, values))

    def held(self, trait: Trait, *values: Column) -> bool:
        """Whether it held, however little that says."""
        return any(each.trait is trait and each.values == values for each in self.evidence.traits)

    def slack(self, value: Column, operand: Column, is_upper: bool) -> float:
        """The least room that it ever left to another value, however little that says."""
        found = (each for each in self._bounds[value] if each.is_plain and each.operands == (operand,))
        return next((each.slack for each in found if each.is_upper is is_upper), -math.inf)

    def _limits_of(self, value: Column) -> Range:
        seen, bounds = self.evidence.seen[value], self._bounds[value]
        found = Range(seen.low, seen.high)
        if value.kind in (Token.WORD, Token.TEXT) and seen.count:
            found.exact = limits.exact_length(bounds, seen)
        if found.exact:
            self.sizes.update(found.exact.bound.operands)
            return found
        for side, is_upper in ((found.lower, False), (found.upper, True)):
            own = [bound for bound in bounds if bound.is_upper is is_upper]
            chosen = limits.chosen_limits(own, seen, self.sizes, self.is_listed(value), self.evidence.bounds)
            side += [each for each in chosen if not self.widen or each.touches or each.bits >= STRONG_BITS]
        for limit in found.upper:
            operand = limit.bound.operands[0]
            if (
                self.is_listed(value)
                and limit.touches
                and not self.is_listed(operand)
                and value.kind is Token.INTEGER
            ):
                self.sizes.add(operand)
        return found

    def _keep_orders(self, value: Column) -> None:
        """With each earlier number of its line, however little that says. Lists have evidence enough."""
        found, seen = self.ranges[value], self.evidence.seen
        if value.kind is not Token.INTEGER or self.is_listed(value) or seen[value].count > _FEW_SAMPLES:
            return
        counts_edges = any(value in scope.operands() for scope in self.edges)
        for bound in self._bounds[value] if not counts_edges else ():
            other, side = bound.operands[0], found.upper if bound.is_upper else found.lower
            is_beside = other.kind is Token.INTEGER and other.statement == value.statement
            if not (bound.is_plain and is_beside and bound.pairs and bound.slack >= 0):
                continue
            are_apart = seen[value].low > seen[other].high or seen[value].high < seen[other].low
            is_a_pair = value.position == other.position + 1 and not {value, other} & self.sizes
            stated = [each for each in side if each.is_by(other)]
            if stated or is_a_pair or not are_apart:
                is_from_zero = bound.is_upper and any(each.slack for each in stated)
                side[:] = [each for each in side if each not in stated]
                side.append(stated[0] if is_from_zero else KeptBound(bound, min(int(bound.slack), 1), 0))

    def _consider(self, graph: GraphGuess) -> None:
        scope, count = graph.ends[0].scope, graph.vertices
        if scope is self.cases or scope in self.edges or not self.evidence.seen[graph.ends[0]].count:
            return
        is_tree = scope.size is not None and scope.size.form is LESS_ONE and scope.operands() == (count,)
        is_tree &= Property.CONNECTED in graph.bits
        by_count = [limit for end in graph.ends for limit in self.ranges[end].upper if limit.is_by(count)]
        low = min(self.evidence.seen[end].low for end in graph.ends)
        slack = min(self.slack(end, count, is_upper=True) for end in graph.ends)
        if not (is_tree or by_count) or slack < (0 if low else 1):
            return
        # Two columns below n that are nothing like edges are more likely ranges, or plain values.
        kept = {each: bits for each, bits in graph.bits.items() if bits >= KEPT_BITS or is_tree}
        counts_only_vertices = count not in self.evidence.sizes and any(limit.touches for limit in by_count)
        if (
            counts_only_vertices
        ):  # Then it is surely a graph, and most are simple or connected if they seem so.
            usual = (Property.SIMPLE, Property.SIMPLE_DIRECTED, Property.CONNECTED)
            kept |= {each: bits for each, bits in graph.bits.items() if each in usual and bits >= 1}
        is_counted_apart = scope.operands() != (count,)
        if (
            is_tree
            or (is_counted_apart and counts_only_vertices)
            or (kept and any(each.touches for each in by_count))
        ):
            self.edges[scope] = Edges(graph.ends, count, min(low, 1), kept, is_tree)
            for weight in (value for value in scope.values if value not in graph.ends):
                for side in (self.ranges[weight].lower, self.ranges[weight].upper):
                    side[:] = [limit for limit in side if limit.bits >= 2 * STRONG_BITS]
            self.sizes.add(count)
            self._bound_the_edges(scope, count, kept)

    def _bound_the_edges(self, scope: Scope, vertices: Column, held: Collection[Property]) -> None:
        """How many there may be follows from the graph's properties. Anything else is the author's habit."""
        if not scope.size or scope.size.form is not SAME or (edges := scope.operands()[0]) is vertices:
            return
        most = (
            PAIRS if Property.SIMPLE in held else ORDERED_PAIRS if Property.SIMPLE_DIRECTED in held else None
        )
        wanted = {(True, most): 0, (False, SAME if Property.CONNECTED in held else None): -1}
        bounds = self.ranges[edges]
        bounds.lower[:] = [each for each in bounds.lower if not each.is_by(vertices)]
        if self._is_generated or most:
            bounds.upper[:] = [each for each in bounds.upper if vertices not in each.bound.operands]
        if self.evidence.layout.values.index(vertices) < self.evidence.layout.values.index(edges):
            for (is_upper, form), slack in wanted.items():
                if form:
                    limit = KeptBound(Relation(edges, is_upper, form, (vertices,)), slack, STRONG_BITS)
                    (bounds.upper if is_upper else bounds.lower).append(limit)

    def _is_worth_stating(self, guess: TraitGuess) -> bool:
        first = guess.values[0]
        if guess.within and first.scope is self.cases and guess.trait is not Trait.AMONG:
            return False
        if guess.trait is Trait.UNEQUAL:
            return self._are_kept_apart(guess)
        if guess.trait is Trait.DISTINCT and len(guess.values) > 1:
            parts = [(value,) for value in guess.values] + [guess.values[:2]] * (len(guess.values) > 2)
            stated = (
                each for each in self.evidence.traits if each.trait is Trait.DISTINCT and each.values in parts
            )
            if any(map(self._is_worth_stating, stated)):
                return False
        if guess.trait in (Trait.SUMS_TO, Trait.SUMS_WITHIN):
            is_implied = guess.trait is Trait.SUMS_WITHIN and self.held(Trait.SUMS_TO, *guess.values)
            return guess.bits >= 3 * KEPT_BITS and not is_implied
        if guess.trait is Trait.DISJOINT:
            return guess.bits >= 2 * KEPT_BITS and any(
                e.is_by(first) for e in self.ranges[guess.values[1]].lower
            )
        if guess.trait in (Trait.ASCENDING, Trait.DESCENDING):  # People write their samples in order.
            is_usual = (
                guess.trait is Trait.ASCENDING and first.position <= 0 and first.scope not in self.edges
            )
            if self.is_strict and first.scope.is_run and len(first.scope.values) == 1:
                return guess.bits >= 2
            return guess.bits >= (2 * KEPT_BITS if is_usual else 2 * STRONG_BITS)
        if self.widen or self._is_generated or guess.trait is not Trait.DISTINCT:
            return guess.bits >= (2 * KEPT_BITS if self.widen else KEPT_BITS)
        is_table = self.ranges[first].exact is not None or (
            guess.within and self.is_listed(guess.within.round)
        )
        bits = guess.bits + (0 if is_table else _BY_DESIGN * guess.lists)
        if self._are_points(first.scope):  # Points are usually distinct, and their coordinates seldom.
            return bits >= (1 if len(guess.values) == 2 else STRONG_BITS)
        return bits >= (2 * KEPT_BITS if is_table else KEPT_BITS)

    def _are_points(self, scope: Scope) -> bool:
        if len(scope.values) != 2 or any(
            each.kind is Token.WORD or self.ranges[each].limits() for each in scope.values
        ):
            return False
        x, y = (self.evidence.seen[each] for each in scope.values)
        return bool(2 * (min(x.high, y.high) - max(x.low, y.low)) > max(x.high, y.high) - min(x.low, y.low))

    def _are_kept_apart(self, guess: TraitGuess) -> bool:
        first, second = guess.values
        one, other = (self.evidence.seen[value] for value in guess.values)
        if any(limit.is_by(first) and limit.slack > 0 for limit in self.ranges[second].limits()):
            return False
        if self._is_generated and {first, second} <= self.sizes:
            return False
        if first.kind is Token.WORD:
            return guess.bits >= KEPT_BITS and one.choices == other.choices
        overlap = min(one.high, other.high) - max(one.low, other.low)
        if overlap <= 0 or 4 * overlap < max(one.high - one.low, other.high - other.low):
            return False
        are_indexes = all(
            any(e.bound.operands[0] in self.sizes for e in self.ranges[v].upper) for v in guess.values
        )
        is_beside = first.statement == second.statement and second.position == first.position + 1
        is_below = first.statement + 1 == second.statement and first.position == second.position
        is_a_pair = first.kind is Token.INTEGER and (is_beside or is_below) and not self._is_generated
        by_design = min(one.count / 5, KEPT_BITS) if is_a_pair and not {first, second} & self.sizes else 0
        if not is_beside and not is_below:
            return guess.bits >= STRONG_BITS or self._are_three_apart(first, second)
        return guess.bits + by_design >= (KEPT_BITS / 2 if are_indexes and is_a_pair else KEPT_BITS)

    def _are_three_apart(self, first: Column, last: Column) -> bool:
        """Whether both are kept apart from the value between them, as when all three must differ."""
        if first.statement != last.statement or last.position != first.position + 2:
            return False
        middle = first.scope.values[first.scope.values.index(first) + 1]
        pairs = ((first, middle), (middle, last))
        guesses = (
            each for each in self.evidence.traits if each.trait is Trait.UNEQUAL and each.values in pairs
        )
        return sum(map(self._are_kept_apart, guesses)) == 2

    def _fewest_rounds(self, scope: Scope) -> int:
        """That make sense of what it holds."""
        shapes = (Trait.CONVEX, Trait.CONVEX_CLOCKWISE, Trait.GENERAL_POSITION)
        if any(self.trait(shape, *scope.values) for shape in shapes):
            return 3
        return 2 if self._are_points(scope) and self.trait(Trait.DISTINCT, *scope.values) else 0

    def _set_ends(self, value: Column, bounds: Range) -> None:
        seen, is_size = self.evidence.seen[value], value in self.sizes
        scopes = {scope: low for scope, (low, _) in self.evidence.rounds.items() if value in scope.operands()}
        if not self.is_strict:
            bounds.low = limits.lowest(value, seen, scopes, is_size, self._is_generated)
        least = [2 for edges in self.edges.values() if edges.vertices is value]
        least += [self._fewest_rounds(scope) for scope in scopes]
        bounds.low = max([bounds.low, *(min(each, seen.low) for each in least)])
        if self.widen and seen.count and (is_size or seen.low < seen.high or seen.count < 3):
            bounds.high = limits.widened(seen.high, is_size or value.kind in (Token.WORD, Token.TEXT))
            bounds.low = (
                min(bounds.low, -limits.widened(-seen.low, is_size=False)) if seen.low < 0 else bounds.low
            )


def ties_rounds_together(evidence: Evidence, scope: Scope) -> bool:
    """Whether a rule shows that what looked like separate cases is one list."""
    counted_by = {scope.round, *scope.operands()}
    for bound in evidence.bounds:
        is_by_count = bound.is_upper and bound.is_plain and bound.operands[0] in counted_by
        if is_by_count and 0 <= bound.slack <= 1 and len(set(bound.touches(bound.slack))) >= 3:
            return True
    if scope.children:
        return False
    across = (each for each in evidence.traits if each.within and each.values[0].scope is scope)
    return evidence.files >= 4 and any(each.bits >= 2 * STRONG_BITS for each in across)
