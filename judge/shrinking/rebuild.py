"""Runs a problem's `read` over edited values, so that whatever depends on an edit follows it."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, NoReturn, TypeVar

from judge.errors import InvalidInputError
from judge.formats.framing import Read
from judge.formats.reader import Case, Field, Reader, read_case

T = TypeVar("T")


class Cut(NamedTuple):
    """Where to take items from whichever arrays, rows, columns and loops turn out shorter."""

    start: int = 1 << 60
    merge: bool = False
    """Fold what is dropped into its neighbour: add numbers up, and keep a grid's rarer characters."""


class Edit(NamedTuple):
    fields: Sequence[Field]
    cut: Cut = Cut()


def rebuild(edit: Edit, read: Read) -> Case | None:
    """The edited case, or None if it is not valid."""
    try:
        return read_case(_Rebuilder(edit), read)
    except (
        InvalidInputError,
        ArithmeticError,
        LookupError,
        ValueError,
    ):  # `read` may not expect such values.
        return None


def simplest(low: Any, high: Any) -> Any:
    return min(max(0, low), high)


class _Rebuilder(Reader):
    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self._cut = edit.cut
        self._invented = 0
        self._scope = _by_name(edit.fields)

    def _old(self, name: str, kind: str, otherwise: Any) -> Any:
        queue = self._scope.get((name, kind))
        if queue:
            return queue.popleft().value
        self._invented += 1
        if self._invented > 100:  # A loop that waits for a value which was edited away would never end.
            self._fail("an edit may not lengthen anything")
        return otherwise

    def _split(self, items: Sequence[T], length: int) -> tuple[list[T], list[T], int]:
        """What is kept, what is dropped, and the index of the dropped items' neighbour."""
        if length > len(items) or length < 0:
            self._fail("an edit may not lengthen anything")
        start = min(self._cut.start, length)
        end = start + len(items) - length
        return [*items[:start], *items[end:]], list(items[start:end]), max(0, start - 1)

    def _fail(self, rule: str) -> NoReturn:
        raise InvalidInputError(rule)

    def _end_line(self, name: str) -> None:
        pass

    def _take_integer(self, name: str, low: int, high: int) -> int:
        return int(min(max(self._old(name, "integer", 0), low), high))

    def _take_real(self, name: str, low: float, high: float) -> str:
        return str(self._old(name, "real", "0"))

    def _take_array(self, name: str, length: int, low: int, high: int) -> tuple[list[int], str]:
        kept, dropped, neighbour = self._split(self._old(name, "array", []), length)
        if kept and self._cut.merge:
            kept[neighbour] += sum(dropped)
        if kept and not low <= min(kept) <= max(kept) <= high:
            ranks = {value: low + rank for rank, value in enumerate(sorted(set(kept)))}
            is_permutation = len(ranks) == len(kept) == high - low + 1
            kept = [ranks[value] if is_permutation else min(max(value, low), high) for value in kept]
        return kept, " ".join(map(str, kept))

    def _take_word(self, name: str, low: int, high: int, alphabet: str) -> str:
        old = self._old(name, "word", "")
        word = "".join(self._split(old, min(len(old), high))[0])
        return " ".join(word.split())

    def _take_grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        lines = self._fewer(self._old(name, "grid", []), rows, alphabet)
        if not lines or len(lines[0]) == columns:
            return lines
        if self._cut.merge:
            return _transposed(self._fewer(_transposed(lines), columns, alphabet))
        start = min(self._cut.start, columns)
        end = start + len(self._split(lines[0], columns)[1])
        return [line[:start] + line[end:] for line in lines]

    def _fewer(self, lines: list[str], length: int, alphabet: str) -> list[str]:
        kept, dropped, neighbour = self._split(lines, length)
        if kept and dropped and self._cut.merge:
            whole = "".join(lines)
            counts = {character: whole.count(character) for character in alphabet}
            rare = {character for character in alphabet[1:] if counts[character] <= 2}
            columns = zip(kept[neighbour], *dropped, strict=True)
            kept[neighbour] = "".join(next((c for c in column if c in rare), column[0]) for column in columns)
        return kept

    def _take_rounds(self, name: str, times: int) -> Iterator[int]:
        outer = self._scope
        try:
            for index, fields in enumerate(self._split(self._old(name, "repeat", []), max(0, times))[0]):
                self._scope = _by_name(fields)
                yield index
        finally:
            self._scope = outer


def _by_name(fields: Sequence[Field]) -> dict[tuple[str, str], deque[Field]]:
    scope: dict[tuple[str, str], deque[Field]] = {}
    for field in fields:
        scope.setdefault((field.name, field.kind), deque()).append(field)
    return scope


def _transposed(lines: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*lines, strict=True)]
