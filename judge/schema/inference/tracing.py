"""Lays a skeleton over a document."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from judge.schema.inference.document import Document, MisfitError
from judge.schema.inference.sizes import SAME, Count, Measure, Ref
from judge.schema.inference.skeleton import Block, LineAt, LineNode, LoopNode, Position

_SAMPLED_CHARACTERS = 1 << 19
LineStep = Callable[[int], int]
"""Reads a statement from a line on, and gives the line after."""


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
        for step in self._steps(block):
            at = step(at)
        return at

    def follow_loop(self, loop: LoopNode, at: int, most_rounds: int | None = None) -> int:
        """With `most_rounds`, a longer loop is taken on trust to reach the end of the input."""
        return self._loop_step(loop, most_rounds)(at)

    def count(self, size: Count) -> int:
        return self._counter(size)()

    # An input may hold a million cases, so all that can be is looked up once, when a step is made.

    def _steps(self, block: Block) -> list[LineStep]:
        return [
            self._loop_step(each) if isinstance(each, LoopNode) else self._line_step(each) for each in block
        ]

    def _line_step(self, line: LineNode) -> LineStep:
        note, position, limit, statement = (
            self.lines[line.id].append,
            self._position,
            self.document.limit,
            line.id,
        )

        def step(at: int) -> int:
            if at >= limit:
                raise MisfitError
            position[statement] = at
            note(at)
            return at + 1

        return step

    def _loop_step(self, loop: LoopNode, most_rounds: int | None = None) -> LineStep:
        if isinstance(loop.body[0], LineNode):
            self.lines[loop.id] = self.lines[loop.body[0].id]
        if not loop.until and all(isinstance(each, LineNode) for each in loop.body):
            return self._flat_step(loop, most_rounds)
        count, steps = self._counter(loop.size) if loop.size else None, self._steps(loop.body)
        rounds, position, has_own_starts = (
            self.rounds[loop.id],
            self._position,
            isinstance(loop.body[0], LoopNode),
        )

        def step(at: int) -> int:
            wanted, done = count() if count else None, 0
            if wanted is not None and not 0 <= wanted <= self.document.limit - at:
                raise MisfitError
            while done != wanted and (count or not self._ends(loop, at)):
                if done == most_rounds:
                    rounds.append(done)
                    return self.document.length
                if has_own_starts:
                    self.lines[loop.id].append(at)
                position[loop.id], start = done, at
                for each in steps:
                    at = each(at)
                if at == start:
                    raise MisfitError
                done += 1
            rounds.append(done)
            return at + 1 if loop.until else at

        return step

    def _flat_step(self, loop: LoopNode, most_rounds: int | None) -> LineStep:
        """A loop of plain lines need not be walked."""
        count, height = self._counter(loop.size) if loop.size else None, len(loop.body)
        note_rounds, length, limit = self.rounds[loop.id].append, self.document.length, self.document.limit
        notes = [self.lines[line.id].extend for line in loop.body]

        def step(at: int) -> int:
            wanted = count() if count else -((at - length) // height)
            end = at + wanted * height
            if not at <= end <= limit:
                raise MisfitError
            if most_rounds:
                wanted = min(wanted, most_rounds)
            note_rounds(wanted)
            last = at + wanted * height
            for note in notes:
                note(range(at, last, height))
                at += 1
            return end

        return step

    def _counter(self, size: Count) -> Callable[[], int]:
        operands = [self._operand(ref) for ref in size.refs]
        if size.form is SAME:
            return operands[0]
        return lambda: size.form.apply(*[operand() for operand in operands])

    def _operand(self, ref: Ref) -> Callable[[], int]:
        position, token, (statement, place, measure) = self._position, self.document.token, ref
        if measure is Measure.ROUND:
            return lambda: position[statement]
        convert: Callable[[str], int] = len if measure is Measure.LENGTH else int

        def operand() -> int:
            try:
                return convert(token(position[statement], place))
            except (IndexError, ValueError):
                raise MisfitError from None

        return operand

    def _ends(self, loop: LoopNode, at: int) -> bool:
        if at < self.document.length:
            return bool(loop.until) and self.document.line(at).split() == loop.until.split()
        if loop.until:
            raise MisfitError
        return True

    def pieces(self, block: Block, characters: int) -> "Iterator[Trace]":
        """As if the rounds of the last loop stood in several files, each after all that precedes it."""
        loop = block[-1]
        assert isinstance(loop, LoopNode)
        count = len(self.lines[loop.id])
        step = max(1, count * characters // len(self.document.text))
        firsts = {each: array("I", accumulate(rounds, initial=0)) for each, rounds in self.rounds.items()}
        for first in range(0, max(1, count), step):
            piece = Trace(self.document)
            piece.lines.update(self.lines)
            piece.rounds.update(self.rounds)
            piece.rounds[loop.id] = array("I", [min(step, count - first)])
            pending = [(loop, first, min(first + step, count))]
            for outer, start, end in pending:
                for statement in outer.body:
                    if isinstance(statement, LineNode):
                        piece.lines[statement.id] = self.lines[statement.id][start:end]
                    else:
                        piece.rounds[statement.id] = self.rounds[statement.id][start:end]
                        inner = firsts.get(statement.id, [0])
                        pending.append((statement, inner[start], inner[end]))
            yield piece

    def sample(self, block: Block, most: int, lines: Sequence[int] = ()) -> dict[int, list[LineAt]]:
        """By statement, about `most` of the places where it fell, among them these `lines`."""
        most = min(most, max(4, _SAMPLED_CHARACTERS * self.document.length // (len(self.document.text) + 1)))
        places: dict[int, list[LineAt]] = {}
        self._sample(block, [(0, dict(self._outer))], most, lines, places)
        return places

    def _sample(
        self,
        block: Block,
        rows: list[tuple[int, Position]],
        most: int,
        lines: Sequence[int],
        places: dict[int, list[LineAt]],
    ) -> None:
        for statement in block:
            fell = self.lines[statement.id]
            if isinstance(statement, LineNode):
                for row, position in rows:
                    position[statement.id] = fell[row]
                places[statement.id] = [LineAt(self.document, fell[row], position) for row, position in rows]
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
