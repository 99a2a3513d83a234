"""The usual cause of a difference between ports, where the input, the outputs and the sources all show it."""

import re
from collections.abc import Sequence
from decimal import Decimal

from judge.core.program import Program
from judge.core.results.counterexample import Counterexample
from judge.programs.constants import constants_of
from judge.search.porting.input_classes import ABOVE_32_BITS, NEGATIVE, TIES, Leaf, classes_shown

_NUMBER = re.compile(r"-?[0-9]{1,100}(?:\.[0-9]{1,100})?(?:[eE][-+]?[0-9]{1,3})?")
_OVERFLOW = re.compile(r"(?i)overflow|cannot hold|out of range|NumberFormatException|InputMismatchException")
_DIVIDES = re.compile(r"[\w)\]] *(//?|%)=? *[\w(]|\bdivmod\b")
_ROUNDS = re.compile(r"(?i)round|toFixed|\.[0-9]+l?f\b|:\.[0-9]|setprecision")
_SORTS = re.compile(r"(?i)sort")
_MAPS = re.compile(
    r"Hash(Map|Set)|(Tree|BTree)Map|\bmap[\[<]|unordered_(map|set)|Object\.(keys|entries)|\bin \w+\)"
)
_Pairs = list[tuple[Decimal, Decimal]]


def usual_cause(
    example: Counterexample, leaves: Sequence[Leaf], reference: Program, port: Program
) -> str | None:
    """The example has been shrunk, so what its input still shows is needed for the difference."""
    expected, shown = example.expected, classes_shown(leaves)
    complaints = "\n".join([example.stderr, *(each.message for each in example.failures)])
    sources = "\n".join(each.text_of(name) for each in (reference, port) for name in each.sources)
    if ABOVE_32_BITS.name in shown and _OVERFLOW.search(complaints):
        return "integer width: the value does not fit the port's type"
    if _is_reordered(expected, example.got):
        if TIES.name in shown and _SORTS.search(sources):
            return "an unstable sort: tied items come in another order, and only in a long list"
        return "the order of a map: the same items come in another order" if _MAPS.search(sources) else None
    wanted, got = (list(map(Decimal, _NUMBER.findall(each))) for each in (expected, example.got))
    pairs = [pair for pair in zip(wanted, got, strict=False) if pair[0] != pair[1]]
    if len(wanted) != len(got) or not pairs:
        return None
    if cause := _width(pairs) or _length(pairs, leaves):
        return cause
    has_half = any(isinstance(leaf, float) and str(leaf).endswith("5") for leaf in leaves)
    if NEGATIVE.name in shown and not has_half and _DIVIDES.search(sources):
        divisors = {abs(each) for each in (*leaves, *constants_of(reference)) if isinstance(each, int)}
        if all(abs(a - b) == 1 or (a * b < 0 and abs(a - b) in divisors) for a, b in pairs):
            return "the sign of division: one rounds down, and the other towards zero"
    if _ROUNDS.search(sources) and all(abs(a - b) == _last_place(a, b) for a, b in pairs):
        return "rounding: the last digit differs by one, as when halves go up and not to even"
    return None


def _is_reordered(expected: str, got: str) -> bool:
    one, other = (re.findall(r"[\w.-]+", each) for each in (expected, got))
    return one != other and sorted(one) == sorted(other)


def _width(pairs: _Pairs) -> str | None:
    if any(a != int(a) or b != int(b) for a, b in pairs):
        return None
    whole = [(int(a), int(b)) for a, b in pairs]
    for bits in (64, 32):
        limits = (2 ** (bits - 1) - 1, -(2 ** (bits - 1)))
        if all((a - b) % 2**bits == 0 or (b in limits and abs(a) > abs(b)) for a, b in whole):
            return f"integer width: the port's value is the right one cut to {bits} bits"
    if all(abs(a) > 2**53 and abs(a - b) <= abs(a) >> 50 for a, b in whole):
        return "integer width: a double holds whole numbers exactly only up to 2^53"
    return None


def _length(pairs: _Pairs, leaves: Sequence[Leaf]) -> str | None:
    texts = [leaf for leaf in leaves if isinstance(leaf, str)]
    for text in (*texts, "".join(texts)):
        lengths = {
            "bytes": len(text.encode(errors="replace")),
            "UTF-16 units": len(text.encode("utf-16-le", "replace")) // 2,
        }
        for unit, length in lengths.items():
            if all(abs(a - b) == length - len(text) for a, b in pairs):
                return f"the length of a string: one counts characters, and the other {unit}"
    return None


def _last_place(*numbers: Decimal) -> Decimal:
    return Decimal(10) ** min(0, *(int(each.as_tuple().exponent) for each in numbers))
