"""The interface of a source of inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core.input import Basis, Input
from judge.core.rules import Rules
from judge.sandbox.runner import Runner
from judge.schema.reader import Case
from judge.schema.sampling.generator import Outline
from judge.search.corpus import CorpusEntry
from judge.search.schedule import SizeStep

ROUND_BYTES = 200_000
"""An ordinary round makes no more than this."""


class InputRequest(NamedTuple):
    """What a source is asked for in one round. The inputs must depend on nothing else."""

    rules: Rules
    seed: int
    number: int
    """Of the source's own rounds, from 0."""
    step: SizeStep
    template: Input
    """The arguments and files that go with a made input."""
    cases_per_input: int | None = None
    parents: tuple[CorpusEntry, ...] = ()
    most_cases: int = 0
    validates_all: bool = True

    def input(self, text: str, cases: Sequence[Case] | None, basis: Basis) -> Input:
        lengths = tuple(len(case.text) for case in cases or ())
        return replace(self.template, stdin=text.encode(), case_bytes=lengths, basis=basis)


class InputSource:
    """Makes inputs in a worker, so it must be plain data."""

    outline: Outline | None = None
    """The sizes and shapes that it can make exactly, if it can."""
    uses_corpus = False
    """Whether its rounds wait for earlier ones, to be given `parents`."""
    may_skip_validation = False
    """Whether it does less if `validates_all` is off. Failing inputs are then validated afterwards."""

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        """They hold at most `request.most_cases` cases."""
        raise NotImplementedError

    def most_cases(self, request: InputRequest) -> int:
        """How many cases it would put in this round."""
        raise NotImplementedError

    def parents(self, entries: Sequence[CorpusEntry], number: int) -> tuple[CorpusEntry, ...]:
        """The part of the corpus to send along with a round."""
        return ()

    def patience(self, step: SizeStep) -> float | None:
        """The seconds that the reference gets for an input, if they are not the plan's."""
        return None
