"""Learns a whole format: the layout from a few inputs, then the rules from all of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.core.errors import InvalidInputError
from judge.core.schema import Schema
from judge.core.text import count, one_line
from judge.schema.framing import split
from judge.schema.inference.budget import Budget, OutOfBudgetError
from judge.schema.inference.building.schema import SchemaBuilder
from judge.schema.inference.document import NoLayoutError, text_of
from judge.schema.inference.examples import Example
from judge.schema.inference.fitting import Cases
from judge.schema.inference.rules.assumptions import Assumptions, ties_rounds_together
from judge.schema.inference.study import Study
from judge.schema.parts.interpreting import interpreted
from judge.schema.parts.printing import printed
from judge.schema.parts.wording import rules_of

_CHECKED_BYTES = 20_000


@dataclass(frozen=True)
class Inferred:
    schema: Schema
    unknown: tuple[str, ...]
    case_lines: dict[str, tuple[int, ...]]
    """By example: the line, from 1, on which each case begins."""

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(rules_of(self.schema))

    @property
    def weak(self) -> tuple[str, ...]:
        """Those of the rules that rest on little evidence."""
        return tuple(rule for rule, origin in rules_of(self.schema).items() if origin.is_weak)

    @property
    def text(self) -> str:
        """A Python file with its `read`."""
        text = (
            f'"""Inferred from {count(len(self.case_lines), "input")}. Check it against the statement."""\n\n'
        )
        text += printed(self.schema)
        remarks = {"These rest on little evidence:": self.weak, "Not worked out:": self.unknown}
        for heading in filter(remarks.get, remarks):
            text += f"\n\n# {heading}\n" + "".join(
                f"#   {one_line(each, 300)}\n" for each in remarks[heading]
            )
        return text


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
    builder = SchemaBuilder(Assumptions(evidence, cases, widen=widen, is_generated=generated))
    schema, unknown = builder.schema(), builder.unknown
    if cases and study.cases is Cases.LIKELY:
        unknown.append("the answers have no case headers, so it is a guess that the cases are separate")
    _check(schema, examples)
    is_split = cases is not None or study.cases is Cases.YES
    case_lines = {each.name: study.case_lines[each.name] if is_split else (1,) for each in examples}
    return Inferred(schema, tuple(dict.fromkeys(unknown)), case_lines)


def _check(schema: Schema, examples: Sequence[Example]) -> None:
    """Tries the schema on the smaller examples. No format is better than one that refuses them."""
    functions, room = interpreted(schema.parts, schema.preamble), _CHECKED_BYTES
    for example in sorted(examples, key=Example.size):
        if (room := room - example.size()) < 0:
            return
        try:
            split(text_of(example), schema.framing, functions["read"], functions.get("preamble"))
        except InvalidInputError as error:
            raise NoLayoutError(f"the likeliest `read` refuses {example.name}: {error}") from None
