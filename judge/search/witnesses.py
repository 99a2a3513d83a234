"""Whether an input that was made from an inferred format may be used to accuse a program.

A validator decides. Without one, the right solutions are witnesses: they were written for the inputs that
the statement allows, and tend to give themselves away on any other.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from judge.core.errors import ProblemError, UnavailableError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import one_line
from judge.core.verdict import Verdict
from judge.grading.trial import Trial
from judge.problems.generation.reference import Reference, ReferenceTooSlowError
from judge.sandbox.runner import Runner

_SMALL_BYTES = 1000
"""No right solution is slow on a valid input of this size, and its reading can be followed token by token."""
_MOST_ACCEPTED = 6
_QUICK_ACCEPTED = 2
_MOST_SANITIZED = 2
_MOST_KNOWN = 12


class Standing(StrEnum):
    VALID = "valid"
    INVALID = "invalid"
    UNDOUBTED = "undoubted"
    DOUBTFUL = "doubtful"


class Finding(NamedTuple):
    standing: Standing
    reason: str = ""

    @property
    def usable(self) -> bool:
        return self.standing in (Standing.VALID, Standing.UNDOUBTED)


class Jury:
    def __init__(
        self,
        runner: Runner,
        rules: Rules,
        reference: Program,
        accepted: Sequence[Program] = (),
        validate: Callable[[str], str] | None = None,
    ) -> None:
        """`validate` gives its complaint about an input, or ""."""
        self._runner, self._program, self._validate = runner, reference, validate
        self._rules = replace(rules, lenient=False, debug=False, ignore_prompts=False)
        others = [each for each in accepted if each.content != reference.content][:_MOST_ACCEPTED]
        self._quick: list[_Witness] = [
            _Witness(runner, self._rules, each) for each in others[:_QUICK_ACCEPTED]
        ]
        self._slow: list[_Witness] = [
            _Witness(runner, self._rules, each) for each in others[_QUICK_ACCEPTED:]
        ]
        if rules.checker.program:  # A checker may refuse even the reference's answer to a forbidden input.
            self._quick.append(_Witness(runner, self._rules, reference))
        sanitized = [each for each in (reference, *others) if each.language.sanitize][:_MOST_SANITIZED]
        self._slow += [_Witness(runner, replace(self._rules, debug=True), each) for each in sanitized]
        if not rules.checker.interactive and not rules.input_file:
            self._slow.append(_ReadingWitness(runner, self._rules, reference))
        self._known: list[str] = []
        self._reliable: dict[_Witness, bool] = {}

    @cached_property
    def _reference(self) -> Reference:
        return Reference(self._runner, self._program, self._rules)

    def calibrate(self, texts: Iterable[str]) -> None:
        """Names inputs that are known to be valid. A witness that objects to one of them is not heard."""
        self._known = list(islice(texts, _MOST_KNOWN))
        self._reliable.clear()

    def examine(self, text: str, thorough: bool = True) -> Finding:
        """Unless `thorough`, only the witnesses that are quick to hear."""
        if self._validate:
            complaint = self._validate(text)
            return Finding(Standing.INVALID, complaint) if complaint else Finding(Standing.VALID)
        reference, data = self._reference, text.encode()
        try:
            answer = reference.answer(Input(data))
        except ProblemError as error:
            if isinstance(error, ReferenceTooSlowError) and len(data) > _SMALL_BYTES:
                return Finding(Standing.UNDOUBTED)
            return Finding(Standing.DOUBTFUL, one_line(str(error), 200))
        for witness in self._quick + self._slow if thorough else self._quick:
            objection = witness.objection(data, answer) if self._reliable.get(witness, True) else ""
            if objection and self._is_reliable(witness):
                return Finding(Standing.DOUBTFUL, objection)
        return Finding(Standing.UNDOUBTED)

    def _is_reliable(self, witness: "_Witness") -> bool:
        """Asked only of one that objects, since most never do."""
        if witness not in self._reliable:
            self._reliable[witness] = not any(witness.objection(*known) for known in self._known_answers)
        return self._reliable[witness]

    @cached_property
    def _known_answers(self) -> list[tuple[bytes, Spool]]:
        answers = []
        for data in map(str.encode, self._known):
            try:
                answers.append((data, self._reference.answer(Input(data))))
            except ReferenceTooSlowError:  # A brute force need not manage every real test.
                continue
        return answers


class _Witness:
    """A right solution. It objects if it crashes, trips a sanitizer or disagrees with the reference."""

    def __init__(self, runner: Runner, rules: Rules, program: Program) -> None:
        self._runner, self._rules, self._program = runner, rules, program

    @cached_property
    def _trial(self) -> Trial | None:
        try:
            trial = Trial(self._runner, self._rules, self._program)
        except UnavailableError:  # Its language is not installed, so it has nothing to say.
            return None
        return None if trial.build.failure else trial

    def objection(self, data: bytes, answer: Spool) -> str:
        if self._trial is None:
            return ""
        result, _ = self._trial.test(Input(data), answer, cut_off=self._trial.seconds)
        is_only_slow = result.verdict in (Verdict.TLE, Verdict.MLE) and len(data) > _SMALL_BYTES
        if result.verdict is Verdict.AC or is_only_slow:
            return ""
        build = " with sanitizers" if self._rules.debug else ""
        return f"{self._program.name}, a right solution, gets {result.verdict} on it{build}"


class _ReadingWitness(_Witness):
    """It objects if it answers without having read all of the input."""

    def objection(self, data: bytes, answer: Spool) -> str:
        if self._trial is None or len(data) > _SMALL_BYTES:
            return ""
        trial = self._trial
        outcome = trial.observe(
            Input(data), cut_off=trial.seconds, expected_bytes=answer.size, paced=True
        ).outcome
        is_as_usual = outcome.succeeded and outcome.stdout.read() == answer.read()
        if is_as_usual and data[outcome.input_read :].strip():
            return f"{self._program.name}, the reference, leaves part of it unread"
        return ""
