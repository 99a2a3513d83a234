from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.schema.kinds.base import require
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.edits import Cut
from judge.schema.kinds.rows import Row
from judge.schema.kinds.tree import Tree
from judge.schema.reading.scanner import RowError, Scanner


@dataclass
class Parents(Tree):
    """A tree written as the parent of each vertex after the root, and held as edges (parent, child)."""

    is_block = False

    @property
    def least_size(self) -> int:
        return self.length * (1 + self.weighted)

    def _edges(self, rows: Sequence[Row]) -> list[Row]:
        return [(row[0], child, *row[1:]) for row, child in zip(rows, self.vertices[1:], strict=True)]

    def parse(self, scanner: Scanner) -> list[Row]:
        if self.weighted:
            return self._edges(scanner.rows(self.name, self.length, 2))
        return self._edges([(parent,) for parent in scanner.integers(self.name, self.length)])

    def check(self, value: list[Row]) -> None:
        children = [edge[1] for edge in value]
        require(children == list(self.vertices[1:]), f"{self.name} must give each child in turn")
        for row, (parent, child, *_) in enumerate(value):
            last = child - 1 if self.ordered else self.vertices[-1]
            if not self.vertices.start <= parent <= last:
                allowed = f"from {self.vertices.start} to {last}"
                raise self._at(
                    row, f"in {self.name}, the parent of {child} is {parent}, but must be {allowed}"
                )
        super().check(value)

    def fault(self, row: int, what: str) -> InvalidInputError:
        return self._at(row, f"in {self.name}, the edge above {self.vertices[row + 1]} {what}")

    def _at(self, row: int, rule: str) -> InvalidInputError:
        return RowError(rule, row) if self.weighted else InvalidInputError(rule)

    def write(self, value: list[Row]) -> str:
        if self.weighted:
            return "\n".join(f"{parent} {weight}" for parent, _, weight in value)
        return " ".join(str(edge[0]) for edge in value)

    def generate(self, style: Style) -> list[Row]:
        n, first = len(self.vertices), self.vertices.start
        if not self.ordered:
            return self.weighed(self.hung(shapes.tree(style.rng, n, style.shape, first=first)), style)
        parents = shapes.parents(style.rng, n, style.shape, first=first)
        return self.weighed(self._edges([(parent,) for parent in parents]), style)

    def _every_unweighted(self, menu: Menu) -> Iterator[Sequence[Row]]:
        choices = (
            self.vertices[:index] if self.ordered else self.vertices for index in range(1, self.length + 1)
        )
        return (self._edges([(parent,) for parent in parents]) for parents in product(*choices))

    def refit(self, value: list[Row], cut: Cut) -> list[Row]:
        return self.hung(super().refit(value, cut))

    def hung(self, edges: list[Row]) -> list[Row]:
        """Each edge turned away from the root, in the order of the children."""
        around = defaultdict(list)
        for u, v, *weight in edges:
            around[u].append((v, weight))
            around[v].append((u, weight))
        above: dict[int, Row] = {}
        reached = [self.vertices.start]
        for parent in reached:
            for child, weight in around[parent]:
                if child not in above and child != self.vertices.start:
                    above[child] = (parent, child, *weight)
                    reached.append(child)
        require(sorted(above) == list(self.vertices[1:]), f"{self.name} must be a tree")
        return [above[child] for child in self.vertices[1:]]
