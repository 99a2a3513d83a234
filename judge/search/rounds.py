"""One round of a stress test, in a worker: fresh inputs, the reference, and each candidate."""

import contextlib
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from judge.checking.dispatch import check_output
from judge.core import store
from judge.core.errors import InvalidInputError, ProblemError, UnavailableError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.results.grade import TestResult
from judge.core.rules import Checker
from judge.core.spool import Spool
from judge.core.text import decode
from judge.core.verdict import Verdict
from judge.grading.trial import Trial
from judge.problems.generation.reference import proper_input
from judge.programs.compiler import build
from judge.programs.repeating import run_each
from judge.sandbox.runner import Runner
from judge.schema.problem_module import TooSlowError
from judge.search.answers import SMALL_BYTES, Answers, Limit
from judge.search.growth import Order
from judge.search.inputs import Drawn, round_inputs
from judge.search.plan import Plan
from judge.search.validity import Gate

BY_OUTPUT = (Verdict.WA, Verdict.PE)
_WITHOUT_AN_ANSWER = (Verdict.RE, Verdict.TLE, Verdict.MLE)
_CAREFUL_ROUNDS = 8
_MOST_SET_ASIDE = 6
_REFERENCE_SECONDS = 1.5
"""A round from the format ends early once the reference has taken this long."""


class Miss(NamedTuple):
    """An input on which a candidate failed."""

    input: str
    result: TestResult
    got: str
    answer: bytes = b""


class Contender(NamedTuple):
    program: Program
    quick: Program | None = None
    """The same source, linked to start sooner. It may pass an input, but only `program` may fail one."""


@dataclass
class Round:
    case_bytes: list[int] = field(default_factory=list)
    """The length of each case that was tried."""
    compared: int = 0
    seconds: float = 0.0
    digests: list[str] = field(default_factory=list)
    """One for each input."""
    misses: dict[int, Miss] = field(default_factory=dict)
    """By the candidate's index: its shortest failing input."""
    set_aside: list[str] = field(default_factory=list)
    """For each input that may not accuse, the reason."""
    limit: Limit | None = None
    is_beyond_read: bool = False
    """Whether `read` itself was too slow to make inputs of this size."""


def judged(trial: Trial, text: str, answer: Spool, cut_off: float | None = None) -> Miss:
    result, output = trial.test(Input(text.encode()), answer, cut_off=cut_off)
    if result.verdict is Verdict.JE:
        raise ProblemError(result.message)
    return Miss(text, result, result.transcript or decode(output.read(0, 1 << 22)), answer.read())


def round_job(runner: Runner, plan: Plan, contenders: Sequence[Contender], order: Order) -> Round:
    started = time.monotonic()

    def play(inputs: Iterable[Drawn]) -> Round:
        done = _Match(runner, plan, order, inputs, started + order.seconds).play(contenders)
        return replace(done, seconds=time.monotonic() - started)

    if order.step:
        try:
            return play(round_inputs(runner, plan, order))
        except TooSlowError:
            if order.step.is_small:
                raise
            return Round(is_beyond_read=True)
    # Validating costs as much as generating, so later rounds validate a sample, and any input that fails.
    if order.number >= _CAREFUL_ROUNDS and not plan.is_bare:
        # If anything is amiss, the careful round below meets it again and reports it.
        with contextlib.suppress(ProblemError, InvalidInputError):
            done = play(round_inputs(runner, plan, order, validate_all=False))
            texts = (miss.input for miss in done.misses.values())
            if all(proper_input(plan.rules, text.encode(), "")[0] == text for text in texts):
                return done
    return play(round_inputs(runner, plan, order))


class _Match:
    """The candidates against the reference, on the shortest inputs first."""

    def __init__(
        self, runner: Runner, plan: Plan, order: Order, inputs: Iterable[Drawn], deadline: float
    ) -> None:
        self._runner, self._plan, self._order, self._deadline = runner, plan, order, deadline
        self._inputs = sorted(inputs, key=lambda each: len(each[0]))
        self._answers = Answers(runner, plan, self._inputs, order)
        self._objections: dict[int, str] = {}
        self._tried = 0

    def play(self, contenders: Sequence[Contender]) -> Round:
        if self._order.step and self._plan.validators:  # A sample shows when most inputs are of no use.
            self._is_admitted(len(self._inputs) // 2)
        misses = {who: miss for who, each in enumerate(contenders) if (miss := self._first_miss(each))}
        set_aside = {index: why for index, why in (self._answers.doubts | self._objections).items() if why}
        done = Round(misses=misses, set_aside=list(set_aside.values()), limit=self._answers.limit)
        for index, (text, cases) in enumerate(self._inputs[: self._tried]):
            if index not in set_aside:
                lengths = [len(case.text) for case in cases] if cases else [len(text)]
                done.case_bytes += lengths
                done.compared += len(lengths) if self._answers.is_known(index) else 0
                done.digests.append(store.digest(text.encode())[:12])
        return done

    def _first_miss(self, contender: Contender) -> Miss | None:
        first = self._plan.trial(self._runner, contender.quick or contender.program)
        outputs = forked_outputs(first, [text for text, _ in self._inputs])
        for index, (text, _) in enumerate(self._inputs):
            if index >= max(1, self._tried) and self._must_stop():
                break
            self._tried = max(self._tried, index + 1)
            answer = self._answers.get(index)
            if index in self._answers.doubts or self._objections.get(index):
                continue
            if self._passes(first, text, answer, outputs[index] if index < len(outputs) else None):
                continue
            if miss := self._confirmed(contender.program, index):
                return miss
        return None

    def _must_stop(self) -> bool:
        is_costly = self._order.step and (self._answers.limit or self._answers.seconds > _REFERENCE_SECONDS)
        is_futile = sum(map(bool, self._objections.values())) >= _MOST_SET_ASIDE
        return bool(is_costly) or is_futile or time.monotonic() > self._deadline

    def _passes(self, trial: Trial, text: str, answer: Spool | None, output: Spool | None) -> bool:
        rules, data = self._plan.rules, Spool(text.encode())
        if answer is None:
            return output is not None or not crash_on(trial, text)
        if output and not rules.checker.program and output.read() == answer.read():
            return True
        if output and rules.checker != Checker():
            # A `check` may need the reference to find each case's answer, which the ordinary run gives it.
            with contextlib.suppress(ProblemError):
                if (
                    check_output(self._runner, rules, rules.checker, data, answer, output).verdict
                    is Verdict.AC
                ):
                    return True
        return trial.test(Input(data), answer, cut_off=trial.seconds)[0].verdict is Verdict.AC

    def _confirmed(self, program: Program, index: int) -> Miss | None:
        """A failure counts only on an input that is admitted, in an ordinary run of the ordinary build."""
        if not self._is_admitted(index):
            return None
        answer = self._answers.get(index, confirmed=True)
        if answer is None and self._plan.rules.schema.is_inferred and not self._plan.vouches:
            return None
        trial, text = self._plan.trial(self._runner, program), self._inputs[index][0]
        miss = judged(trial, text, answer) if answer else crash_on(trial, text)
        return miss if miss and miss.result.verdict is not Verdict.AC else None

    def _is_admitted(self, index: int) -> bool:
        if index not in self._objections:
            self._objections[index] = Gate(self._plan).objection(self._runner, self._inputs[index][0])
        return not self._objections[index]


def forked_outputs(trial: Trial, texts: Sequence[str]) -> list[Spool]:
    """A script's outputs for the first few inputs, as long as they are small and it ends well."""
    rules = trial.rules
    if rules.checker.interactive or rules.input_file or rules.output_file:
        return []
    small = takewhile(lambda text: len(text) < SMALL_BYTES, texts)
    return run_each(trial.runner, trial.build, [((), text.encode()) for text in small], rules.limits)


def crash_on(trial: Trial, text: str) -> Miss | None:
    """A failure that shows without an answer."""
    result, _ = trial.unjudged(Input(text.encode()))
    return Miss(text, result, "") if result.verdict in _WITHOUT_AN_ANSWER else None


def quick_start_job(runner: Runner, program: Program) -> Program | None:
    """The program, linked so that it starts sooner, if the toolchain can do that."""
    language = program.language
    quick = replace(program, language=replace(language, compile=language.compile + language.quick_start))
    try:
        return None if build(runner, quick).failure else quick
    except UnavailableError:  # Even a trivial program fails with these flags.
        return None


def build_job(runner: Runner, plan: Plan, candidate: Program, peers: Sequence[str]) -> tuple[str, str]:
    """Why the candidate does not compile, if it does not, and the compiler's log."""
    built = Trial(runner, plan.rules, candidate, peers).build
    return built.failure, built.log
