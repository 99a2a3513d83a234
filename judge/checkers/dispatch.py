"""Judges an output with whichever kind of checker the problem has."""

import dataclasses
from functools import partial

from judge.checkers import built_in
from judge.checkers.blame import blame_cases
from judge.checkers.excerpts import checker_failure
from judge.checkers.function import check_by_function
from judge.checkers.headerless import InputCases, pairings, with_cases_named
from judge.checkers.headers import answer_sections
from judge.checkers.input_cases import Solvers, input_cases, split_input
from judge.checkers.pairing import Pairing
from judge.checkers.programs import Validator
from judge.checkers.streams import Span
from judge.errors import InvalidInputError, ProblemError
from judge.formats.problem_module import load_module
from judge.model.comparison import Finding
from judge.model.format import FramingStyle
from judge.model.program import ModuleSource
from judge.model.rules import Checker, Rules
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.text import MIB, decode_typed, one_line

_MOST_TO_SPLIT = 16 * MIB


class Judging:
    """One test's input and answer, against which outputs are checked."""

    def __init__(
        self, runner: Runner, rules: Rules, test_input: Spool, answer: Spool, solvers: Solvers
    ) -> None:
        self._runner, self._rules, self._solvers = runner, rules, solvers
        self._input, self.answer = test_input, answer

    def check(self, checker: Checker, output: Spool, names_cases: bool = True) -> Finding:
        """Raises ProblemError if the checker itself fails."""
        if checker.function:
            return self._by_function(checker.function, output)
        if checker.program is None:
            finding = built_in.check(self.answer, output, checker.comparison, self._rules.header)
            if finding.verdict is Verdict.AC or not names_cases or not (cases := self._headerless(output)):
                return finding
            return with_cases_named(
                finding, Span.whole(self.answer), Span.whole(output), checker.comparison, cases
            )
        validator = Validator(self._runner, checker)
        finding = validator.check(self._input, self.answer, output)
        if finding.verdict is Verdict.AC:
            return self.check(checker.after, output, names_cases) if checker.after else finding
        return self._blamed(finding, output, validator) if names_cases else finding

    def _headerless(self, output: Spool) -> InputCases | None:
        """The test's cases, if it has several and only the format tells them apart."""
        input_format = self._rules.format
        if (
            input_format.framing.style == FramingStyle.SINGLE
            or max(self._input.size, self.answer.size, output.size) > _MOST_TO_SPLIT
            or answer_sections(Span.whole(self.answer), self._rules.header)
        ):
            return None
        try:
            cases = split_input(decode_typed(self._input.read()), input_format)
        except (
            InvalidInputError,
            ProblemError,
        ):  # The verdict stands, and the report says why no case is shown.
            return None
        return input_cases(cases, input_format.framing, self._solvers) if len(cases) > 1 else None

    def _by_function(self, code: ModuleSource, output: Spool) -> Finding:
        source, input_format = decode_typed(self._input.read()), self._rules.format
        try:  # A guess at the format must not change what `check` is handed.
            cases = [] if getattr(input_format, "is_inferred", False) else split_input(source, input_format)
        except InvalidInputError as error:
            raise ProblemError(f"the test's input is invalid: {error}") from None
        values, inputs = (
            [case.value for case in cases],
            input_cases(cases, input_format.framing, self._solvers),
        )
        check = load_module(code).check
        return check_by_function(check, source, values, self.answer, output, self._rules.header, inputs)

    def _blamed(self, finding: Finding, output: Spool, validator: Validator) -> Finding:
        expected, got = Span.whole(self.answer), Span.whole(output)
        ask = partial(validator.check, self._input, self.answer)
        if found := answer_sections(expected, self._rules.header):
            pairing = Pairing(*found, got) if expected.size + got.size <= _MOST_TO_SPLIT else None
            return blame_cases(finding, pairing, ask, self._rules.names_every_case) or _whole(
                finding, None, expected, got
            )
        cases = self._headerless(output)
        by_lines = (
            next((each for each in pairings(expected, got, cases) if each.is_in_step), None)
            if cases
            else None
        )
        if by_lines and (named := blame_cases(finding, by_lines, ask, is_patient=False)):
            return dataclasses.replace(named, cases=len(by_lines))
        return _whole(finding, 1, expected, got)


def _whole(finding: Finding, case: int | None, expected: Span, got: Span) -> Finding:
    failure = checker_failure(case, expected, got, one_line(finding.message, 300) or "the checker rejects it")
    return dataclasses.replace(finding, failures=(failure,), wrong_cases=1 if case else 0)


def check_output(
    runner: Runner, rules: Rules, checker: Checker, test_input: Spool, answer: Spool, output: Spool
) -> Finding:
    """For one output, with no program at hand to run on single cases."""
    return Judging(runner, rules, test_input, answer, Solvers()).check(checker, output)
