"""Walks, renames and re-bounds the parts of a schema. Every function is pure."""

import keyword
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from judge.core.errors import UsageError, did_you_mean
from judge.core.schema import (
    Bounds,
    Field,
    Formula,
    FramingStyle,
    Let,
    Origin,
    Part,
    Repeat,
    Rule,
    Schema,
    Total,
    Unique,
    Variants,
    When,
)
from judge.schema.parts.calls import ends
from judge.schema.parts.formulas import EVERY, constant, literal, names_in, with_names

T = TypeVar("T")
CASES = "cases"
"""The name of the number of cases in a file."""
_BOUNDED = (Field, Repeat, Total)
_NAME = re.compile(r"""(?<![\w"'])\w+\b(?![(]| of )""")


def walk(parts: Iterable[Part], into_loops: bool = True) -> Iterator[Part]:
    """In the order of reading."""
    for part in parts:
        yield part
        if isinstance(part, When) or (isinstance(part, Repeat) and into_loops):
            yield from walk(part.body, into_loops)
        elif isinstance(part, Variants):
            yield from walk((each for body in part.bodies for each in body), into_loops)


def mapped(data: T, change: Callable[[Any], Any]) -> T:
    """With `change` applied to every part, formula and bound within it, the innermost first."""
    result: Any = data
    if isinstance(data, tuple):
        result = tuple(mapped(each, change) for each in data)
    elif is_dataclass(data) and not isinstance(data, type):
        inner = {each.name: mapped(getattr(data, each.name), change) for each in fields(data)}
        result = change(replace(data, **inner))
    return result  # type: ignore[no-any-return]


def formulas_in(parts: tuple[Part, ...]) -> list[Formula]:
    found: list[Formula] = []

    def note(each: object) -> object:
        found.extend([each] if isinstance(each, Formula) else [])
        return each

    mapped(parts, note)
    return found


def names_used(parts: tuple[Part, ...]) -> set[str]:
    return {name for formula in formulas_in(parts) for name in names_in(formula.text)}


def names_given(parts: Iterable[Part]) -> set[str]:
    """All that a formula may use."""
    every = list(walk(parts))
    read = {each.name for each in every if isinstance(each, Field | Variants)}
    others = {each.name for each in every if isinstance(each, Let)}
    others |= {each.index for each in every if isinstance(each, Repeat)}
    return (read | {EVERY + name for name in read} | others) - {"", EVERY}


def lists_filled(body: Iterable[Part], used: set[str]) -> list[str]:
    """The `every_` lists that begin afresh with a loop of this body."""
    names = (each.name for each in walk(body, into_loops=False) if isinstance(each, Field | Variants))
    return [EVERY + name for name in dict.fromkeys(names) if EVERY + name in used]


def renamed(schema: Schema, new_names: Mapping[str, str]) -> Schema:
    """All at once, so two names may be swapped. Formulas and the messages of rules follow."""
    variables = {**new_names, **{EVERY + old: EVERY + new for old, new in new_names.items()}}
    after = [variables.get(name, name) for name in names_given(schema.preamble + schema.parts)]
    for name in new_names.values():
        if not name.isidentifier() or keyword.iskeyword(name) or name == "inf" or after.count(name) > 1:
            raise UsageError(f"'{name}' cannot be the name of a value: it is taken, or is no plain name")

    def in_words(text: str) -> str:
        return _NAME.sub(lambda found: new_names.get(found[0], found[0]), text)

    def change(each: Any) -> Any:
        if isinstance(each, Formula):
            return replace(each, text=with_names(each.text, variables))
        if isinstance(each, Rule):
            return replace(each, message=in_words(each.message))
        if isinstance(each, Repeat):
            each = replace(each, index=in_words(each.index))
        is_named = isinstance(each, Field | Unique | Total | Let | Repeat | Variants)
        return replace(each, name=in_words(each.name)) if is_named else each

    return _changed(schema, change)


def between(low: float | str, high: float | str, origin: Origin | None = None) -> Bounds:
    """From numbers, or from the texts of formulas."""
    low, high = (end if isinstance(end, str) else literal(end) for end in (low, high))
    return Bounds((Formula(low, origin),), (Formula(high, origin),))


def bounds_of(schema: Schema) -> dict[str, Bounds]:
    """Every bound there is, by name: of values, lengths, weights, uncounted loops, sums, and `cases`."""
    parts, framing = walk(schema.preamble + schema.parts), schema.framing
    found = {each.name: each.bounds for each in parts if isinstance(each, _BOUNDED) and each.bounds}
    if framing.style is FramingStyle.SINGLE:
        return found
    return {CASES: between(framing.min_cases, framing.max_cases, schema.cases_origin), **found}


def with_bounds(schema: Schema, name: str, bounds: Bounds) -> Schema:
    """With these in place of the bounds that `bounds_of` gives for the name."""
    if name not in (known := bounds_of(schema)):
        raise UsageError(f"there is no value '{name}' with bounds{did_you_mean(name, known)}")
    least, most = map(constant, ends(bounds))
    if name != CASES:
        return _changed(schema, lambda each: replace(each, bounds=bounds) if _is(each, name) else each)
    if least is None or most is None or not 0 <= least <= most < 1e18:
        raise UsageError("the bounds on the number of cases must be plain numbers, the lower first")
    framing = replace(schema.framing, min_cases=int(least), max_cases=int(most))
    return replace(schema, framing=framing, cases_origin=bounds.high[0].origin)


def _is(each: object, name: str) -> bool:
    return isinstance(each, _BOUNDED) and each.bounds is not None and each.name == name


def _changed(schema: Schema, change: Callable[[Any], Any]) -> Schema:
    return replace(schema, parts=mapped(schema.parts, change), preamble=mapped(schema.preamble, change))
