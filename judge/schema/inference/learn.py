"""Learns a whole format: the layout from a few inputs, then the rules from all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from judge.core.errors import InvalidInputError
from judge.core.program import ModuleSource
from judge.core.schema import Framing, Schema
from judge.core.text import count
from judge.schema.framing import split
from judge.schema.inference.budget import Budget, OutOfBudgetError
from judge.schema.inference.document import NoLayoutError, text_of
from judge.schema.inference.examples import Example
from judge.schema.inference.fitting import Cases
from judge.schema.inference.printing.code import comments
from judge.schema.inference.printing.module import framing_of, print_module
from judge.schema.inference.rules.assumptions import Assumptions, ties_rounds_together
from judge.schema.inference.study import Study

_CHECKED_BYTES = 20_000


@dataclass(frozen=True)
class Inferred:
    schema: Schema
    text: str
    """The Python file that holds its `read`."""
    rules: tuple[str, ...]
    weak: tuple[str, ...]
    """Those of the rules that rest on little evidence."""
    unknown: tuple[str, ...]
    case_lines: dict[str, tuple[int, ...]]
    """By example: the line, from 1, on which each case begins."""


def infer(
    examples: Sequence[Example], seconds: float = 10.0, *, widen: bool = False, generated: bool = False
) -> Inferred | None:
    """None if no layout fits them all, or if `seconds` of CPU time run out.

    `widen` lets upper bounds pass what was seen, for when a validator has the last word. `generated` says
    that the examples are a random generator's, whose least sizes are a habit and no sign of a bound.
    """
    try:
        return learn(examples, Budget(seconds), widen=widen, generated=generated)
    except (NoLayoutError, OutOfBudgetError):
        return None


def learn(examples: Sequence[Example], budget: Budget, *, widen: bool, generated: bool) -> Inferred:
    """As `infer`, but raises NoLayoutError or OutOfBudgetError."""
    study = Study(examples, budget)
    evidence, cases = study.evidence, study.case_scope()
    is_in_doubt = study.cases is Cases.LIKELY and not study.is_read_in_pieces
    if cases and is_in_doubt and ties_rounds_together(evidence, cases):
        cases = None
    assumptions = Assumptions(evidence, cases, widen=widen, is_generated=generated)
    draft = print_module(assumptions)
    if cases and study.cases is Cases.LIKELY:
        draft.unknown.append("the answers have no case headers, so it is a guess that the cases are separate")
    heading = f'"""Inferred from {count(len(examples), "input")}. Check it against the statement."""'
    weak = tuple(rule for rule, is_weak in draft.rules.items() if is_weak)
    unknown = tuple(dict.fromkeys(draft.unknown))
    remarks = [*comments("These rest on little evidence:", weak), *comments("Not worked out:", unknown)]
    text = "\n".join([heading, "", *draft.lines, *(["", *remarks] if remarks else []), ""])
    _check(text, framing_of(assumptions), examples)
    is_split = cases is not None or study.cases is Cases.YES
    return Inferred(
        Schema(framing_of(assumptions), ModuleSource("inferred", "read.py", (("read.py", text.encode()),))),
        text,
        rules=tuple(draft.rules),
        weak=weak,
        unknown=unknown,
        case_lines={each.name: study.case_lines[each.name] if is_split else (1,) for each in examples},
    )


def _check(source: str, layout: Framing, examples: Sequence[Example]) -> None:
    """Tries the `read` itself on the smaller examples. No format is better than one that refuses them."""
    functions: dict[str, Any] = {}
    exec(source, functions)  # Text from the inputs is in it only as string literals.
    room = _CHECKED_BYTES
    for example in sorted(examples, key=Example.size):
        if (room := room - example.size()) < 0:
            return
        try:
            split(text_of(example), layout, functions["read"], functions.get("preamble"))
        except InvalidInputError as error:
            raise NoLayoutError(f"the likeliest `read` refuses {example.name}: {error}") from None
