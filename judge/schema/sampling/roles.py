"""Finds out what each integer of a `read` is for, by changing it and watching what is asked for next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import Any, cast

from judge.schema.kinds.base import Kind, Numeric, V
from judge.schema.kinds.edits import Cut
from judge.schema.kinds.integer import Integer
from judge.schema.reader import Case, Read, Reader, read_case
from judge.schema.reading.record import FieldValue, LoopValue, Record

_MOST_NAMES, _OCCURRENCES, _HORIZON = 40, 3, 100


class Purpose(Enum):
    SIZE = auto()
    """When it grows, there is more to read."""
    BOUND = auto()
    """It only bounds later values, as the number of vertices bounds the ends of edges."""


def roles_in(case: Case, read: Read) -> dict[str, Purpose]:
    """An integer that is left out is a plain value."""
    if hasattr(read, "purposes"):  # A schema that is data says so itself.
        return dict(read.purposes)
    trace = list(_trace(case.fields))
    places: defaultdict[str, list[int]] = defaultdict(list)
    for index, entry in enumerate(trace):
        if isinstance(entry, FieldValue) and isinstance(entry.kind, Integer):
            places[entry.kind.name].append(index)
    roles = {}
    for name, indexes in list(places.items())[:_MOST_NAMES]:
        # What an integer in a loop governs is close by, and following it to the end would be slow.
        horizon = _HORIZON if len(indexes) > 1 else len(trace)
        found = {_role(trace, index, horizon, read, case.preamble) for index in indexes[:_OCCURRENCES]}
        if role := next((role for role in Purpose if role in found), None):
            roles[name] = role
    return roles


def _trace(fields: Record) -> Iterator[FieldValue | LoopValue]:
    for field in fields:
        yield field
        for inner in field.rounds if isinstance(field, LoopValue) else ():
            yield from _trace(inner)


def _role(
    trace: list[FieldValue | LoopValue], index: int, horizon: int, read: Read, preamble: Case | None
) -> Purpose | None:
    role = None
    for step in (1, -1, 2, -2):
        watcher = _Watcher(trace, index, step, horizon)
        try:
            read_case(watcher, read, preamble)
            watcher.diverge(None)
        except _DivergedError:
            return watcher.role or role
        except Exception:  # The change broke a rule first, so another is tried.
            role = watcher.role or role
    return role


class _DivergedError(Exception):
    pass


def _name(entry: FieldValue | LoopValue) -> str:
    return entry.name if isinstance(entry, LoopValue) else entry.kind.name


class _Watcher(Reader):
    """Plays a case back with one integer changed."""

    def __init__(self, trace: list[FieldValue | LoopValue], index: int, step: int, horizon: int) -> None:
        super().__init__()
        self._trace, self._index, self._step, self._end = trace, index, step, index + horizon
        self._position = 0
        self.role: Purpose | None = None

    def diverge(self, asked: str | None) -> None:
        """A plain `for` that runs longer asks again for a name; one that stops sooner leaves one over."""
        since = {_name(entry) for entry in self._trace[self._index + 1 : self._position]}
        left_over = [_name(entry) for entry in self._trace[self._position :][:1]]
        if since.intersection([asked] if self._step > 0 else left_over):
            self.role = Purpose.SIZE
        raise _DivergedError

    def _expected(self, name: str) -> Any:
        if self._position > self._end:
            raise _DivergedError
        if self._position == len(self._trace) or _name(self._trace[self._position]) != name:
            self.diverge(name)
        self._position += 1
        return self._trace[self._position - 1]

    def _compare(self, now: int, before: int) -> None:
        if now != before:
            self.role = Purpose.SIZE if (now - before) * self._step > 0 else None
            raise _DivergedError

    def _take(self, kind: Kind[V]) -> V:
        old, value = self._expected(kind.name)
        if self._position - 1 == self._index:
            value += self._step
        elif kind != old:
            self._compare(kind.least_size, old.least_size)
            if not isinstance(kind, Numeric) or kind.high != old.high:
                self.role = Purpose.BOUND
            value = kind.refit(value, Cut())
        return cast(V, value)

    def _take_rounds(self, name: str, times: int) -> Iterator[int]:
        self._compare(max(0, times), len(self._expected(name).rounds))
        return iter(range(times))

    def _take_uncounted_rounds(self, loop: LoopValue, least: int, most: int) -> Iterator[int]:
        return iter(range(len(self._expected(loop.name).rounds)))


def alike_columns(fields: Iterable[FieldValue]) -> list[list[str]]:
    """Names of integers that come as often as each other, under the same bounds: the ends of edges, say."""
    bounds: defaultdict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
    for kind, _ in fields:
        if isinstance(kind, Integer):
            bounds[kind.name][kind.low, kind.high] += 1
    alike = defaultdict(list)
    for name, seen in bounds.items():
        alike[frozenset(seen.items())].append(name)
    return [names for names in alike.values() if len(names) > 1]
