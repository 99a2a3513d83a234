"""Lists the small valid inputs of a format, shortest first, and knows whether it listed them all."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from judge.schema import framing
from judge.schema.kinds.base import Kind, V
from judge.schema.kinds.choosing import Menu, TooManyError
from judge.schema.kinds.integer import Integer
from judge.schema.reader import Case, Reader, read_case
from judge.schema.reading.record import LoopValue
from judge.schema.sampling.roles import Purpose

_MOST_WORK = 25_000
_NARROW_RANGE, _FEW_VERTICES = 16, 4
_END = object()


class _TooLongError(Exception):
    def __init__(self, size: int) -> None:
        self.size = size


@dataclass
class _Fork:
    """A value being varied, and what has come of its present choice."""

    rest: Iterator[Any]
    value: Any
    may_stop: bool
    """Whether later choices only lengthen the case."""
    fitted: bool = False
    overflowed: bool = False
    overflows: int = 0

    def advance(self) -> bool:
        if self.fitted or self.overflowed:
            self.overflows = 0 if self.fitted else self.overflows + 1
        self.fitted = self.overflowed = False
        self.value = _END if self.may_stop and self.overflows >= 2 else next(self.rest, _END)
        return self.value is not _END


class Enumeration:
    """It assumes that once two values of a size in a row give only too long a case, so do all above."""

    def __init__(
        self,
        syntax: framing.Syntax,
        roles: Mapping[str, Purpose],
        menu: Menu,
        preamble: Case | None = None,
        most_work: int = _MOST_WORK,
    ) -> None:
        self._syntax, self.roles, self.menu, self._preamble = syntax, roles, menu, preamble
        self._work_left = most_work
        self.is_complete = False
        """Whether `files` ran to its end, and left out no valid file."""

    def files(self, most_elements: int, most_cases: int) -> Iterator[tuple[Case, ...]]:
        layout = self._syntax.framing
        by_size: dict[int, list[Case]] = {}
        room = 0
        try:
            for size in range(most_elements + 1):
                if size == room:
                    by_size[size] = []
                    room = yield from self._alone(size, by_size[size], most_elements + 1)
                for length in range(max(2, layout.min_cases), min(most_cases, layout.max_cases, size) + 1):
                    several = self._sequences(by_size, size, length)
                    yield from (cases for cases in several if framing.fits(cases, layout))
        except TooManyError:
            return
        is_every_length = most_cases >= min(layout.max_cases, most_elements) and not by_size.get(0)
        self.is_complete = self.menu.is_complete and is_every_length and not self._preamble

    def _spend(self) -> None:
        self._work_left -= 1
        if self._work_left < 0:
            raise TooManyError

    def _sequences(
        self, by_size: dict[int, list[Case]], size: int, length: int
    ) -> Iterator[tuple[Case, ...]]:
        self._spend()
        if length == 1:
            yield from ((case,) for case in by_size.get(size, ()))
            return
        for first_size, firsts in by_size.items():
            if firsts and 0 < first_size < size:
                for rest in self._sequences(by_size, size - first_size, length - 1):
                    self._spend()
                    yield from ((first, *rest) for first in firsts)

    def _alone(self, room: int, found: list[Case], next_room: int) -> Generator[tuple[Case], None, int]:
        """Each case of just this size, as a file. Returns the next size that a case might have."""
        forks: list[_Fork] = []
        while True:
            self._spend()
            reader = _ForkReader(self, forks, room)
            try:
                case = read_case(reader, self._syntax.read, self._preamble)
            except TooManyError:
                raise
            except _TooLongError as error:
                next_room = min(next_room, error.size)
                for fork in forks:
                    fork.overflowed = True
            except Exception:  # A rule rejects it, or `read` trips over it: either way it is not valid.
                pass
            else:
                for fork in forks:
                    fork.fitted = True
                if reader.elements == room:
                    found.append(case)
                    yield from [(case,)] if framing.fits([case], self._syntax.framing) else ()
            while forks and not forks[-1].advance():
                forks.pop()
            if not forks:
                return next_room


class _ForkReader(Reader):
    def __init__(self, enumeration: Enumeration, forks: list[_Fork], room: int) -> None:
        super().__init__()
        self._enumeration, self._forks, self._room = enumeration, forks, room
        self._depth = self.elements = 0

    def _choose(self, options: Iterator[Any], may_stop: bool) -> Any:
        if self._depth == len(self._forks):
            self._forks.append(_Fork(options, next(options), may_stop))
        self._depth += 1
        return self._forks[self._depth - 1].value

    def _claim(self, elements: int) -> None:
        if self.elements + elements > self._room:
            raise _TooLongError(self.elements + elements)

    def _options(self, kind: Kind[Any]) -> tuple[Iterator[Any], bool]:
        """The values to try, and whether later ones only lengthen the case."""
        menu, role = self._enumeration.menu, self._enumeration.roles.get(kind.name)
        if isinstance(kind, Integer) and role is Purpose.SIZE:
            return iter(range(kind.low, kind.high + 1)), kind.high - kind.low > _NARROW_RANGE
        if isinstance(kind, Integer) and role is Purpose.BOUND and not menu.is_complete:
            # It may count vertices, and `read` may then spend time on every one.
            kind = kind.narrowed(kind.low, kind.simplest + _FEW_VERTICES)
        return kind.every(menu), False

    def _take(self, kind: Kind[V]) -> V:
        self._claim(kind.least_size)
        is_new = self._depth == len(self._forks)
        value: V = self._choose(*self._options(kind) if is_new else (iter(()), False))
        if self.elements + kind.size(value) > self._room:  # Longer ones come later.
            self._forks[-1].rest = iter(())
        self._claim(kind.size(value))
        self.elements += kind.size(value)
        return value

    def _take_uncounted_rounds(self, loop: LoopValue, least: int, most: int) -> Iterator[int]:
        return iter(range(self._choose(iter(range(least, most + 1)), True)))
