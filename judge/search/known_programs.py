"""Whether a failing candidate answers as one of the problem's other programs does."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from judge.core.errors import UnavailableError
from judge.core.input import Input
from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.results.counterexample import Diagnosis, DiagnosisKind
from judge.core.verdict import Verdict
from judge.problems.solutions import program_of
from judge.sandbox.runner import Runner
from judge.search.answers import Answers
from judge.search.corpus import Miss
from judge.search.plan import Plan
from judge.search.tester import BY_OUTPUT, Tester

_SEVERAL, _MOST_ROUNDS = 3, 16


class KnownPrograms(NamedTuple):
    brute_force: Program | None = None
    mistakes: tuple[tuple[str, Program], ...] = ()
    """Programs that are known to be wrong, each after the words for its mistake."""


def known_programs(problem: Problem) -> KnownPrograms:
    """A package's submission says only that it is wrong, so likeness to it would explain nothing."""
    wrong = [
        each
        for each in problem.solutions
        if Verdict.AC not in each.verdicts and set(each.verdicts) & set(BY_OUTPUT)
    ]
    mistakes = [
        (each.mistake or each.name, program_of(problem, each))
        for each in wrong
        if not (each.program or each.unusable)
    ]
    return KnownPrograms(
        program_of(problem, problem.brute_force) if problem.brute_force else None, tuple(mistakes)
    )


def known_mistake(
    runner: Runner, plan: Plan, candidate: Program, known: KnownPrograms, miss: Miss
) -> Diagnosis | None:
    """A wrong program that gives the same answers on every case tried, several of them wrong."""
    if not plan.sources or plan.rules.schema.is_inferred or not known.mistakes:
        return None
    source = (plan.generators or plan.sources)[0]
    alike = _alike(runner, plan, candidate, known.mistakes, [miss.given])
    tester, tried, wrong = Tester(runner, plan, candidate), 0, 0
    for number in range(_MOST_ROUNDS):
        inputs = list(source.inputs(runner, plan.request(source, number))) if alike else []
        if not (alike := _alike(runner, plan, candidate, alike, inputs)):
            return None
        answers = Answers(runner, plan, plan.patience)
        answers.expect(inputs)
        for given, mark in zip(inputs, tester.screen(inputs, answers.quick), strict=True):
            if given in answers.faults:
                return None
            tried += len(given.case_bytes) or 1
            if mark.verdict in BY_OUTPUT and (again := tester.miss(given, answers.quick(given))):
                wrong += again.result.wrong_cases or 1
        if wrong >= _SEVERAL and number >= 2:
            words, program = alike[0]
            evidence = f"the same answers as {program.name} on all {tried:,} cases tried"
            return Diagnosis(
                DiagnosisKind.KNOWN_MISTAKE, f"behaves like: {words} ({evidence}, {wrong:,} of them wrong)"
            )
    return None


def doubt_of_reference(
    runner: Runner, plan: Plan, candidate: Program, known: KnownPrograms, miss: Miss
) -> Diagnosis | None:
    brute_force = known.brute_force
    if not brute_force or brute_force.digest == candidate.digest or len(miss.text) > 500:
        return None
    if miss.result.verdict is not Verdict.WA or not _alike(
        runner, plan, candidate, [("", brute_force)], [miss.given]
    ):
        return None
    message = "the reference is suspect: the brute force agrees with the candidate here"
    return Diagnosis(DiagnosisKind.REFERENCE_SUSPECT, message)


def _alike(
    runner: Runner,
    plan: Plan,
    candidate: Program,
    others: Sequence[tuple[str, Program]],
    inputs: Sequence[Input],
) -> list[tuple[str, Program]]:
    """Those that print the same tokens as the candidate on every input, and end well."""

    def outputs(program: Program) -> list[str] | None:
        try:
            tester = Tester(runner, plan, program)
        except UnavailableError:
            return None
        if tester.judged.build.failure:
            return None
        marks = list(
            takewhile(lambda mark: mark.verdict is Verdict.AC, tester.screen(inputs, lambda _: None))
        )
        return [mark.output_digest for mark in marks] if len(marks) == len(inputs) else None

    own = outputs(candidate)
    return [(words, program) for words, program in others if own and outputs(program) == own]
