"""Brings a file's input into the layout that the search works with."""

from dataclasses import replace

from judge.core.input import Input
from judge.core.rules import Rules
from judge.core.schema import Schema
from judge.problems.generation.reference import proper_input


def tidied(rules: Rules, given: Input) -> Input:
    """A file's input in memory, in the proper layout. Only a written format may refuse it."""
    if rules.schema.is_inferred:
        rules = replace(rules, schema=Schema())
    text, _ = proper_input(rules, given.read(), given.origin)
    return replace(given, stdin=text.encode())
