"""Keeps an input that the statement may forbid from accusing a program.

The validators decide. Without any, the right solutions are witnesses to a guessed input: they were written
for the inputs that the statement allows, and tend to give themselves away on any other.
"""

import re
from dataclasses import replace
from functools import cached_property

from judge.checking.output_checker import OutputChecker
from judge.core.errors import ProblemError, UnavailableError
from judge.core.input import Basis, Input, spool_of
from judge.core.program import Program
from judge.core.spool import Spool
from judge.core.text import one_line
from judge.core.verdict import Verdict
from judge.problems.generation.reference import ReferenceTooSlowError
from judge.problems.validation import InputCheck
from judge.programs.constants import constants_of
from judge.sandbox.runner import Runner
from judge.search.answers import Answers
from judge.search.corpus import Miss
from judge.search.learning import fits_job
from judge.search.plan import Plan
from judge.search.tester import Tester

_SMALL_BYTES = 1000
"""No right solution is slow on a valid input of this size, and its reading can be followed token by token."""
_MOST_QUICK, _MOST_SANITIZED = 2, 2
_PATIENCE, _PATIENCE_IF_LARGE = 3.0, 1.5
_NO_NUMBER, _LEAST_INFINITY = re.compile(rb"[-+]?(nan|NaN|inf|Inf|Infinity)"), 10**8
_ASSERTION = re.compile(r"Assertion .* failed|AssertionError|assertion failed")
_last: list["_Witnesses"] = []
"""Trying the witnesses on the known inputs takes many runs, so a worker keeps the last ones."""


def objection(
    runner: Runner, plan: Plan, given: Input, thorough: bool = True, with_witnesses: bool = True
) -> str | None:
    """Why the input may not accuse, if so. Unless `thorough`, only the quick witnesses are heard."""
    if plan.admits and not plan.admits(given):
        return "it is of another class of input"
    if fault := InputCheck(runner, plan.validators).fault(given):
        return fault
    if not (with_witnesses and plan.reference):
        return None
    if refusal := _refusal_by_the_checker(runner, plan, plan.reference, given):
        return refusal
    if not (plan.rules.schema.is_inferred and plan.basis_of(given).is_guess):
        return None
    if not _last or (_last[0].runner, _last[0].plan) != (runner, plan):
        _last[:] = [_Witnesses(runner, plan, plan.reference)]
    return _last[0].objection(given, thorough)


def _refusal_by_the_checker(runner: Runner, plan: Plan, reference: Program, given: Input) -> str | None:
    """A checker trusts the answer when it judges others, so an answer that it refuses can accuse nobody."""
    checker = plan.rules.checker
    if not checker.program or checker.interactive:
        return None
    if (answer := Answers(runner, plan, _PATIENCE).confirmed(given)) is None:
        return None
    checking = OutputChecker(runner, plan.rules, checker, spool_of(given.stdin), answer)
    try:
        finding = checking.check(answer, names_cases=False)
    except ProblemError as error:  # On a valid input, that is reported where it judges the candidate.
        return one_line(str(error), 200) if plan.basis_of(given).is_guess else None
    if finding.verdict is Verdict.AC:
        return None
    return f"the checker refuses the answer of {reference.name}: {one_line(finding.message, 200)}"


def breaks_the_format(runner: Runner, plan: Plan, given: Input) -> bool:
    """Inputs are written without being read back, so one that is about to accuse is read once."""
    schema = plan.rules.schema
    if plan.validators or plan.rules.function or not plan.has_read or fits_job(runner, plan.rules, given):
        return False
    from judge.schema.parts.beyond import steps_needed  # Most searches have a written format.

    return not (schema.is_inferred and steps_needed(schema, given.read().decode(errors="replace")))


def asserts_a_guarantee(plan: Plan, miss: Miss) -> bool:
    """Whether the program's own assertion stopped it, where the input may break an unread guarantee."""
    is_in_doubt = bool(plan.unread) and plan.basis_of(miss.given).is_guess
    return is_in_doubt and miss.result.verdict is Verdict.RE and bool(_ASSERTION.search(miss.result.stderr))


def may_outgrow_a_brute_force(given: Input) -> bool:
    """If not, a reference that gives no answer to it has more likely hung on a broken rule."""
    data = given.read()
    return len(data) > _SMALL_BYTES or bool(re.search(rb"(?<![.\d])\d{4}", data))


class _Witnesses:
    def __init__(self, runner: Runner, plan: Plan, reference: Program) -> None:
        self.runner, self.plan = runner, plan
        rules = replace(plan.rules, lenient=False, debug=False, ignore_prompts=False)
        strict, debug = replace(plan, rules=rules), replace(plan, rules=replace(rules, debug=True))
        others = [_Witness(runner, strict, each) for each in plan.witnesses]
        self._quick, self._slow = others[:_MOST_QUICK], others[_MOST_QUICK:]
        sanitized = [each for each in (reference, *plan.witnesses) if each.language.sanitize]
        self._slow += [_Witness(runner, debug, each) for each in sanitized[:_MOST_SANITIZED]]
        # Right solutions stop early on special cases, so this one is heard only where the layout is in doubt.
        is_understood = rules.schema.basis is Basis.STATEMENT and not plan.unread
        if not (is_understood or rules.checker.interactive or rules.input_file or rules.function):
            self._slow.append(_ReadingWitness(runner, strict, reference))
        declared = (*constants_of(reference), 2**31 - 1, 2**31, 2**63 - 1, 2**63)
        self._infinities = {b"%d" % each for each in declared if each >= _LEAST_INFINITY}
        self._reliable: dict[_Witness, bool] = {}

    def objection(self, given: Input, thorough: bool) -> str | None:
        answers = Answers(self.runner, self.plan, _PATIENCE)
        if (answer := answers.confirmed(given)) is None:
            fault = answers.faults[given]
            is_only_slow = isinstance(fault, ReferenceTooSlowError) and may_outgrow_a_brute_force(given)
            return None if is_only_slow else one_line(str(fault), 200)
        if not answer.size and self._known_answers and all(known.size for _, known in self._known_answers):
            return "the reference prints nothing for it, unlike for any test"
        if token := self._token_of_giving_up(given, answer):
            return f"the reference prints {token} for it, as if it had no answer"
        for witness in self._quick + self._slow if thorough else self._quick:
            if self._reliable.get(witness) is False:
                continue
            if (reason := witness.objection(given, answer)) and self._is_reliable(witness):
                return reason
        return None

    def _token_of_giving_up(self, given: Input, answer: Spool) -> str | None:
        """What a program prints when a guarantee is broken: its own infinity, or not a number at all."""
        infinities = self._infinities if self.plan.unread else ()
        tokens = answer.read(0, _SMALL_BYTES * 10).split()
        odd = {each for each in tokens if _NO_NUMBER.fullmatch(each) or each.lstrip(b"-") in infinities}
        if odd:  # Seldom, so the input and the known answers are split only now.
            odd.difference_update(
                given.read().split(), *(each.read().split() for _, each in self._known_answers)
            )
        return min(odd).decode() if odd else None

    def _is_reliable(self, witness: "_Witness") -> bool:
        """Asked only of one that objects, since most never do."""
        if witness not in self._reliable:
            self._reliable[witness] = not any(witness.objection(*known) for known in self._known_answers)
        return self._reliable[witness]

    @cached_property
    def _known_answers(self) -> list[tuple[Input, Spool]]:
        """A brute force need not manage every real test."""
        answers = Answers(self.runner, self.plan, _PATIENCE)
        return [(given, answer) for given in self.plan.known_inputs if (answer := answers.confirmed(given))]


class _Witness:
    """A right solution. It objects if it crashes, trips a sanitizer or disagrees with the reference."""

    def __init__(self, runner: Runner, plan: Plan, program: Program) -> None:
        self._runner, self._plan, self._program = runner, plan, program

    @cached_property
    def _tester(self) -> Tester | None:
        try:
            tester = Tester(self._runner, self._plan, self._program)
        except UnavailableError:  # Its language is not installed, so it has nothing to say.
            return None
        return None if tester.judged.build.failure else tester

    def objection(self, given: Input, answer: Spool) -> str | None:
        if self._tester is None:
            return None
        is_large = len(given.read()) > _SMALL_BYTES
        cut_off = min(self._tester.judged.seconds, _PATIENCE_IF_LARGE) if is_large else None
        (mark,) = self._tester.screen([given], lambda _: answer, cut_off)
        is_only_slow = mark.verdict in (Verdict.TLE, Verdict.MLE) and is_large
        if mark.verdict is Verdict.AC or is_only_slow:
            return None
        build = " with sanitizers" if self._plan.rules.debug else ""
        return f"{self._program.name}, a right solution, gets {mark.verdict} on it{build}"


class _ReadingWitness(_Witness):
    """It objects if it answers without having read all of the input."""

    def objection(self, given: Input, answer: Spool) -> str | None:
        data = given.read()
        if self._tester is None or len(data) > _SMALL_BYTES:
            return None
        judged = self._tester.judged
        outcome = judged.observe(
            given, cut_off=judged.seconds, expected_bytes=answer.size, paced=True
        ).outcome
        is_as_usual = outcome.succeeded and outcome.stdout.read() == answer.read()
        if is_as_usual and data[outcome.input_read :].strip():
            return f"{self._program.name}, the reference, leaves part of it unread"
        return None
