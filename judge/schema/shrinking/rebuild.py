"""Runs a problem's `read` over edited values, so that whatever depends on an edit follows it."""

import contextlib
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from judge.core.errors import InvalidInputError
from judge.schema.kinds.base import Kind, V
from judge.schema.kinds.choosing import Menu
from judge.schema.kinds.edits import Cut
from judge.schema.reader import Case, Read, Reader, read_case
from judge.schema.reading.record import Address, LoopValue, Record, with_value

_MOST_INVENTED = 100


class Edit(NamedTuple):
    fields: Record
    cut: Cut = Cut()


def rebuild(edit: Edit, read: Read, preamble: Case | None = None) -> Case | None:
    """The edited case, or None if it is not valid."""
    try:
        return read_case(_Rebuilder(edit), read, preamble)
    except Exception:  # Whatever `read` raises, an `assert` included, it does not take such values.
        return None


def rejected_round(edit: Edit, read: Read, preamble: Case | None) -> int | None:
    """The round of an outermost loop in which the edited case breaks a rule."""
    reader = _Rebuilder(edit)
    try:
        read_case(reader, read, preamble)
    except Exception:
        return reader.round
    return None


def is_sized_by(case: Case, read: Read, place: Address, index: int) -> bool:
    """Whether lowering the integer at a place asks for a shorter field at an index of the case."""
    size, before = case.fields[place[0]], case.fields[index]
    if isinstance(size, LoopValue):
        return False
    reader = _Rebuilder(Edit(with_value(case.fields, place, size.value - 1)))
    with contextlib.suppress(Exception):  # What was asked for by then is enough.
        read_case(reader, read, case.preamble)
    name = before.name if isinstance(before, LoopValue) else before.kind.name
    return name in reader.shortened


class _Rebuilder(Reader):
    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self._cut, self._scope = edit.cut, _by_name(edit.fields)
        self._invented = 0
        self.round: int | None = None
        self.shortened: set[str] = set()

    def _take(self, kind: Kind[V]) -> V:
        if queue := self._scope.get((kind.name, type(kind))):
            old = queue.popleft()
            value = kind.refit(old, self._cut)
            if isinstance(value, list) and len(value) < len(old):
                self.shortened.add(kind.name)
            return value
        # A changed tag may ask for other values. But a loop may wait for one that was edited away.
        self._invented += max(1, kind.least_size)
        if self._invented > _MOST_INVENTED:
            raise InvalidInputError("an edit may not lengthen anything")
        return next(kind.every(Menu(is_complete=False)))

    def _take_uncounted_rounds(self, loop: LoopValue, least: int, most: int) -> Iterator[int]:
        return self._take_rounds(loop.name, min(most, len(self._scope[loop.name, LoopValue][0])))

    def _take_rounds(self, name: str, times: int) -> Iterator[int]:
        outer, is_outermost = self._scope, self.round is None
        kept, dropped, _ = self._cut.split(outer[name, LoopValue].popleft(), max(0, times))
        if dropped:
            self.shortened.add(name)
        for index, fields in enumerate(kept):
            self._scope, self.round = _by_name(fields), index if is_outermost else self.round
            try:
                yield index
            finally:
                self._scope = outer
        self.round = None if is_outermost else self.round


def _by_name(fields: Record) -> dict[tuple[str, type], deque[Any]]:
    scope: dict[tuple[str, type], deque[Any]] = {}
    for field in fields:
        key = (field.name, LoopValue) if isinstance(field, LoopValue) else (field.kind.name, type(field.kind))
        scope.setdefault(key, deque()).append(field[1])
    return scope
