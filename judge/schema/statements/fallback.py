"""Where a statement's layout cannot be fitted: the inferred one, with the first line's names and bounds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from judge.core.errors import UsageError
from judge.core.input import Basis
from judge.core.schema import Field, FramingStyle, Schema
from judge.schema.inference.examples import Example
from judge.schema.parts.editing import bounds_of, names_given, renamed
from judge.schema.parts.formulas import names_in
from judge.schema.parts.refusing import first_refused
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.layout.descriptions import Description
from judge.schema.statements.rules.chains import facts_of_chains
from judge.schema.statements.rules.facts import Certainty, Inequality
from judge.schema.statements.rules.glossary import Glossary
from judge.schema.statements.stated_bounds import glossary_of_schema, with_facts

_SECONDS = 1.0


def inferred_with_names(
    examples: Sequence[Example],
    descriptions: list[Description],
    sentences: dict[Sentence, Certainty],
    texts: Mapping[str, str],
) -> tuple[Schema, set[Sentence], tuple[str, ...]] | None:
    """The schema, the sentences that it holds, and the values on which no upper bound was read."""
    from judge.schema.inference.learn import infer  # It is large, and most statements fit.

    inferred = infer(examples, _SECONDS) if examples else None
    if not inferred:
        return None
    schema, names = _with_first_names(inferred.schema, descriptions)
    whole = glossary_of_schema(schema)
    glossary, used = Glossary([each for each in whole.data if each.name in names]), set[Sentence]()
    for sentence in (each for each, certainty in sentences.items() if certainty is Certainty.STATED):
        facts = list(facts_of_chains(sentence, glossary, Certainty.STATED))
        plain = [each for each in facts if isinstance(each, Inequality) and each.sign != "=="]
        plain = [each for each in plain if names_in(str(each)) <= names]
        try:
            bounded = with_facts(schema, whole, plain)
        except UsageError:
            continue
        if plain and not first_refused(bounded, texts):
            schema = replace(bounded, basis=Basis.STATEMENT)
            used |= {sentence} if len(plain) == len(facts) else set()
    unbounded = tuple(
        name
        for name, bounds in bounds_of(schema).items()
        if not any(each.origin and each.origin.basis is Basis.STATEMENT for each in bounds.high)
    )
    return schema, used, unbounded


def _with_first_names(schema: Schema, descriptions: list[Description]) -> tuple[Schema, set[str]]:
    """Only if the first line of a case has as many integers as the statement names there."""
    opening = list(takewhile(lambda each: isinstance(each, Field) and each.kind == "integer", schema.parts))
    fields = [each for each in opening if isinstance(each, Field)]
    line = next((fields[: place + 1] for place, each in enumerate(fields) if each.ends_line), [])
    runs = [each.runs[0] for each in descriptions if each.runs][schema.framing.style is FramingStyle.COUNT :]
    if (
        schema.preamble
        or not runs
        or len(runs[0]) != len(line)
        or not all(each.name.isascii() for each in runs[0])
    ):
        return schema, set()
    names = {each.name: declared.name for each, declared in zip(line, runs[0], strict=True)}
    displaced = {
        name: f"{name}_" for name in names_given(schema.parts) - set(names) if name in names.values()
    }
    try:
        return renamed(schema, names | displaced), set(names.values())
    except UsageError:
        return schema, set()
