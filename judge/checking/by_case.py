"""Checking that needs the test's cases: the problem's `check`, and naming the cases behind a rejection."""

import dataclasses
from collections.abc import Callable

from judge.checking.blame import blame_cases
from judge.checking.excerpts import checker_failure
from judge.checking.function import check_by_function
from judge.checking.headerless import InputCases, pairings, with_cases_named
from judge.checking.headers import answer_sections
from judge.checking.input_cases import Solver, input_cases, split_input, split_to_show
from judge.checking.pairing import Pairing
from judge.checking.streams import Span
from judge.core.comparison import Comparison, Finding
from judge.core.errors import InvalidInputError, ProblemError
from judge.core.program import ModuleSource
from judge.core.rules import Rules
from judge.core.schema import FramingStyle
from judge.core.spool import Spool
from judge.core.text import MIB, decode_typed, one_line
from judge.schema.problem_module import load_module

_MOST_TO_SPLIT = 16 * MIB


@dataclasses.dataclass(frozen=True)
class ByCase:
    rules: Rules
    test_input: Spool
    answer: Spool
    output: Spool
    reference: Solver | None
    candidate: Solver | None

    def check(self, code: ModuleSource) -> Finding:
        source, schema = decode_typed(self.test_input.read()), self.rules.schema
        try:  # A guess at the format must not change what `check` is handed.
            cases = [] if schema.is_inferred else split_input(source, schema)
        except InvalidInputError as error:
            raise ProblemError(f"the test's input is invalid: {error}") from None
        inputs = input_cases(cases, schema.framing, self.reference, self.candidate)
        check, values = load_module(code).check, [case.value for case in cases]
        return check_by_function(check, source, values, self.answer, self.output, self.rules.header, inputs)

    def named(self, finding: Finding, rule: Comparison) -> Finding:
        """A built-in checker's rejection."""
        cases = self._without_headers()
        return (
            with_cases_named(finding, Span.whole(self.answer), Span.whole(self.output), rule, cases)
            if cases
            else finding
        )

    def blamed(self, finding: Finding, ask: Callable[[Spool], Finding]) -> Finding:
        """A checker program's rejection. `ask` shows it another output."""
        expected, got = Span.whole(self.answer), Span.whole(self.output)
        found, named = answer_sections(expected, self.rules.header), None
        if found and expected.size + got.size <= _MOST_TO_SPLIT:
            named = blame_cases(finding, Pairing(*found, got), ask, is_patient=self.rules.names_every_case)
        elif cases := self._without_headers():
            pairing = next((each for each in pairings(expected, got, cases) if each.is_in_step), None)
            named = blame_cases(finding, pairing, ask, is_patient=False) if pairing else None
            named = named and dataclasses.replace(named, cases=len(cases.texts))
        message = one_line(finding.message, 300) or "the checker rejects it"
        whole = checker_failure(None if found else 1, expected, got, message)
        return named or dataclasses.replace(finding, failures=(whole,), wrong_cases=0 if found else 1)

    def _without_headers(self) -> InputCases | None:
        """The test's cases, if it has several and only the format tells them apart."""
        schema = self.rules.schema
        if (
            schema.framing.style == FramingStyle.SINGLE
            or max(self.test_input.size, self.answer.size, self.output.size) > _MOST_TO_SPLIT
            or answer_sections(Span.whole(self.answer), self.rules.header)
        ):
            return None
        try:
            cases = split_to_show(decode_typed(self.test_input.read()), schema)
        except (InvalidInputError, ProblemError):  # The verdict stands, and the case's view tells of this.
            return None
        return input_cases(cases, schema.framing, self.reference, self.candidate) if len(cases) > 1 else None
