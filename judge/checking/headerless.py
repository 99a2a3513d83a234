"""Names the wrong cases of an answer that has no headers, once the format has split the input."""

import bisect
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from judge.checking.answer_shapes import Ends, Lines, Shape, fitting_shapes, paired_lines
from judge.checking.built_in import gather
from judge.checking.compare import compare
from judge.checking.excerpts import layout_failure, token_failure
from judge.checking.streams import Span
from judge.core.comparison import Comparison, Failure, Finding
from judge.core.verdict import Verdict

Measure = Callable[[int, int], int | None]
"""How many lines a program prints for the cases from one index up to another; None if it cannot tell."""
_FEW_CASES = 12


class InputCases(NamedTuple):
    """A test's cases, and the programs that can be run on some of them."""

    texts: Sequence[str]
    reference: Measure | None = None
    candidate: Measure | None = None


class LinePairing:
    """Matches an output's cases to the answer's by their lines. It serves where a `HeaderPairing` does."""

    def __init__(self, wanted: Lines, wanted_ends: Ends, given: Lines, given_ends: Ends | None) -> None:
        self._wanted, self._given = wanted, given
        self.is_in_step = given_ends is not None
        """If not, the output is cut where the answer is, which holds only up to the first wrong case."""
        self._wanted_ends = (0, *wanted_ends)
        self._given_ends = (0, *(given_ends or (*wanted_ends[:-1], max(len(given), len(wanted)))))

    def __len__(self) -> int:
        return len(self._wanted_ends) - 1

    def official(self, number: int) -> Span:
        return self._wanted.part(*self._wanted_ends[number - 1 : number + 1])

    def sections(self, number: int, place: int) -> tuple[Span, Span]:
        return self.official(number), self._given.part(*self._given_ends[place : place + 2])

    bodies = sections

    def strays(self) -> Iterator[Failure]:
        return iter(())

    def cases(self, skip_identical: bool = True) -> Iterator[tuple[int, int]]:
        for place in range(len(self)):
            wanted = self._wanted.text(*self._wanted_ends[place : place + 2])
            if not skip_identical or wanted != self._given.text(*self._given_ends[place : place + 2]):
                yield place + 1, place


def _divided(given: Lines, shapes: Sequence[Shape], cases: int) -> Ends | None:
    return next(filter(None, (shape.divide(given, cases) for shape in shapes)), None)


def _measured(lines: Lines, measure: Measure | None, cases: int) -> Ends | None:
    counts = []
    for index in range(cases):
        if measure is None or (count := measure(index, index + 1)) is None:
            return None
        counts.append(count)
    return tuple(accumulate(counts)) if sum(counts) == len(lines) else None


def pairings(expected: Span, got: Span, cases: InputCases) -> Iterator[LinePairing]:
    """The ways to give each case its own answer and output: first those that need no run, last the surest."""
    total = len(cases.texts)
    wanted, given = paired_lines(expected, got, total)
    ways = {
        ends: _divided(given, shapes, total) for ends, shapes in fitting_shapes(wanted, cases.texts).items()
    }
    yield from (LinePairing(wanted, ends, given, printed) for ends, printed in ways.items() if printed)
    may_fit_by_chance = len(ways) != 1 or (total <= _FEW_CASES and len(wanted) != total)
    if may_fit_by_chance and (measured := _measured(wanted, cases.reference, total)):
        ways = {measured: ways.get(measured)}
    for ends in [ends for ends, printed in ways.items() if not printed]:
        is_as_long = len(given) == len(wanted)
        if is_as_long:
            yield LinePairing(wanted, ends, given, ends)
        printed = _measured(given, cases.candidate, total)
        if not is_as_long or printed not in (None, ends):
            yield LinePairing(wanted, ends, given, printed)


def with_cases_named(
    finding: Finding, expected: Span, got: Span | None, rule: Comparison, cases: InputCases
) -> Finding:
    """A built-in checker's finding. Without the output, only the first wrong case can be named."""
    total, first = len(cases.texts), finding.failures[0]
    wanted, given = paired_lines(expected, got or expected.after(expected.size), total)
    ways = fitting_shapes(wanted, cases.texts)
    wrong_line = wanted.index_of(first.line) if first.line else None
    if wrong_line is None or wrong_line >= len(wanted):
        return finding
    confirmed = [ends for ends in ways if len(wanted) == total or _is_confirmed(ends, wrong_line, cases)]
    numbers = {bisect.bisect_right(ends, wrong_line) + 1 for ends in confirmed}
    if len(numbers) == 1:
        number: int | None = numbers.pop()
    else:
        number = _by_bisection(wrong_line, cases, len(given) == len(wanted))
    if number is None:
        return finding
    # A shape with no exceptions is far less likely to fit by chance.
    confirmed = [ends for ends in confirmed if not ways[ends][0].alone] or confirmed
    if len(confirmed) == 1 and got and (given_ends := _divided(given, ways[confirmed[0]], total)):
        pairing = LinePairing(wanted, confirmed[0], given, given_ends)
        named = gather(finding.verdict, _wrong_cases(pairing, rule, finding.verdict))
        if named.failures and named.failures[0].case == number:
            return dataclasses.replace(named, cases=total)
    return Finding(finding.verdict, (dataclasses.replace(first, case=number),), cases=total)


def _wrong_cases(pairing: LinePairing, rule: Comparison, verdict: Verdict) -> Iterator[Failure]:
    describe = layout_failure if verdict is Verdict.PE else token_failure
    for number, place in pairing.cases():
        expected, got = pairing.sections(number, place)
        if compare(expected, got, rule, None) is verdict:
            yield describe(number, expected, got, rule)


def _is_confirmed(ends: Ends, wrong_line: int, cases: InputCases) -> bool:
    """A shape can fit by chance. Up to its first wrong line, the candidate is as good a witness as any."""
    index = bisect.bisect_right(ends, wrong_line)
    if cases.reference and (through := cases.reference(0, index + 1)) is not None:
        return through == ends[index] and (not index or cases.reference(0, index) in (ends[index - 1], None))
    if cases.candidate is None:
        return True
    before = cases.candidate(0, index) if index else 0
    through = cases.candidate(0, index + 1)
    return before in (ends[index - 1] if index else 0, None) and (through is None or through >= wrong_line)


def _by_bisection(wrong_line: int, cases: InputCases, is_as_long: bool) -> int | None:
    """The first case at whose end a program has printed the wrong line."""
    measure = cases.reference or cases.candidate
    before, printed, after = 0, 0, len(cases.texts)
    while after - before > 1:
        middle = (before + after) // 2
        if measure is None or (count := measure(0, middle)) is None:
            return None
        if count > wrong_line:
            after = middle
        else:
            before, printed = middle, count
    # If the candidate left out the end of one answer, it seems to go wrong at the start of the next.
    is_doubtful = cases.reference is None and before and printed == wrong_line and not is_as_long
    return None if is_doubtful else after
