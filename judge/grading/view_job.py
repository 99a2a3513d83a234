"""Cuts failed cases out of a test's input and draws them, in a worker."""

import dataclasses
from collections.abc import Sequence

from judge.checking.input_cases import split_input, split_to_show
from judge.core.errors import InvalidInputError, ProblemError
from judge.core.problem import Test
from judge.core.results.grade import CaseView
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import decode, one_line
from judge.grading.inferred_cases import MOST_TO_SPLIT, InferredFormat, inferred_from
from judge.sandbox.runner import Runner
from judge.schema.problem_module import ProblemModule, load_schema
from judge.schema.reader import Case

_SHOWN_INPUT = 12_000
_SHOWN_OF_A_FILE = 3000
_SHOWN_DRAWING = 150_000
_FEWEST_TOKENS_DRAWN = 4
_MOST_TO_INFER_A_DRAWING = 3000


def views_job(
    runner: Runner,
    rules: Rules,
    test: Test,
    total: int,
    numbers: Sequence[int | None],
    evidence: tuple[Test, ...],
) -> list[CaseView]:
    """Some of a test's `total` cases; None stands for the file. `evidence` is to infer a format from."""
    spool = Spool.of_file(test.input.path)
    whole = CaseView(
        decode(spool.read(0, _SHOWN_OF_A_FILE)), whole_file=True, clipped=spool.size > _SHOWN_OF_A_FILE
    )
    if spool.size > (MOST_TO_SPLIT if any(numbers) else _SHOWN_INPUT):
        return [whole] * len(numbers)
    source = decode(spool.read()).removeprefix("\ufeff")
    inferred = inferred_from(evidence, rules.header) if evidence else None
    guessed: list[bool] = []

    def guess() -> Sequence[Case]:
        guessed.append(True)
        return inferred.splits.get(test.name, ()) if inferred and total > 1 else ()

    try:
        module = load_schema(rules.schema)
        cases = (
            split_to_show(source, rules.schema) if module else split_input(source, rules.schema, total, guess)
        )
    except (InvalidInputError, ProblemError) as error:
        note = f"the format does not read this input: {one_line(str(error), 300)}"
        return [dataclasses.replace(whole, note=note)] * len(numbers)

    def view_of(number: int | None) -> CaseView:
        if total == 1 and not module:
            return _drawn_by_guess(whole, source, inferred, is_file=True)
        if len(cases) != total or not (number or total == 1):
            return whole
        case = cases[(number or 1) - 1]
        if module:
            return _drawn(_shown(case.text), module, case)
        if case.preamble:  # The case means little without it, and cannot be drawn alone.
            return _shown(f"{case.preamble.text[:_SHOWN_OF_A_FILE]}…\n{case.text}", is_guess=True)
        return _drawn_by_guess(_shown(case.text, bool(guessed)), case.text, inferred)

    return list(map(view_of, numbers))


def _drawn_by_guess(
    view: CaseView, text: str, inferred: InferredFormat | None, is_file: bool = False
) -> CaseView:
    is_worth_it = len(text) <= _MOST_TO_INFER_A_DRAWING and len(text.split()) >= _FEWEST_TOKENS_DRAWN
    schema = inferred.schema if inferred and is_worth_it else None
    try:
        if not (schema and (module := load_schema(schema))):
            return view
        cases = module.split(text, schema.framing) if is_file else [module.parse(text)]
    except (InvalidInputError, ProblemError):  # A guess that does not hold is only a picture less.
        return view
    drawn = _drawn(view, module, cases[0]) if len(cases) == 1 else view
    return dataclasses.replace(drawn, inferred=view.inferred or bool(drawn.drawing))


def _shown(text: str, is_guess: bool = False) -> CaseView:
    return CaseView(text[:_SHOWN_INPUT], clipped=len(text) > _SHOWN_INPUT, inferred=is_guess)


def _drawn(view: CaseView, module: ProblemModule, case: Case) -> CaseView:
    drawing = module.draw(case)
    return dataclasses.replace(
        view, drawing=drawing if len(drawing) <= _SHOWN_DRAWING else "", sketch=module.sketch(case)
    )
