"""A pattern says how each field is filled, but not at what size. `PatternReader` makes a case of one."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import field
from typing import Any, NamedTuple

from judge.core.errors import InvalidInputError
from judge.core.input import Input
from judge.core.record import record
from judge.core.rng import Rng
from judge.schema.kinds.base import Kind, V
from judge.schema.kinds.edits import clamp
from judge.schema.kinds.integer import Integer
from judge.schema.reader import Reader
from judge.schema.reading.record import LoopValue
from judge.search.growth.survey import Holds, Slot

MOST_VALUES = 2_000_000
AT_THE_BOUNDS = math.inf


class Demand(NamedTuple):
    """What a filler is asked for."""

    kind: Kind[Any]
    rounds: int
    """How many values are likely to be read. For a slot of several names, each value is a tuple."""
    width: int
    rng: Rng
    size: float
    last_size: int
    turn: int
    """How often it has been asked before in this case."""


Filler = Callable[[Demand], Iterable[Any]]
"""Gives at least one value. For an integer, a float from 0 to 1 names a place between its bounds."""


class Pattern(NamedTuple):
    fillers: Mapping[tuple[str, ...], Filler]
    """By a slot's names. Where slots overlap, the later one wins."""
    seed: int = 0

    def filling(self, fillers: Mapping[tuple[str, ...], Filler]) -> "Pattern":
        kept = {names: filler for names, filler in self.fillers.items() if names not in fillers}
        return self._replace(fillers=kept | dict(fillers))


@record
class PatternInput(Input):
    """An input that can be made again at another size."""

    pattern: Pattern = field(default=Pattern({}), compare=False)


class _Stream:
    """The values of one slot."""

    def __init__(self, names: tuple[str, ...], filler: Filler, rng: Rng) -> None:
        self.names, self.filler, self.rng = names, filler, rng
        self.values: Iterator[Any] = iter(())
        self.row: dict[str, Any] = {}
        self.turns = 0


class PatternReader(Reader):
    """Every rule of the `read` still applies, so a pattern gives a legal case or none."""

    def __init__(self, pattern: Pattern, slots: Iterable[Slot], size: float, unforeseen: Filler) -> None:
        super().__init__()
        self.values_read = 0
        self._size, self._seed, self._unforeseen = size, pattern.seed, unforeseen
        self._sizes = {slot.names[0] for slot in slots if slot.holds is Holds.SIZE}
        self._repeated = {name for slot in slots if slot.repeats for name in slot.names}
        self._streams: dict[str, _Stream] = {}
        for names, filler in pattern.fillers.items():
            self._streams |= dict.fromkeys(names, _Stream(names, filler, Rng(pattern.seed, *names)))
        self._rounds, self._last_size = 0, 1

    def _take(self, kind: Kind[V]) -> V:
        name = kind.name
        if name not in self._streams:
            self._streams[name] = _Stream((name,), self._unforeseen, Rng(self._seed, name))
        stream = self._streams[name]
        if type(kind) is not Integer:
            self._claim(kind.least_size)
        if len(stream.names) == 1:
            value = self._next(stream, kind)
        else:
            if name not in stream.row:
                stream.row = dict(zip(stream.names, self._next(stream, kind), strict=False))
            value = stream.row.pop(name)
        if type(kind) is Integer:
            low, high = kind.low, kind.high
            if type(value) is float:
                value = high if value == 1 else low + int(value * (high - low + 1))
            value = value if low <= value <= high else clamp(value, low, high)
            value -= (value - low) % kind.step
            if name in self._sizes and not self._rounds:
                self._last_size = value
        self.values_read += kind.size(value)
        return value  # type: ignore[no-any-return]

    def _next(self, stream: _Stream, kind: Kind[Any]) -> Any:
        if (value := next(stream.values, None)) is None:
            # Outside `repeat`, a name repeats in a plain `for`, which most likely counts to the last size.
            rounds = self._rounds or (max(1, self._last_size) if kind.name in self._repeated else 1)
            self._claim(rounds if stream.turns == 0 else 0)
            demand = Demand(
                kind, rounds, len(stream.names), stream.rng, self._size, self._last_size, stream.turns
            )
            stream.values, stream.turns = iter(stream.filler(demand)), stream.turns + 1
            value = next(stream.values)
        return value

    def _claim(self, values: float) -> None:
        if self.values_read + values > MOST_VALUES:
            raise InvalidInputError(f"a pattern holds at most {MOST_VALUES:,} values")

    def _take_uncounted_rounds(self, loop: LoopValue, least: int, most: int) -> Iterator[int]:
        return self._take_rounds(loop.name, self._take(Integer(loop.name, least, most)))

    def _take_rounds(self, name: str, times: int) -> Iterator[int]:
        self._claim(times)
        outer, before = self._rounds, self.values_read
        self._rounds = max(1, times)
        for index in range(times):
            yield index
            if index == 3:  # Better to learn now that the rest will not fit.
                self._claim((self.values_read - before) * (times - 4) / 4)
        self._rounds = outer
