"""Cases that a set takes from the format by shape, and the set's narrowed bounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.case_sets import ANY_SHAPE, CaseSize, Entry, NarrowedRange
from judge.core.errors import InvalidInputError, ProblemError, UsageError, did_you_mean
from judge.core.rng import Rng
from judge.core.schema import Schema
from judge.schema import framing
from judge.schema.problem_module import ProblemModule, load_schema
from judge.schema.reader import Case
from judge.schema.sampling.generator import CaseRequest

Ranges = dict[str, tuple[float, float]]


class SetFormat:
    """The problem's format, within one set's bounds."""

    def __init__(self, known: Schema, bounds: Sequence[NarrowedRange], file: str) -> None:
        self._schema, self._file = known, file
        self._one_case = replace(known.framing, min_cases=1)
        self._ranges = self._narrowed({}, bounds)

    def _module(self, line: int) -> ProblemModule:
        if module := load_schema(self._schema):
            return module
        raise UsageError(f"{self._file}:{line}: `shape` and `bounds` need a `read` in the problem's module")

    def _narrowed(self, outer: Ranges, bounds: Sequence[NarrowedRange]) -> Ranges:
        ranges = dict(outer)
        for each in bounds:
            names, place = self._module(each.line).outline().names, f"{self._file}:{each.line}"
            if each.name not in names:
                raise UsageError(
                    f"{place}: `read` has no value '{each.name}'{did_you_mean(each.name, names)}"
                )
            low, high = outer.get(each.name, (each.low, each.high))
            if not low <= each.low <= each.high <= high:
                raise UsageError(
                    f"{place}: `{each.name}` leaves this set's bounds, which are {low} to {high}"
                )
            ranges[each.name] = each.low, each.high
        return ranges

    def cases(self, entry: Entry) -> Iterator[Case]:
        module, place = self._module(entry.line), f"{self._file}:{entry.line}"
        outline, ranges = module.outline(), self._narrowed(self._ranges, entry.bounds)
        size = {CaseSize.ANY: outline.largest_size, CaseSize.SMALLEST: 0, CaseSize.LARGEST: None}[entry.size]
        for shape in entry.shapes:
            if shape not in (known := (ANY_SHAPE, *outline.shapes)):
                raise UsageError(f"{place}: this format has no shape '{shape}'{did_you_mean(shape, known)}")
            wish = CaseRequest(size, None if shape == ANY_SHAPE else shape, ranges, cases=1)
            for index in range(entry.count):
                # Of this entry alone, so that adding, moving or recounting another changes nothing here.
                rng = Rng("shape", shape, entry.size.value, repr(sorted(ranges.items())), entry.seed, index)
                try:
                    yield module.generate(self._one_case, rng, wish)[0]
                except ProblemError as error:
                    raise ProblemError(f"{place}: {error}") from None

    def enforce(self, cases: Sequence[Case], entry: Entry) -> None:
        for case in cases if self._ranges else ():
            try:
                self._module(entry.line).split(
                    framing.join([case], self._one_case), self._one_case, self._ranges
                )
            except InvalidInputError as error:
                place = f"{self._file}:{entry.line}"
                raise UsageError(f"{place}: a case is outside this set's bounds: {error.rule}") from None
