"""Cuts failed cases out of a test's input and draws them, in a worker."""

import dataclasses
from collections.abc import Callable, Sequence

from judge.checkers.function import split_by_lines
from judge.errors import InvalidInputError, ProblemError
from judge.formats.problem_module import ProblemModule, reading_module
from judge.formats.reader import Case
from judge.grading.inferred_cases import MOST_TO_SPLIT, lesson_from
from judge.model.problem import Test
from judge.model.results.grade import CaseView
from judge.model.rules import Rules
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.text import decode, one_line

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
    source, view_of = decode(spool.read()).removeprefix("\ufeff"), None
    try:
        if module := reading_module(rules.format.source):
            cases = module.split(source, rules.format.framing)
            view_of = _written(module, cases) if len(cases) == total else None
        else:
            view_of = _inferred(rules, test, source, total, evidence, whole)
    except (InvalidInputError, ProblemError) as error:
        whole = dataclasses.replace(
            whole, note=f"the format does not read this input: {one_line(str(error), 300)}"
        )
    return [view_of(number or 1) if view_of and (number or total == 1) else whole for number in numbers]


def _written(module: ProblemModule, cases: list[Case]) -> Callable[[int], CaseView]:
    return lambda number: _drawn(_shown(cases[number - 1].text), module, cases[number - 1])


def _inferred(
    rules: Rules, test: Test, source: str, total: int, evidence: tuple[Test, ...], whole: CaseView
) -> Callable[[int], CaseView] | None:
    lines = split_by_lines(source, total)
    split = (
        lesson_from(evidence, rules.header).splits.get(test.name)
        if evidence and total > 1 and not lines
        else None
    )
    if total > 1 and not lines and (split is None or len(split.case_lines) != total):
        return None

    def view_of(number: int) -> CaseView:
        text = split.case(number) if split else lines[number - 1] if lines else source
        if split and split.preamble:  # The case means little without it, and cannot be drawn alone.
            return dataclasses.replace(_shown(f"{split.preamble[:_SHOWN_OF_A_FILE]}…\n{text}"), inferred=True)
        view = whole if total == 1 else dataclasses.replace(_shown(text), inferred=split is not None)
        if not evidence or len(text) > _MOST_TO_INFER_A_DRAWING or len(text.split()) < _FEWEST_TOKENS_DRAWN:
            return view
        input_format = lesson_from(evidence, rules.header).input_format
        try:
            if not (input_format and (module := reading_module(input_format.source))):
                return view
            cases = module.split(source, input_format.framing) if total == 1 else [module.parse(text)]
        except (InvalidInputError, ProblemError):  # A guess that does not hold is only a picture less.
            return view
        drawn = _drawn(view, module, cases[0]) if len(cases) == 1 else view
        return dataclasses.replace(drawn, inferred=view.inferred or bool(drawn.drawing))

    return view_of


def _shown(text: str) -> CaseView:
    return CaseView(text[:_SHOWN_INPUT], clipped=len(text) > _SHOWN_INPUT)


def _drawn(view: CaseView, module: ProblemModule, case: Case) -> CaseView:
    drawing = module.draw(case)
    return dataclasses.replace(
        view, drawing=drawing if len(drawing) <= _SHOWN_DRAWING else "", sketch=module.sketch(case)
    )
