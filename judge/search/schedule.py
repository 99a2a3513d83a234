"""Which sizes and shapes a source is asked for, round by round, within the reference's reach."""

import math
from dataclasses import replace
from typing import NamedTuple

from judge.core.rng import Rng
from judge.core.schema import UNSTATED_MAX_CASES, Framing
from judge.schema.sampling.generator import CaseRequest, Outline

_OPENING_SIZES = (1, 2, 4, 3, 6, 8, 5, 12)
_SMALL_SIZES = (2, 3, 4, 5, 6, 7, 8, 10, 16, 24)
_MIDDLE_SIZES = (32, 128, 512, 2048, 8192, 32768)
_MAGNITUDES = (10_000, 200, 10)
_TINY = 3
"""A reference that is slow on inputs of this size is slow in their values."""


class SizeStep(NamedTuple):
    wanted: CaseRequest
    inputs: int
    compare_below: float = math.inf
    """Inputs of this many bytes are beyond the reference."""
    is_preview: bool = False
    """An early look at one largest input, for which a slow reference is not awaited."""

    @property
    def is_small(self) -> bool:
        return self.wanted.size is not None and self.wanted.size < _MIDDLE_SIZES[0]

    @property
    def is_tiny(self) -> bool:
        return self.wanted.size is not None and self.wanted.size <= _TINY + 1


class Schedule:
    """Small rounds open with the smallest sizes. Large ones open with one largest input, and then climb.

    Without an outline the source meets sizes only roughly, so the reference's reach is counted in bytes.
    """

    def __init__(self, outline: Outline | None, layout: Framing, seed: int) -> None:
        self.magnitude: int | None = None
        """How far the values are kept down for the reference's sake."""
        self._outline, self._seed = outline, seed
        self._largest = self._most_to_make = outline.largest_size if outline else _MIDDLE_SIZES[1]
        self._size_ceiling = self._bytes_ceiling = math.inf
        self._climb = [CaseRequest(size, cases=1) for size in _MIDDLE_SIZES if size < self._largest]
        self._climb.append(CaseRequest(None, cases=1))
        if outline:
            self._climb += [CaseRequest(None, shape, cases=1) for shape in outline.shapes]
        # Where nothing bounds the cases, a file of many large ones may be more than the statement allows.
        if outline and 1 < layout.max_cases != UNSTATED_MAX_CASES:
            self._climb += [CaseRequest(size, cases=layout.max_cases) for size in (1, None)]

    @property
    def rounds_to_the_top(self) -> int:
        return 1 + len(self._climb)

    def small(self, number: int) -> SizeStep:
        if number < len(_OPENING_SIZES):
            return self._within_reach(CaseRequest(_OPENING_SIZES[number]), 24)
        return self._within_reach(CaseRequest(Rng("small", self._seed, number).choice(_SMALL_SIZES)), 64)

    def large(self, number: int) -> SizeStep:
        if number == 0:
            return self._at_full_size(CaseRequest(None, cases=1))._replace(inputs=1, is_preview=True)
        if number < self.rounds_to_the_top:
            wanted = self._climb[number - 1]
        else:
            wanted = Rng("large", self._seed, number).choice(self._climb)
        if wanted.size is not None and wanted.cases == 1:
            return self._within_reach(self._makeable(wanted), 12)
        return self._at_full_size(wanted)

    def note_unanswered(self, wanted: CaseRequest, input_bytes: int) -> None:
        """The reference gave no answer to an input that was made for this request."""
        if self._outline is None:
            self._bytes_ceiling = min(self._bytes_ceiling, input_bytes)
        elif wanted.magnitude == self.magnitude and (wanted.cases or 1) == 1:
            lower = [each for each in _MAGNITUDES if each < (self.magnitude or math.inf)]
            if self._size_of(wanted) <= _TINY and lower:
                self.magnitude = lower[0]
            else:
                self._size_ceiling = min(self._size_ceiling, self._size_of(wanted))

    def note_slow_source(self, wanted: CaseRequest) -> None:
        self._most_to_make = min(self._most_to_make, self._size_of(wanted) // 16)

    def _size_of(self, wanted: CaseRequest) -> int:
        return self._largest if wanted.size is None else min(wanted.size, self._largest)

    def _makeable(self, wanted: CaseRequest) -> CaseRequest:
        return (
            replace(wanted, size=self._most_to_make) if self._size_of(wanted) > self._most_to_make else wanted
        )

    def _at_full_size(self, wanted: CaseRequest) -> SizeStep:
        wanted = self._makeable(wanted)
        is_compared = self.magnitude is None and self._size_of(wanted) < self._size_ceiling
        return SizeStep(wanted, 12 if wanted.cases == 1 else 1, self._bytes_ceiling if is_compared else 0)

    def _within_reach(self, wanted: CaseRequest, inputs: int) -> SizeStep:
        size, ceiling = self._size_of(wanted), self._size_ceiling
        if size >= ceiling:
            size = int(ceiling * (0.7 if ceiling <= _MIDDLE_SIZES[0] else 0.4))
        return SizeStep(replace(wanted, size=size, magnitude=self.magnitude), inputs, self._bytes_ceiling)


def size_of_test(outline: Outline, index: int, total: int) -> CaseRequest:
    """For a fixed number of tests. Most are small; the last fifth are at the bounds, one in each shape."""
    at_bounds = min(len(outline.shapes) + 1, math.ceil((total - 1) / 5))
    if (from_the_end := total - 1 - index) < at_bounds:
        return CaseRequest(None, (None, *outline.shapes)[from_the_end])
    if total == 1:
        return CaseRequest(10)
    share = index / (total - at_bounds)
    return CaseRequest(min(index, 8) + round((outline.largest_size + 1) ** (share**2)) - 1)
