"""Runs a problem's `read` over edited values, so that whatever depends on an edit follows it."""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from judge.errors import InvalidInputError
from judge.formats.fields import Fields, Loop
from judge.formats.kinds.base import Kind, V
from judge.formats.kinds.edits import Cut
from judge.formats.reader import Case, Read, Reader, read_case


class Edit(NamedTuple):
    fields: Fields
    cut: Cut = Cut()


def rebuild(edit: Edit, read: Read) -> Case | None:
    """The edited case, or None if it is not valid."""
    try:
        return read_case(_Rebuilder(edit), read)
    except (InvalidInputError, AssertionError, ArithmeticError, LookupError, ValueError):
        return None  # `read` may not expect such values.


class _Rebuilder(Reader):
    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self._cut, self._scope = edit.cut, _by_name(edit.fields)

    def _old(self, name: str, of_type: type) -> Any:
        if queue := self._scope.get((name, of_type)):
            return queue.popleft()
        raise InvalidInputError("an edit may not lengthen anything")

    def _take(self, kind: Kind[V]) -> V:
        return kind.refit(self._old(kind.name, type(kind)), self._cut)

    def _take_rounds(self, name: str, times: int) -> Iterator[int]:
        outer = self._scope
        try:
            for index, fields in enumerate(self._cut.split(self._old(name, Loop), max(0, times))[0]):
                self._scope = _by_name(fields)
                yield index
        finally:
            self._scope = outer


def _by_name(fields: Fields) -> dict[tuple[str, type], deque[Any]]:
    scope: dict[tuple[str, type], deque[Any]] = {}
    for field in fields:
        key = (field.name, Loop) if isinstance(field, Loop) else (field.kind.name, type(field.kind))
        scope.setdefault(key, deque()).append(field[1])
    return scope
