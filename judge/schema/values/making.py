"""Makes random values of a type, in named shapes. They are made as JSON text, which is what a run needs."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from judge.core.rng import Rng
from judge.core.signature import INT, NODES, SEQUENCES, STR, Sort, ValueType
from judge.schema.values.calls import misfit, written
from judge.schema.values.trees import level_order, tree_of

Maker = Callable[[], str]
_NUMBERS, _TEXTS = {Sort.INT, Sort.FLOAT, Sort.ANY, *NODES}, {Sort.STR}
_LISTS = {*SEQUENCES, Sort.DICT, *NODES}
LIKE_EXAMPLES = "examples"
"""The shape that keeps to the ranges, lengths, letters and order that the examples show."""
SHAPES = {
    "random": set(Sort),
    "zero": _NUMBERS,
    "negative": _NUMBERS,
    "empty": _LISTS | _TEXTS | {Sort.NONE},
    "halves": _NUMBERS,
    "symbols": _TEXTS,
    "ties": _LISTS,
    "tabs": _TEXTS,
    "accents": _TEXTS,
    "emoji": _TEXTS,
    "2^31": _NUMBERS,
    "2^53": _NUMBERS,
}
"""Each with the sorts that can take it. A shape is `random`, with its own values mixed in."""
_INTEGERS = {
    "zero": (0,),
    "2^31": (2**31 - 1, 2**31, 2**31 - 2, 2**30, 46341, 65536, 2**32, -(2**31), -(2**31) - 1),
    "2^53": (2**53 - 1, 2**53, 2**53 + 1, 3037000500, 2**63 - 1, 2**63, 2**64, -(2**53) - 1, -(2**63)),
}
_LETTERS = {
    "symbols": [chr(code) for code in range(32, 127)],
    "tabs": ["\t", "\t", " ", "  ", "\n", "\r", "\x0b", "\xa0"],
    "accents": [*"éÉñüßİıǅç中", "e\u0301"],
    "emoji": [*"😀👍𝒳\uff21", "👩\u200d💻"],  # noqa: RUF001
}
_ALPHABETS = ("ab", "abc ", "aeiouybcdz ", "aAbBeEzZ ", "abcdefghijklmnopqrstuvwxyz    ", "ab019 .,-")
_MOST_SEEN = 2000


class Palette:
    """The choices that a run of calls shares, so that their arguments often have values in common."""

    def __init__(self, rng: Rng, shape: str, size: int, words: Sequence[str | int] = ()) -> None:
        """Lists and strings are at most `size` long. `words` are constants that the function knows."""
        self._rng, self._shape, self._size, self._words = rng, shape, size, words
        self._is_strict = shape == LIKE_EXAMPLES
        self._follows = self._is_strict or rng.chance(0.5)
        self._magnitude = rng.choice((2, 4) if shape == "ties" else (3, 5, 10, 10, 30, 100, 100, 1000, 10000))
        self._alphabet = "aAb" if shape == "ties" else rng.choice(_ALPHABETS)
        self._length = rng.randint(1, size) if rng.chance(0.3) else None

    def maker(self, kind: ValueType, seen: Sequence[Any], within: tuple[int, int], depth: int = 0) -> Maker:
        """`seen` are the values that examples have in this place."""
        seen = [value for value in seen[:_MOST_SEEN] if not misfit(kind, value)] if depth == 0 else seen
        sort = kind.sort

        def inner(part: ValueType, values: Sequence[Any]) -> Maker:
            return self.maker(part, values[:_MOST_SEEN], within, depth + 1)

        if sort in (Sort.NONE, Sort.BOOL):
            return self._one_of(["null"] if sort is Sort.NONE else ["false", "true"])
        if sort in (Sort.INT, Sort.FLOAT):
            return self._numbers(sort, seen, within)
        if sort is Sort.STR:
            return self._strings(seen, depth)
        if sort in (Sort.UNION, Sort.ANY):
            either = self._one_of([self.maker(part, seen, within) for part in kind.parts or (INT,)])
            return lambda: either()()
        if sort is Sort.TUPLE:
            places = [inner(part, [each[at] for each in seen]) for at, part in enumerate(kind.parts)]
            return lambda: "[" + ", ".join([make() for make in places]) + "]"
        length = self._lengths(seen, depth)
        if sort is Sort.DICT:
            keys = [int(key) if kind.parts[0] == INT else key for each in seen for key in each]
            key = inner(INT if kind.parts[0] == INT else STR, keys)
            item = inner(kind.parts[1], [value for each in seen for value in each.values()])
            return lambda: _as_map({key(): item() for _ in range(length())})
        items = [each for value in seen for each in value if each is not None or sort not in NODES]
        item = inner(kind.parts[0] if kind.parts else INT, items)
        if sort is Sort.TREE_NODE:
            item = self._mixed(item, ["null"])
            return lambda: written(level_order(tree_of([json.loads(item()) for _ in range(length())])))
        return self._lists(kind, seen, item, length)

    def _one_of(self, choices: Sequence[Any]) -> Callable[[], Any]:
        random, count = self._rng.random, len(choices)
        return lambda: choices[int(random() * count)]

    def _mixed(self, usual: Maker, specials: Sequence[str]) -> Maker:
        random, special, share = self._rng.random, self._one_of(specials), self._rng.choice((0.15, 0.3, 0.5))
        return (lambda: special() if random() < share else usual()) if specials else usual

    def _numbers(self, sort: Sort, seen: Sequence[Any], within: tuple[int, int]) -> Maker:
        random, shape = self._rng.random, self._shape
        seen = [number for number in seen if abs(number) < 1e18]
        low, high = (1, self._magnitude) if sort is Sort.INT else (0, self._magnitude)
        if seen and self._follows and shape != "ties":
            low, high = int(min(seen)), int(max(seen))
            high = high if self._rng.chance(0.5) else min(high, max(low, 0) + self._magnitude)
        if shape == "negative":
            low = -max(abs(low), abs(high), 1)
        low = min(max(low, within[0]), within[1])
        high = min(max(high, low + (0 if high >= low else self._magnitude)), within[1])
        span, digits = high - low + 1, self._rng.choice((0, 1, 1, 2, 3))
        specials = list[float](_INTEGERS.get(shape, ()))
        if shape == "random" and self._rng.chance(0.3):
            specials = [word + step for word in self._words if isinstance(word, int) for step in (-1, 0, 1)]
        if shape == "halves":  # Of integers, those whose means and quotients are.
            specials = [1, 2, 3, 4, 5] if sort is Sort.INT else [whole + 0.5 for whole in range(-3, 5)]
        texts = [str(x if sort is Sort.INT else float(x)) for x in specials if within[0] <= x <= within[1]]
        if sort is Sort.INT:
            return self._mixed(lambda: str(low + int(random() * span)), texts)
        width = min(max(1, span - 1), within[1] - low)
        return self._mixed(lambda: repr(round(low + random() * width, digits) + 0.0), texts)

    def _lengths(self, seen: Sequence[Any], depth: int, stretch: int = 1) -> Callable[[], int]:
        least, most = 1, max(2, stretch * self._size // (1 + depth))
        if self._shape == "empty":
            least, most = 0, 2
        elif self._shape == "ties" and depth == 0 and stretch == 1:  # Sorts are stable on short lists.
            least, most = 17, 64
        elif seen and self._follows:
            least, longest = min(map(len, seen)), max(map(len, seen))
            most = min(longest, least + most)
        if self._length is not None and least <= self._length <= most:
            return self._one_of([self._length])
        return self._one_of(range(least, most + 1))

    def _strings(self, seen: Sequence[str], depth: int) -> Maker:
        rng, pieces, gap = self._rng, list(self._alphabet), ""
        length, known = self._lengths(seen, depth, 2), [word for word in self._words if isinstance(word, str)]
        if any(seen) and self._follows:
            words = [word for text in seen for word in text.split()]
            pieces = list("".join(seen)[:_MOST_SEEN])
            if words and rng.chance(0.5):  # Words have a meaning that their letters lack.
                pieces, gap, length = words, " ", self._lengths([text.split() for text in seen], depth)
        elif known and rng.chance(0.3):
            pieces, gap = known + pieces * rng.choice((0, 1)), rng.choice(("", "", " "))
        piece = self._mixed(self._one_of(_escaped(pieces)), _escaped(_LETTERS.get(self._shape, ())))
        return lambda: '"' + gap.join([piece() for _ in range(length())]) + '"'

    def _lists(self, kind: ValueType, seen: Sequence[Any], item: Maker, length: Callable[[], int]) -> Maker:
        can_sort = not kind.parts or kind.parts[0].sort in (Sort.INT, Sort.FLOAT, Sort.STR)
        is_shown = self._follows and sum(len(each) - 1 for each in seen if each) >= 5
        is_sorted = can_sort and is_shown and all(each == sorted(each) for each in seen)
        is_sorted = is_sorted or (can_sort and not self._is_strict and self._rng.chance(0.1))
        is_distinct = self._is_strict and is_shown and all(len(set(map(repr, x))) == len(x) for x in seen)
        if not (is_sorted or is_distinct or kind.sort is Sort.SET):
            return lambda: "[" + ", ".join([item() for _ in range(length())]) + "]"

        def make() -> str:
            items = [item() for _ in range(length())]
            items = list(dict.fromkeys(items)) if is_distinct or kind.sort is Sort.SET else items
            return "[" + ", ".join(sorted(items, key=json.loads) if is_sorted else items) + "]"

        return make


def _escaped(pieces: Sequence[str]) -> list[str]:
    return [piece if piece.isalnum() else written(piece)[1:-1] for piece in pieces]


def _as_map(items: dict[str, str]) -> str:
    pairs = (f"{key}: {item}" if key[0] == '"' else f'"{key}": {item}' for key, item in items.items())
    return "{" + ", ".join(pairs) + "}"


def nudged(value: Any, rng: Rng) -> Any:
    """A value nearby, which may not be of the same type."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + rng.choice((-2, -1, -1, 1, 1, 2, value))
    if not value:
        return value
    if isinstance(value, dict):
        key = rng.choice(list(value))
        others = {other: item for other, item in value.items() if other != key}
        return rng.choice(
            (others, value | {key: nudged(value[key], rng)}, others | {nudged(key, rng): value[key]})
        )
    items, at, other = list(value), rng.randrange(len(value)), rng.randrange(len(value))
    match rng.randrange(6):
        case 0:
            del items[at]
        case 1:
            items.insert(other, items[at])
        case 2:
            items[at], items[other] = items[other], items[at]
        case 3:
            items[at] = items[other]
        case _ if isinstance(value, str):
            items[at] = rng.choice((items[at].swapcase(), chr(min(126, ord(items[at]) + 1))))
        case _:
            items[at] = nudged(items[at], rng)
    return "".join(items) if isinstance(value, str) else items
