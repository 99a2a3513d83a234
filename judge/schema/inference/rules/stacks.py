"""The rule on tagged queries that nothing is taken from an empty stack or queue."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations

from judge.schema.inference.layout import Column, FileLayout, LineLayout
from judge.schema.inference.tables import Tables

_MOST_TAGS = 6


@dataclass(eq=False)
class Stack:
    tag: Column
    adds: str
    removes: str
    when_empty: set[str] = field(default_factory=set)
    """The tags that were seen while it held nothing."""
    _order_bits: float = 0
    _times_empty: int = 0

    @property
    def bits(self) -> float:
        always_adds_first = self.when_empty == {self.adds}
        return self._order_bits + (0.6 * self._times_empty if always_adds_first else 0)

    def survives(self, tables: Tables) -> bool:
        assert self.tag.scope.parent
        for tags in tables.groups(self.tag, self.tag.scope.parent):
            depth = 0
            for tag in tags:
                if not depth:
                    if tag == self.removes:
                        return False
                    self.when_empty.add(tag)
                    self._times_empty += 1
                depth += (tag == self.adds) - (tag == self.removes)
            # By the ballot theorem, this share of the orders of these queries never runs dry.
            added = tags.count(self.adds)
            self._order_bits += math.log2((added + 1) / (depth + 1))
        return True


def proposed_stacks(layout: FileLayout) -> Iterator[Stack]:
    for row in layout.parts():
        if isinstance(row, LineLayout) and row.scope.parent and len(row.variants) <= _MOST_TAGS:
            yield from (Stack(row.head[0], *pair) for pair in permutations(row.variants, 2))
