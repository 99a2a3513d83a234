"""One round of a stress test, in a worker: fresh inputs, the reference, and each candidate."""

from collections.abc import Sequence
from typing import NamedTuple

from judge import store
from judge.errors import ProblemError
from judge.execution.runner import Runner
from judge.generation.reference import Reference
from judge.grading.trial import Trial
from judge.model.program import Program
from judge.model.results import TestResult
from judge.model.verdict import Verdict
from judge.spool import Spool
from judge.stressing.drawing import Drawer
from judge.stressing.plan import Plan
from judge.text import decode


class Miss(NamedTuple):
    """An input on which a candidate failed."""

    input: str
    result: TestResult
    got: str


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
    return Miss(text, result, result.transcript or decode(output.read(0, 1 << 22)))


def round_job(
    runner: Runner,
    plan: Plan,
    candidates: Sequence[Program],
    number: int,
    most_cases: int,
    small_only: bool = False,
) -> Round:
    inputs = list(Drawer(runner, plan).inputs(number, most_cases, small_only))
    reference = Reference(runner, plan.reference, plan.rules)
    answers: dict[int, Spool] = {}
    singles = [cases[0] for _, cases in inputs if cases and len(cases) == 1]
    if 1 < len(singles) == len(inputs) and plan.rules.framing.max_cases > 1:  # One run answers them all.
        answers = dict(enumerate(map(Spool, reference.answer_each(singles) or ())))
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


def build_job(runner: Runner, plan: Plan, candidate: Program) -> tuple[str, str]:
    """Why the candidate does not compile, if it does not, and the compiler's log."""
    built = Trial(runner, plan.rules, candidate).build
    return built.failure, built.log
