"""What an attack is."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from judge.core.program import Program
from judge.programs.constants import code_of
from judge.sandbox.runner import Runner
from judge.schema.kinds.base import Numeric
from judge.search.growth.pattern import Pattern
from judge.search.growth.survey import Holds, Slot
from judge.search.growth.workshop import Workshop


class Victim(NamedTuple):
    program: Program
    workshop: Workshop
    runner: Runner


class Attack(NamedTuple):
    title: str
    patterns: Callable[[Victim], Iterable[Pattern]]
    suits: Callable[[Workshop], object]
    """Whether the format has a place for it."""
    cue: str = ""
    """A regular expression that the program's code must match, in any letter case."""
    trial_size: int | None = None
    """For an attack on time: its patterns are measured at this size, and the slowest goes to the bounds."""
    sizes: tuple[float, ...] = ()
    """For any other: a round at each of these sizes."""
    repeats: int = 1
    """How many cases are made of each pattern."""

    def aims_at(self, program: Program) -> bool:
        return re.search(self.cue, code_of(program), re.I) is not None


def with_range(workshop: Workshop, width: int, *holding: Holds) -> list[Slot]:
    """The slots whose numbers may lie so far apart. Bounds that follow a size may well be as wide as it."""
    return [
        slot
        for slot in workshop.holding(*holding)
        if isinstance(slot.kind, Numeric)
        and max(slot.kind.high - slot.kind.low, slot.moves * workshop.largest_size) >= width
    ]


def edge_slots(workshop: Workshop) -> list[Slot]:
    return workshop.holding(Holds.EDGES)
