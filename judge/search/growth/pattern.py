"""A pattern says how each field is filled, but not at what size. `PatternMaker` makes a case of one."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any, NamedTuple

from judge.core.input import Input
from judge.core.record import record
from judge.core.rng import Rng
from judge.schema.kinds.base import Kind
from judge.schema.kinds.edits import clamp
from judge.schema.kinds.integer import Integer
from judge.schema.reader import Reader
from judge.schema.reading.record import LoopValue
from judge.schema.sampling.strategy import CaseRequest
from judge.schema.varying.maker import FileSoFar, Hints, Maker
from judge.schema.varying.numbers import Draw
from judge.search.growth.survey import Slot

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


class PatternMaker(Maker):
    """Every rule still applies, so a pattern gives a legal case or none. The sampler fills its gaps."""

    def __init__(self, hints: Hints, pattern: Pattern, slots: Sequence[Slot], size: float) -> None:
        request = CaseRequest(None if size == AT_THE_BOUNDS else int(size), shape="random")
        super().__init__(hints, FileSoFar(Rng(pattern.seed), request))
        self._size, self._last_size = size, 1
        self._repeated = {name for slot in slots if slot.repeats for name in slot.names}
        self._streams: dict[str, _Stream] = {}
        for names, filler in pattern.fillers.items():
            self._streams |= dict.fromkeys(names, _Stream(names, filler, Rng(pattern.seed, *names)))

    def _new_draw(self, name: str) -> Draw:
        stream = self._streams.get(name)
        if stream is None or self.palette.is_plain:  # A rule has refused the pattern's value.
            return super()._new_draw(name)
        is_alone, is_size = len(stream.names) == 1, name in self._hints.roles and self.palette.times == 1

        def draw(low: int, high: int) -> int:
            value = next(stream.values, None) if is_alone else stream.row.pop(name, None)
            if value is None:
                value = self._next(stream, Integer(name, low, high))
            if type(value) is float:
                value = high if value == 1 else low + int(value * (high - low + 1))
            number: int = value if low <= value <= high else clamp(value, low, high)
            if is_size:
                self._last_size = number
            return number

        within = self._within_total(name, draw)
        self.draws[name] = self._narrowed(name, within) if name in self._bounds else within
        return self.draws[name]

    _new_tag_draw = _new_draw
    word = Reader.word  # type: ignore[assignment]  # The sampler's shortcut would pass the pattern by.

    def _fresh(self, kind: Kind[Any]) -> Any:
        stream = self._streams.get(kind.name)
        return super()._fresh(kind) if stream is None or self.palette.is_plain else self._next(stream, kind)

    def _take_uncounted_rounds(self, loop: LoopValue, least: int, most: int) -> Iterator[int]:
        return self._take_rounds(loop.name, self.number(loop.name, least, most))

    def _next(self, stream: _Stream, kind: Kind[Any]) -> Any:
        if (value := next(stream.values, None)) is None:
            rounds = self.palette.times
            if (
                rounds == 1 and kind.name in self._repeated
            ):  # A plain `for` most likely counts to the last size.
                rounds = clamp(self._last_size, 1, MOST_VALUES)
            width = len(stream.names)
            demand = Demand(kind, rounds, width, stream.rng, self._size, self._last_size, stream.turns)
            stream.values, stream.turns = iter(stream.filler(demand)), stream.turns + 1
            value = next(stream.values)
        if len(stream.names) == 1:
            return value
        stream.row = dict(zip(stream.names, value, strict=False))
        return stream.row.pop(kind.name)
