"""A problem: its rules, how its tests are made, and how they are scored."""

from collections.abc import Iterator
from dataclasses import dataclass

from judge.model.case_sets import CaseSet
from judge.model.program import Language, Program
from judge.model.rules import Checker, Rules
from judge.model.scoring import Aggregate, Passes, StopAfter
from judge.model.verdict import Verdict


@dataclass(frozen=True)
class File:
    """Test data on disk. A cluster sends it by its digest."""

    path: str


@dataclass(frozen=True)
class Test:
    name: str
    input: File
    answer: File
    checker: Checker | None = None
    """Replaces the problem's checker."""
    args: tuple[str, ...] = ()
    files: tuple[tuple[str, File], ...] = ()
    validator_args: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """For a package's input validators, by name; '' stands for all."""


@dataclass(frozen=True)
class Group:
    """A node of the scoring tree."""

    name: str
    members: "tuple[Test | Group, ...]"
    points: float | None = None
    """The most that it can score; None if there is no bound."""
    aggregate: Aggregate = Aggregate.SUM
    accept_points: float = 0.0
    reject_points: float = 0.0
    stop: StopAfter = StopAfter.NEVER
    passes: Passes = Passes.ALL
    depends: tuple[str, ...] = ()
    hidden: bool = False
    counted: bool = True
    """Whether its parent's score and verdict take it in."""

    def names(self) -> list[str]:
        """Its own, and those of all groups below it."""
        inner = [name for member in self.members if isinstance(member, Group) for name in member.names()]
        return [self.name] * bool(self.name) + inner

    def tests(self) -> Iterator[Test]:
        for member in self.members:
            if isinstance(member, Test):
                yield member
            else:
                yield from member.tests()


@dataclass(frozen=True)
class Solution:
    """A program that comes with the problem."""

    name: str
    path: str
    verdicts: tuple[Verdict, ...] = (Verdict.AC,)
    """It must get one of these."""
    mistake: str = ""


@dataclass(frozen=True)
class Problem:
    id: str
    title: str
    folder: str
    rules: Rules
    languages: tuple[Language, ...]
    workspace: str = ""
    """Where its cases can be kept, if anywhere."""
    sets: tuple[CaseSet, ...] = ()
    ready: Group | None = None
    """The tests of a folder or package, which need no generating."""
    reference: Program | None = None
    brute_force: Solution | None = None
    solutions: tuple[Solution, ...] = ()
    warnings: tuple[str, ...] = ()
    derive_time: tuple[float, float] | None = None
    """If no time limit is given: a multiple of the slowest accepted solution, and a step to round up to."""
    constants: tuple[tuple[str, str], ...] = ()
    has_labelled_submissions: bool = False
    """Whether its folder holds submissions that state their verdicts, and input validators."""
    has_fixed_scoring: bool = False
    """Whether its scoring tree is its author's, which --scoring cannot replace."""
