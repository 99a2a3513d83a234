"""One round of a stress test, in a worker: fresh inputs, the reference, and each candidate."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge import store
from judge.errors import InvalidInputError, ProblemError, UnavailableError
from judge.formats.reader import Case
from judge.generation.reference import Reference, proper_input
from judge.grading.trial import Trial
from judge.languages.compiler import build
from judge.model.program import Program
from judge.model.results.grade import TestResult
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.stressing.inputs import InputMaker
from judge.stressing.plan import Plan
from judge.text import decode

BY_OUTPUT = (Verdict.WA, Verdict.PE)
_CAREFUL_ROUNDS = 8


class Miss(NamedTuple):
    """An input on which a candidate failed."""

    input: str
    result: TestResult
    got: str
    answer: bytes = b""


class Round(NamedTuple):
    cases: int
    digests: list[str]
    """One for each input."""
    misses: dict[int, Miss]
    """By the candidate's index: its shortest failing input."""


def judged(trial: Trial, text: str, answer: Spool, cut_off: float | None = None) -> Miss:
    result, output = trial.test("input", Spool(text.encode()), answer, cut_off=cut_off)
    if result.verdict is Verdict.JE:
        raise ProblemError(result.message)
    return Miss(text, result, result.transcript or decode(output.read(0, 1 << 22)), answer.read())


def round_job(
    runner: Runner,
    plan: Plan,
    candidates: Sequence[Program],
    number: int,
    most_cases: int,
    small_only: bool = False,
) -> Round:
    """Validating costs more than generating, so later rounds validate a sample, and any input that fails."""
    maker = InputMaker(runner, plan)
    if number >= _CAREFUL_ROUNDS and not plan.is_bare:
        # If anything is amiss, the careful round below meets it again and reports it.
        with contextlib.suppress(ProblemError, InvalidInputError):
            done = _play(runner, plan, candidates, maker.inputs(number, most_cases, small_only, False))
            texts = (miss.input for miss in done.misses.values())
            if all(proper_input(plan.rules, text.encode(), "")[0] == text for text in texts):
                return done
    return _play(runner, plan, candidates, maker.inputs(number, most_cases, small_only))


def _play(
    runner: Runner,
    plan: Plan,
    candidates: Sequence[Program],
    drawn: Iterable[tuple[str, list[Case] | None]],
) -> Round:
    inputs, reference = list(drawn), Reference(runner, plan.reference, plan.rules)
    singles = [cases[0] for _, cases in inputs if cases and len(cases) == 1]
    quick: list[Spool] = []
    if 1 < len(singles) == len(inputs) and plan.rules.format.framing.max_cases > 1:
        quick = list(map(Spool, reference.answer_each(singles) or ()))
    answers = dict(enumerate(quick or reference.quick_answers([text.encode() for text, _ in inputs])))
    pieced = set(answers)
    misses: dict[int, Miss] = {}
    for who, candidate in enumerate(candidates):
        trial = Trial(runner, plan.rules, candidate)
        for index, (text, cases) in enumerate(inputs):
            if who in misses and (
                len(text) >= len(misses[who].input) or misses[who].result.verdict is Verdict.TLE
            ):
                continue
            if index not in answers:
                answers[index] = reference.answer(text.encode(), len(cases) if cases else None)
            miss = judged(trial, text, answers[index])
            if miss.result.verdict is not Verdict.AC and index in pieced:  # Only a real answer may accuse.
                pieced.remove(index)
                answers[index] = reference.answer(text.encode())
                miss = judged(trial, text, answers[index])
            if miss.result.verdict is not Verdict.AC:
                misses[who] = miss
    digests = [store.digest(text.encode())[:12] for text, _ in inputs]
    return Round(sum(len(cases) if cases else 1 for _, cases in inputs), digests, misses)


def quick_start_job(runner: Runner, program: Program) -> Program:
    """The program, linked so that it starts sooner if the toolchain can do that."""
    language = program.language
    if language.quick_start:
        quick = replace(program, language=replace(language, compile=language.compile + language.quick_start))
        with contextlib.suppress(UnavailableError):  # The ordinary build reports a toolchain that is broken.
            if not build(runner, quick).failure:
                return quick
    return program


def build_job(runner: Runner, plan: Plan, candidate: Program) -> tuple[str, str]:
    """Why the candidate does not compile, if it does not, and the compiler's log."""
    built = Trial(runner, plan.rules, candidate).build
    return built.failure, built.log
