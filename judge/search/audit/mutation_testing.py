"""Mutation testing. A mutant that passes the tests is a hole only once an input proves it wrong."""

from collections.abc import Iterator
from dataclasses import replace

from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.audit import Check, CheckStatus, Fate, Mutant
from judge.core.results.counterexample import Validity
from judge.core.text import count
from judge.problems.workspace.regressions import keep_regression
from judge.search.counterexamples import CounterexampleMaker
from judge.search.loop import SearchLoop
from judge.search.plan import Plan
from judge.search.strengthening.mutants.making import Mutants, mutants_job
from judge.search.strengthening.mutants.screening import killers, plan_for_mutants
from judge.workers.executor import Executor

MOST_MUTANTS = 400
_ROUNDS = 14
_HUNG_SECONDS = 1.0


class MutationTest:
    def __init__(
        self, executor: Executor, problem: Problem, maker: CounterexampleMaker, progress: OnProgress
    ) -> None:
        self._executor, self._problem, self._maker, self._progress = executor, problem, maker, progress

    def run(self, program: Program, seconds: float | None, keep: bool) -> tuple[Check, tuple[Mutant, ...]]:
        # An inferred format would find holes on inputs that may be invalid, so only a written one is used.
        plan = plan_for_mutants(self._maker.plan, program)
        made = self._executor.submit(mutants_job, program, MOST_MUTANTS).result()
        changes, mutants = made.mutations, list(self._against_the_tests(plan, made))
        survivors = [index for index, mutant in enumerate(mutants) if not mutant.killed_by]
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
            f"{count(holes, 'hole')}"
        )
        if alike := len(survivors) - holes:
            summary += f", {alike} not told apart by {count(compared, 'random case')}"
        doubts = []
        if not mutants:
            doubts.append("it has nothing that can be mutated")
        elif survivors and not compared:
            doubts.append("the survivors were compared on nothing: that needs a `read` or a generator")
        check = Check.of("mutation testing", summary, doubts=doubts)
        return replace(check, status=CheckStatus.FAIL) if holes else check, tuple(mutants)

    def _against_the_tests(self, plan: Plan, made: Mutants) -> Iterator[Mutant]:
        found = killers(self._executor, plan, made, self._problem.tests, _HUNG_SECONDS)
        for done, (change, killer) in enumerate(zip(made.mutations, found, strict=False), 1):
            self._progress(Progress("mutants", done, len(made.mutations), "mutant"))
            yield Mutant(
                change.line, change.change, Fate.KILLED if killer else Fate.NOT_TOLD_APART, killer or ""
            )
