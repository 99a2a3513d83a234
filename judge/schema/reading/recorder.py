"""The part of the reader that no kind of value concerns: lines, loops, rules, and the record of them all."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from judge.core.errors import InvalidInputError
from judge.core.text import count
from judge.schema.kinds.base import Kind, V
from judge.schema.reading.record import FieldValue, LoopValue, Record

Narrowing = Mapping[str, tuple[float, float]]
"""Narrower ranges for some values, by name."""

_ENDS_LINE: dict[tuple[object, str], bool] = {}
"""By a `read` and a loop: whether its rounds end their lines, which an empty list cannot show."""


class Case(NamedTuple):
    text: str
    """In the one proper layout."""
    value: Any = None
    """What `read` returned."""
    fields: Record = ()
    totals: tuple[tuple[str, tuple[int, int]], ...] = ()
    preamble: "Case | None" = None
    """What stands before the first case of its file."""
    count_at: int | None = None
    """In a preamble's text, where the number of cases goes."""
    line: int = 0
    """Where it began, if it was read from text."""


class Restriction(Protocol):
    """Further rules on the values of one case."""

    def narrowed(self, kind: Kind[V]) -> Kind[V]: ...

    def check(self, kind: Kind[V], value: V) -> None: ...


class Recorder(ABC):
    """A subclass says where values come from: text, an edited case, chance or an enumeration."""

    def __init__(self) -> None:
        self.shared: Any = None
        """What the file's `preamble` returned."""
        self._bounds: dict[str, tuple[float, float]] = {}
        self._restriction: Restriction | None = None
        self._preamble: Case | None = None
        self._fields: list[FieldValue | LoopValue] = []
        self._written: list[str] = []
        self._is_open = False
        self._until_ends_line: bool | None = None
        """Whether what ends the innermost loop has a line to itself; None while that is not known."""
        self._tag_index = -1
        self._count_at: int | None = None
        self._totals: dict[str, tuple[int, int]] = {}
        self._seen: set[tuple[str, Hashable]] = set()

    def repeat(
        self,
        name: str,
        times: int | tuple[int, int],
        *,
        until: str | None = None,
        newline: bool | None = None,
    ) -> Iterator[int]:
        """A loop whose rounds the shrinker may drop: `for _ in r.repeat("edge", n - 1): ...`.

        With no count, give (least, most) and what ends it: a line such as "0 0", "\\n" for the end of the
        line, or "" for the end of the input. If the rounds leave their line open, or `newline` is False,
        `until` is a token within that line, which stays open.
        """
        outer, loop = self._fields, LoopValue(name, [], until)
        key = (sys._getframe(1).f_code, name) if until and until.strip() and newline is None else None
        self._until_ends_line = newline = _ENDS_LINE.get(key) if key else newline
        if isinstance(times, Sequence) == (until is None):
            raise ValueError("`repeat` takes either a number, or a range together with `until`")
        least, most = times if isinstance(times, Sequence) else (times, times)
        if until is None:
            rounds = self._take_rounds(name, most)
        else:
            low, high = self._bounds.get(name, (least, most))
            least, most = max(least, int(low)), min(most, int(high))
            rounds = self._take_uncounted_rounds(loop, least, most)
        outer.append(loop)
        try:
            for index in rounds:
                self._fields, start = [], len(self._written)
                loop.rounds.append(self._fields)
                yield index
                if self._tag_index == len(self._written):
                    self.end_line()
                if until and until.strip():
                    self._check_round(name, until, "".join(self._written[start:]))
                    self._until_ends_line = newline = not self._is_open
        finally:
            self._fields = outer
        if until is not None:
            if key and loop.rounds:
                _ENDS_LINE[key] = bool(newline)
            self._end_uncounted(loop, least, most, self._until_ends_line is False or self._is_open)

    def _check_round(self, name: str, until: str, text: str) -> None:
        tokens = text.partition("\n")[0].split()
        if until.split() == (tokens[: len(until.split())] if self._is_open else tokens):
            raise InvalidInputError(f"{name} may not be '{until}', which ends the list")

    def _end_uncounted(self, loop: LoopValue, least: int, most: int, is_within_a_line: bool) -> None:
        if not least <= len(loop.rounds) <= most:
            times = count(len(loop.rounds), "time")
            raise InvalidInputError(f"{loop.name} comes {times}, but must come from {least} to {most} times")
        if loop.until == "\n":
            self._write_newline(loop.name)
        elif loop.until and is_within_a_line:
            self._written.append(" " + loop.until if self._is_open else loop.until)
            self._is_open = True
        elif loop.until:
            self._written.append(loop.until + "\n")

    def blank(self) -> None:
        """An empty line."""
        self._write_newline("its last value")

    def end_line(self) -> None:
        """Ends the line that `newline=False` left open, if there is one."""
        if self._is_open:
            self._write_newline("its last value")

    def cases(self, *, newline: bool = True) -> None:
        """In a `preamble`: the number of cases stands here."""
        self._take_case_count()
        self._written.append(" " if self._is_open else "")
        self._count_at, self._is_open = sum(map(len, self._written)), True
        if newline:
            self._write_newline("the number of cases")

    def require(self, condition: object, rule: str) -> None:
        """Any other rule. State it so that it reads as a message: "the edges form a tree"."""
        if not condition:
            raise InvalidInputError(f"breaks the rule: {rule}")

    def unique(self, name: str, value: Hashable) -> None:
        """No value may be given twice under one name, within a case."""
        self.require((name, value) not in self._seen, f"no {name} repeats")
        self._seen.add((name, value))

    def total(self, name: str, amount: int, most: int) -> None:
        """Narrowing a sum over all the cases of a file, as in "the sum of n is at most 200000"."""
        self._totals[name] = (self._totals.get(name, (0, 0))[0] + amount, most)
        if self._totals[name][0] > most:
            raise InvalidInputError(f"the sum of {name} must be at most {most}")

    def _read(self, kind: Kind[V], newline: bool) -> V:
        if kind.name in self._bounds:
            kind = kind.narrowed(*self._bounds[kind.name])
        if kind.is_block and self._is_open:
            self._write_newline(f"the values before {kind.name}")
        value = self._take(self._restriction.narrowed(kind) if self._restriction else kind)
        self._accept(kind, value)
        if self._restriction:
            self._restriction.check(kind, value)
        if text := kind.write(value):
            self._written.append(" " + text if self._is_open else text)
            self._is_open = True
        if newline:
            self._write_newline(kind.name)
        return value

    def _accept(self, kind: Kind[V], value: V) -> None:
        kind.check(value)
        self._fields.append(FieldValue(kind, value))

    def _write_newline(self, after: str) -> None:
        self._written.append("\n")
        self._is_open = False

    def _as_case(self, value: Any, preamble: Case | None, line: int) -> Case:
        if self._is_open:
            self._write_newline("the case")
        text, totals = "".join(self._written), tuple(self._totals.items())
        return Case(
            text, value, tuple(self._fields), totals, preamble=preamble, count_at=self._count_at, line=line
        )

    @abstractmethod
    def _take(self, kind: Kind[V]) -> V: ...

    @abstractmethod
    def _take_uncounted_rounds(self, loop: LoopValue, least: int, most: int) -> Iterator[int]: ...

    def _take_rounds(self, name: str, times: int) -> Iterator[int]:
        return iter(range(times))

    def _take_case_count(self) -> None:
        """Only text holds one: it is written when cases are joined."""
        return
