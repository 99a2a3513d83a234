"""The strict, recording reader that a problem's `read(r)` is given.

Validation, splitting a file into cases, coverage of bounds and shrinking all derive from its record.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from judge.errors import InvalidInputError
from judge.formats.fields import Field, Fields, Loop
from judge.formats.kinds.array import Array
from judge.formats.kinds.base import Kind, V
from judge.formats.kinds.grid import Grid
from judge.formats.kinds.integer import Integer
from judge.formats.kinds.real import Real
from judge.formats.kinds.word import Word

LOWER_CASE = "abcdefghijklmnopqrstuvwxyz"


class Reader(ABC):
    """Reads one case. Each call reads a whole line; `newline=False` leaves it open for the next call."""

    def __init__(self) -> None:
        self._fields: list[Field | Loop] = []
        self._written: list[str] = []
        self._is_open = False
        self._totals: dict[str, tuple[int, int]] = {}

    def integer(self, name: str, low: int, high: int, *, newline: bool = True) -> int:
        """One integer from `low` to `high`."""
        return self._read(Integer(name, low, high), newline)

    def ints(self, *, newline: bool = True, **bounds: tuple[int, int]) -> tuple[int, ...]:
        """Several integers on one line: `n, m = r.ints(n=(1, 100), m=(1, 100))`."""
        last = len(bounds) - 1
        return tuple(
            self.integer(name, low, high, newline=newline and index == last)
            for index, (name, (low, high)) in enumerate(bounds.items())
        )

    def real(self, name: str, low: float, high: float, *, decimals: int = 6, newline: bool = True) -> float:
        """A decimal number with at most `decimals` digits after the point."""
        return float(self._read(Real(name, low, high, decimals), newline))

    def array(self, name: str, length: int, low: int, high: int, *, newline: bool = True) -> list[int]:
        """`length` integers on one line, each from `low` to `high`."""
        return list(self._read(Array(name, length, low, high), newline))

    def word(
        self, name: str, length: int | tuple[int, int], alphabet: str = LOWER_CASE, *, newline: bool = True
    ) -> str:
        """Characters of `alphabet`: exactly `length`, or a (least, most) range of them.

        If the alphabet holds a space, the word runs to the end of the line.
        """
        least, most = (length, length) if isinstance(length, int) else length
        return self._read(Word(name, least, most, alphabet), newline)

    def grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        """`rows` lines of `columns` characters. Shrinking prefers characters early in `alphabet`."""
        return list(self._read(Grid(name, rows, columns, alphabet), rows > 0))

    def repeat(self, name: str, times: int) -> Iterator[int]:
        """A loop whose rounds the shrinker may drop: `for _ in r.repeat("edge", n - 1): ...`."""
        outer, loop = self._fields, Loop(name, [])
        outer.append(loop)
        try:
            for index in self._take_rounds(name, times):
                self._fields = []
                loop.rounds.append(self._fields)
                yield index
        finally:
            self._fields = outer

    def blank(self) -> None:
        """An empty line."""
        self._write_newline("the line's last value")

    def require(self, condition: object, rule: str) -> None:
        """Any other rule. State it so that it reads as a message: "the edges form a tree"."""
        if not condition:
            raise InvalidInputError(f"breaks the rule: {rule}")

    def total(self, name: str, amount: int, most: int) -> None:
        """Bounds a sum over all the cases of a file, as in "the sum of n is at most 200000"."""
        self._totals[name] = (self._totals.get(name, (0, 0))[0] + amount, most)
        if self._totals[name][0] > most:
            raise InvalidInputError(f"the sum of {name} must be at most {most}")

    def _read(self, kind: Kind[V], newline: bool) -> V:
        if kind.is_block and self._is_open:
            self._write_newline(f"the values before {kind.name}")
        value = self._take(kind)
        kind.check(value)
        self._fields.append(Field(kind, value))
        if text := kind.write(value):
            self._written.append(" " + text if self._is_open else text)
            self._is_open = True
        if newline:
            self._write_newline(kind.name)
        return value

    def _write_newline(self, after: str) -> None:
        self._written.append("\n")
        self._is_open = False

    @abstractmethod
    def _take(self, kind: Kind[V]) -> V: ...

    def _take_rounds(self, name: str, times: int) -> Iterator[int]:
        return iter(range(times))


Read = Callable[[Reader], Any]


class Case(NamedTuple):
    text: str
    """In the one proper layout."""
    value: Any = None
    """What `read` returned."""
    fields: Fields = ()
    totals: tuple[tuple[str, tuple[int, int]], ...] = ()


def read_case(reader: Reader, read: Read) -> Case:
    value = read(reader)
    if reader._is_open:
        reader._write_newline("the case")
    return Case("".join(reader._written), value, tuple(reader._fields), tuple(reader._totals.items()))
