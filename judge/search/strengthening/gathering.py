"""Gathers the inputs from which the tests are chosen."""

import contextlib
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core.errors import ProblemError
from judge.core.input import Input
from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.rng import Rng
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.search.answers import Answers, bytes_of
from judge.search.corpus import CorpusEntry, Miss
from judge.search.loop import SearchLoop
from judge.search.plan import Plan
from judge.search.shrink_oracle import ShrinkTarget
from judge.search.shrinker import shrink
from judge.search.strengthening.cover import SMALL_BYTES, cover, exposed_by
from judge.search.strengthening.doubts import Panel
from judge.search.strengthening.matrix import Prospect, fill_in
from judge.search.strengthening.mutants.making import can_be_mutated, mutants_job
from judge.search.strengthening.mutants.mutation import Mutation
from judge.search.strengthening.mutants.screening import killers, plan_for_mutants
from judge.search.strengthening.objective import Exposure, failures_in
from judge.search.tester import Tester
from judge.workers.executor import Executor

_MOST_MUTANTS, _HUNG_SECONDS = 120, 0.2
_MOST_IN_POOL, _MOST_NEEDED = 120, 40
_MOST_SHRUNK, _SHRINK_SECONDS = 6, 3.0


class SearchBudget(NamedTuple):
    """A search ends when either is used up."""

    seconds: float | None
    cases: int | None
    overtime: float = 0
    """The further seconds that it may take to reach the bounds."""


class Gatherer:
    """Searches against the programs and against mutants. Mutants' indexes are negative."""

    def __init__(self, executor: Executor, plan: Plan, panel: Panel, progress: OnProgress) -> None:
        self.mutants: dict[int, Mutation] = {}
        """Those that pass the existing tests."""
        self.searches: list[tuple[SearchLoop, Sequence[int]]] = []
        self.unanswered: list[tuple[Input, dict[int, Verdict]]] = []
        """Failures on inputs that the reference cannot answer."""
        self._executor, self._plan, self._panel, self._progress = executor, plan, panel, progress
        self._mutants_plan = plan
        self._prospects: dict[tuple[object, ...], Prospect] = {}

    def search(self, programs: Mapping[int, Program], budget: SearchBudget) -> None:
        self._loop(self._plan, programs, "searching").run(*budget)

    def search_by_mutants(self, problem: Problem, budget: SearchBudget) -> None:
        """Up to half of the time goes on finding those that pass."""
        reference = problem.reference
        if not (reference and can_be_mutated(reference)):
            return
        made = self._executor.submit(mutants_job, reference, _MOST_MUTANTS).result()
        Rng("mutants", self._plan.seed).shuffle(made.mutations)  # Time may run out before their end.
        plan, started = plan_for_mutants(self._plan, reference), time.monotonic()
        with contextlib.closing(killers(self._executor, plan, made, problem.tests, _HUNG_SECONDS)) as found:
            for done, (mutation, killer) in enumerate(zip(made.mutations, found, strict=False), 1):
                self._progress(Progress("mutants", done, len(made.mutations), "program"))
                if killer is None:
                    self.mutants[-done] = mutation
                if budget.seconds and time.monotonic() > started + budget.seconds / 2:
                    break
        limits = replace(plan.rules.limits, time_seconds=_HUNG_SECONDS, time_factors={})
        self._mutants_plan = replace(plan, rules=replace(plan.rules, limits=limits))
        if programs := {who: each.program for who, each in self.mutants.items()}:
            search = self._loop(self._mutants_plan, programs, "searching by mutants", small_only=True)
            seconds = budget.seconds and max(budget.seconds / 2, started + budget.seconds - time.monotonic())
            search.run(seconds, budget.cases)

    def _loop(
        self, plan: Plan, programs: Mapping[int, Program], stage: str, small_only: bool = False
    ) -> SearchLoop:
        def report(step: Progress) -> None:
            caught = sum(not objective.keeps(at, search.corpus) for at in range(len(programs)))
            self._progress(Progress(stage, caught, len(programs), "program", f"{step.done:,} cases"))

        objective = Exposure(plan, self._panel, list(programs))
        search = SearchLoop(self._executor, plan, list(programs.values()), report, objective, small_only)
        self.searches.append((search, list(programs)))
        return search

    def found(self) -> list[Prospect]:
        """All that is known so far. It runs nothing."""
        for entry, failures in self._entries():
            if entry.answer is not None:
                self._add(entry.given, entry.answer, failures)
        return list(self._prospects.values())

    def _entries(self) -> list[tuple[CorpusEntry, dict[int, Verdict]]]:
        return [
            (each, failures_in(each, who)) for search, who in self.searches for each in search.corpus.entries
        ]

    def _add(self, given: Input, answer: bytes, failures: Mapping[int, Verdict]) -> Prospect:
        key = given.read(), given.args, given.files
        prospect = self._prospects.setdefault(key, Prospect(given, answer, self._plan.basis_of(given)))
        prospect.failures |= failures
        return prospect

    def pool(self, programs: Mapping[int, Program]) -> list[Prospect]:
        """The best of what was found, with every program that has failed at all run on the small ones."""
        self._answer_the_unanswered()
        found = self.found()
        failing = exposed_by(found)
        trusted = [each for each in found if not self._is_in_doubt(each)]
        pool = cover(found, [failing & programs.keys(), failing], _MOST_NEEDED, self._is_in_doubt)
        pool += self._shrunk([each for each in pool if each.size > SMALL_BYTES], programs)
        others = [each for each in trusted if each.size <= SMALL_BYTES and each not in pool]
        Rng("pool", self._plan.seed).shuffle(others)
        pool += others[: _MOST_IN_POOL - len(pool)]
        small = [each for each in pool if each.size <= SMALL_BYTES]
        suspects = {who: program for who, program in programs.items() if who in failing}
        total = len(suspects)
        fill_in(
            self._executor,
            self._plan,
            suspects,
            small,
            lambda done: self._progress(Progress("comparing", done, total, "program")),
        )
        caught = exposed_by([each for each in small if not self._is_in_doubt(each)])
        harder = {who: program for who, program in suspects.items() if who not in caught}
        fill_in(self._executor, self._plan, harder, [each for each in pool if each not in small])
        mutants = {who: each.program for who, each in self.mutants.items() if who in failing}
        fill_in(self._executor, self._mutants_plan, mutants, small)
        return pool

    def _is_in_doubt(self, prospect: Prospect) -> bool:
        return bool(self._panel.doubt(prospect.basis, prospect.failures))

    def _answer_the_unanswered(self) -> None:
        """The search does not wait for a slow reference, but a test needs its answer."""
        known = exposed_by(self.found())
        for entry, failures in self._entries():
            if entry.answer is None and {who for who in failures if who >= 0} - known:
                known |= failures.keys()
                answer = self._executor.submit(_answer_job, self._plan, entry.given).result()
                if answer is None:
                    self.unanswered.append((entry.given, failures))
                else:
                    self._add(entry.given, answer, failures)

    def _shrunk(self, large: Sequence[Prospect], programs: Mapping[int, Program]) -> list[Prospect]:
        """A timeout is left as it is, since a smaller one would hold by a thinner margin."""
        executor, plan, smaller = self._executor, self._plan, []
        for done, prospect in enumerate(large[:_MOST_SHRUNK]):
            self._progress(Progress("shrinking", done, len(large[:_MOST_SHRUNK]), "test"))
            wrong = (who for who, verdict in prospect.failures.items() if verdict is not Verdict.TLE)
            if (who := next(filter(programs.__contains__, wrong), None)) is None:
                continue
            with contextlib.suppress(ProblemError):  # The large one will serve.
                miss = executor.submit(
                    _miss_job, plan, programs[who], prospect.given, prospect.answer
                ).result()
                miss = (
                    miss
                    and shrink(executor, ShrinkTarget(plan, programs[who], miss), _SHRINK_SECONDS, plan).miss
                )
                if miss and miss.answer is not None:
                    given = (
                        replace(miss.given, basis=prospect.basis) if prospect.basis.is_guess else miss.given
                    )
                    smaller.append(self._add(given, miss.answer, {who: miss.result.verdict}))
        return smaller


def _answer_job(runner: Runner, plan: Plan, given: Input) -> bytes | None:
    return bytes_of(Answers(runner, plan).confirmed(given))


def _miss_job(runner: Runner, plan: Plan, program: Program, given: Input, answer: bytes) -> Miss | None:
    return Tester(runner, plan, program).miss(given, Spool(answer))
