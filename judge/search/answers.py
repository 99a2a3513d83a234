"""The reference's answers, as far as it can give them."""

import contextlib
import re
import time
from collections.abc import Iterator, Sequence

from judge.checking.effects import effects_of, has_exited
from judge.core.errors import ProblemError
from judge.core.input import Input
from judge.core.problem import Test
from judge.core.schema import FramingStyle
from judge.core.spool import Spool
from judge.problems.generation.reference import Reference
from judge.programs.observer import Observation
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.reader import Case
from judge.search.corpus import with_effects
from judge.search.plan import Plan

_CRASH = re.compile(
    rb"(?m)^(Traceback \(most recent|Exception in thread |Node\.js v\d|goroutine \d+ \["
    rb"|thread .* panicked at|Unhandled [Ee]xception)"
)
"""These runtimes end a crash with an exit code that a program might also choose."""


def bytes_of(answer: Spool | None) -> bytes | None:
    return None if answer is None else answer.read()


def stored_answer(test: Test) -> Spool:
    return with_effects(Spool.of_file(test.answer.path), test.effects)


class Answers:
    """An answer is None if the plan has no reference, or if the reference failed, as `faults` then tells."""

    def __init__(self, runner: Runner, plan: Plan, patience: float | None = None) -> None:
        self.faults: dict[Input, ProblemError] = {}
        self.seconds = 0.0
        self._plan, self._patience = plan, patience
        self._reference = Reference(runner, plan.reference, plan.rules) if plan.reference else None
        self._known: dict[Input, Spool | None] = {}
        self._unconfirmed: set[Input] = set()
        self._coming: Iterator[tuple[Input, Observation]] = iter(())

    def __contains__(self, given: Input) -> bool:
        return given in self._known

    def expect(self, inputs: Sequence[Input]) -> None:
        """These will be asked for, in this order, so shortcuts can be taken."""
        if self._reference and not (self._plan.rules.checker.interactive or self._plan.compares_files):
            self._answer_in_one_run(self._reference, inputs)
            new = [given for given in dict.fromkeys(inputs) if given not in self._known]
            observations = self._reference.observer.observe_each(new, cut_off=self._patience)
            self._coming = zip(new, observations, strict=True)

    def quick(self, given: Input) -> Spool | None:
        """An answer that may pass a program, but not fail one."""
        started = time.monotonic()
        while given not in self._known:
            self._learn(*next(self._coming, (given, None)))
        self.seconds += time.monotonic() - started
        return self._known[given]

    def confirmed(self, given: Input) -> Spool | None:
        """From an ordinary run."""
        if given not in self._known or given in self._unconfirmed:
            self._learn(given, None)
        return self._known[given]

    def _learn(self, given: Input, seen: Observation | None) -> None:
        self._known[given], reference = None, self._reference
        self._unconfirmed.discard(given)
        try:
            if self._plan.rules.checker.interactive:
                self._known[given] = Spool()  # The interactor decides from the input.
            elif seen and seen.by_shortcut:
                self._known[given] = seen.output
                self._unconfirmed.add(given)
            elif reference:
                collect = ("*",) if self._plan.compares_files else ()
                seen = seen or reference.observer.observe(given, cut_off=self._patience, collect=collect)
                is_answer = has_exited(seen) and seen.outcome.exit_code in self._plan.exit_codes
                is_answer = is_answer and not _CRASH.search(seen.outcome.stderr)
                output = seen.output if is_answer else reference.answer_in(seen, len(given.case_bytes))
                has_effects = is_answer or self._plan.compares_files
                self._known[given] = with_effects(output, effects_of(seen)) if has_effects else output
        except ProblemError as error:
            self.faults[given] = error

    def _answer_in_one_run(self, reference: Reference, inputs: Sequence[Input]) -> None:
        """Inputs of one case each are joined, and the answer is cut at its headers."""
        plan, layout = self._plan, self._plan.rules.schema.framing
        if plan.cases_per_input != 1 or not plan.rules.header or layout.max_cases == 1:
            return
        cases = {}
        for given in inputs:
            text, length = given.read().decode(), sum(given.case_bytes)
            case = Case(text[-length:] if layout.style is FramingStyle.COUNT else text[:length])
            if (
                len(given.case_bytes) == 1
                and not (given.args or given.files)
                and framing.join([case], layout) == text
            ):
                cases[given] = case
        with contextlib.suppress(ProblemError):  # It may still answer them one at a time.
            answers = reference.answer_each(list(cases.values()), self._patience) or ()
            for given, answer in zip(cases, answers, strict=False):
                self._known[given] = Spool(answer)
                self._unconfirmed.add(given)
