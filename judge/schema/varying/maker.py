"""A reader that makes one case: it draws each value and writes it straight out, keeping no record."""

from collections.abc import Iterator
from typing import Any

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.schema.kinds.array import Array
from judge.schema.kinds.base import Kind, V
from judge.schema.kinds.choosing import Style
from judge.schema.kinds.graph import Graph
from judge.schema.kinds.grid import Grid
from judge.schema.kinds.line import Line
from judge.schema.kinds.real import Real
from judge.schema.kinds.rows import Rows
from judge.schema.kinds.word import Word
from judge.schema.reader import LOWER_CASE, Range
from judge.schema.varying import contents
from judge.schema.varying.number_maker import FileSoFar as FileSoFar
from judge.schema.varying.number_maker import Hints as Hints
from judge.schema.varying.number_maker import NumberMaker, whole_ends

_MANY = 3000


class Maker(NumberMaker):
    def __init__(self, hints: Hints, file: FileSoFar, attempt: int = 0) -> None:
        super().__init__(hints, file, attempt)
        self._shapes: dict[str, tuple[str, str, int | None]] = {}
        self._series: dict[str, tuple[Kind[Any], Iterator[Any]]] = {}
        self._generated: object = None
        self._texts: dict[str, str] = {}

    def word(self, name: str, length: int | Range, alphabet: str = LOWER_CASE, **options: Any) -> str:
        """In a long loop, plain words are pieces of one long text."""
        if self._outer_rounds < _MANY or " " in alphabet or options.keys() - {"newline"} or self._bounds:
            return super().word(name, length, alphabet, **options)
        size = length if isinstance(length, int) else self._length(name, *length)
        if not 0 < size < _MANY:
            return super().word(name, size, alphabet, **options)
        if alphabet not in self._texts:
            shape = "random" if self.palette.is_plain else self._shape(shapes.WORD_SHAPES)
            self._texts[alphabet] = shapes.word(self.rng, 200_000, alphabet, shape)
        start = int(self.rng.random() * (200_000 - size))
        self._claim(size)
        self.write(word := self._texts[alphabet][start : start + size], options.get("newline", True))
        return word

    def real(self, name: str, low: float, high: float, **options: Any) -> float:
        """In a long loop, those after the first come straight from its series."""
        known, values = self._series.get(name, (None, iter(())))
        if (
            isinstance(known, Real)
            and (known.low, known.high) == (low, high)
            and (text := next(values, None))
        ):
            self.write(text, options.get("newline", True))
            return float(text)
        return super().real(name, low, high, **options)

    def _accept(self, kind: Kind[V], value: V) -> None:
        # Checking a large graph takes as long as making it, and it is made by its rules.
        if not (isinstance(kind, Graph) and value is self._generated and kind.length > _MANY):
            kind.check(value)

    def _take(self, kind: Kind[V]) -> V:
        self._claim(kind.least_size)
        try:
            return self._fresh(kind)  # type: ignore[no-any-return]
        except ValueError as error:
            raise InvalidInputError(f"{kind.name} cannot be made: {error}") from None

    def _fresh(self, kind: Kind[Any]) -> Any:
        rng, palette, name = self.rng, self.palette, kind.name
        is_free = self._request.shape is None and not palette.is_plain
        if isinstance(kind, Array):
            return self._summed(kind, self._echoed(kind, self._array(kind, is_free), is_free))
        value: Any = self._of_series(kind) if palette.times > 8 else None
        if value is not None:
            return value
        value = self._generated = kind.generate(self._style(kind))
        if isinstance(kind, Word):
            if is_free and rng.chance(0.4 if palette.words else 0.15):
                value = _if_legal(kind, contents.echoed_word(kind, value, palette), value)
            if is_free and 2 * len(kind.bracket_pairs) >= len(kind.alphabet) and rng.chance(0.5):
                value = _if_legal(kind, contents.nearly_balanced(kind, value, rng), value)
            if isinstance(kind, Line) and kind.takes_any_character and self._hints.takes_any_text:
                value = contents.with_odd_characters(value, palette) if rng.chance(0.4) else value
            palette.words.append(value)
        elif isinstance(kind, Rows) and is_free and kind.least_size < 10_000 and rng.chance(0.6):
            draw = self.draws.get(name) or self._new_draw(name)
            value = _if_legal(kind, contents.with_drawn_numbers(kind, value, draw, palette), value)
        return self._echoed(kind, value, is_free) if isinstance(kind, Rows | Grid) else value

    def _echoed(self, kind: Kind[Any], value: list[Any], is_free: bool) -> list[Any]:
        """Two lists that are drawn apart are never alike, which is often the very question."""
        earlier = self.palette.last_list
        is_alike = earlier and 0 < len(value) < _MANY and _form(earlier[0]) == _form(value[0])
        if is_free and is_alike and self.rng.chance(0.25):
            value = _if_legal(kind, contents.echoed_list(earlier, len(value), self.rng), value)
        self.palette.last_list = value
        return value

    def _array(self, kind: Array, is_free: bool) -> list[int]:
        is_drawn = is_free and kind.step == 1 and not kind.distinct and kind.low <= kind.high
        if is_drawn and self.rng.chance(0.85 if kind.length < 1000 else 0.3):
            draw = self.draws.get(kind.name) or self._new_draw(kind.name)
            numbers = contents.drawn_numbers(
                kind.length, *whole_ends(kind.low, kind.high), draw, self.palette
            )
            return contents.in_order(kind, numbers)  # type: ignore[no-any-return]
        numbers = kind.generate(self._style(kind))
        self._earlier += numbers[:100]
        return numbers

    def _summed(self, kind: Array, numbers: list[int]) -> list[int]:
        wanted, total = self.sums_wanted.get(kind.name), f"sum({kind.name})"
        if total in self._hints.totals:
            wanted = self.room(total, kind.least_size * max(0, kind.low)), False
        if wanted is None:
            return numbers
        return contents.in_order(kind, contents.with_sum(numbers, kind.low, kind.high, *wanted))  # type: ignore[no-any-return]

    def _of_series(self, kind: Kind[Any]) -> Any:
        """The next of a loop's values, for a kind that makes them all at once."""
        if kind.name not in self._series:
            self._series[kind.name] = kind, iter(kind.series(self._style(kind), self.palette.times))
        known, values = self._series[kind.name]
        return next(values, None) if known == kind else None

    def _style(self, kind: Kind[Any]) -> Style:
        rng, request, name = self.rng, self._request, kind.name
        if name not in self._shapes or (self.palette.times > 1 and rng.chance(0.02)):
            shape, of_numbers = (
                self._shape(known) for known in (kind.shapes + kind.later_shapes, shapes.ARRAY_SHAPES)
            )
            is_small = request.shape is None and rng.chance(0.1 if request.size is None else 0.4)
            magnitude = self.palette.width if is_small and request.magnitude is None else request.magnitude
            self._shapes[name] = shape, of_numbers, magnitude
        shape, of_numbers, magnitude = (
            ("random", "random", None) if self.palette.is_plain else self._shapes[name]
        )
        magnitude = magnitude if request.magnitude is None else request.magnitude
        return Style(rng, shape, of_numbers, magnitude, lambda least, most: self._length(name, least, most))

    def _shape(self, known: tuple[str, ...]) -> str:
        if self._request.shape in known:
            return str(self._request.shape)
        return known[0] if self.rng.chance(0.25) else self.rng.choice(known)


def _form(item: Any) -> tuple[type, int]:
    return type(item), 0 if isinstance(item, int) else len(item)


def _if_legal(kind: Kind[V], value: V, otherwise: V) -> V:
    try:
        kind.check(value)
    except InvalidInputError:
        return otherwise
    return value
