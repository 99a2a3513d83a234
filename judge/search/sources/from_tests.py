"""The problem's own tests, as inputs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.core.input import Input
from judge.core.rules import Rules
from judge.core.schema import Schema
from judge.problems.generation.reference import proper_input
from judge.sandbox.runner import Runner
from judge.search.sources.base import InputRequest, InputSource


@dataclass(frozen=True)
class TestInputs(InputSource):
    """It gives them all in its first round."""

    tests: tuple[Input, ...]
    has_sizes = False
    rounds = 1

    def most_cases(self, request: InputRequest) -> int:
        return 0 if request.number else len(self.tests)

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        return (replace(given, stdin=given.read()) for given in self.tests[: request.most_cases])


def tidied(rules: Rules, given: Input) -> Input:
    """A file's input in memory, in the proper layout. Only a written format may refuse it."""
    if rules.schema.is_inferred:
        rules = replace(rules, schema=Schema())
    text, _ = proper_input(rules, given.read(), given.origin)
    return replace(given, stdin=text.encode())
