"""Judges an output with whichever kind of checker the problem has.

What only some checkers or a rejection need is imported late, since most runs are quick and accepted.
"""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from judge.checking import built_in
from judge.core.comparison import Finding
from judge.core.rules import Checker, Rules
from judge.core.spool import Spool
from judge.core.text import is_utf8
from judge.core.verdict import Verdict
from judge.sandbox.runner import Runner

if TYPE_CHECKING:
    from judge.checking.by_case import ByCase
    from judge.checking.input_cases import Solver


@dataclass
class Judging:
    """One test's input and answer, against which outputs are checked."""

    runner: Runner
    rules: Rules
    test_input: Spool
    answer: Spool
    reference: "Solver | None" = None
    candidate: "Solver | None" = None
    """These are run on some of the cases, if it is unclear where each answer ends."""

    def check(self, checker: Checker, output: Spool, names_cases: bool = True) -> Finding:
        """Raises ProblemError if the checker itself fails."""
        if self.rules.tests_encoding:
            output = _as_utf8(output, self.rules.tests_encoding)
        if checker.function:
            return self._by_case(output).check(checker.function)
        if checker.program is None:
            finding = built_in.check(self.answer, output, checker.comparison, self.rules.header)
            if finding.verdict is Verdict.AC or not (names_cases and self.rules.schema.source):
                return finding
            return self._by_case(output).named(finding, checker.comparison)
        from judge.checking.programs import Validator

        ask = partial(Validator(self.runner, checker).check, self.test_input, self.answer)
        if (finding := ask(output)).verdict is Verdict.AC:
            return self.check(checker.after, output, names_cases) if checker.after else finding
        return self._by_case(output).blamed(finding, ask) if names_cases else finding

    def _by_case(self, output: Spool) -> "ByCase":
        from judge.checking.by_case import ByCase

        return ByCase(self.rules, self.test_input, self.answer, output, self.reference, self.candidate)


def _as_utf8(output: Spool, encoding: str) -> Spool:
    """An executable cannot be converted as a source is, so it prints what the answer held at first."""
    data = output.read()
    if is_utf8(data):
        return output
    return Spool(data.decode(encoding, "backslashreplace").encode())


def check_output(
    runner: Runner, rules: Rules, checker: Checker, test_input: Spool, answer: Spool, output: Spool
) -> Finding:
    """For one output, with no program at hand to run on single cases."""
    return Judging(runner, rules, test_input, answer).check(checker, output)
