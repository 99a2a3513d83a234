"""Tells the shrinker which inputs still fail, with as few runs as it can."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from judge.core.errors import ProblemError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.rules import Rules
from judge.core.schema import Framing
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.grading.trial import Trial
from judge.problems.generation.reference import Reference
from judge.programs.repeating import run_each
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.shrinking.descent import Cases
from judge.search.rounds import BY_OUTPUT, Miss, crash_on, judged

_BATCH_BYTES, _MOST_SHARING, _MOST_FORKED = 60_000, 500, 64
_SMALL_BYTES, _PATIENCE = 2000, 1.0


@dataclass(frozen=True)
class Target:
    """A way of failing, and all that it takes to look for it."""

    rules: Rules
    reference: Program
    candidate: Program
    verdict: Verdict
    admits: Callable[[Runner, str], bool] | None = None
    """Whether an input is valid, beyond what the format says."""
    attempts: int = 1
    """How often an input is tried; more than once for a program that is not deterministic."""

    @property
    def shares_runs(self) -> bool:
        """Whether many small inputs can share a process, each as one case of a file."""
        rules = self.rules
        return self.verdict in BY_OUTPUT and rules.schema.framing.max_cases > 1 and not rules.checker.program


class OutOfTimeError(Exception):
    pass


class Oracle:
    def __init__(
        self, runner: Runner, target: Target, cut_off: float | None, seconds: float, is_described: bool
    ) -> None:
        self._runner, self._target, self._cut_off = runner, target, cut_off
        self._deadline = time.monotonic() + seconds
        self._is_described = is_described
        self._trial = Trial(runner, target.rules, target.candidate, reference=target.reference)
        self._reference = Reference(runner, target.reference, target.rules)
        self._needs_answer = target.verdict in BY_OUTPUT or target.rules.checker.interactive
        self.framing = target.rules.schema.framing if is_described else Framing()
        self.shares_runs = target.shares_runs and is_described
        self.runs = 0
        self.unanswered = 0
        """How many inputs were passed over because the reference could not take them."""

    def check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTimeError

    def confirm(self, text: str) -> Miss | None:
        """By ordinary runs of the reference and of the candidate, under the real limits."""
        try:
            answer = self._reference.answer(
                Input(text.encode()), seconds=None if self._needs_answer else 3 * _PATIENCE
            )
        except (
            ProblemError
        ):  # A crash or a timeout can be shown without the answer, but a wrong output cannot.
            if self._needs_answer:
                return None
            answer = None
        for _ in range(1 if self._target.attempts == 1 else 20):
            miss = judged(self._trial, text, answer) if answer else crash_on(self._trial, text)
            if miss and miss.result.verdict is self._target.verdict:
                return miss
        return None

    def first_failing(self, options: Iterator[Cases]) -> Cases | None:
        most = _MOST_SHARING if self.shares_runs else 4
        while batch := _taken(options, most):
            if found := self._first_alone(self._suspects(batch) if self.shares_runs else batch):
                return found
            most = max(most, min(2 * most, _MOST_FORKED))
        return None

    def _suspects(self, batch: list[Cases]) -> Sequence[Cases]:
        """Those that fail in company are only suspects, until one fails alone."""
        suspects = [option for option in batch if len(option) > 1]
        for cases in framing.pack((option[0] for option in batch if len(option) == 1), self.framing):
            text = framing.join(cases, self.framing)
            answer = self._answer(text) if len(cases) > max(2, self.framing.min_cases - 1) else None
            result = self._judged(text, answer).result if answer else None
            if result and result.verdict is Verdict.AC:
                continue
            if result and result.verdict in BY_OUTPUT and result.cases == len(cases):
                named = [
                    cases[each.case - 1] for each in result.failures if each.case and each.case <= len(cases)
                ]
                cases = sorted(named, key=lambda case: (len(case.text), case.text))[:12] or cases
            suspects += [(case,) for case in cases]
        return suspects

    def _first_alone(self, options: Sequence[Cases]) -> Cases | None:
        for start in range(0, len(options), _MOST_FORKED):
            texts = {
                framing.join(option, self.framing): option for option in options[start : start + _MOST_FORKED]
            }
            if not self._is_described:  # Most edits of bare text are invalid, and could hang any program.
                texts = {text: option for text, option in texts.items() if self._is_admitted(text)}
            answers, outputs = self._by_forking([text.encode() for text in texts])
            for index, (text, option) in enumerate(texts.items()):
                answer = answers[index] if index < len(answers) else None
                if index < len(outputs) and (
                    not self._needs_answer or (answer and answer.read() == outputs[index].read())
                ):
                    self.runs += 1
                elif self._fails(text, answer) and (not self._is_described or self._is_admitted(text)):
                    return option
        return None

    def _by_forking(self, inputs: list[bytes]) -> tuple[list[Spool], list[Spool]]:
        """From scripts: the answers, and the outputs of runs that ended well, for the first few inputs."""
        self.check_time()
        rules = self._target.rules
        if (
            rules.checker.interactive
            or rules.input_file
            or rules.output_file
            or sum(map(len, inputs)) > _BATCH_BYTES
        ):
            return [], []
        answers = self._reference.quick_answers(inputs) if self._needs_answer else []
        if self._target.attempts > 1 or self._target.verdict is Verdict.TLE:
            return answers, []
        return answers, run_each(
            self._runner, self._trial.build, [((), data) for data in inputs], rules.limits
        )

    def _fails(self, text: str, answer: Spool | None) -> bool:
        if self._needs_answer and (answer := answer or self._answer(text)) is None:
            self.unanswered += 1
            return False
        return any(self._verdict(text, answer) is self._target.verdict for _ in range(self._target.attempts))

    def _answer(self, text: str) -> Spool | None:
        self.check_time()
        try:
            return self._reference.answer(
                Input(text.encode()), seconds=_PATIENCE if len(text) < _SMALL_BYTES else None
            )
        except ProblemError:  # It is a brute force and this is beyond it, or the format is too lax.
            return None

    def _judged(self, text: str, answer: Spool) -> Miss:
        self.check_time()
        self.runs += 1
        return judged(self._trial, text, answer, self._cut_off or self._trial.seconds)

    def _verdict(self, text: str, answer: Spool | None) -> Verdict | None:
        if answer is not None:
            try:
                return self._judged(text, answer).result.verdict
            except ProblemError:  # The checker cannot take this input, so it shows nothing.
                self.unanswered += 1
                return None
        self.check_time()
        self.runs += 1
        trial = self._trial  # A crash or a timeout shows without the answer.
        return trial.observe(Input(text.encode()), cut_off=self._cut_off or trial.seconds).verdict

    def _is_admitted(self, text: str) -> bool:
        self.check_time()
        return self._target.admits is None or self._target.admits(self._runner, text)


def _taken(options: Iterator[Cases], most: int) -> list[Cases]:
    batch, size = [], 0
    for option in options:
        batch.append(option)
        size += sum(len(case.text) for case in option)
        # One of several cases cannot share a run, so nothing is gained by looking further.
        if len(batch) == most or size > _BATCH_BYTES or (len(option) > 1 and len(batch) >= 4):
            break
    return batch
