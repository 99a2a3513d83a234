"""Edits the record of a case, and plays it back so that whatever depends on the edit follows it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from judge.core.errors import InvalidInputError
from judge.core.rng import Rng
from judge.schema.kinds.array import Array
from judge.schema.kinds.base import Kind, Numeric
from judge.schema.kinds.choice import Choice
from judge.schema.kinds.edits import Cut, clamp
from judge.schema.kinds.graph import Graph
from judge.schema.kinds.grid import Grid
from judge.schema.kinds.integer import Integer
from judge.schema.kinds.rows import Rows
from judge.schema.kinds.word import Word
from judge.schema.reading.record import FieldValue, LoopValue, Record, walk, with_value
from judge.schema.sampling.roles import Purpose
from judge.schema.varying.contents import in_order
from judge.schema.varying.maker import FileSoFar, Hints, Maker
from judge.schema.varying.numbers import Draw
from judge.schema.varying.pieces import rearranged, stretched

_MOST_GROWTH = 3000
"""A size is moved to a bound or a constant only if that is at most so far above it."""


class RecordEditor:
    def __init__(self, hints: Hints, rng: Rng, constants: Sequence[int], donor: Record) -> None:
        self._hints, self._rng, self._constants, self._donor = hints, rng, constants, donor

    def edited(self, fields: Record) -> Record:
        """With one value changed, or the rounds of one loop rearranged. It need not be legal."""
        rng, places = self._rng, list(walk(fields))
        loops = [place for place, each in enumerate(fields) if isinstance(each, LoopValue)]
        if loops and rng.chance(0.25):
            place = rng.choice(loops)
            loop, donor = fields[place], self._donor[place] if place < len(self._donor) else None
            assert isinstance(loop, LoopValue)
            others = donor.rounds if isinstance(donor, LoopValue) else ()
            rounds = rearranged(loop.rounds, rng, others, can_sort=False)
            return [*fields[:place], loop._replace(rounds=rounds), *fields[place + 1 :]]
        if not places:
            return fields
        # By name first, or the one size would be lost among a loop's many values. Lists have more to vary.
        weights = {each.kind.name: 1 if isinstance(each.kind, Integer) else 3 for _, each in places}
        name = rng.choice([name for name, weight in weights.items() for _ in range(weight)])
        address, field = rng.choice([each for each in places if each[1].kind.name == name])
        other = rng.choice(places)[1]
        numbers = other.kind.numbers(other.value) if isinstance(other.kind, Numeric) else []
        return with_value(fields, address, self._changed(field, numbers))

    def _changed(self, field: FieldValue, elsewhere: list[int]) -> Any:
        """None asks for a fresh value."""
        rng, (kind, value) = self._rng, field
        donor = next((each.value for _, each in walk(self._donor) if each.kind.name == kind.name), ())
        if isinstance(kind, Integer):
            number = self._number(value, kind.low, kind.high, elsewhere)
            if self._hints.roles.get(kind.name) is Purpose.SIZE:
                is_near = (
                    number in self._constants or number - 1 in self._constants or number <= 2 * value + 8
                )
                return (
                    number if is_near and number <= 2 * value + _MOST_GROWTH else value + rng.randint(-2, 3)
                )
            return number
        if isinstance(kind, Choice) or not value or rng.chance(0.05):
            return None
        if isinstance(kind, Word):
            return self._word(kind, value, donor)
        if isinstance(kind, Array | Rows | Grid) and rng.chance(0.4):
            return in_order(kind, rearranged(value, rng, donor))
        if isinstance(kind, Array | Rows) and not (isinstance(kind, Graph) and rng.chance(0.5)):
            numbers = list(kind.numbers(value))
            for _ in range(rng.choice((1, 1, 1, 2, 4)) if numbers else 0):
                place = rng.randrange(len(numbers))
                others = elsewhere if rng.chance(0.3) else numbers
                numbers[place] = self._number(numbers[place], kind.low, kind.high, others)
            return in_order(kind, kind.with_numbers(value, numbers))
        changed = kind.disturbed(value, rng)
        return None if changed == value else changed

    def _number(self, value: int, low: int, high: int, others: Sequence[int]) -> int:
        rng = self._rng
        nudge, move = rng.choice((0, 0, 1, -1)), rng.randrange(9)
        if move < 2 and (fitting := [each for each in self._constants if low - 1 <= each <= high + 1]):
            moved = rng.choice(fitting) + nudge
        elif move < 4 and others:
            moved = rng.choice(others) + nudge + (rng.choice(others) if rng.chance(0.2) else 0)
        elif move == 4:
            moved = rng.choice((low, high, 0)) + nudge
        elif move == 5:
            moved = rng.choice((2 * value, value // 2, -value, 10 * value))
        elif move == 6 and isinstance(high - low, int):
            moved = rng.randint(low, high)
        else:
            moved = value + rng.choice((1, -1, 1, -1, 2, -2, 5, -5))
        moved = clamp(moved, low, high)
        return moved if isinstance(moved, int) else value

    def _word(self, kind: Word, word: str, donor: Any) -> str:
        rng = self._rng
        start = rng.randint(0, len(word))
        end = rng.randint(start, len(word))
        match rng.randrange(6):
            case 0:
                return word[:start] + rng.choice(kind.alphabet) + word[start + rng.randint(0, 1) :]
            case 1:
                return word[:start] + rng.choice(word) + word[start + 1 :]
            case 2:
                return word[:end] + word[start:]
            case 3:
                wanted = self._number(len(word), kind.least, kind.most, ())
                return "".join(stretched(word, min(wanted, 2 * len(word) + _MOST_GROWTH)))
        return "".join(rearranged(word, rng, donor if isinstance(donor, str) else ""))


class Replayer(Maker):
    """Takes each name's values from a record, in order. What no longer fits is adapted or drawn afresh."""

    def __init__(self, hints: Hints, file: FileSoFar, fields: Record) -> None:
        super().__init__(hints, file)
        self._columns: defaultdict[str, deque[Any]] = defaultdict(deque)
        self._repeats = file.rng.chance(0.5)
        """Whether a loop that has grown begins its values again, or gets fresh ones."""
        self._note(fields)

    def _note(self, fields: Record) -> None:
        for field in fields:
            if isinstance(field, LoopValue):
                self._columns[f"len({field.name})"].append(len(field.rounds))
                for inner in field.rounds:
                    self._note(inner)
            else:
                self._columns[field.kind.name].append(field.value)

    def _next(self, name: str) -> Any:
        if self.palette.is_plain or not (column := self._columns[name]):
            return None
        if self._repeats:
            column.append(column[0])
        return column.popleft()

    def _new_draw(self, name: str) -> Draw:
        fresh = super()._new_draw(name)

        def draw(low: int, high: int) -> int:
            old = self._next(name)
            least, most = self.narrowed_ends(name, low, high)
            return clamp(old, least, most) if isinstance(old, int) and least <= most else fresh(low, high)

        self.draws[name] = draw
        return draw

    def may_wander(self, name: str) -> bool:
        return False

    def choice(self, name: str, tags: Iterable[Any], *, newline: bool = False) -> Any:
        tags = tags if isinstance(tags, dict) else list(tags)
        texts, old = list(map(str, tags)), self._next(name)
        self.draws[name] = (lambda *_: texts.index(old)) if old in texts else self.palette.uniform
        return super().choice(name, tags, newline=newline)

    def _take_uncounted_rounds(self, loop: LoopValue, least: int, most: int) -> Iterator[int]:
        rounds = (self._next(f"len({loop.name})") or 0) + self.rng.choice((0, 0, 0, 0, 1, -1))
        return self._take_rounds(loop.name, clamp(rounds, least, most))

    def _fresh(self, kind: Kind[Any]) -> Any:
        if (old := self._next(kind.name)) is not None:
            try:
                value = self._adapted(kind, old)
                kind.check(value)
                return value
            except InvalidInputError:
                if self.rng.chance(0.8):  # Another edit is more likely to stay near the original.
                    raise
        column, self._columns[kind.name] = self._columns[kind.name], deque()
        try:  # The draws for a fresh value must not take from its column.
            return super()._fresh(kind)
        finally:
            self._columns[kind.name] = column

    def _adapted(self, kind: Kind[Any], old: Any) -> Any:
        if isinstance(kind, Word):
            return "".join(stretched(old, clamp(len(old), kind.least, kind.most))).ljust(kind.least, "\0")
        if isinstance(kind, Grid):
            rows = stretched(old or [""], kind.rows)
            return ["".join(stretched(row, kind.columns)) for row in rows]
        if isinstance(kind, Array | Rows) and len(old) < kind.length:
            fresh = kind.generate(self._style(kind))
            old = stretched(old, kind.length) if old and self._repeats else [*old, *fresh[len(old) :]]
        if isinstance(kind, Rows) and not isinstance(kind, Graph):
            old = [tuple(stretched(row or [kind.low], kind.width)) for row in old]
        return kind.refit(old, Cut(self.rng.randint(0, len(old))) if isinstance(old, list) else Cut())
