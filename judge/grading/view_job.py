"""Cuts failed cases out of a test's input and draws them, in a worker."""

import dataclasses
from collections.abc import Callable, Sequence

from judge.checking.function import split_by_lines
from judge.checking.input_cases import split_to_show
from judge.core.errors import InvalidInputError, ProblemError
from judge.core.problem import Test
from judge.core.results.grade import CaseView
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import decode, one_line
from judge.grading.inferred_cases import MOST_TO_SPLIT, Lesson, lesson_from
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
    source, view_of = decode(spool.read()).removeprefix("\ufeff"), None
    try:
        if module := load_schema(rules.schema):
            cases = split_to_show(source, rules.schema)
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
    lesson = lesson_from(evidence, rules.header) if evidence else None
    if total == 1:
        return lambda number: _drawn_by_guess(whole, source, lesson, is_file=True)
    if lines := split_by_lines(source, total):
        return lambda number: _drawn_by_guess(_shown(lines[number - 1]), lines[number - 1], lesson)
    split = lesson.splits.get(test.name) if lesson else None
    if split is None or len(split.case_lines) != total:
        return None

    def view_of(number: int) -> CaseView:
        text = split.case(number)
        if split.preamble:  # The case means little without it, and cannot be drawn alone.
            return dataclasses.replace(_shown(f"{split.preamble[:_SHOWN_OF_A_FILE]}…\n{text}"), inferred=True)
        return _drawn_by_guess(dataclasses.replace(_shown(text), inferred=True), text, lesson)

    return view_of


def _drawn_by_guess(view: CaseView, text: str, lesson: Lesson | None, is_file: bool = False) -> CaseView:
    is_worth_it = len(text) <= _MOST_TO_INFER_A_DRAWING and len(text.split()) >= _FEWEST_TOKENS_DRAWN
    schema = lesson.schema if lesson and is_worth_it else None
    try:
        if not (schema and (module := load_schema(schema))):
            return view
        cases = module.split(text, schema.framing) if is_file else [module.parse(text)]
    except (InvalidInputError, ProblemError):  # A guess that does not hold is only a picture less.
        return view
    drawn = _drawn(view, module, cases[0]) if len(cases) == 1 else view
    return dataclasses.replace(drawn, inferred=view.inferred or bool(drawn.drawing))


def _shown(text: str) -> CaseView:
    return CaseView(text[:_SHOWN_INPUT], clipped=len(text) > _SHOWN_INPUT)


def _drawn(view: CaseView, module: ProblemModule, case: Case) -> CaseView:
    drawing = module.draw(case)
    return dataclasses.replace(
        view, drawing=drawing if len(drawing) <= _SHOWN_DRAWING else "", sketch=module.sketch(case)
    )
