"""Judges an output with whichever kind of checker the problem has, and names the cases behind a rejection.

Most runs are accepted by a built-in checker, so what the others need is imported where it is used.
"""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from judge.checking import built_in
from judge.checking.excerpts import checker_failure
from judge.checking.headers import answer_sections
from judge.checking.streams import Span
from judge.core.comparison import Finding
from judge.core.errors import InvalidInputError, ProblemError
from judge.core.program import ModuleSource
from judge.core.rules import Checker, Rules
from judge.core.schema import FramingStyle
from judge.core.spool import Spool
from judge.core.text import MIB, decode_typed, is_utf8, one_line
from judge.core.verdict import Verdict
from judge.sandbox.runner import Runner

if TYPE_CHECKING:
    from judge.checking.headerless import InputCases
    from judge.checking.input_cases import Solver

_MOST_TO_SPLIT = 16 * MIB


class OutputChecker(NamedTuple):
    """A checker, with the test against which it checks outputs."""

    runner: Runner
    rules: Rules
    checker: Checker
    test_input: Spool
    answer: Spool
    reference: "Solver | None" = None
    candidate: "Solver | None" = None
    """These are run on some of the cases, if it is unclear where each answer ends."""

    def check(self, output: Spool, names_cases: bool = True) -> Finding:
        """Raises ProblemError if the checker itself fails."""
        if self.rules.tests_encoding and not is_utf8(data := output.read()):
            # An executable cannot be converted as a source is, so it prints what the answer held at first.
            output = Spool(data.decode(self.rules.tests_encoding, "backslashreplace").encode())
        if self.checker.function:
            return self._by_function(self.checker.function, output)
        if self.checker.program:
            return self._by_program(output, names_cases)
        rule = self.checker.comparison
        finding = built_in.check(self.answer, output, rule, self.rules.header)
        if finding.verdict is not Verdict.AC and names_cases and (cases := self._headerless_cases(output)):
            from judge.checking.headerless import with_cases_named

            return with_cases_named(finding, Span.whole(self.answer), Span.whole(output), rule, cases)
        return finding

    def _by_function(self, code: ModuleSource, output: Spool) -> Finding:
        from judge.checking.function import check_by_function
        from judge.checking.input_cases import input_cases, split_input
        from judge.schema.problem_module import load_module

        source, schema = decode_typed(self.test_input.read()), self.rules.schema
        try:  # A guess at the format must not change what `check` is handed.
            cases = [] if schema.is_inferred else split_input(source, schema)
        except InvalidInputError as error:
            raise ProblemError(f"the test's input is invalid: {error}") from None
        inputs = input_cases(cases, schema.framing, self.reference, self.candidate)
        check = load_module(code).check
        values = [case.text if case.value is None else case.value for case in cases]
        return check_by_function(check, source, values, self.answer, output, self.rules.header, inputs)

    def _by_program(self, output: Spool, names_cases: bool) -> Finding:
        from judge.checking.blame import blame_cases
        from judge.checking.headerless import pairings
        from judge.checking.pairing import HeaderPairing
        from judge.checking.programs import CheckerProgram

        ask = partial(CheckerProgram(self.runner, self.checker).check, self.test_input, self.answer)
        finding, after = ask(output), self.checker.after
        if finding.verdict is Verdict.AC and after:
            return self._replace(checker=after).check(output, names_cases)
        if finding.verdict is Verdict.AC or not names_cases:
            return finding
        expected, got = Span.whole(self.answer), Span.whole(output)
        found, named = answer_sections(expected, self.rules.header), None
        if found and expected.size + got.size <= _MOST_TO_SPLIT:
            named = blame_cases(finding, HeaderPairing(*found, got), ask, self.rules.names_every_case)
        elif cases := self._headerless_cases(output):
            pairing = next((each for each in pairings(expected, got, cases) if each.is_in_step), None)
            named = blame_cases(finding, pairing, ask, is_patient=False) if pairing else None
            named = named and replace(named, cases=len(cases.texts))
        message = one_line(finding.message, 300) or "the checker rejects it"
        whole = checker_failure(None if found else 1, expected, got, message)
        return named or replace(finding, failures=(whole,), wrong_cases=0 if found else 1)

    def _headerless_cases(self, output: Spool) -> "InputCases | None":
        """The test's cases, if it has several and only the format tells them apart."""
        schema = self.rules.schema
        if (
            not schema.is_given
            or schema.framing.style == FramingStyle.SINGLE
            or max(self.test_input.size, self.answer.size, output.size) > _MOST_TO_SPLIT
            or answer_sections(Span.whole(self.answer), self.rules.header)
        ):
            return None
        from judge.checking.input_cases import input_cases, split_to_show

        try:
            cases = split_to_show(decode_typed(self.test_input.read()), schema)
        except (InvalidInputError, ProblemError):  # The verdict stands, and the case's view tells of this.
            return None
        return input_cases(cases, schema.framing, self.reference, self.candidate) if len(cases) > 1 else None
