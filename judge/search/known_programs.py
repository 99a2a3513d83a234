"""Whether a failing candidate answers as one of the problem's other programs does."""

from typing import NamedTuple

from judge.core.errors import UnavailableError
from judge.core.input import Input
from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.results.counterexample import Diagnosis, DiagnosisKind
from judge.core.spool import Spool
from judge.core.text import decode
from judge.core.verdict import Verdict
from judge.grading.trial import Trial
from judge.problems.solutions import program_of
from judge.schema.generating import Wish
from judge.search.answers import Answers
from judge.search.growth import Order, Step
from judge.search.inputs import round_inputs
from judge.search.plan import Plan
from judge.search.rounds import BY_OUTPUT, Miss, forked_outputs, judged

_SEVERAL, _MOST_ROUNDS = 3, 16


class KnownPrograms(NamedTuple):
    brute_force: Program | None = None
    mistakes: tuple[tuple[str, Program], ...] = ()
    """Programs that are known to be wrong, each after the words for its mistake."""


def known_programs(problem: Problem) -> KnownPrograms:
    """A labelled submission says only that it is wrong, so likeness to it would explain nothing."""
    mistakes = tuple(
        (each.mistake or each.name, program_of(problem, each))
        for each in problem.solutions
        if Verdict.AC not in each.verdicts
        and set(each.verdicts) & set(BY_OUTPUT)
        and not problem.has_labelled_submissions
    )
    return KnownPrograms(program_of(problem, problem.brute_force) if problem.brute_force else None, mistakes)


def known_mistake(trial: Trial, plan: Plan, known: KnownPrograms, miss: Miss) -> Diagnosis | None:
    """A wrong program that gives the same answers on every case tried, several of them wrong."""
    if not plan.makes_inputs or plan.rules.schema.is_inferred:
        return None
    alike = [(words, program) for words, program in known.mistakes if _agrees(trial, program, miss)]
    runner, tried, wrong = trial.runner, 0, 0
    for number in range(_MOST_ROUNDS if alike else 0):
        order = _small_order(plan, number)
        inputs = sorted(round_inputs(runner, plan, order), key=lambda each: len(each[0]))
        texts, answers = [text for text, _ in inputs], Answers(runner, plan, inputs, order)
        outputs = _outputs(trial, trial.program, texts)
        alike = [each for each in alike if outputs and _same(_outputs(trial, each[1], texts), outputs)]
        if not alike or not outputs:
            return None
        for index, (text, cases) in enumerate(inputs):
            if (answer := answers.get(index)) is None:
                return None
            tried += len(cases) if cases else 1
            if answer.read() != outputs[index].read():
                result = judged(trial, text, answer, trial.seconds).result
                wrong += result.wrong_cases or result.verdict in BY_OUTPUT
        if wrong >= _SEVERAL and number >= 2:
            words, program = alike[0]
            evidence = f"the same answers as {program.name} on all {tried:,} cases tried"
            message = f"behaves like: {words} ({evidence}, {wrong:,} of them wrong)"
            return Diagnosis(DiagnosisKind.KNOWN_MISTAKE, message)
    return None


def _small_order(plan: Plan, number: int) -> Order:
    step = None if plan.sources else Step(Wish(2 + number % 6), inputs=24)
    return Order(number, plan.cases_in(0), step, small_only=True)


def doubt_of_reference(trial: Trial, known: KnownPrograms, miss: Miss) -> Diagnosis | None:
    brute_force = known.brute_force
    if not brute_force or brute_force.content == trial.program.content or len(miss.input) > 500:
        return None
    if miss.result.verdict is not Verdict.WA or not _agrees(trial, brute_force, miss):
        return None
    message = "the reference is suspect: the brute force agrees with the candidate here"
    return Diagnosis(DiagnosisKind.REFERENCE_SUSPECT, message)


def _agrees(trial: Trial, program: Program, seen: Miss) -> bool:
    return _same(_outputs(trial, program, [seen.input]), [Spool(seen.got.encode())])


def _same(outputs: list[Spool] | None, others: list[Spool]) -> bool:
    return outputs is not None and all(
        decode(one.read()).split() == decode(other.read()).split()
        for one, other in zip(outputs, others, strict=True)
    )


def _outputs(trial: Trial, program: Program, texts: list[str]) -> list[Spool] | None:
    """None if the program cannot be run here, or if some run does not end well."""
    rules = trial.rules
    try:
        other = Trial(trial.runner, rules, program)
    except UnavailableError:
        return None
    if other.build.failure:
        return None
    outputs = forked_outputs(other, texts)
    for text in texts[len(outputs) :]:
        run = other.observe(Input(text.encode()), cut_off=other.seconds)
        if run.verdict:
            return None
        outputs.append(run.output)
    return outputs
