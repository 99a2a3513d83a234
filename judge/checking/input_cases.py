"""A test's input as cases, by the problem's format, and runs of a program on some of them."""

import functools
from collections.abc import Callable, Sequence

from judge.checking.answer_shapes import Lines
from judge.checking.function import split_by_lines
from judge.checking.headerless import InputCases, Measure
from judge.checking.streams import Span
from judge.core.schema import Framing, Schema
from judge.core.spool import Spool
from judge.schema import framing
from judge.schema.problem_module import load_schema
from judge.schema.reader import Case

Solver = Callable[[bytes], Spool | None]
"""What a program prints for an input; None if it fails on it, or takes too long."""
_MOST_RUNS = 250


def split_input(
    source: str, schema: Schema, total: int | None = None, guess: Callable[[], Sequence[Case]] = tuple
) -> Sequence[Case]:
    """An input's cases, by the surest means at hand. Raises InvalidInputError if the schema refuses it.

    That is the schema; else a line for each of `total` cases; else `guess`. No cases if none gives `total`.
    """
    cases: Sequence[Case]
    if module := load_schema(schema):
        cases = module.split(source, schema.framing)
    else:
        cases = list(map(Case, split_by_lines(source, total or 0))) or guess()
    return cases if total in (None, len(cases)) else ()


split_to_show = functools.lru_cache(2)(split_input)
"""Many programs fail on the same test. Not for `check`, which may change the values that it is handed."""


def input_cases(
    cases: Sequence[Case], layout: Framing, reference: Solver | None, candidate: Solver | None
) -> InputCases:
    def measuring(solver: Solver | None) -> Measure | None:
        if solver is None:
            return None

        @functools.cache
        def measure(first: int, end: int) -> int | None:
            if measure.cache_info().currsize >= _MOST_RUNS:
                return None
            output = solver(framing.join(cases[first:end], layout).encode())
            return None if output is None else len(Lines(Span.whole(output)))

        return measure

    return InputCases([case.text for case in cases], measuring(reference), measuring(candidate))
