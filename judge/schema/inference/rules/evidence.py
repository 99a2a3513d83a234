"""All the rules that are still standing, as inputs come in."""

from collections import defaultdict
from collections.abc import Iterator

from judge.schema.inference.budget import Budget
from judge.schema.inference.layout import Column, FileLayout, LineLayout, LoopLayout, Scope, Token
from judge.schema.inference.rules.bounds import proposed_bounds
from judge.schema.inference.rules.graphs import GraphGuess, Property, proposed_graphs
from judge.schema.inference.rules.ranges import Seen
from judge.schema.inference.rules.stacks import proposed_stacks
from judge.schema.inference.rules.traits import Square, Trait, TraitGuess, proposed_traits
from judge.schema.inference.rules.words import Letters
from judge.schema.inference.tables import Tables


class Evidence:
    def __init__(self, layout: FileLayout, independent: Scope | None, budget: Budget) -> None:
        """`independent` is the scope of the cases, if it is certain that no rule ties one to another."""
        self.layout, self._budget = layout, budget
        self.files = 0
        self.seen = {value: Seen() for value in layout.values}
        self.rounds: dict[Scope, tuple[int, int]] = {}
        """The fewest and the most rounds of each scope."""
        self.totals: dict[Column, int] = defaultdict(int)
        """For a size, its greatest sum over one file."""
        self.bounds = proposed_bounds(layout, independent)
        self.traits = list(proposed_traits(layout, independent))
        self.graphs = list(proposed_graphs(layout, independent))
        self.letters = {
            each: Letters(each) for each in layout.values if each.kind in (Token.WORD, Token.TEXT)
        }
        self.squares = list(_proposed_squares(layout))
        self.stacks = list(proposed_stacks(layout))
        self.sizes = {operand for scope in layout.root.inward() for operand in scope.operands()}
        """The values that say how many of something there are."""

    def observe(self, tables: Tables) -> None:
        self.files += len(tables.sizes[self.layout.root])
        for value, seen in self.seen.items():
            self._budget.check()
            seen.observe(value, tables)
        for scope, sizes in tables.sizes.items():
            if sizes:
                low, high = self.rounds.get(scope, (sizes[0], sizes[0]))
                self.rounds[scope] = min(low, min(sizes)), max(high, max(sizes))
        for value in self.sizes:
            if value.kind is Token.INTEGER:
                self.totals[value] = max(
                    self.totals[value], *map(sum, tables.groups(value, self.layout.root))
                )
        self.bounds = [each for each in self._budget.within(self.bounds) if each.survives(tables)]
        self.squares = [each for each in self.squares if each.survives(tables)]
        self.stacks = [each for each in self._budget.within(self.stacks) if each.survives(tables)]
        self.graphs = [graph for graph in self.graphs if self._has_indexes_for_ends(graph)]
        for graph in self._budget.within(self.graphs):
            graph.observe(tables)
        for letters in self._budget.within(self.letters.values()):
            letters.observe(tables)
        self.traits = list(self._surviving_traits(tables))

    def _surviving_traits(self, tables: Tables) -> Iterator[TraitGuess]:
        """Rows are distinct if some of their columns are, which saves the costliest check."""
        distinct = [set(graph.ends) for graph in self.graphs if Property.SIMPLE_DIRECTED in graph.bits]
        for guess in self._budget.within(self.traits):
            is_implied = guess.trait is Trait.DISTINCT and any(each <= set(guess.values) for each in distinct)
            if guess.survives(tables, is_implied):
                distinct += [set(guess.values)] if guess.trait is Trait.DISTINCT else []
                yield guess

    def _has_indexes_for_ends(self, graph: GraphGuess) -> bool:
        for end in graph.ends:
            bounds = (each for each in self.bounds if each.value is end and each.is_upper and each.is_plain)
            if self.seen[end].low < 0 or not any(
                b.operands == (graph.vertices,) and b.slack >= 0 for b in bounds
            ):
                return False
        return True


def _proposed_squares(layout: FileLayout) -> Iterator[Square]:
    for part in layout.parts():
        if (
            isinstance(part, LoopLayout)
            and len(part.body) == 1
            and isinstance(row := part.body[0], LineLayout)
        ):
            values = [*row.head, *(row.run.values if row.run else ()), *row.tail]
            if len(values) == 1 and (row.run or values[0].kind is Token.WORD):
                yield Square(values[0], part.scope, diagonal=set())
