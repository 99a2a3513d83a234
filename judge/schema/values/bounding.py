"""Applies the user's --bounds to the arguments of a function."""

from collections.abc import Iterator
from dataclasses import replace

from judge.core.errors import UsageError
from judge.core.schema import Field, Formula, Part, Rule, Schema
from judge.core.signature import Signature, Sort
from judge.schema.parts.calls import ends
from judge.schema.parts.editing import between
from judge.schema.statements.stated_bounds import with_stated_bounds
from judge.schema.values.calls import schema_of

_STAND_INS = {Sort.INT: "integer", Sort.FLOAT: "integer", Sort.STR: "word"}
_OPEN = between(-(10**30), 10**30)


def bounded_schema(signature: Signature, text: str) -> Schema:
    """A bound holds for every number in an argument, or for the length of a string."""
    schema = schema_of(signature)
    fields = {part.name: part for part in schema.parts if isinstance(part, Field)}
    stand_ins = (
        Field(name, _STAND_INS.get(kind.sort, "array"), bounds=_OPEN) for name, kind in signature.arguments
    )
    sizes = {"array": (Formula("1"),)}
    stated = with_stated_bounds(
        Schema(parts=tuple(replace(f, sizes=sizes.get(f.kind, ())) for f in stand_ins)), text
    )

    def own(part: Part) -> Iterator[Part]:
        if not isinstance(part, Field):
            yield part
        elif part.options:
            raise UsageError(f"--bounds cannot state that of {part.name}; put an `assert` in the reference")
        elif part.kind == "word" and part.bounds and part.bounds != _OPEN:
            rule = "{} <= len({name}) <= {}".format(*ends(part.bounds), name=part.name)
            yield from (
                fields[part.name],
                Rule(Formula(rule), f"the length of {part.name} is within --bounds"),
            )
        else:
            yield replace(fields[part.name], bounds=None if part.bounds == _OPEN else part.bounds)

    return replace(schema, parts=tuple(each for part in stated.parts for each in own(part)))
