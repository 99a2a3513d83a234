"""Lifts the bounds that only samples gave. What a statement, a validator or the user said stays."""

from dataclasses import replace
from typing import Any

from judge.core.input import Basis
from judge.core.schema import Bounds, Field, Formula, FramingStyle, Keyword, Origin, Repeat, Schema
from judge.schema.parts.beyond import steps_beyond, with_steps
from judge.schema.parts.calls import WORDS
from judge.schema.parts.editing import mapped
from judge.schema.parts.formulas import constant, literal, names_in
from judge.schema.parts.interpreting import purposes
from judge.schema.sampling.roles import Purpose

_BEYOND = Origin(Basis.BEYOND_SAMPLES, is_weak=True)
_LARGEST_VALUE, _LONGEST = 2**62, 1000
_OTHER_CHARACTERS = "-_.,'\"\\&<%$+aeZ7éÉñüßİ中\u0301😀👍"


def opened(schema: Schema, only_sizes: bool = False) -> Schema:
    """An order that the samples show is kept, since a port may rely on it."""
    if not schema.is_inferred or not schema.parts:
        return schema
    roles = purposes(schema.preamble + schema.parts)
    if not only_sizes:
        steps = [each.step for each in steps_beyond(schema) if "sorted" not in each.step]
        schema = with_steps(schema, steps)

    framing = schema.framing
    if framing.style is not FramingStyle.SINGLE and _is_from_samples(schema.cases_origin):
        schema = replace(schema, framing=replace(framing, max_cases=max(framing.max_cases, _LONGEST)))

    def widened(part: Any) -> Any:
        if not isinstance(part, Field | Repeat) or not (bounds := part.bounds):
            return part
        is_text = isinstance(part, Field) and part.kind in WORDS
        if isinstance(part, Repeat) or is_text or roles.get(part.name) is Purpose.SIZE:
            least = 1 if isinstance(part, Field) and is_text and part.kind != "line" else 0
            part = replace(part, bounds=_reaching(bounds, least, _LONGEST))
            return _with_other_characters(part) if is_text and not only_sizes else part
        is_index = roles.get(part.name) or any(names_in(each.text) for each in bounds.high)
        if only_sizes or is_index:
            return part
        return replace(part, bounds=_reaching(bounds, -_LARGEST_VALUE, _LARGEST_VALUE))

    return replace(schema, parts=mapped(schema.parts, widened), preamble=mapped(schema.preamble, widened))


def _is_from_samples(origin: Origin | None) -> bool:
    return origin is not None and origin.basis in (Basis.SAMPLES, Basis.BEYOND_SAMPLES)


def _reaching(bounds: Bounds, low: int, high: int) -> Bounds:
    def moved(end: Formula, to: int, further: Any) -> Formula:
        value = constant(end.text)
        is_free = value is not None and _is_from_samples(end.origin)
        return Formula(literal(further(value, to)), _BEYOND) if is_free else end

    return Bounds(
        tuple(moved(end, low, min) for end in bounds.low), tuple(moved(end, high, max) for end in bounds.high)
    )


def _with_other_characters(field: Field) -> Field:
    """Digits, or a few signs, are a code and no text."""

    def wider(option: Keyword) -> Keyword:
        letters = str(option.value)
        if option.name != "alphabet" or not _is_from_samples(option.origin) or letters.upper() == letters:
            return option
        more = _OTHER_CHARACTERS + (" \t" if field.kind == "line" else "")
        return Keyword("alphabet", "".join(dict.fromkeys(letters + letters.swapcase() + more)), _BEYOND)

    return replace(field, options=tuple(map(wider, field.options)))
