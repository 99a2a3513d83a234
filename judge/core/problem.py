"""A problem: its rules, how its tests are made, and how they are scored."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from judge.core.case_sets import CaseSet
from judge.core.effects import NO_EFFECTS, Effects
from judge.core.input import NO_FILE, File, Input
from judge.core.program import Language, Program
from judge.core.record import record
from judge.core.rules import Checker, Rules
from judge.core.scoring import Aggregate, Passes, StopAfter
from judge.core.verdict import Verdict

if TYPE_CHECKING:
    from judge.core.statement import Statement


@record
class GeneratorCall:
    program: Program
    args: tuple[str, ...]
    writes: str = ""
    """The file that holds the input afterwards, if it is not printed."""


@record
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
    points: float | None = None
    """Replaces its group's `accept_points`."""
    made_by: GeneratorCall | None = None
    is_shown: bool = False
    """Whether students may see it although its set is hidden."""
    hint: str = ""
    """For whoever fails it."""
    effects: Effects = NO_EFFECTS
    """The exit code and the files that it expects."""

    @property
    def has_answer(self) -> bool:
        return self.answer != NO_FILE

    @property
    def given(self) -> Input:
        """All that a program is given on this test."""
        return Input(self.input, self.args, self.files, origin=self.name)


@record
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

    def groups(self) -> "list[Group]":
        """Itself, and all groups below it."""
        return [
            self,
            *(each for member in self.members if isinstance(member, Group) for each in member.groups()),
        ]

    def names(self) -> list[str]:
        return [group.name for group in self.groups() if group.name]

    def hidden_tests(self) -> set[str]:
        """The names of the tests that students may not see. Everything that shows a test asks this."""
        return {test.name for group in self.groups() if group.hidden for test in group if not test.is_shown}

    def hiding(self, names: Collection[str]) -> "Group":
        """With just these tests hidden. A set that holds one is hidden, and marks its others as shown."""

        def marked(member: Test | Group) -> Test | Group:
            if isinstance(member, Group):
                return member.hiding(names)
            is_shown = member.name not in names
            return member if member.is_shown == is_shown else replace(member, is_shown=is_shown)

        hidden = any(isinstance(each, Test) and each.name in names for each in self.members)
        return replace(self, members=tuple(map(marked, self.members)), hidden=hidden)

    def __iter__(self) -> Iterator[Test]:
        """Its tests, at any depth."""
        for member in self.members:
            if isinstance(member, Test):
                yield member
            else:
                yield from member

    def __bool__(self) -> bool:
        return any(True for _ in self)

    def with_tests(self, change: Callable[[Test], Test]) -> "Group":
        members = (
            change(each) if isinstance(each, Test) else each.with_tests(change) for each in self.members
        )
        return replace(self, members=tuple(members))


@record
class Expectation:
    """What a solution must get on the tests that a pattern matches. An empty field asks for nothing."""

    tests: str = "*"
    permitted: tuple[Verdict, ...] = ()
    required: tuple[Verdict, ...] = ()
    score: tuple[float, float] | None = None
    is_partial: bool = False
    """It must score, but not in full."""
    message: str = ""
    is_strict: bool = True
    """If not, and the solution's own verdict is a required one, tests that are not permitted only warn."""
    bounds_time: bool = False
    """Whether a time limit that is derived must leave the solution room on these tests."""


@record
class Solution:
    """A program that comes with the problem."""

    name: str
    path: str
    verdicts: tuple[Verdict, ...] = (Verdict.AC,)
    """It must get one of these."""
    mistake: str = ""
    program: Program | None = None
    """Ready to build, where its path does not say enough."""
    unusable: str = ""
    """Why it cannot be run."""
    expectations: tuple[Expectation, ...] = ()
    untimed: tuple[str, ...] = ()
    """Patterns of the tests on which it does not bound a derived time limit."""


@record
class InputValidator:
    name: str
    program: Program
    args: tuple[str, ...] = ()
    accepting: tuple[int, ...] = (42,)
    """The exit codes that pass an input."""


@record
class Problem:
    id: str
    title: str
    folder: str
    rules: Rules
    languages: tuple[Language, ...]
    workspace: str = ""
    """Where its cases can be kept, if anywhere."""
    case_sets: tuple[CaseSet, ...] = ()
    """How a workspace's tests are made. `prepare` makes them."""
    tests: Group = Group("", ())
    """Every test that there is so far, as the scoring tree."""
    faults: tuple[str, ...] = ()
    """Drift and contradicted answers, when the caller chose to go on in spite of them."""
    edited: tuple[str, ...] = ()
    """Case sets that were changed since hashes.json was written."""
    reference: Program | None = None
    brute_force: Solution | None = None
    solutions: tuple[Solution, ...] = ()
    warnings: tuple[str, ...] = ()
    derive_time: tuple[float, float] | None = None
    """If no time limit is given: a multiple of the slowest accepted solution, and a step to round up to."""
    constants: tuple[tuple[str, str], ...] = ()
    validators: tuple[InputValidator, ...] = ()
    unusable_validators: tuple[str, ...] = ()
    """A line for each input validator that cannot be run."""
    invalid_tests: tuple[Test, ...] = ()
    """Inputs that some validator must reject."""
    sample_outputs: tuple[tuple[Test, File, bool], ...] = ()
    """Outputs that try the checker, and whether it must accept each."""
    unaudited: tuple[str, ...] = ()
    """What it asks of an audit that is not done."""
    is_package: bool = False
    """Then its programs may be anyone's, and --scoring cannot replace its scoring tree."""
    statement: "Statement | None" = None
    """One that lies in its folder is read only by the jobs that need it."""
    is_statement: bool = False
    """Whether the statement is all there is, so that its samples are the tests."""
    unsettled: tuple[str, ...] = ()
    """Those of `time`, `memory` and `checker` that no setting decides, so that a statement may."""
    bounds: str = ""
    """What the user states, as in `n <= 2e5`."""

    @property
    def has_python(self) -> bool:
        """Whether workers run Python code of its own: a `read`, generators or a `check`."""
        checker = self.rules.checker
        return bool(
            self.rules.schema.source or checker.function or (checker.after and checker.after.function)
        )
