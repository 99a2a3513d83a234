"""One attempt at a random case. When a rule rejects it, only its last part is drawn again."""

from collections import deque
from collections.abc import Hashable, Iterator
from typing import Any

from judge.core.errors import InvalidInputError
from judge.schema.kinds.base import Kind, V
from judge.schema.kinds.integer import Integer
from judge.schema.reader import Case, Read, Reader, read_case
from judge.schema.reading.record import FieldValue, LoopValue
from judge.schema.sampling.picker import Rounds, Structure, ValuePicker
from judge.schema.sampling.roles import Purpose
from judge.schema.sampling.strategy import Strategy

MOST_ELEMENTS = 4_200_000
_CHEAP_WORK, _STALLS = 10_000, 3


class RandomCase:
    """`read` cannot be rewound, so it is run again over a tape of the values that are kept."""

    def __init__(
        self, strategy: Strategy, structure: Structure, size: int | None, room: int = MOST_ELEMENTS
    ) -> None:
        self.rng, self.picker, self.room = strategy.rng, ValuePicker(strategy, structure, size), room
        self._roles = structure.roles
        self.tape: list[FieldValue] = []
        self.stock: dict[int, list[list[FieldValue]]] = {}
        """For a loop whose rule rejects too many rounds: rounds that passed, to draw the rest from."""
        self.work = 0
        self.has_unique = False

    def complete(self, read: Read, preamble: Case | None) -> Case:
        """Raises what `read` last raised."""
        furthest, stalls, lowered = 0, 0, 0
        while True:
            reader = _RandomReader(self)
            try:
                return read_case(reader, read, preamble)
            except Exception:
                if reader.elements < 50 and not reader.passed and self._lower_last_size(gently=not lowered):
                    lowered += 1
                    continue
                furthest, stalls = max(furthest, reader.mark), 0 if reader.mark > furthest else stalls + 1
                is_in_loop = reader.rounds.start >= 0
                allowance = _CHEAP_WORK + (8 * reader.elements if is_in_loop else 0)
                if lowered > 20 or stalls > (4 * _STALLS if is_in_loop else _STALLS) or self.work > allowance:
                    raise
                if 2 * self.work > allowance and reader.passed:
                    self.stock = {} if self.stock else {reader.rounds.start: reader.passed_rounds()}
                del self.tape[reader.mark :]
            finally:
                self.work += reader.elements + 5

    def _lower_last_size(self, gently: bool) -> bool:
        """Finds the most that a rule such as n * m <= 10**6 leaves, when a size is what was last read."""
        kind, value = self.tape[-1] if self.tape else (None, 0)
        if (
            not isinstance(kind, Integer)
            or self._roles.get(kind.name) is not Purpose.SIZE
            or value <= kind.low
        ):
            return False
        self.tape[-1] = FieldValue(
            kind, value - 1 if gently else max(kind.low, min(value - 1, value * 9 // 10))
        )
        return True


class _RandomReader(Reader):
    def __init__(self, attempt: RandomCase) -> None:
        super().__init__()
        self._attempt, self._position = attempt, 0
        self._borrowed: deque[FieldValue] = deque()
        self.elements = 0
        self.mark = 0
        """Where on the tape the last round, or else the last line, began."""
        self.rounds = Rounds()
        self.passed: list[tuple[int, int]] = []
        """Where on the tape the first rounds of the innermost loop lie."""

    def unique(self, name: str, value: Hashable) -> None:
        self._attempt.has_unique = True
        super().unique(name, value)

    def passed_rounds(self) -> list[list[FieldValue]]:
        return [self._attempt.tape[start:end] for start, end in self.passed]

    def _take(self, kind: Kind[V]) -> V:
        attempt, position = self._attempt, self._position
        if not self._is_open and self.rounds.start < 0:
            self.mark = position
        self._claim(kind.least_size)
        if position == len(attempt.tape) or attempt.tape[position].kind != kind:
            attempt.tape[position:] = [FieldValue(kind, self._fresh(kind))]
        self._position += 1
        value: V = attempt.tape[position].value
        self.elements += kind.size(value)
        return value

    def _fresh(self, kind: Kind[Any]) -> Any:
        if self._borrowed and (field := self._borrowed.popleft()).kind == kind:
            return field.value
        try:
            return self._attempt.picker.value(kind, self.rounds)
        except ValueError as error:
            raise InvalidInputError(f"{kind.name} cannot be made: {error}") from None

    def _claim(self, elements: float) -> None:
        if self.elements + elements > self._attempt.room:
            raise InvalidInputError(f"a generated case holds at most {self._attempt.room:,} values")

    def _take_uncounted_rounds(self, loop: LoopValue, least: int, most: int) -> Iterator[int]:
        attempt, counter = self._attempt, Integer(loop.name, least, most)
        if self._position == len(attempt.tape) or attempt.tape[self._position].kind != counter:
            times = attempt.picker.length(loop.name, least, most, self.rounds)
            attempt.tape[self._position :] = [FieldValue(counter, times)]
        return self._take_rounds(loop.name, self._take(counter))

    def _take_rounds(self, name: str, times: int) -> Iterator[int]:
        self._claim(times)
        outer, rounds, before = (
            (self.rounds, self.passed),
            Rounds(max(1, times), self._position),
            self.elements,
        )
        self.rounds, self.passed = rounds, []
        stock = self._attempt.stock.get(rounds.start)
        for index in range(times):
            start = self.mark = self._position
            if stock and start >= len(self._attempt.tape):
                self._borrowed = deque(self._attempt.rng.choice(stock))
            yield index
            if index < 1000:
                self.passed.append((start, self._position))
            if index == 3:  # Better to learn now that the rest will not fit.
                self._claim((self.elements - before) * (times - 4) / 4)
        self.rounds, self.passed = outer
