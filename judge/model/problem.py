"""A problem: its rules, how its tests are made, and how they are scored."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from judge.model.comparison import Comparison
from judge.model.framing import Framing
from judge.model.program import AuthorCode, Language, Program
from judge.model.verdict import Verdict

DEFAULT_TIME_FACTORS = {"python": 3.0, "pypy": 2.0, "java": 2.0, "javascript": 2.0}
SCORINGS = ("all", "file", "case")


@dataclass(frozen=True)
class File:
    """Test data on disk. A cluster sends it by its digest."""

    path: str


@dataclass(frozen=True)
class Limits:
    time_seconds: float = 2.0
    memory_bytes: int = 256 << 20
    output_bytes: int = 8 << 20
    time_factors: dict[str, float] = field(default_factory=lambda: dict(DEFAULT_TIME_FACTORS))

    def seconds_for(self, language: str) -> float:
        return round(self.time_seconds * self.time_factors.get(language, 1.0), 6)


@dataclass(frozen=True)
class Checker:
    comparison: Comparison = Comparison()
    function: AuthorCode | None = None
    """A module whose `check` judges each case."""
    program: Program | None = None
    protocol: str = "icpc"
    args: tuple[str, ...] = ()
    interactive: bool = False
    full_points: float | None = 1.0
    """What the program reports for a perfect answer; None if its points are the score itself."""
    scores: str = "optional"
    """Whether a score from the program is 'ignored', 'optional' or 'required'."""
    seconds: float = 15.0
    after: "Checker | None" = None
    """Judges what a testlib interactor wrote, or is a package's next validator."""


@dataclass(frozen=True)
class Rules:
    limits: Limits = field(default_factory=Limits)
    checker: Checker = Checker()
    header: str | None = None
    """A template such as 'Case {k}:'; empty for none; None to recognise it from each answer."""
    framing: Framing = Framing()
    code: AuthorCode | None = None
    input_file: str = ""
    output_file: str = ""
    names_every_case: bool = False
    """Whether a checker program is asked about every case that differs, however long that takes."""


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
    aggregate: str = "sum"
    """'sum', 'min', 'max', 'avg', or 'cases' for the share of all cases that are right."""
    accept_points: float = 0.0
    reject_points: float = 0.0
    stop: str = "never"
    """When its remaining members are skipped: 'never', after a 'timeout', or after any 'rejection'."""
    passes: str = "all"
    """It passes if 'all' of its members do, or 'any', or 'always'. If it does not, it scores 0."""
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
class Scoring:
    """A case set's settings."""

    points: float | None = None
    mode: str = "all"
    depends: tuple[str, ...] = ()
    hidden: bool = False


@dataclass(frozen=True)
class Value:
    """A YAML scalar as written. Its type is settled by the generator's signature."""

    text: str
    quoted: bool = False


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    """'value', 'range' (two values), 'choice' (one of the values) or 'list' (all of them)."""
    values: tuple[Value, ...]
    line: int


@dataclass(frozen=True)
class Entry:
    """One item of a case set: a literal case, or calls of a generator function or program."""

    line: int
    input: str | None = None
    input_line: int = 0
    expected: str | None = None
    generator: str = ""
    program: Program | None = None
    args: tuple[str, ...] = ()
    seed: str = "0"
    count: int = 1
    params: tuple[Parameter, ...] = ()


@dataclass(frozen=True)
class Recipe:
    """Entries whose cases share a test file, or several if they do not fit in one."""

    entries: tuple[Entry, ...]
    mix: bool = False


@dataclass(frozen=True)
class CaseSet:
    name: str
    path: str
    recipes: tuple[Recipe, ...]
    scoring: Scoring = Scoring()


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
    kind: str = "workspace"
    """'workspace', 'folder' or 'package'."""
    workspace: str = ""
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
