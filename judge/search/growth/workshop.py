"""Makes legal inputs of patterns, for one format."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from judge import shapes
from judge.core.input import Input
from judge.core.rng import Rng
from judge.core.schema import UNSTATED_MAX_CASES, Schema
from judge.schema import framing
from judge.schema.kinds.integer import Integer
from judge.schema.problem_module import ProblemModule, TooSlowError, load_schema
from judge.schema.reader import Case, read_case
from judge.schema.sampling.generator import CaseRequest
from judge.search.growth import fillers
from judge.search.growth.edges import EdgeFiller, heavy_path, shaped_graph
from judge.search.growth.fillers import Shaped, SizeShare
from judge.search.growth.pattern import AT_THE_BOUNDS, Filler, Pattern, PatternInput, PatternMaker
from judge.search.growth.survey import Holds, Slot, slots_of

_SURVEYED_SIZES = (3, 5, 8, 9, 12, 13, 4, 7)
_REHEARSAL_SIZE, _TRIES = 60, 60
_FILE_BYTES, _MOST_WASTED_VALUES, _SECONDS_TO_MAKE = 4_000_000, 500_000, 8
_EXTENTS = (
    SizeShare(),
    SizeShare(),
    SizeShare(0.5),
    SizeShare(1.5, 0.5),
    SizeShare(0),
    SizeShare(is_divided=True),
)
_SEQUENCES = (
    fillers.rising,
    fillers.topmost,
    fillers.falling,
    fillers.greatest,
    fillers.least,
    fillers.alternating,
)
_FACTORINGS = (fillers.large_primes, fillers.many_divisors)


@functools.lru_cache(1)
def workshop_for(schema: Schema, template: Input) -> "Workshop":
    return Workshop(schema, template)


class Workshop:
    def __init__(self, schema: Schema, template: Input) -> None:
        self._schema, self._template, self._layout = schema, template, schema.framing
        rng, cases = Rng("survey"), list[Case]()
        with self._module.sampling() as sampler:
            self._syntax, self._hints = sampler.syntax, sampler.hints
        for size in _SURVEYED_SIZES:
            text = self._module.sample(self._layout, rng, CaseRequest(size, cases=1)).text
            cases += self._module.split(text, self._layout)[:1]
        self.largest_size = self._module.outline().largest_size
        records = [[*(case.preamble.fields if case.preamble else ()), *case.fields] for case in cases]
        self.sizes = set(self._hints.roles)
        self.slots = slots_of(records, self.sizes)
        self._wasted = 0

    @property
    def _module(self) -> ProblemModule:
        module = load_schema(self._schema)
        assert module
        return module

    @property
    def most_cases(self) -> int:
        """Where nothing bounds the cases, a file of many large ones may be more than the statement allows."""
        return 1 if self._layout.max_cases == UNSTATED_MAX_CASES else self._layout.max_cases

    def holding(self, *kinds: Holds) -> list[Slot]:
        return [slot for slot in self.slots if slot.holds in kinds]

    @functools.cached_property
    def plain(self) -> Pattern:
        """Full sizes and random values, or as near to that as the rules allow."""
        first = Pattern({slot.names: Shaped() for slot in self.slots if len(slot.names) == 1})
        first = first.filling({slot.names: partial(fillers.places, "random") for slot in self._moving()})
        first = first.filling({slot.names: SizeShare() for slot in self.holding(Holds.SIZE)})
        for slot in self.holding(Holds.EDGES):
            if len(slot.names) > 1:
                first = first.filling({slot.names: EdgeFiller(partial(shaped_graph, "random"), slot.weights)})
        rng, pattern = Rng("plain"), first
        for attempt in range(_TRIES):
            if self.make(pattern, _REHEARSAL_SIZE):
                return pattern
            pattern = self.varied(first, rng, 1 + attempt // 10)
        return first

    @functools.cached_property
    def bold(self) -> Pattern:
        """With lone integers at their greatest; but two positions, such as a start and an end, far apart."""
        ends = [slot.names for slot in self.holding(Holds.SCALAR) if slot.counted_by]
        lone = {slot.names: fillers.always(1.0) for slot in self.holding(Holds.SCALAR)}
        pattern = self.plain.filling(lone | {names: fillers.always(0.0) for names in ends[:1]})
        return pattern if self.make(pattern, _REHEARSAL_SIZE) else self.plain

    def _moving(self) -> list[Slot]:
        return [slot for slot in self.holding(Holds.NUMBERS) if slot.moves and isinstance(slot.kind, Integer)]

    def varied(self, pattern: Pattern, rng: Rng, changes: int = 1) -> Pattern:
        """With other fillers in a few slots."""
        for slot in rng.choices(self.slots, k=changes) if self.slots else ():
            alike = self.holding(slot.holds) if rng.chance(0.3) else [slot]
            share = rng.random()  # Slots that change together get fillers of one sort.
            choices = {each.names: list(_choices(each, rng)) for each in alike}
            pattern = pattern.filling(
                {names: each[int(share * len(each))] for names, each in choices.items()}
            )
        return pattern._replace(seed=rng.randrange(1 << 20)) if rng.chance(0.2) else pattern

    def make(self, pattern: Pattern, size: float, cases: int = 1) -> PatternInput | None:
        """A file of one case, so many times as the rules allow. None if they refuse it."""
        return next(self.files([pattern], size, cases), None)

    def files(self, patterns: Sequence[Pattern], size: float, times: int = 1) -> Iterator[PatternInput]:
        """A case of each pattern that the rules allow, packed into files."""
        made, preamble = list[Case](), None
        with contextlib.suppress(TooSlowError), self._module.guard("`read`", _SECONDS_TO_MAKE):
            for pattern in patterns:
                self._module.renew_guard()
                if case := self._case(pattern, size, preamble):
                    preamble = case.preamble
                    copies = min(times, _FILE_BYTES // (1 + len(case.text)))
                    made += [case] * max(1, copies, self._layout.min_cases)
        layout = replace(self._layout, max_cases=self._layout.most_to_generate)
        for cases in framing.pack(made, layout, _FILE_BYTES):
            if len(cases) >= self._layout.min_cases:
                text, lengths = framing.join(cases, self._layout), tuple(len(case.text) for case in cases)
                made_input = replace(
                    self._template, stdin=text.encode(), case_bytes=lengths, basis=self._schema.basis
                )
                yield PatternInput(**vars(made_input), pattern=patterns[0])

    def _case(self, pattern: Pattern, size: float, preamble: Case | None) -> Case | None:
        _, read, read_preamble = self._syntax
        maker = PatternMaker(self._hints, pattern, self.slots, size)
        try:
            if read_preamble and not preamble:
                preamble = read_case(PatternMaker(self._hints, pattern, self.slots, size), read_preamble)
            case = read_case(maker, read, preamble)
        except Exception:  # Whatever `read` or a filler raises, the two do not go together.
            self._wasted += 100 + maker.elements
            return None
        return None if framing.reads_as_end(case, self._layout) else case._replace(fields=(), value=None)

    def largest(self, pattern: Pattern, cases: int = 1) -> PatternInput | None:
        """At the bounds, or as near as a rule such as n * m <= 10**6 leaves."""
        size, self._wasted = AT_THE_BOUNDS, 0
        while size > 1 and self._wasted < _MOST_WASTED_VALUES:
            if made := self.make(pattern, size, cases):
                return made
            size = int(min(size, self.largest_size) * (0.5 if self._wasted > 50_000 else 0.85))
        return None


def _choices(slot: Slot, rng: Rng) -> Iterator[Filler]:
    kind, spread = slot.kind, rng.choice((None, None, 0, 0.5, 1))
    if slot.holds is Holds.SIZE:
        yield from _EXTENTS
        yield partial(fillers.following, *rng.choice(((1, -1), (1, 0), (2, 0), (0.5, 0))))
    elif slot.holds is Holds.SCALAR:
        yield from map(fillers.always, (0.0, 0.5, 1.0, 1.0, rng.random(), rng.random() ** 8))
        yield from map(fillers.numbers, _FACTORINGS)
        yield SizeShare()
    elif slot.holds is Holds.ROW:
        yield from (fillers.rising_rows, fillers.numbers(rng.choice(_SEQUENCES)))
    elif slot.holds is Holds.EDGES:
        yield EdgeFiller(heavy_path, slot.weights, rng.chance(0.3), rng.chance(0.3))
        yield from [EdgeFiller(partial(shaped_graph, rng.choice(shapes.GRAPH_SHAPES)), slot.weights)] * 2
    elif slot.holds is Holds.WORDS:
        yield from [partial(fillers.one_letter, rng.choice((None, 0, 0.5, 1)), rng.choice(_EXTENTS[:3]))] * 2
    elif slot.moves and isinstance(kind, Integer):
        yield from map(fillers.always, (0.0, 1.0))
        yield from [partial(fillers.places, rng.choice(shapes.ARRAY_SHAPES))] * 2
        yield fillers.numbers(rng.choice(_SEQUENCES[:3]))
    elif slot.holds is Holds.NUMBERS:
        yield from [fillers.numbers(rng.choice((*_SEQUENCES, *_FACTORINGS)))] * 2
    if not isinstance(kind, Integer) or (slot.holds is Holds.NUMBERS and not slot.moves):
        shape, number_shape = rng.choice(kind.shapes), rng.choice(shapes.ARRAY_SHAPES)
        yield from [Shaped(shape, number_shape, spread, rng.choice(_EXTENTS))] * 3
