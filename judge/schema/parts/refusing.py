"""Tries a schema that is data on some inputs."""

from collections.abc import Mapping

from judge.core.errors import InvalidInputError
from judge.core.schema import Schema
from judge.schema.framing import split
from judge.schema.parts.interpreting import interpreted


def first_refused(schema: Schema, texts: Mapping[str, str]) -> tuple[str, Exception] | None:
    """The name of the first text that it refuses, and why."""
    functions = interpreted(schema.parts, schema.preamble)
    for name, text in texts.items():
        try:
            split(text, schema.framing, functions["read"], functions.get("preamble"))
        except (InvalidInputError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            return name, error
    return None
