"""The classes of input on which ports tend to differ: how to tell a value of each, and how to make one."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.core.rng import Rng

Number = int | float
Leaf = Number | str
"""One number or one piece of text in an input."""
_OVERFLOWS_SQUARED = 46_341
_LARGE_FOR_A_DOUBLE = 2**33
_LONG_LIST = 12


class InputClass(NamedTuple):
    name: str
    """As the table heads it, and as the shapes of a function's arguments are named."""
    step: str
    """It reads after "differs if"."""
    shows_in: Callable[[Sequence[Leaf]], bool] | None
    """Whether an input's leaves show it. None where they cannot tell."""
    number: Callable[[Number, Rng], Number] | None = None
    """Gives a number of the class in place of another."""
    text: Callable[[str, Rng], str] | None = None


def _any_number(test: Callable[[Number], bool]) -> Callable[[Sequence[Leaf]], bool]:
    return lambda leaves: any(test(leaf) for leaf in leaves if not isinstance(leaf, str))


def _any_text(pattern: str) -> Callable[[Sequence[Leaf]], bool]:
    return lambda leaves: any(re.search(pattern, leaf) for leaf in leaves if isinstance(leaf, str))


def _one_of(*values: int) -> Callable[[Number, Rng], Number]:
    return lambda old, rng: type(old)(rng.choice(values))


def _inserting(*pieces: str) -> Callable[[str, Rng], str]:
    def inserted(old: str, rng: Rng) -> str:
        at = rng.choice((0, len(old), rng.randint(0, len(old))))
        return old[:at] + rng.choice(pieces) + old[at:]

    return inserted


def _nearby_number(old: Number, rng: Rng) -> Number:
    moved = rng.choice((old + 1, old + rng.randint(1, 9), old * 2, old * 10, rng.randint(1, 20)))
    return round(type(old)(moved), 6) or old


def _nearby_text(old: str, rng: Rng) -> str:
    at = rng.randint(0, len(old))
    changes = (old.swapcase(), old.title(), old + old, old[:at], old[:at] + rng.choice("aeZ7") + old[at:])
    return rng.choice(changes) or old


def _negative(old: Number, rng: Rng) -> Number:
    return -abs(rng.choice((old, old + 1, type(old)(rng.randint(1, 9))))) or -1


def _half(old: Number, rng: Rng) -> Number:
    """Of integers, those whose means, shares and tenths are halves."""
    if isinstance(old, int):
        return rng.choice((1, 2, 3, 4, 5, 6, 8, 25, 45, 50, 250))
    return rng.randint(0, 4) + rng.choice((0.5, 0.5, 0.25, 0.125, 0.0625))


def _with_other_spaces(old: str, rng: Rng) -> str:
    if " " in old and rng.chance(0.5):
        return old.replace(" ", rng.choice(("\t", "  ")), 1)
    return _inserting("\t", "\t", " ", "  ")(old, rng)


def _has_ties(leaves: Sequence[Leaf]) -> bool:
    words = [word for leaf in leaves for word in str(leaf).split()]
    return len(words) > _LONG_LIST and max(Counter(words).values()) > 1


ORDINARY = InputClass("ordinary", "", None, _nearby_number, _nearby_text)
EMPTY = InputClass(
    "empty", "a list or a text may be empty", lambda leaves: not leaves or "" in leaves, None, lambda *_: ""
)
TIES = InputClass("ties", "a list may be long and hold ties", _has_ties)
NEGATIVE = InputClass("negative", "a number may be negative", _any_number(lambda x: x < 0), _negative)
ABOVE_32_BITS = InputClass(
    "2^31",
    "a number may be near 2^31",
    _any_number(lambda x: abs(x) >= _OVERFLOWS_SQUARED),
    _one_of(2**31 - 1, 2**31 - 1, 2**31, 2**32, 2**30, 65_536, 10**6),
)
ABOVE_53_BITS = InputClass(
    "2^53",
    "a number may be near 2^53",
    _any_number(lambda x: abs(x) >= _LARGE_FOR_A_DOUBLE),
    _one_of(2**53 - 1, 2**53 + 1, 2**53 + 1, 2**53 + 3),
)
ACCENTS = InputClass(
    "accents",
    "a text may hold accents",
    _any_text(r"[\xa1-\uffff]"),
    text=_inserting(*"éÉñüßİ中", "e\u0301"),
)
EMOJI = InputClass(
    "emoji", "a text may hold emoji", _any_text(r"[\U00010000-\U0010ffff]"), text=_inserting(*"😀👍")
)
EDGE_CLASSES = (
    InputClass("zero", "a number may be 0", _any_number(lambda x: x == 0), _one_of(0)),
    NEGATIVE,
    ABOVE_32_BITS,
    ABOVE_53_BITS,
    InputClass("halves", "a result may be an exact half", None, _half),
    EMPTY,
    TIES,
    InputClass(
        "symbols",
        "a text may hold punctuation",
        _any_text(r"[!-/:-@\[-`{-~]"),
        text=_inserting(*"-_.,'\"\\&<%$+"),
    ),
    InputClass(
        "tabs",
        "a text may hold tabs or spare spaces",
        _any_text(r"[^\S ]|^ |  | $"),
        text=_with_other_spaces,
    ),
    ACCENTS,
    EMOJI,
)
BY_NAME = {each.name: each for each in (ORDINARY, *EDGE_CLASSES)}


def classes_shown(leaves: Sequence[Leaf]) -> frozenset[str]:
    return frozenset(each.name for each in EDGE_CLASSES if each.shows_in and each.shows_in(leaves))
