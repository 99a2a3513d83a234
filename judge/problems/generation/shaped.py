"""Cases that a set takes from the format by shape, and the set's narrowed bounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.case_sets import ANY_SHAPE, CaseSize, Entry, NarrowedRange, SetBounds, SetRule
from judge.core.errors import InvalidInputError, ProblemError, UsageError, did_you_mean
from judge.core.rng import Rng
from judge.core.schema import Schema
from judge.schema import framing
from judge.schema.parts.formulas import names_in
from judge.schema.problem_module import ProblemModule, load_schema
from judge.schema.reader import Case
from judge.schema.sampling.generator import CaseRequest

Ranges = dict[str, tuple[float, float]]


class SetFormat:
    """The problem's format, within one set's bounds."""

    def __init__(self, known: Schema, bounds: SetBounds, file: str) -> None:
        self._schema, self._file = known, file
        self._one_case = replace(known.framing, min_cases=1)
        self._ranges = self._narrowed({}, bounds)
        self._rules = _rules_in(bounds)

    def _module(self, line: int) -> ProblemModule:
        if module := load_schema(self._schema):
            return module
        raise UsageError(f"{self._file}:{line}: `shape` and `bounds` need a `read` in the problem's module")

    def _narrowed(self, outer: Ranges, bounds: SetBounds) -> Ranges:
        ranges = dict(outer)
        for each in bounds:
            names, place = self._module(each.line).outline().names, f"{self._file}:{each.line}"
            for name in [each.name] if isinstance(each, NarrowedRange) else sorted(names_in(each.text)):
                if name not in names:
                    raise UsageError(f"{place}: `read` has no value '{name}'{did_you_mean(name, names)}")
            if isinstance(each, SetRule):
                continue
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
        rules = self._rules + _rules_in(entry.bounds)
        size = {CaseSize.ANY: outline.largest_size, CaseSize.SMALLEST: 0, CaseSize.LARGEST: None}[entry.size]
        for shape in entry.shapes:
            if shape not in (known := (ANY_SHAPE, *outline.shapes)):
                raise UsageError(f"{place}: this format has no shape '{shape}'{did_you_mean(shape, known)}")
            wish = CaseRequest(size, None if shape == ANY_SHAPE else shape, ranges, cases=1, rules=rules)
            for index in range(entry.count):
                # Of this entry alone, so that adding, moving or recounting another changes nothing here.
                rng = Rng(
                    "shape",
                    shape,
                    entry.size.value,
                    repr([*sorted(ranges.items()), *rules]),
                    entry.seed,
                    index,
                )
                try:
                    yield module.generate(self._one_case, rng, wish)[0]
                except (ProblemError, UsageError) as error:
                    raise type(error)(f"{place}: {error}") from None

    def enforce(self, cases: Sequence[Case], entry: Entry) -> None:
        for case in cases if self._ranges or self._rules else ():
            try:
                self._module(entry.line).split(
                    framing.join([case], self._one_case), self._one_case, self._ranges, self._rules
                )
            except InvalidInputError as error:
                place = f"{self._file}:{entry.line}"
                raise UsageError(f"{place}: a case is outside this set's bounds: {error.rule}") from None


def _rules_in(bounds: SetBounds) -> tuple[str, ...]:
    return tuple(each.text for each in bounds if isinstance(each, SetRule))
