"""Lifts the bounds that only samples gave. What a statement, a validator or the user said stays."""

from dataclasses import replace
from typing import Any

from judge.core.input import Basis
from judge.core.schema import Field, FramingStyle, Keyword, Origin, Schema
from judge.schema.parts.beyond import seen_ranges, steps_beyond, with_steps
from judge.schema.parts.calls import WORDS
from judge.schema.parts.editing import mapped

_BEYOND = Origin(Basis.BEYOND_SAMPLES, is_weak=True)
_LARGEST_VALUE, _LONGEST = 2**62, 1000
_OTHER_CHARACTERS = "-_.,'\"\\&<%$+aeZ7éÉñüßİ中\u0301😀👍"


def opened(schema: Schema, only_sizes: bool = False) -> Schema:
    """An order that the samples show is kept, since a port may rely on it."""
    if not schema.is_inferred or not schema.parts:
        return schema
    if not only_sizes:
        steps = [each.step for each in steps_beyond(schema) if "sorted" not in each.step]
        schema = with_steps(schema, steps)

    framing = schema.framing
    if framing.style is not FramingStyle.SINGLE and _is_from_samples(schema.cases_origin):
        schema = replace(schema, framing=replace(framing, max_cases=max(framing.max_cases, _LONGEST)))

    for seen in list(seen_ranges(schema)):
        if seen.is_size:
            is_word = isinstance(seen.part, Field) and seen.part.kind in WORDS and seen.part.kind != "line"
            schema = seen.widened(schema, int(is_word), _LONGEST)
        elif not (only_sizes or seen.is_index):
            schema = seen.widened(schema, -_LARGEST_VALUE, _LARGEST_VALUE)
    if only_sizes:
        return schema
    return replace(
        schema,
        parts=mapped(schema.parts, _with_other_characters),
        preamble=mapped(schema.preamble, _with_other_characters),
    )


def _is_from_samples(origin: Origin | None) -> bool:
    return origin is not None and origin.basis in (Basis.SAMPLES, Basis.BEYOND_SAMPLES)


def _with_other_characters(field: Any) -> Any:
    """Digits, or a few signs, are a code and no text."""
    if not (isinstance(field, Field) and field.kind in WORDS):
        return field

    def wider(option: Keyword) -> Keyword:
        letters = str(option.value)
        if option.name != "alphabet" or not _is_from_samples(option.origin) or letters.upper() == letters:
            return option
        more = _OTHER_CHARACTERS + (" \t" if field.kind == "line" else "")
        return Keyword("alphabet", "".join(dict.fromkeys(letters + letters.swapcase() + more)), _BEYOND)

    return replace(field, options=tuple(map(wider, field.options)))
