"""Inputs smaller than a failure, made from the format and owing nothing to it: a reduction can miss them."""

import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from judge.core.rng import Rng
from judge.schema import framing
from judge.schema.kinds.choosing import Menu
from judge.schema.sampling.enumerating import Enumeration
from judge.schema.sampling.generator import CaseRequest
from judge.schema.sampling.roles import Purpose
from judge.schema.shrinking.order import ShrinkOrder, Weigher
from judge.schema.shrinking.reduction import Cases

_MOST_ELEMENTS = 2000
_MOST_SECONDS = 3.0
"""It is reached only where a rule refuses nearly every random input."""


class Smaller(NamedTuple):
    inputs: list[Cases]
    """The smallest first."""
    is_every_shorter: bool = False
    """Whether they are all the valid inputs with fewer values."""
    is_shortest: bool = False
    """Whether there are none with fewer values."""


def smaller_inputs(
    syntax: framing.Syntax,
    roles: dict[str, Purpose],
    generate: Callable[[Rng, CaseRequest], Cases],
    failure: Cases,
    most: int,
) -> Smaller:
    weigher, preamble = Weigher(), failure[0].preamble
    bound = weigher.order(failure)
    room = bound.elements - 1 - (weigher.order([preamble]).elements if preamble else 0)
    everything = Enumeration(syntax, roles, Menu(is_complete=True), preamble)
    found = list(islice(everything.files(room, room), 3 * most))
    if everything.is_complete and found:
        return Smaller(found, is_every_shorter=True)
    # If nothing is shorter, other values of the same length are what is left to try.
    room += everything.is_complete
    tries = most if everything.is_complete else 4 * most  # Simpler values matter less than fewer.
    found = list(islice(_random(generate, weigher, bound, room, tries), most))
    for menu in (Menu(is_complete=False), Menu(is_complete=False, is_binary=True)):
        listing = Enumeration(syntax, roles, menu, preamble, most_work=10 * most)
        found += islice(listing.files(room, len(failure)), most // 3)
    orders = {weigher.order(each): each for each in found}
    return Smaller(
        [orders[order] for order in sorted(orders) if order < bound], is_shortest=everything.is_complete
    )


def _random(
    generate: Callable[[Rng, CaseRequest], Cases], weigher: Weigher, bound: ShrinkOrder, room: int, tries: int
) -> Iterator[Cases]:
    """Sizes go round and round, up to where inputs come out too long."""
    rng, seen = Rng("afresh", *bound.texts), set[ShrinkOrder]()
    size, misses, spent, deadline = 0, 0, 0, time.process_time() + _MOST_SECONDS
    for _ in range(tries):
        cases = generate(rng, CaseRequest(size=size, cases=rng.randint(1, bound.cases)))
        order = weigher.order(cases)
        if (spent := spent + order.elements) > 100 * _MOST_ELEMENTS or time.process_time() > deadline:
            return
        fits = (
            order.elements - (weigher.order([cases[0].preamble]).elements if cases[0].preamble else 0) <= room
        )
        if fits and order not in seen:
            seen.add(order)
            yield cases
        misses = 0 if fits else misses + 1
        if misses > 3 or size > min(room, _MOST_ELEMENTS):
            size, misses = size // 3, 0
        elif fits:
            size += 1 + size // 8
