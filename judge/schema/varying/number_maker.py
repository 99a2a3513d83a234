"""The part of a `Maker` that draws integers, tags and sizes, and runs loops."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.core.rng import Rng
from judge.schema.kinds.edits import clamp, snapped
from judge.schema.reader import Range, Reader
from judge.schema.reading.record import LoopValue
from judge.schema.sampling.attempt import MOST_ELEMENTS
from judge.schema.sampling.roles import Purpose
from judge.schema.sampling.strategy import CaseRequest
from judge.schema.varying.numbers import CasePalette, Draw, near_zero

_UNBOUNDED = 10**9


@dataclass
class Hints:
    """What is known of a format before a case is begun."""

    roles: Mapping[str, Purpose]
    totals: dict[str, int] = field(default_factory=dict)
    """The bound on each sum over a file."""
    factors: set[str] = field(default_factory=set)
    """Sizes of a bounded product, which cannot all be at their largest."""
    rising: dict[str, bool] = field(default_factory=dict)
    """For a value that is bounded by one of the round before: whether from below."""
    distinct: set[str] = field(default_factory=set)
    takes_any_text: bool = False
    """Whether a line with no alphabet is known to allow any character."""


@dataclass
class FileSoFar:
    rng: Rng
    request: CaseRequest
    cases_left: int = 1
    sums: dict[str, int] = field(default_factory=dict)
    is_greedy: bool = False
    """Whether the first lengths take all that they can of a sum, or only their share."""


class NumberMaker(Reader):
    """Later `attempt`s are plainer, as a rule has refused the earlier ones."""

    def __init__(self, hints: Hints, file: FileSoFar, attempt: int = 0) -> None:
        super().__init__()
        self.rng, self._request, self._hints, self._file = file.rng, file.request, hints, file
        self._attempt = attempt
        self.palette = CasePalette(file.rng, file.request.constants, is_plain=attempt % 3 == 2)
        self.draws: dict[str, Draw] = {}
        self.widest = 0
        """The most that any length met here can vary."""
        self._earlier = self.palette.numbers
        self._outer_rounds, self._round, self.elements, self._sizes = 1, 0, 0, 0
        self.sums_wanted: dict[str, tuple[int, bool]] = {}
        """By an array's name: the most that it may sum to, and whether it must."""

    # Integers and tags are most of the work of a long loop, so they take no detour through a kind.

    def integer(self, name: str, low: int, high: int, *, step: int = 1, newline: bool = True) -> int:
        if step == 1 and type(low) is type(high) is int and low <= high:
            value = (self.draws.get(name) or self._new_draw(name))(low, high)
        else:
            value = self.number(name, low, high, step)
        self._earlier.append(value)
        if newline:
            self._written.append(f" {value}\n" if self._is_open else f"{value}\n")
        else:
            self._written.append(f" {value}" if self._is_open else f"{value}")
        self._is_open = not newline
        return value

    def ints(self, *, newline: bool = True, **bounds: Range) -> tuple[int, ...]:
        values, integer = [], self.integer
        for name, (low, high) in bounds.items():
            values.append(integer(name, low, high, newline=False))
        if newline and values:
            self._written.append("\n")
            self._is_open = False
        return tuple(values)

    def number(self, name: str, low: float, high: float, step: int = 1) -> int:
        """Draws an integer, and does not write it."""
        low, high = whole_ends(low, high)
        if low > high:
            raise InvalidInputError(f"{name} has no value from {low} to {high}")
        value = (self.draws.get(name) or self._new_draw(name))(low, high)
        return value if step == 1 else snapped(value, low, step)

    def narrowed_ends(self, name: str, low: int, high: int) -> Range:
        least, most = self._bounds.get(name, (low, high))
        return whole_ends(max(low, least), min(high, most))

    def may_wander(self, name: str) -> bool:
        """Whether a value that a rule has moved may as well go anywhere that the rule allows."""
        return name not in self._hints.roles and self._request.magnitude is None and self.rng.chance(0.5)

    def write(self, value: object, newline: bool) -> None:
        self._written.append(f"{' ' if self._is_open else ''}{value}" + "\n" * newline)
        self._is_open = not newline

    def choice(self, name: str, tags: Iterable[Any], *, newline: bool = False) -> Any:
        listed = tags if type(tags) is list else list(tags)
        tag = listed[(self.draws.get(name) or self._new_tag_draw(name))(0, len(listed) - 1)]
        self._written.append(f" {tag}" if self._is_open else f"{tag}")
        self._is_open = True
        if newline:
            self._write_newline(name)
        if listed is tags or not isinstance(tags, Mapping):
            self._tag_index = len(self._written)
            return tag
        values = self.ints(newline=False, **tags[tag])
        self.end_line()
        return tag, *values

    def _new_tag_draw(self, name: str) -> Draw:
        shape = self.rng.choice(("", "", "", "", "sorted", "reversed", "runs", "periodic", "few"))
        self.draws[name] = (
            self.palette.series(shape) if shape and not self.palette.is_plain else self.palette.uniform
        )
        return self.draws[name]

    def _new_draw(self, name: str) -> Draw:
        hints, palette, request = self._hints, self.palette, self._request
        role, is_listed = hints.roles.get(name), palette.times > 1
        is_count = role is Purpose.BOUND and not is_listed and (request.size is None or self.rng.chance(0.7))
        if role is Purpose.SIZE or is_count:
            draw = self._size_draw(name, name)
        else:
            draw = self._value_draw(name)
            draw = draw if request.magnitude is None else near_zero(draw, request.magnitude)
            draw = self._within_total(name, draw)
        self.draws[name] = self._narrowed(name, draw) if name in self._bounds else draw
        return self.draws[name]

    def _narrowed(self, name: str, draw: Draw) -> Draw:
        def narrow_draw(low: int, high: int) -> int:
            low, high = self.narrowed_ends(name, low, high)
            if low > high:
                raise InvalidInputError(f"{name} has no value from {low} to {high}")
            return draw(low, high)

        return narrow_draw

    def _value_draw(self, name: str) -> Draw:
        if name in self._hints.rising:
            return self.palette.paced(self._hints.rising[name], name in self._hints.distinct)
        if self.palette.is_plain:
            return self.palette.uniform
        if name in self._hints.distinct:
            return self.palette.series("distinct")
        shape = self._request.shape
        return self.palette.series(shape) if shape in shapes.ARRAY_SHAPES else self.palette.draw()

    # Sizes

    def room(self, total: str, least: int = 1) -> int:
        """How much of a sum over the file the next amount may take, leaving `least` for each later one."""
        file, times = self._file, self.palette.times
        left = self._hints.totals[total] - file.sums.get(total, 0) - self._totals.get(total, (0, 0))[0]
        uses = file.cases_left * self._outer_rounds - self._round * self._outer_rounds // times
        return left - (uses - 1) * least if file.is_greedy else left // max(1, uses)

    def _within_total(self, total: str, draw: Draw) -> Draw:
        if total not in self._hints.totals:
            return draw
        return lambda low, high: draw(low, clamp(self.room(total, max(low, 0)), low, high))

    def _size_draw(self, name: str, total: str) -> Draw:
        rng, size, constants = self.rng, self._request.size, self._request.constants
        if size is None:
            is_shared = name in self._hints.factors or self._attempt > 1
            extent = rng.choice(("full", "root", "root", "digits", "tiny")) if is_shared else "full"
            extent = "full" if name in self._hints.factors and self._sizes else extent
        else:
            extent = rng.choice(("full", "full", "full", "most", "most", "any", "any", "tiny"))
        if self._request.shape == "dense" and not self._sizes:
            extent = "root"
        elif constants and rng.chance(0.15):
            extent = "constant"
        self._sizes += 1

        def draw(low: int, high: int) -> int:
            self.widest = max(self.widest, high - low)
            top = high if size is None else min(high, max(low, 0) + size)
            if self._outer_rounds > 1:  # A size in a loop must leave room for the other rounds.
                top = min(
                    top, max(MOST_ELEMENTS // 2 if size is None else 30 * size, 0) // self._outer_rounds + 3
                )
            return low if top <= low else clamp(_extent(extent, low, top, self.palette), low, top)

        return self._within_total(total, draw)

    def _length(self, name: str, least: int, most: int) -> int:
        key = f"len({name})"
        if key not in self.draws:
            self.draws[key] = self._size_draw(name, key)
        return self.draws[key](*whole_ends(least, most))

    def _claim(self, elements: int) -> None:
        self.elements += elements
        if self.elements > MOST_ELEMENTS:
            raise InvalidInputError(f"a generated case holds at most {MOST_ELEMENTS:,} values")

    # Loops

    def repeat(
        self, name: str, times: int | Range, *, until: str | None = None, newline: bool | None = None
    ) -> Iterator[int]:
        if until is None and isinstance(times, int):
            return self._take_rounds(name, times)
        return super().repeat(name, times, until=until, newline=newline)

    def _take_uncounted_rounds(self, loop: LoopValue, least: int, most: int) -> Iterator[int]:
        return self._take_rounds(loop.name, self._length(loop.name, least, most))

    def _take_rounds(self, name: str, times: int) -> Iterator[int]:
        self._claim(times)
        outer, written = (self.palette.times, self._outer_rounds, self._round), self._written
        self.palette.times, self._outer_rounds = max(1, times), self._outer_rounds * max(1, times)
        try:
            for self._round in range(times):  # noqa: B020
                yield self._round
                if self._tag_index == len(written):
                    self.end_line()
        finally:
            self.palette.times, self._outer_rounds, self._round = outer

    def mark(self) -> tuple[int, bool]:
        return len(self._written), self._is_open

    def rewind(self, mark: tuple[int, bool]) -> None:
        """Takes back what was written since the mark."""
        del self._written[mark[0] :]
        self._is_open, self._tag_index = mark[1], -1


def whole_ends(low: float, high: float) -> tuple[int, int]:
    """An end that is missing is put far away."""
    if type(low) is int and type(high) is int:
        return low, high
    low = min(high, 0) - _UNBOUNDED if low == -math.inf else math.ceil(low)
    return int(low), int(max(low, 0) + _UNBOUNDED if high == math.inf else math.floor(high))


def _extent(extent: str, low: int, top: int, palette: CasePalette) -> int:
    match extent:
        case "most":
            return palette.uniform((low + top) // 2, top)
        case "any":
            return palette.uniform(low, top)
        case "tiny":
            return low + palette.uniform(0, 2)
        case "root":
            return math.isqrt(max(0, top))
        case "digits":
            return top >> palette.uniform(0, top.bit_length())
        case "constant" if fitting := [each for each in palette.constants if low <= each <= top]:
            return palette.rng.choice(fitting) + palette.uniform(-1, 1)
    return top
