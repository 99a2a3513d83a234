"""Judges an output with whichever kind of checker the problem has."""

import dataclasses
import time
from collections.abc import Callable
from functools import partial

from judge.checkers.built_in import check, gather
from judge.checkers.excerpts import checker_failure
from judge.checkers.function import check_by_function
from judge.checkers.headers import answer_sections
from judge.checkers.pairing import Pairing
from judge.checkers.programs import Validator
from judge.checkers.streams import Span
from judge.errors import InvalidInputError, ProblemError
from judge.formats.problem_module import load_module, reading_module
from judge.model.comparison import Failure, FailureKind, Finding
from judge.model.program import ModuleSource
from judge.model.rules import Checker, Rules
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.text import MIB, decode_typed, one_line

_BLAME_SECONDS = 1.5


def check_output(
    runner: Runner, rules: Rules, checker: Checker, test_input: Spool, answer: Spool, output: Spool
) -> Finding:
    """Raises ProblemError if the checker itself fails."""
    if checker.function:
        return _by_function(rules, checker.function, test_input, answer, output)
    if checker.program is None:
        return check(answer, output, checker.comparison, rules.header)
    validator = Validator(runner, checker)
    finding = validator.check(test_input, answer, output)
    if finding.verdict is not Verdict.AC:
        return _blame_cases(finding, rules, answer, output, partial(validator.check, test_input, answer))
    return (
        check_output(runner, rules, checker.after, test_input, answer, output) if checker.after else finding
    )


def _by_function(
    rules: Rules, code: ModuleSource, test_input: Spool, answer: Spool, output: Spool
) -> Finding:
    source = decode_typed(test_input.read())
    values: list[object] = []
    if module := reading_module(rules.format.source):
        try:
            values = [case.value for case in module.split(source, rules.format.framing)]
        except InvalidInputError as error:
            raise ProblemError(f"the test's input is invalid: {error}") from None
    return check_by_function(load_module(code).check, source, values, answer, output, rules.header)


def _blame_cases(
    finding: Finding, rules: Rules, answer: Spool, output: Spool, judge: Callable[[Spool], Finding]
) -> Finding:
    """A case may differ from the answer and yet be right, so the checker is asked about the cases.

    It is shown the answer with some of the candidate's cases put in, and the suspects are halved.
    """
    expected, got = Span.whole(answer), Span.whole(output)
    found = answer_sections(expected, rules.header)
    message = one_line(finding.message, 300) or "the checker rejects it"
    whole = checker_failure(None if found else 1, expected, got, message)
    unnamed = dataclasses.replace(finding, failures=(whole,), wrong_cases=0 if found else 1)
    if not found or answer.size + output.size > 16 * MIB:
        return unnamed
    pairing = Pairing(*found, got)
    paired = list(pairing.cases())
    failures = [*pairing.strays(), *(case for case in paired if isinstance(case, Failure))]
    places = dict(case for case in paired if not isinstance(case, Failure))
    official = [pairing.wanted.section(index).read() for index in range(len(pairing.wanted))]

    def verdict_with(numbers: list[int]) -> Finding:
        parts = list(official)
        for number in numbers:
            parts[number - 1] = pairing.given.section(places[number]).read().removesuffix(b"\n") + b"\n"
        return judge(Spool(b"".join(parts)))

    pending, deadline = [list(places)] if places else [], time.monotonic() + _BLAME_SECONDS
    try:
        if pending and verdict_with([]).verdict is not Verdict.AC:  # The answer file is no valid output.
            pending = []
        while pending and (rules.names_every_case or time.monotonic() < deadline + 10 * (not failures)):
            suspects = pending.pop()
            if (said := verdict_with(suspects)).verdict is Verdict.AC:
                continue
            if len(suspects) > 1:
                pending += [suspects[len(suspects) // 2 :], suspects[: len(suspects) // 2]]
                continue
            bodies = pairing.bodies(suspects[0], places[suspects[0]])
            failures.append(checker_failure(suspects[0], *bodies, one_line(said.message, 300)))
    except ProblemError:  # The verdict stands: the checker failed only on an output of our making.
        return unnamed
    if not failures:
        return unnamed
    if pending:
        message = f"{sum(map(len, pending))} more cases differ, and were not checked singly"
        failures.append(Failure(None, message=message, kind=FailureKind.VALUE))
    named = gather(finding.verdict, failures)
    return dataclasses.replace(finding, failures=named.failures, wrong_cases=named.wrong_cases)
