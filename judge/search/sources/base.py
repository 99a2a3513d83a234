"""The interface of a source of inputs."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.core.input import Basis, Input
from judge.core.program import Program
from judge.core.rules import Rules
from judge.sandbox.runner import Runner
from judge.schema.reader import Case
from judge.schema.sampling.generator import Outline
from judge.search.corpus import CorpusEntry
from judge.search.schedule import SizeStep

if TYPE_CHECKING:
    from judge.schema.varying.sampler import FileText

SECONDS_TO_MAKE = 3.0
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
        lengths = tuple([len(case.text) for case in cases or ()])
        return Input(text.encode(), self.template.args, self.template.files, lengths, basis=basis)

    def made(self, file: "FileText") -> Input:
        """From the sampler of the request's schema."""
        template, basis = self.template, self.rules.schema.basis
        return Input(file.text.encode(), template.args, template.files, file.case_lengths, basis=basis)


class InputSource:
    """Makes inputs in a worker, so it must be plain data."""

    outline: Outline | None = None
    """The sizes and shapes that it can make exactly, if it can."""
    uses_corpus = False
    """Whether its rounds wait for earlier ones, to be given `parents`."""
    may_skip_validation = False
    """Whether it does less if `validates_all` is off. Failing inputs are then validated afterwards."""
    has_sizes = True
    """Whether it follows `request.step`, so that it has both small rounds and large ones."""
    is_traced = False
    """Whether the programs' coverage is measured on its inputs."""
    share = 1.0
    """Its weight in the search's time."""
    opens_at = 0
    """The round of the search from which it takes part."""
    rounds: int | None = None
    """How many it has, if they come to an end."""
    least_rounds = 0
    """A search of the default length takes overtime for these, and for all that come to an end."""
    title = ""
    """What a failure is said to be found by."""

    def title_of(self, number: int) -> str:
        return self.title

    def sifted(
        self, runner: Runner, request: InputRequest, reference: Program | None, programs: Sequence[Program]
    ) -> tuple[list[Input], int]:
        """The inputs that a round must look at, and how many others every program is known to pass."""
        return list(self.inputs(runner, request)), 0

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
