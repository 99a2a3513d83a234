"""Inputs by programs: which of them fails on which."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from judge.core.effects import NO_EFFECTS, Effects
from judge.core.input import Basis, Input
from judge.core.program import Program
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.search.corpus import with_effects
from judge.search.plan import Plan
from judge.search.tester import Tester
from judge.workers.executor import Executor, in_order

ANY_STEP = "its values and lengths are allowed"
_MOST_TIMEOUTS = 2


@dataclass(eq=False)
class Prospect:
    """An input that may become a test."""

    given: Input
    answer: bytes
    basis: Basis
    failures: dict[int, Verdict] = field(default_factory=dict)
    """By the index of each entrant or mutant that is known to fail it."""
    effects: Effects = NO_EFFECTS
    step_beyond: str = ""
    """How it goes beyond the existing tests, such as 'n may be 1'."""
    is_rounded_apart: bool = False
    """Whether some program fails it only by the last digit of a real."""

    @property
    def goes_beyond(self) -> bool:
        """Whether it is legal only on a guess about what lies beyond the existing tests."""
        return self.basis is Basis.BEYOND_SAMPLES or bool(self.step_beyond)

    @property
    def expected(self) -> Spool:
        return with_effects(Spool(self.answer), self.effects)

    @property
    def size(self) -> int:
        return len(self.given.read())


def fill_in(
    executor: Executor,
    plan: Plan,
    programs: Mapping[int, Program],
    prospects: Sequence[Prospect],
    on_each: Callable[[int], None] = lambda done: None,
) -> None:
    """Runs each program on each prospect, and notes the failures there."""
    by_size = sorted(prospects, key=lambda each: each.size)
    bare = [replace(each, failures={}) for each in by_size]
    calls = (
        (plan, program, {at: each for at, each in enumerate(bare) if who not in by_size[at].failures})
        for who, program in programs.items()
    )
    for done, (who, row) in enumerate(zip(programs, in_order(executor, _row_job, calls), strict=True), 1):
        for at, verdict in row.items():
            by_size[at].failures[who] = verdict
        on_each(done)


def _row_job(
    runner: Runner, plan: Plan, program: Program, prospects: Mapping[int, Prospect]
) -> dict[int, Verdict]:
    """The failures. A program that keeps timing out is spared the rest."""
    answers, row = {each.given: each.expected for each in prospects.values()}, dict[int, Verdict]()
    marks = Tester(runner, plan, program).screen([each.given for each in prospects.values()], answers.get)
    for at, mark in zip(prospects, marks, strict=True):
        if mark.verdict.is_rejection:
            row[at] = mark.verdict
        if mark.verdict is Verdict.TLE and list(row.values()).count(Verdict.TLE) == _MOST_TIMEOUTS:
            break
    return row
