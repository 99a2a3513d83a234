"""A skeleton says which lines of an input belong together, and nothing yet of the tokens on them."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from judge.formats.inference.document import Document, MisfitError
from judge.formats.inference.sizes import Measure, Ref, Size


@dataclass(frozen=True)
class Line:
    id: int


@dataclass(frozen=True)
class Loop:
    id: int
    body: "Block"
    size: Size | None = None
    until: str = ""
    """Without a size: the line that ends it, or "" for the end of the input."""


Block = tuple[Line | Loop, ...]
Position = dict[int, int]
"""By statement: the index of the line that it last read, or the round that a loop is in."""


class Place(NamedTuple):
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


def statements_of(block: Block) -> Iterator[Line | Loop]:
    for statement in block:
        yield statement
        if isinstance(statement, Loop):
            yield from statements_of(statement.body)


class Trace:
    """Where each statement fell when a skeleton was laid over a document."""

    def __init__(self, document: Document, position: Position | None = None) -> None:
        self.document = document
        self.lines: dict[int, array[int]] = defaultdict(lambda: array("I"))
        """For a line, each that it read; for a loop, the first line of each round."""
        self.rounds: dict[int, array[int]] = defaultdict(lambda: array("I"))
        """For a loop, the number of rounds each time that it ran."""
        self._outer = position or {}
        self._position = dict(self._outer)

    def follow(self, block: Block, at: int) -> int:
        """Reads from a line on, and gives the line after."""
        for statement in block:
            if isinstance(statement, Loop):
                at = self.follow_loop(statement, at)
            elif at < self.document.limit:
                self._position[statement.id] = at
                self.lines[statement.id].append(at)
                at += 1
            else:
                raise MisfitError
        return at

    def follow_loop(self, loop: Loop, at: int, most_rounds: int | None = None) -> int:
        """With `most_rounds`, a longer loop is taken on trust to reach the end of the input."""
        document, step = self.document, len(loop.body)
        is_flat = type(loop.body[-1]) is Line and (step == 1 or Loop not in map(type, loop.body))
        wanted = self.count(loop.size) if loop.size else None
        if is_flat and not loop.size and not loop.until:
            wanted = -((at - document.length) // step)
        if wanted is not None and not 0 <= wanted <= document.limit - at:
            raise MisfitError
        if is_flat and wanted is not None:
            end = at + wanted * step
            if end > document.limit:
                raise MisfitError
            wanted = min(wanted, most_rounds or wanted)
            self.rounds[loop.id].append(wanted)
            self.lines[loop.id].extend(range(at, at + wanted * step, step))
            for offset, line in enumerate(loop.body):
                self.lines[line.id].extend(range(at + offset, at + wanted * step, step))
            return end
        starts, done = self.lines[loop.id], 0
        while done != wanted and (wanted is not None or not self._ends(loop, at)):
            if done == most_rounds:
                self.rounds[loop.id].append(done)
                return document.length
            starts.append(at)
            self._position[loop.id] = done
            at, done = self.follow(loop.body, at), done + 1
            if at == starts[-1]:
                raise MisfitError
        self.rounds[loop.id].append(done)
        return at + 1 if loop.until else at

    def count(self, size: Size) -> int:
        values = []
        for statement, position, measure in size.refs:
            where = self._position[statement]
            if measure is Measure.ROUND:
                values.append(where)
                continue
            try:
                token = self.document.token(where, position)
                values.append(len(token) if measure is Measure.LENGTH else int(token))
            except (IndexError, ValueError):
                raise MisfitError from None
        return size.form.apply(*values)

    def _ends(self, loop: Loop, at: int) -> bool:
        if at < self.document.length:
            return bool(loop.until) and self.document.line(at).split() == loop.until.split()
        if loop.until:
            raise MisfitError
        return True

    def sample(self, block: Block, most: int, lines: Sequence[int] = ()) -> dict[int, list[Place]]:
        """By statement, about `most` of the places where it fell, among them these `lines`."""
        places: dict[int, list[Place]] = {}
        self._sample(block, [(0, dict(self._outer))], most, lines, places)
        return places

    def _sample(
        self,
        block: Block,
        rows: list[tuple[int, Position]],
        most: int,
        lines: Sequence[int],
        places: dict[int, list[Place]],
    ) -> None:
        for statement in block:
            fell = self.lines[statement.id]
            if isinstance(statement, Line):
                for row, position in rows:
                    position[statement.id] = fell[row]
                places[statement.id] = [Place(self.document, fell[row], position) for row, position in rows]
                continue
            rounds = self.rounds[statement.id]
            firsts = list(accumulate(rounds, initial=0))
            wanted = [bisect_right(fell, line) - 1 for line in lines]
            inner = []
            for row, position in rows:
                first, count = firsts[row], rounds[row]
                chosen = _spread(count, max(3, most // len(rows)))
                chosen |= {each - first for each in wanted if first <= each < first + count}
                inner += [(first + each, {**position, statement.id: each}) for each in sorted(chosen)]
            self._sample(statement.body, inner, most, lines, places)


def _spread(count: int, most: int) -> set[int]:
    if count <= most:
        return set(range(count))
    return {0, 1, *(step * (count - 1) // (most - 2) for step in range(1, most - 1))}


def trace_whole(skeleton: Block, document: Document) -> Trace:
    trace = Trace(document)
    if trace.follow(skeleton, 0) < document.length:
        raise MisfitError
    return trace
