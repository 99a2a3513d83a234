"""Tells how cases are laid out in a file, for a `read` that does not say."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from judge.core.errors import InvalidInputError, ProblemError
from judge.core.input import File, Input
from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.rng import Rng
from judge.core.rules import Rules
from judge.core.schema import Framing, FramingStyle
from judge.core.spool import Spool
from judge.core.text import decode_typed
from judge.problems.generation.reference import Reference
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import ProblemModule, load_schema
from judge.schema.reader import Case
from judge.schema.reading.stated_framing import stated_framing
from judge.schema.sampling.generator import CaseRequest
from judge.workers.executor import Executor

_MOST_INPUTS, _TRIALS = 16, 4
_NUMBER_IN_HEADER = re.compile(rb"(?m)^([A-Za-z][A-Za-z #]{1,20})[0-9]+")
_MEANINGS = {
    FramingStyle.COUNT: "begins with the number of cases",
    FramingStyle.EOF: "holds cases until it ends",
}


def needs_framing(problem: Problem) -> bool:
    """A problem with case sets holds one case to a file unless it says otherwise."""
    known = problem.rules.schema
    is_unset = known.framing == Framing() and not problem.case_sets
    return is_unset and known.source is not None and stated_framing(known.source) is None


def with_guessed_framing(executor: Executor, problem: Problem, inputs: Sequence[bytes] = ()) -> Problem:
    """By the inputs and the problem's smallest tests; with none, by how the reference behaves."""
    if not needs_framing(problem):
        return problem
    rules = problem.rules
    files = [test.input for test in problem.tests if not test.made_by]
    files = sorted(files, key=lambda file: os.path.getsize(file.path))[:_MOST_INPUTS]
    found = executor.submit(guess_job, rules, problem.reference, files, inputs[:_MOST_INPUTS]).result()
    if found.style is FramingStyle.SINGLE:
        return problem
    assert rules.schema.source
    note = (
        f"{os.path.basename(rules.schema.source.path)} states no framing; going by the "
        f"{'inputs' if files or inputs else 'reference'}, a file {_MEANINGS[found.style]}. "
        f'Write FRAMING = "{found.style}" in it to say so'
    )
    rules = replace(rules, schema=replace(rules.schema, framing=found))
    return replace(problem, rules=rules, warnings=(*problem.warnings, note))


def guess_job(
    runner: Runner, rules: Rules, reference: Program | None, files: Sequence[File], inputs: Sequence[bytes]
) -> Framing:
    module = load_schema(rules.schema)
    if module is None:
        return Framing()
    choices = module.fitting_framings([])
    if texts := [decode_typed(data) for data in (*inputs, *(Spool.of_file(f.path).read() for f in files))]:
        # If some input is invalid, the framing that reads furthest gives the most useful message.
        fitting = module.fitting_framings(texts)
        return fitting[0] if fitting else max(choices, key=lambda each: _lines_read(module, each, texts))
    if reference is None or rules.checker.interactive:
        return choices[0]
    solver = Reference(runner, reference, rules)
    several = (each for each in choices if each.style is not FramingStyle.SINGLE)
    return next((each for each in several if _answers_case_by_case(module, each, solver)), Framing())


def _lines_read(module: ProblemModule, layout: Framing, texts: Sequence[str]) -> int:
    lines = 0
    for text in texts:
        try:
            module.split(text, layout)
            lines += text.count("\n") + 2
        except InvalidInputError as error:
            lines += error.line
    return lines


def _answers_case_by_case(module: ProblemModule, layout: Framing, reference: Reference) -> bool:
    """Whether its answer to a file of several cases is its answers to each, one after another."""

    def answer(cases: list[Case]) -> list[bytes]:
        printed = reference.answer(Input(framing.join(cases, layout).encode()), seconds=1).read()
        return _NUMBER_IN_HEADER.sub(rb"\1", printed).split()

    answered = False
    for trial in range(_TRIALS):
        cases = module.generate(layout, Rng("framing", trial), CaseRequest(size=3, cases=3, magnitude=9))
        try:
            alone = [token for case in cases for token in answer([case])]
            if alone != answer(cases):
                return False
        except ProblemError:  # It cannot read a file that is laid out in this way.
            return False
        answered = answered or (bool(alone) and len(cases) > 1)
    return answered
