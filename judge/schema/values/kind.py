"""The kind that reads, orders and shrinks one JSON value of a stated type."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Self

from judge.core.errors import InvalidInputError
from judge.core.rng import Rng
from judge.core.signature import Sort, ValueType, parse_type
from judge.core.text import one_line
from judge.schema.kinds.base import Numeric
from judge.schema.kinds.choosing import Menu, Style, TooManyError
from judge.schema.kinds.edits import Cut, windows
from judge.schema.reading.scanner import Scanner
from judge.schema.values.calls import inside, misfit, narrowed_to, written
from judge.schema.values.making import Palette, nudged
from judge.schema.values.trees import smaller_trees

_UNBOUNDED = 10**300
_LONGEST_MADE = 100
_PLAINEST_LETTERS = "ab A0"
_Edits = Callable[[ValueType, Any], Iterable[Any]]


@dataclass
class Value(Numeric[Any]):
    type: ValueType
    low: int = -_UNBOUNDED
    high: int = _UNBOUNDED

    @classmethod
    def of(cls, name: str, type: str, within: tuple[float, float] | None = None) -> Self:
        kind = cls(name, parse_type(type))
        return kind.narrowed(*within) if within else kind

    @property
    def is_bounded(self) -> bool:
        return (self.low, self.high) != (-_UNBOUNDED, _UNBOUNDED)

    def narrowed(self, low: float, high: float) -> Self:
        return replace(self, low=math.ceil(max(self.low, low)), high=math.floor(min(self.high, high)))

    def parse(self, scanner: Scanner) -> Any:
        line = scanner.take_rest(self.name)
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            raise InvalidInputError(f"{self.name} must be JSON, not '{one_line(line, 40)}'") from None

    def check(self, value: Any) -> None:
        if fault := misfit(self.type, value):
            raise InvalidInputError(f"in {self.name}, {fault}")
        for leaf in _leaves(value) if self.is_bounded else ():
            if type(leaf) in (int, float) and not self.low <= leaf <= self.high:
                limit = f"at least {self.low}" if leaf < self.low else f"at most {self.high}"
                raise InvalidInputError(f"{self.name} holds {leaf}, but must be {limit}")

    def write(self, value: Any) -> str:
        return written(value)

    def numbers(self, value: Any) -> list[int]:
        return [leaf for leaf in _leaves(value) if type(leaf) is int]

    def with_numbers(self, value: Any, numbers: list[int]) -> Any:
        return _refilled(value, iter(numbers))

    def labels(self, count: int) -> range | None:
        return None

    def size(self, value: Any) -> int:
        if isinstance(value, dict):
            return 1 + sum(map(len, value)) + sum(map(self.size, value.values()))
        if isinstance(value, list):
            return 1 + sum(map(self.size, value))
        return 1 + len(value) if isinstance(value, str) else 1

    def complexity(self, value: Any) -> float:
        """An integer where it can be, since a real cannot tell 2**53 from its neighbours."""
        if isinstance(value, list | dict):
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            return sum(map(self.complexity, parts))
        if isinstance(value, str):
            return sum(map(_letter_rank, value))
        if isinstance(value, float):
            return (
                int(abs(value)) + len(repr(value)) + (value % 1 > 0) if math.isfinite(value) else _UNBOUNDED
            )
        return 0 if value is None else 1 + 2 * abs(value - self.simplest) + (value < 0)

    def generate(self, style: Style) -> Any:
        shape = style.rng.choice(("random", "random", "zero", "negative", "empty"))
        palette = Palette(style.rng, shape, max(1, style.length(0, _LONGEST_MADE)))
        return json.loads(palette.maker(self.type, (), (self.low, self.high))())

    def every(self, menu: Menu) -> Iterator[Any]:
        if menu.is_complete:
            raise TooManyError
        return islice(_few(self.type, menu.integers(self.low, self.high)), 100)

    def refit(self, value: Any, cut: Cut) -> Any:
        return self.clamped(value) if self.is_bounded else value

    def shorter(self, value: Any) -> Iterable[Any]:
        return _anywhere(_shorter, self.type, value)

    def simpler(self, value: Any) -> Iterable[Any]:
        return _anywhere(_simpler, self.type, value)

    def disturbed(self, value: Any, rng: Rng) -> Any:
        return nudged(value, rng)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def _refilled(value: Any, numbers: Iterator[int]) -> Any:
    if isinstance(value, dict):
        return {key: _refilled(item, numbers) for key, item in value.items()}
    if isinstance(value, list):
        return [_refilled(item, numbers) for item in value]
    return next(numbers) if type(value) is int else value


def _letter_rank(letter: str) -> int:
    return _PLAINEST_LETTERS.index(letter) if letter in _PLAINEST_LETTERS else ord(letter) + 8


def _anywhere(edits: _Edits, kind: ValueType, value: Any) -> Iterator[Any]:
    """The edits of the whole, and then those of each part."""
    yield from edits(kind, value)
    if isinstance(value, dict):
        for key, item in zip(value, inside(kind, value), strict=True):
            yield from (value | {key: new} for new in _anywhere(edits, *item))
            is_number = key.removeprefix("-").isdecimal()
            for new in ("0", "1") if is_number else edits(ValueType(Sort.STR), key):
                if new not in value:
                    yield {new if old == key else old: each for old, each in value.items()}
    elif isinstance(value, list):
        for index, item in enumerate(inside(kind, value)):
            yield from ([*value[:index], new, *value[index + 1 :]] for new in _anywhere(edits, *item))


def _shorter(kind: ValueType, value: Any) -> Iterator[Any]:
    sort = narrowed_to(kind, value).sort
    if sort is Sort.TREE_NODE:
        yield from smaller_trees(value)
    elif isinstance(value, dict):
        yield from map(dict, _shorter(ValueType(Sort.LIST), list(value.items())))
    elif type(value) in (list, str) and sort is not Sort.TUPLE:
        yield from (value[:start] + value[start + size :] for start, size in windows(len(value), len(value)))
        if len(value) <= 12:  # Brackets and quotes go in pairs.
            pairs = ((first, last) for last in range(len(value)) for first in range(last - 1))
            yield from (value[:first] + value[first + 1 : last] + value[last + 1 :] for first, last in pairs)


def _simpler(kind: ValueType, value: Any) -> Iterator[Any]:
    if kind.sort is Sort.UNION:
        yield from (each for part in kind.parts for each in islice(_few(part, (0, 1)), 2))
    if value is True:
        yield False
    elif type(value) is int and value < 0:
        yield -value
    elif isinstance(value, float):
        yield from (
            0.0,
            1.0,
            0.5,
            abs(value),
            math.copysign(value % 1, value),
            math.copysign(value % 10, value),
        )
        yield from (round(each, digits) for each in (value, value / 2, value / 10) for digits in (0, 1, 2, 6))
    elif isinstance(value, str):
        for letter in sorted(set(value), key=_letter_rank, reverse=True):
            plainer = [each for each in _PLAINEST_LETTERS if _letter_rank(each) < _letter_rank(letter)]
            yield from (value.replace(letter, each) for each in plainer)
        yield from (value[:index] + "a" + value[index + 1 :] for index in range(min(len(value), 50)))


def _few(kind: ValueType, integers: Iterable[int]) -> Iterator[Any]:
    """The plainest values of a type, the smallest first."""
    inner = [list(islice(_few(part, integers), 3)) for part in kind.parts] or [list(integers)[:3]]
    plain: dict[Sort, Iterable[Any]] = {
        Sort.NONE: [None],
        Sort.BOOL: [False, True],
        Sort.FLOAT: map(float, integers),
        Sort.STR: ["", "a", "b", " "],
        Sort.INT: integers,
        Sort.ANY: integers,
        Sort.UNION: (value for values in inner for value in values),
        Sort.TUPLE: map(list, zip(*inner, strict=False)),
        Sort.DICT: [{}, *({str(inner[0][0]): value} for value in inner[-1])],
    }
    return iter(plain.get(kind.sort, [[], *([value] for value in inner[0])]))
