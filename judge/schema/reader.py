"""The strict, recording reader that a problem's `read(r)` is given: one call for each kind of value.

Validating, splitting, generating, shrinking and drawing all derive from its record.
"""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, overload

from judge.schema.kinds.array import Array
from judge.schema.kinds.brackets import Brackets
from judge.schema.kinds.choice import Choice
from judge.schema.kinds.graph import Graph
from judge.schema.kinds.grid import Grid
from judge.schema.kinds.integer import Integer
from judge.schema.kinds.intervals import Intervals
from judge.schema.kinds.line import Line
from judge.schema.kinds.matrix import Matrix
from judge.schema.kinds.parents import Parents
from judge.schema.kinds.permutation import Permutation
from judge.schema.kinds.points import Points
from judge.schema.kinds.polygon import Polygon
from judge.schema.kinds.real import Real
from judge.schema.kinds.rows import Row
from judge.schema.kinds.tree import Tree
from judge.schema.kinds.word import Word
from judge.schema.reading.record import walk
from judge.schema.reading.recorder import Case as Case
from judge.schema.reading.recorder import Narrowing, Recorder

LOWER_CASE = "abcdefghijklmnopqrstuvwxyz"
Range = tuple[int, int]


class Reader(Recorder):
    """Reads one case. Each call reads whole lines; `newline=False` leaves a line open for the next call."""

    def integer(self, name: str, low: int, high: int, *, step: int = 1, newline: bool = True) -> int:
        """One integer from `low` to `high`. With `step`, one of low, low + step and so on."""
        return self._read(Integer(name, _whole(low), _whole(high), step), newline)

    def ints(self, *, newline: bool = True, **bounds: Range) -> tuple[int, ...]:
        """Several integers on one line: `n, m = r.ints(n=(1, 100), m=(1, 100))`."""
        values: list[int] = []
        last = len(bounds) - 1
        for name, (low, high) in bounds.items():
            values.append(
                self._read(Integer(name, _whole(low), _whole(high)), newline and len(values) == last)
            )
        return tuple(values)

    def real(
        self,
        name: str,
        low: float,
        high: float,
        *,
        decimals: int = 6,
        fixed: bool = False,
        loose: bool = False,
        newline: bool = True,
    ) -> float:
        """A number with at most `decimals` digits after the point; `fixed`: just so many; `loose`: any."""
        return float(self._read(Real(name, low, high, decimals, fixed=fixed, loose=loose), newline))

    def array(
        self,
        name: str,
        length: int,
        low: int,
        high: int,
        *,
        distinct: bool = False,
        sorted: bool = False,
        descending: bool = False,
        step: int = 1,
        newline: bool = True,
    ) -> list[int]:
        """`length` integers on one line, each from `low` to `high`."""
        kind = Array(
            name,
            length,
            _whole(low),
            _whole(high),
            distinct=distinct,
            is_sorted=sorted or descending,
            descending=descending,
            step=step,
        )
        return list(self._read(kind, newline))

    def permutation(self, name: str, n: int, *, first: int = 1, newline: bool = True) -> list[int]:
        """Each of `n` numbers, counted from `first`, once."""
        return list(self._read(Permutation(name, n, first, first + n - 1), newline))

    def word(
        self,
        name: str,
        length: int | Range,
        alphabet: str = LOWER_CASE,
        *,
        distinct: bool = False,
        starts: Iterable[str] = (),
        newline: bool = True,
    ) -> str:
        """Characters of `alphabet`: exactly `length`, or a (least, most) range of them.

        If the alphabet holds a space, the word runs to the end of the line. `starts` gives the first
        characters an alphabet each.
        """
        return self._read(Word(name, *_range(length), alphabet, distinct, tuple(starts)), newline)

    def line(self, name: str, length: int | Range, alphabet: str | None = None) -> str:
        """Free text: the rest of the open line, or else the next line as it stands."""
        kind = Line(name, *_range(length), alphabet or LOWER_CASE + " ", takes_any_character=not alphabet)
        return self._read(kind, True)

    def brackets(
        self,
        name: str,
        length: int | Range,
        pairs: str = "()",
        *,
        balanced: bool = True,
        newline: bool = True,
    ) -> str:
        """A string of brackets. `pairs` lists each opening one and then its partner: "()[]"."""
        if not pairs or len(pairs) % 2:
            raise ValueError(f"`pairs` must list brackets two by two, not {pairs!r}")
        return self._read(Brackets(name, *_range(length), pairs, balanced=balanced), newline)

    def grid(
        self, name: str, rows: int, columns: int, alphabet: str, *, once: str = "", border: str = ""
    ) -> list[str]:
        """`rows` lines of `columns` characters. Shrinking prefers characters early in `alphabet`."""
        alphabet += "".join(letter for letter in once + border if letter not in alphabet)
        return list(self._read(Grid(name, rows, columns, alphabet, once=once, border=border), rows > 0))

    def matrix(
        self,
        name: str,
        rows: int,
        columns: int,
        low: int,
        high: int,
        *,
        symmetric: bool = False,
        diagonal: int | None = None,
    ) -> list[list[int]]:
        """`rows` lines of `columns` integers. `diagonal` is the one value that stands there."""
        kind = Matrix(name, rows, columns, _whole(low), _whole(high), symmetric=symmetric, diagonal=diagonal)
        return list(map(list, self._read(kind, rows > 0)))

    def tree(
        self, name: str, n: int, *, weight: Range | None = None, first: int = 1, ordered: bool = False
    ) -> list[Row]:
        """`n - 1` lines 'u v', or 'u v w' with a range for `weight`. If `ordered`, u < v."""
        kind = Tree(name, range(first, first + n), max(0, n - 1), *_weights(weight), ordered=ordered)
        return list(self._read(kind, n > 1))

    def parents(
        self,
        name: str,
        n: int,
        *,
        weight: Range | None = None,
        first: int = 1,
        ordered: bool = True,
        newline: bool = True,
    ) -> list[Any]:
        """The parent of each vertex after the root: on one line, or with `weight` a line 'p w' for each.

        If `ordered`, a parent comes before its child.
        """
        kind = Parents(name, range(first, first + n), max(0, n - 1), *_weights(weight), ordered=ordered)
        if not weight:
            return [parent for parent, _ in self._read(kind, newline)]
        self.end_line()
        return [(parent, w) for parent, _, w in self._read(kind, n > 1)]

    def graph(
        self,
        name: str,
        n: int,
        m: int,
        *,
        directed: bool = False,
        simple: bool = True,
        loops: bool = True,
        connected: bool = False,
        acyclic: bool = False,
        ordered: bool = False,
        weight: Range | None = None,
        first: int = 1,
    ) -> list[Row]:
        """`m` lines 'u v' or 'u v w'. If not `simple`, it may repeat edges and, with `loops`, have loops."""
        kind = Graph(
            name,
            range(first, first + n),
            m,
            *_weights(weight),
            directed=directed,
            simple=simple,
            loops=loops,
            connected=connected,
            acyclic=acyclic,
            ordered=ordered,
        )
        return list(self._read(kind, m > 0))

    def points(
        self, name: str, n: int, low: int, high: int, *, distinct: bool = False, general: bool = False
    ) -> list[Row]:
        """`n` lines 'x y'. In `general` position, they are distinct and no three are on a line."""
        kind = Points(name, n, _whole(low), _whole(high), distinct=distinct, general=general)
        return list(self._read(kind, n > 0))

    def polygon(self, name: str, n: int, low: int, high: int, *, clockwise: bool = False) -> list[Row]:
        """`n` lines 'x y': the corners of a strictly convex polygon, in order."""
        return list(self._read(Polygon(name, n, _whole(low), _whole(high), clockwise=clockwise), n > 0))

    def intervals(self, name: str, n: int, low: int, high: int, *, strict: bool = False) -> list[Row]:
        """`n` lines 'l r' with l <= r, or l < r if `strict`."""
        return list(self._read(Intervals(name, n, _whole(low), _whole(high), strict), n > 0))

    def value(self, name: str, type: str, *, within: Range | None = None) -> Any:
        """A JSON value on a line, of a type such as "list[int]". Its numbers are `within` a range."""
        from judge.schema.values.kind import Value  # Few formats have one.

        return self._read(Value.of(name, type, within), True)

    @overload
    def choice(self, name: str, tags: Mapping[Any, Mapping[str, Range]]) -> tuple[Any, ...]: ...
    @overload
    def choice(self, name: str, tags: Iterable[Any], *, newline: bool = False) -> Any: ...
    def choice(self, name: str, tags: Iterable[Any], *, newline: bool = False) -> Any:
        """One of some tags, with the line left open for what follows it.

        Given the integers that follow each, it reads the whole line: `{"add": {"x": (1, 9)}, "pop": {}}`.
        """
        by_text = {str(tag): tag for tag in tags}
        tag = by_text[self._read(Choice(name, tuple(by_text)), newline)]
        if not isinstance(tags, Mapping):
            self._tag_index = len(self._written)  # A tag that ends its round ends its line.
            return tag
        values = [self.integer(each, *bounds, newline=False) for each, bounds in tags[tag].items()]
        self.end_line()
        return tag, *values


def _whole(bound: int) -> int:
    """Statements give bounds such as 1e9."""
    return int(bound) if isinstance(bound, float) and bound % 1 == 0 else bound


def _range(length: int | Range) -> Range:
    return (length, length) if isinstance(length, int) else (_whole(length[0]), _whole(length[1]))


def _weights(weight: Range | None) -> tuple[int, int, bool]:
    return (*_range(weight), True) if weight else (0, 0, False)


Read = Callable[[Reader], Any]


def read_case(reader: Reader, read: Read, preamble: Case | None = None, line: int = 0) -> Case:
    reader.shared = preamble and preamble.value
    reader._preamble = preamble
    return reader._as_case(read(reader), preamble, line)


def narrowed(read: Read, bounds: Narrowing | None, rules: tuple[str, ...] = ()) -> Read:
    """Within a subtask's ranges, and its rules, which are formulas."""
    if not bounds and not rules:
        return read

    @functools.wraps(read)
    def narrow_read(reader: Reader) -> Any:
        outer = reader._bounds
        reader._bounds = {**outer, **(bounds or {})}
        for name in outer.keys() & (bounds or {}):
            lows, highs = zip(outer[name], reader._bounds[name], strict=True)
            reader._bounds[name] = max(lows), min(highs)
        if rules:
            from judge.schema.parts.subtasks import SubtaskRules  # Few sets have rules.

            reader._restriction = SubtaskRules(rules)
            for _, field in walk(reader._preamble.fields if reader._preamble else ()):
                reader._restriction.check(*field)
        return read(reader)

    return narrow_read
