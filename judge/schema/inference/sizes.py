"""Sizes and bounds that are worked out from earlier values, such as n - 1 or n * m."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import combinations, permutations
from typing import NamedTuple


class Measure(IntEnum):
    VALUE = auto()
    LENGTH = auto()
    ROUND = auto()
    """The number, from 0, of a loop's current round."""


class Ref(NamedTuple):
    """An earlier token, or a loop."""

    statement: int
    position: int = 0
    measure: Measure = Measure.VALUE


class Form(NamedTuple):
    template: str
    apply: Callable[..., int]
    cost: float
    """How unusual it is. Of the layouts that fit, the cheapest is taken."""


def _power(exponent: int) -> int:
    """Past any count or bound, it is made to fit nothing."""
    return 1 << exponent if 0 <= exponent < 256 else -(1 << 256)


SAME = Form("{0}", lambda a: a, 0)
LESS_ONE = Form("{0} - 1", lambda a: a - 1, 0.8)
PLUS_ONE = Form("{0} + 1", lambda a: a + 1, 1.6)
PLUS_TWO = Form("{0} + 2", lambda a: a + 2, 3)
DOUBLE = Form("2 * {0}", lambda a: 2 * a, 1.6)
HALF = Form("{0} // 2", lambda a: a // 2, 3.2)
NEGATED = Form("-{0}", lambda a: -a, 3)
SQUARE = Form("{0} * {0}", lambda a: a * a, 2.4)
PAIRS = Form("{0} * ({0} - 1) // 2", lambda a: a * (a - 1) // 2, 3)
ORDERED_PAIRS = Form("{0} * ({0} - 1)", lambda a: a * (a - 1), 4)
POWER = Form("2**{0}", _power, 2.4)
POWER_LESS_ONE = Form("2**{0} - 1", lambda a: _power(a) - 1, 3)
PRODUCT = Form("{0} * {1}", lambda a, b: a * b, 2.4)
SUM = Form("{0} + {1}", lambda a, b: a + b, 2.4)
IF_ANY = Form("min({0}, 1)", lambda a: min(a, 1), 2.8)
"""For a line that is left out when it would be empty."""

_OF_ONE = (
    SAME,
    LESS_ONE,
    PLUS_ONE,
    PLUS_TWO,
    DOUBLE,
    HALF,
    SQUARE,
    PAIRS,
    POWER,
    POWER_LESS_ONE,
    Form("2 * {0} - 1", lambda a: 2 * a - 1, 2.4),
    Form("2 * {0} + 1", lambda a: 2 * a + 1, 2.6),
    Form("2 * {0} - 2", lambda a: 2 * a - 2, 3.2),
    Form("{0} - 2", lambda a: a - 2, 3),
    Form("{0} - 3", lambda a: a - 3, 3.4),
    Form("3 * {0}", lambda a: 3 * a, 3),
    Form("4 * {0}", lambda a: 4 * a, 3.4),
    Form("{0} * ({0} + 1) // 2", lambda a: a * (a + 1) // 2, 3.4),
)
_OF_TWO = (PRODUCT, SUM, Form("{0} + {1} - 1", lambda a, b: a + b - 1, 3.4))
DIFFERENCE = Form("{0} - {1}", lambda a, b: a - b, 3.2)
_BY_ROUND = (Form("{0} - {1}", lambda a, b: a - b, 1.6), Form("{0} - {1} - 1", lambda a, b: a - b - 1, 1.6))


@dataclass(frozen=True)
class Count:
    form: Form
    refs: tuple[Ref, ...] = ()

    @functools.cached_property
    def cost(self) -> float:
        return self.form.cost + sum(2 for ref in self.refs if ref.measure is Measure.LENGTH)

    def of(self, values: Mapping[Ref, int]) -> int:
        return self.form.apply(*map(values.__getitem__, self.refs))


def constant(number: int, cost: float = 0) -> Count:
    return Count(Form(str(number), lambda: number, cost))


@functools.lru_cache(1024)
def sizes_from(refs: tuple[Ref, ...]) -> tuple[Count, ...]:
    """Every size that is worth trying, the likeliest first."""
    values = [ref for ref in refs if ref.measure is Measure.VALUE]
    sizes = [Count(form, (ref,)) for ref in values for form in _OF_ONE]
    sizes += [Count(form, pair) for pair in combinations(values[-6:], 2) for form in _OF_TWO]
    sizes += [Count(DIFFERENCE, pair) for pair in permutations(values[-4:], 2)]
    for ref in refs:
        if ref.measure is Measure.LENGTH:
            sizes.append(Count(SAME, (ref,)))
        elif ref.measure is Measure.ROUND:
            sizes += [Count(SAME, (ref,)), Count(PLUS_ONE, (ref,))]
            sizes += [Count(form, (value, ref)) for value in values for form in _BY_ROUND]
    return tuple(sorted(sizes, key=lambda size: size.cost))
