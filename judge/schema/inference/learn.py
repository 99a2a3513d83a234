"""Learns a whole format: the layout from a few inputs, then the rules from all of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.core.schema import Schema
from judge.schema.inference.budget import Budget, OutOfBudgetError
from judge.schema.inference.building.schema import SchemaBuilder
from judge.schema.inference.document import NoLayoutError, text_of
from judge.schema.inference.examples import Example, smallest
from judge.schema.inference.fitting import Cases
from judge.schema.inference.gathering import EvidenceGatherer
from judge.schema.inference.rules.assumptions import Assumptions, ties_rounds_together
from judge.schema.parts.refusing import first_refused

_CHECKED_BYTES = 20_000


@dataclass(frozen=True)
class Inferred:
    schema: Schema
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
    gatherer = EvidenceGatherer(examples, budget)
    evidence, cases = gatherer.evidence, gatherer.case_scope()
    is_in_doubt = gatherer.cases is Cases.LIKELY and not gatherer.is_read_in_pieces
    if cases and is_in_doubt and ties_rounds_together(evidence, cases):
        cases = None
    builder = SchemaBuilder(Assumptions(evidence, cases, widen=widen, is_generated=generated))
    schema, unknown = builder.schema(), builder.unknown
    if cases and gatherer.cases is Cases.LIKELY:
        unknown.append("the answers have no case headers, so it is a guess that the cases are separate")
    _check(schema, examples)
    is_split = cases is not None or gatherer.cases is Cases.YES
    case_lines = {each.name: gatherer.case_lines[each.name] if is_split else (1,) for each in examples}
    return Inferred(schema, tuple(dict.fromkeys(unknown)), case_lines)


def _check(schema: Schema, examples: Sequence[Example]) -> None:
    """Tries the schema on the smaller examples. No format is better than one that refuses them."""
    texts = {each.name: text_of(each) for each in smallest(examples, _CHECKED_BYTES)}
    if refused := first_refused(schema, texts):
        raise NoLayoutError("the likeliest `read` refuses {}: {}".format(*refused))
