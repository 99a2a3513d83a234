"""Mutation testing. A mutant that passes the tests is a hole only once an input proves it wrong."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.problem import Problem, Test
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.audit import Check, CheckStatus, Fate, Mutant
from judge.core.results.counterexample import Validity
from judge.core.results.grade import SubmissionResult
from judge.core.spool import Spool
from judge.core.text import count
from judge.problems.workspace.regressions import keep_regression
from judge.sandbox.runner import Runner
from judge.search.audit.source_edits import Mutation, mutations
from judge.search.counterexamples import CounterexampleMaker
from judge.search.loop import SearchLoop
from judge.search.plan import Plan
from judge.search.tester import Tester
from judge.workers.executor import Executor, in_order

_ROUNDS = 14
_SLOWDOWN = 20
"""A mutant that takes this many times the original's time on a test, and at least a second, has hung."""


def killer_job(
    runner: Runner, plan: Plan, mutant: Program, tests: Sequence[tuple[Test, float]]
) -> str | None:
    """The first test that rejects it."""
    # It parsed as it was written out, so the syntax check would be a wasted process.
    mutant = replace(mutant, language=replace(mutant.language, compile=()))
    tester = Tester(runner, replace(plan, reference=None), mutant)
    for test, seconds in tests:
        if miss := tester.miss(test.given, Spool.of_file(test.answer.path), seconds):
            return f"{test.name} ({miss.result.verdict})"
    return None


class MutationTest:
    def __init__(
        self, executor: Executor, problem: Problem, maker: CounterexampleMaker, progress: OnProgress
    ) -> None:
        self._executor, self._problem, self._maker, self._progress = executor, problem, maker, progress

    def run(
        self, program: Program, baseline: SubmissionResult, seconds: float | None, keep: bool
    ) -> tuple[Check, tuple[Mutant, ...]]:
        changes = mutations(program)
        mutants = list(self._against_the_tests(changes, baseline))
        survivors = [index for index, mutant in enumerate(mutants) if not mutant.killed_by]
        # An inferred format would find holes on inputs that may be invalid, so only a written one is used.
        plan = self._maker.plan
        search = SearchLoop(
            self._executor, plan, [changes[index].program for index in survivors], self._progress
        )
        corpus = search.run(seconds) if seconds else search.run(cases=_ROUNDS * plan.round_size)
        holes, compared = len(corpus.misses), corpus.totals.compared
        for done, (who, miss) in enumerate(sorted(corpus.misses.items())):
            self._progress(Progress("shrinking", done, holes, "hole"))
            index = survivors[who]
            found = self._maker.make(changes[index].program, miss)
            is_kept = keep and found.validity is Validity.VALIDATED and found.has_answer
            kept = keep_regression(self._problem, found.input, found.expected) if is_kept else ""
            mutants[index] = replace(mutants[index], fate=Fate.HOLE, counterexample=found, kept=kept)
        summary = (
            f"{count(len(mutants), 'mutant')} of {program.name}: {len(mutants) - len(survivors)} killed, "
            f"{count(holes, 'hole')}, {len(survivors) - holes} not told apart "
            f"by {count(compared, 'random case')}"
        )
        doubts = []
        if not mutants:
            doubts.append("it has nothing that can be mutated")
        elif survivors and not compared:
            doubts.append("the survivors were compared on nothing: that needs a `read` or a generator")
        check = Check.of("mutation testing", summary, doubts=doubts)
        return replace(check, status=CheckStatus.FAIL) if holes else check, tuple(mutants)

    def _against_the_tests(self, changes: Sequence[Mutation], baseline: SubmissionResult) -> Iterator[Mutant]:
        allowed = {
            test.name: min(baseline.time_limit_seconds, max(1.0, _SLOWDOWN * test.cpu_seconds))
            for test in baseline.tests
        }
        by_size = sorted(self._problem.tests, key=lambda test: os.path.getsize(test.input.path))
        tests, plan = [(test, allowed[test.name]) for test in by_size], self._maker.plan
        killers = in_order(self._executor, killer_job, ((plan, each.program, tests) for each in changes))
        for done, (change, killer) in enumerate(zip(changes, killers, strict=True), 1):
            self._progress(Progress("mutants", done, len(changes), "mutant"))
            yield Mutant(
                change.line, change.change, Fate.KILLED if killer else Fate.NOT_TOLD_APART, killer or ""
            )
