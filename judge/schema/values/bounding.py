"""Applies the user's --bounds to the arguments of a function."""

import re
from collections.abc import Iterator
from dataclasses import replace

from judge.core.errors import UsageError
from judge.core.schema import Field, Formula, Let, Part, Rule, Schema
from judge.core.signature import Signature, Sort
from judge.schema.parts.calls import ends
from judge.schema.parts.editing import between
from judge.schema.statements.stated_bounds import with_stated_bounds
from judge.schema.values.calls import schema_of

_NUMBERS = (Sort.INT, Sort.FLOAT)
_OPEN = between(-(10**30), 10**30)
_LENGTH = re.compile(r"\blen\(\s*(\w+)\s*\)|\b(\w+)\.length\b")


def bounded_schema(signature: Signature, text: str) -> Schema:
    """A bound holds for every number in an argument, or for the length of a string or of `len(xs)`."""
    schema, sorts = schema_of(signature), {name: kind.sort for name, kind in signature.arguments}
    fields = {part.name: part for part in schema.parts if isinstance(part, Field)}
    lengths = {name: name for name, sort in sorts.items() if sort is Sort.STR}

    def stand_in(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        if sorts.get(name, Sort.INT) in (*_NUMBERS, Sort.BOOL):
            raise UsageError(f"--bounds: {signature} has no list or string '{name}'")
        return f"|{name}|" if sorts[name] is Sort.STR else lengths.setdefault(name, f"len_{name}")

    def stand_ins() -> Iterator[Field]:
        for name, sort in sorts.items():
            is_single = sort in (*_NUMBERS, Sort.STR)
            kind = "word" if sort is Sort.STR else "integer" if is_single else "array"
            yield Field(name, kind, () if is_single else (Formula("1"),), _OPEN)
            if lengths.get(name, name) != name:
                yield Field(lengths[name], "integer", bounds=_OPEN)

    text = _LENGTH.sub(stand_in, text)
    stated, measured = (
        with_stated_bounds(Schema(parts=tuple(stand_ins())), text),
        {b: a for a, b in lengths.items()},
    )

    def own(part: Part) -> Iterator[Part]:
        if not isinstance(part, Field):
            yield part
        elif part.options:
            raise UsageError(f"--bounds cannot state that of {part.name}; put an `assert` in the reference")
        elif part.bounds and (name := measured.get(part.name)):
            yield fields.get(part.name) or Let(part.name, Formula(f"len({name})"))
            rule = "{} <= len({name}) <= {}".format(*ends(part.bounds), name=name)
            if part.bounds != _OPEN:
                yield Rule(Formula(rule), f"the length of {name} is within --bounds")
        else:
            yield replace(fields[part.name], bounds=None if part.bounds == _OPEN else part.bounds)

    return replace(schema, parts=tuple(each for part in stated.parts for each in own(part)))
