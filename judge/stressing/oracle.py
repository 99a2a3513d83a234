"""Tells the shrinker which inputs still fail, with as few runs as it can."""

import time
from collections.abc import Iterator
from itertools import islice

from judge.errors import ProblemError
from judge.formats import framing
from judge.formats.reader import Case
from judge.generation.reference import Reference
from judge.grading.trial import Trial
from judge.languages.problem_programs import build_problem_program
from judge.model.results.grade import TestResult
from judge.model.verdict import Verdict
from judge.shrinking.fields import order
from judge.spool import Spool
from judge.stressing.plan import Plan
from judge.stressing.rounds import Miss, judged
from judge.text import MIB

_BATCH_BYTES = 60_000
_BY_OUTPUT = (Verdict.WA, Verdict.PE)


class OutOfTimeError(Exception):
    pass


class Oracle:
    def __init__(
        self, trial: Trial, reference: Reference, plan: Plan, verdict: Verdict, seconds: float
    ) -> None:
        self.runs = 0
        self.attempts = 1
        """How often an input is tried; more than once for a program that is not deterministic."""
        self.cut_off = trial.seconds
        self.batches = (
            verdict in _BY_OUTPUT
            and plan.rules.format.framing.max_cases > 1
            and not plan.rules.checker.program
        )
        """Whether many small edits can share a process, each as one case of a file."""
        self._trial, self._reference, self._plan, self._verdict = trial, reference, plan, verdict
        self._deadline = time.monotonic() + seconds
        self._validator = plan.validator and build_problem_program(trial.runner, plan.validator, "validator")

    def check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTimeError

    def _run(self, text: str) -> Miss:
        self.check_time()
        self.runs += 1
        rules, data = self._plan.rules, text.encode()
        if self._verdict in _BY_OUTPUT or rules.checker.interactive:
            return judged(self._trial, text, self._reference.answer(data), self.cut_off)
        # A crash or a timeout shows without the answer.
        run = self._trial.run(Spool(data), Spool(), rules.checker, cut_off=self.cut_off)
        return Miss(text, TestResult("input", run.verdict or Verdict.AC), "")

    def fails(self, text: str) -> bool:
        return any(self._run(text).result.verdict is self._verdict for _ in range(self.attempts))

    def first_text(self, options: Iterator[str]) -> str | None:
        for text in options:
            try:
                if self.is_valid(text) and self.fails(text):
                    return text
            except ProblemError:  # The reference cannot take it, so the validator was too lax.
                continue
        return None

    def is_valid(self, text: str) -> bool:
        self.check_time()
        if not self._validator:
            return True
        outcome = self._trial.runner.run(
            self._validator.command(10, 2048 * MIB, MIB, "author", stdin=Spool(text.encode()))
        )
        return not outcome.stopped and outcome.exit_code in (0, 42)

    def first_cases(self, options: Iterator[tuple[Case, ...]]) -> tuple[Case, ...] | None:
        layout = self._plan.rules.format.framing
        for option in options:
            if not self.batches or len(option) > 1:
                if self.fails(framing.join(option, layout)):
                    return option
                continue
            batch, size, rest = [option[0]], len(option[0].text), []
            for other in islice(options, min(layout.max_cases, 500) - 1):
                (batch.append(other[0]) if len(other) == 1 else rest.append(other))
                if rest or (size := size + len(other[0].text)) > _BATCH_BYTES:
                    break
            if found := self._first_of_batch(batch) or self.first_cases(iter(rest)):
                return found
        return None

    def _first_of_batch(self, cases: list[Case]) -> tuple[Case, ...] | None:
        """Those that fail in company are only suspects, until one fails alone."""
        layout = self._plan.rules.format.framing
        for batch in framing.pack(cases, layout):
            suspects = batch
            if len(batch) > 2:
                result = self._run(framing.join(batch, layout)).result
                if result.verdict is Verdict.AC:
                    continue
                named = [batch[f.case - 1] for f in result.failures if f.case and f.case <= len(batch)]
                if result.verdict in _BY_OUTPUT and result.cases == len(batch) and named:
                    suspects = sorted(named, key=lambda case: (len(case.text), order(case)))[:12]
            for case in suspects:
                if self.fails(framing.join([case], layout)):
                    return (case,)
        return None
