"""Tells the shrinker which inputs still fail, with as few runs as it can."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge.core.errors import ProblemError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.schema import Framing
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.reader import Case
from judge.schema.shrinking.reduction import Cases
from judge.search.answers import Answers
from judge.search.corpus import Miss
from judge.search.cross_tester import tester_for
from judge.search.plan import Plan
from judge.search.tester import BY_OUTPUT
from judge.search.validity import objection

_BATCH_BYTES, _MOST_SHARING, _MOST_ALONE = 60_000, 500, 64
_SMALL_BYTES, _PATIENCE = 2000, 1.0


@dataclass(frozen=True)
class ShrinkTarget:
    """A failure to make smaller. Its arguments and files stay as they are."""

    plan: Plan
    candidate: Program
    miss: Miss
    attempts: int = 1
    """How often an input is tried; more than once for a program that is not deterministic."""
    hears_every_witness: bool = False

    @property
    def verdict(self) -> Verdict:
        return self.miss.result.verdict

    @property
    def shares_runs(self) -> bool:
        """Whether many small inputs can share a process, each as one case of a file."""
        rules = self.plan.rules
        has_cases = self.plan.has_read and rules.schema.framing.max_cases > 1
        return self.verdict in BY_OUTPUT and has_cases and not (rules.checker.program or self.plan.rivals)

    def input(self, text: str) -> Input:
        given = self.miss.given
        return replace(given, stdin=text.encode(), case_bytes=(), basis=self.plan.basis)

    def lightened(self) -> "ShrinkTarget":
        """Without the long texts, for sending with every step."""
        return replace(self, miss=Miss(self.input(""), replace(self.miss.result, failures=()), "", None))


class OutOfTimeError(Exception):
    pass


class ShrinkOracle:
    def __init__(self, runner: Runner, target: ShrinkTarget, cut_off: float | None, seconds: float) -> None:
        plan = target.plan
        self._runner, self._target, self._deadline = runner, target, time.monotonic() + seconds
        self._tester = tester_for(runner, plan, target.candidate)
        self._cut_off = cut_off or self._tester.judged.seconds
        self._needs_answer = (
            target.verdict in BY_OUTPUT and not plan.rivals
        ) or plan.rules.checker.interactive
        self.framing = plan.rules.schema.framing if plan.has_read else Framing()
        self.shares_runs = target.shares_runs
        self.runs = 0
        self.unanswered = 0
        """How many inputs were passed over because the reference or the checker could not take them."""

    def check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTimeError

    def confirm(self, text: str) -> Miss | None:
        """By ordinary runs of the reference and of the candidate, under the real limits."""
        target, given = self._target, self._target.input(text)
        answer = Answers(self._runner, target.plan, None if self._needs_answer else 3 * _PATIENCE).confirmed(
            given
        )
        if answer is None and self._needs_answer:
            return None
        for _ in range(1 if target.attempts == 1 else 20):
            miss = self._tester.miss(given, answer)
            if miss and miss.result.verdict is target.verdict:
                return miss
        return None

    def first_failing(self, options: Iterator[Cases]) -> Cases | None:
        most = _MOST_SHARING if self.shares_runs else 4
        while batch := _taken(options, most):
            suspects = self._suspects(batch) if self.shares_runs else batch
            for start in range(0, len(suspects), _MOST_ALONE):
                if found := self._first_alone(suspects[start : start + _MOST_ALONE]):
                    return found
            most = max(most, min(2 * most, _MOST_ALONE))
        return None

    def _suspects(self, batch: list[Cases]) -> list[Cases]:
        """Those that fail in company are only suspects, until one fails alone."""
        suspects = [option for option in batch if len(option) > 1]
        for cases in framing.pack((option[0] for option in batch if len(option) == 1), self.framing):
            suspects += [(case,) for case in self._wrong_in_company(cases)]
        return suspects

    def _wrong_in_company(self, cases: list[Case]) -> list[Case]:
        """All of them, if one run cannot tell."""
        if len(cases) <= max(2, self.framing.min_cases - 1):
            return cases
        given = self._target.input(framing.join(cases, self.framing))
        if (answer := self._answers([given]).quick(given)) is None:
            return cases
        self.runs += 1
        if (miss := self._tester.miss(given, answer, self._cut_off)) is None:
            return []
        if miss.result.verdict not in BY_OUTPUT or miss.result.cases != len(cases):
            return cases
        named = [
            cases[each.case - 1] for each in miss.result.failures if each.case and each.case <= len(cases)
        ]
        return sorted(named, key=lambda case: (len(case.text), case.text))[:12] or cases

    def _first_alone(self, options: Sequence[Cases]) -> Cases | None:
        target, has_read = self._target, self._target.plan.has_read
        by_input = {target.input(framing.join(option, self.framing)): option for option in options}
        # Most edits of bare text are invalid, and could hang any program.
        inputs = [given for given in by_input if has_read or self._is_admitted(given)]
        answers = self._answers(inputs)

        def answer_to(given: Input) -> Spool | None:
            self.check_time()
            return answers.quick(given) if self._needs_answer else None

        for given, mark in zip(inputs, self._tester.screen(inputs, answer_to, self._cut_off), strict=True):
            self.runs += 1
            if given in answers.faults or mark.verdict is Verdict.JE:
                self.unanswered += 1
                continue
            fails = mark.verdict is target.verdict or self._fails_again(given, answer_to(given))
            if fails and (not has_read or self._is_admitted(given)):
                return by_input[given]
        return None

    def _fails_again(self, given: Input, answer: Spool | None) -> bool:
        for _ in range(self._target.attempts - 1):
            self.runs += 1
            with contextlib.suppress(ProblemError):  # The checker cannot take it, so it shows nothing.
                miss = self._tester.miss(given, answer, self._cut_off)
                if miss and miss.result.verdict is self._target.verdict:
                    return True
        return False

    def _answers(self, inputs: Sequence[Input]) -> Answers:
        self.check_time()
        is_small = all(len(given.read()) < _SMALL_BYTES for given in inputs)
        answers = Answers(self._runner, self._target.plan, _PATIENCE if is_small else None)
        if self._needs_answer:
            answers.expect(inputs)
        return answers

    def _is_admitted(self, given: Input) -> bool:
        self.check_time()
        return not objection(self._runner, self._target.plan, given, self._target.hears_every_witness)


def _taken(options: Iterator[Cases], most: int) -> list[Cases]:
    batch, size = [], 0
    for option in options:
        batch.append(option)
        size += sum(len(case.text) for case in option)
        # One of several cases cannot share a run, so nothing is gained by looking further.
        if len(batch) == most or size > _BATCH_BYTES or (len(option) > 1 and len(batch) >= 4):
            break
    return batch
