"""A skeleton says which lines of an input belong together, and nothing yet of the tokens on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from judge.schema.inference.document import Document
from judge.schema.inference.sizes import Count, Measure, Ref


@dataclass(frozen=True)
class LineNode:
    id: int


@dataclass(frozen=True)
class LoopNode:
    id: int
    body: "Block"
    size: Count | None = None
    until: str = ""
    """Without a size: the line that ends it, or "" for the end of the input."""


Block = tuple[LineNode | LoopNode, ...]
Position = dict[int, int]
"""By statement: the index of the line that it last read, or the round that a loop is in."""


class LineAt(NamedTuple):
    """A line of a document, and what was read before it."""

    document: Document
    line: int
    position: Position

    def tokens(self) -> list[str]:
        return self.document.tokens(self.line)

    def value(self, ref: Ref) -> int | None:
        """None if it is no count."""
        where = self.position.get(ref.statement, self.line)
        if ref.measure is Measure.ROUND:
            return where
        tokens = self.document.tokens(where)
        if ref.position >= len(tokens):
            return None
        token = tokens[ref.position]
        if ref.measure is Measure.LENGTH:
            return len(token)
        return int(token) if len(token) < 10 and token.isdecimal() else None


def statements_of(block: Block) -> Iterator[LineNode | LoopNode]:
    for statement in block:
        yield statement
        if isinstance(statement, LoopNode):
            yield from statements_of(statement.body)
