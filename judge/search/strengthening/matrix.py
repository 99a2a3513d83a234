"""Inputs by programs: which of them fails on which."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from judge.core.input import Basis, Input
from judge.core.program import Program
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.search.plan import Plan
from judge.search.tester import Tester
from judge.workers.executor import Executor, in_order

_MOST_TIMEOUTS = 2


@dataclass(eq=False)
class Prospect:
    """An input that may become a test."""

    given: Input
    answer: bytes
    basis: Basis
    failures: dict[int, Verdict] = field(default_factory=dict)
    """By the index of each entrant or mutant that is known to fail it."""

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
    inputs = [(each.given, each.answer) for each in by_size]
    calls = (
        (plan, program, {at: pair for at, pair in enumerate(inputs) if who not in by_size[at].failures})
        for who, program in programs.items()
    )
    for done, (who, row) in enumerate(zip(programs, in_order(executor, _row_job, calls), strict=True), 1):
        for at, verdict in row.items():
            by_size[at].failures[who] = verdict
        on_each(done)


def _row_job(
    runner: Runner, plan: Plan, program: Program, inputs: Mapping[int, tuple[Input, bytes]]
) -> dict[int, Verdict]:
    """The failures. A program that keeps timing out is spared the rest."""
    answers, row = dict(inputs.values()), dict[int, Verdict]()
    given = [each for each, _ in inputs.values()]
    marks = Tester(runner, plan, program).screen(given, lambda each: Spool(answers[each]))
    for at, mark in zip(inputs, marks, strict=True):
        if mark.verdict.is_rejection:
            row[at] = mark.verdict
        if mark.verdict is Verdict.TLE and list(row.values()).count(Verdict.TLE) == _MOST_TIMEOUTS:
            break
    return row
