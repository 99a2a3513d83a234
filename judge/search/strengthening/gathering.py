"""Runs the searches that gather the inputs from which the tests are chosen."""

import contextlib
import math
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.rng import Rng
from judge.programs.constants import code_of
from judge.search.beyond import BeyondInputs
from judge.search.hunting import hunting_plan
from judge.search.loop import SearchLoop
from judge.search.plan import Plan
from judge.search.sources.from_corpus import MutatedInputs
from judge.search.sources.from_signature import CallInputs
from judge.search.strengthening.doubts import Panel
from judge.search.strengthening.lookalikes import Lookalikes, has_grammar
from judge.search.strengthening.matrix import ANY_STEP, Prospect
from judge.search.strengthening.mutants.making import can_be_mutated, mutants_job
from judge.search.strengthening.mutants.mutation import Mutation
from judge.search.strengthening.mutants.screening import killers, plan_for_mutants
from judge.search.strengthening.objective import LEAST_ROUNDS, Exposure, is_settled, prospect_of
from judge.search.strengthening.widening import widened_job
from judge.workers.executor import Executor

_MOST_MUTANTS, _MOST_MUTATED, _HUNG_SECONDS = 120, 3, 0.2
_LONGEST_MUTATED = 4000
_MOST_READ = 30
"""How many programs' sources are read for constants and for what to attack."""
_VARIED_CASES = 600
_SHARE_FOR_THE_SURE, _SHARE_FOR_THE_NARROW = 0.7, 0.2


class SearchBudget(NamedTuple):
    """A search ends when either is used up."""

    seconds: float | None
    cases: int | None
    overtime: float = 0
    """The further seconds that it may take to reach the bounds."""

    def part(self, share: float) -> "SearchBudget":
        cases = self.cases and math.ceil(self.cases * share)
        return SearchBudget(self.seconds and self.seconds * share, cases, self.overtime * share)


class Gatherer:
    """Searches against the programs and against mutants. Mutants' indexes are negative."""

    def __init__(
        self, executor: Executor, problem: Problem, plan: Plan, panel: Panel, progress: OnProgress
    ) -> None:
        self.narrow = self.plan = self.mutants_plan = plan
        """`plan` comes to reach a little further than the existing tests."""
        self.mutants: dict[int, Mutation] = {}
        """Those that pass the existing tests."""
        self.searches: list[tuple[SearchLoop, Sequence[int]]] = []
        self.was_cut_short = False
        """Whether the programs saw only the first and smallest inputs, as a large class may."""
        self._standing: list[Program] = []
        self._executor, self._problem, self._panel, self._progress = executor, problem, panel, progress

    def search(self, programs: Mapping[int, Program], budget: SearchBudget) -> None:
        """The surest inputs come first: many programs hang on an illegal one, and that takes time."""
        read = Rng("read", self.plan.seed).sample(list(programs.values()), min(len(programs), _MOST_READ))
        narrow, guessing = self._sure_and_guessing(read)
        stages = [("searching", narrow, _SHARE_FOR_THE_SURE)]
        if self.plan.basis.is_guess and self._panel.can_vouch:
            self.plan = self._executor.submit(widened_job, self.plan, self._problem.statement, read).result()
        if self.plan != self.narrow:
            wider, guessing = self._sure_and_guessing(read)
            stages = [("searching", narrow, _SHARE_FOR_THE_NARROW)]
            stages.append(("searching further", wider, _SHARE_FOR_THE_SURE - _SHARE_FOR_THE_NARROW))
        whole = 1 if guessing.sources else _SHARE_FOR_THE_SURE
        for stage, plan, share in stages:
            corpus = self._loop(plan, self._panel, programs, stage).run(*budget.part(share / whole))
            programs = {who: each for who, each in programs.items() if not is_settled(who, corpus)}
        self.was_cut_short, self._standing = corpus.rounds < LEAST_ROUNDS, list(programs.values())
        if guessing.sources and programs:
            search = self._loop(guessing, replace(self._panel, takes_guesses=True), programs, "guessing")
            search.run(*budget.part(1 - _SHARE_FOR_THE_SURE))

    def _sure_and_guessing(self, read: Sequence[Program]) -> tuple[Plan, Plan]:
        """With the sources of inputs that are taken to be legal, and with the others."""
        plan = hunting_plan(self._executor, self.plan, read, list(self._problem.tests))
        if not plan.basis.is_guess:
            return plan, replace(plan, sources=())
        if any(isinstance(each, CallInputs) for each in plan.sources):
            return plan, replace(plan, sources=(CallInputs.of(self._problem),))
        guessing = tuple(each for each in plan.sources if isinstance(each, BeyondInputs))
        sure = tuple(each for each in plan.sources if each not in guessing)
        if self.plan != self.narrow and not self._panel.takes_guesses:  # Still larger ones only take long.
            fewer = (replace(e, steps=tuple(s for s in e.steps if "larger" not in s)) for e in guessing)
            guessing = tuple(each for each in fewer if each.steps)
        if has_grammar(plan.rules.schema):
            sure = tuple(each for each in sure if isinstance(each, Lookalikes)) or sure
        return replace(plan, sources=sure), replace(plan, sources=guessing)

    def search_by_mutants(self, budget: SearchBudget) -> None:
        """Up to half of the time goes on finding those that pass."""
        assert self._problem.reference
        plan, started = plan_for_mutants(self._small_plan(), self._problem.reference), time.monotonic()
        with contextlib.closing(self._screened_mutants(plan)) as screened:
            for done, (mutation, passes) in enumerate(screened, 1):
                self._progress(Progress("mutants", done, None, "program"))
                if passes:
                    self.mutants[-done] = mutation
                if budget.seconds and time.monotonic() > started + budget.seconds / 2:
                    break
        limits = replace(plan.rules.limits, time_seconds=_HUNG_SECONDS, time_factors={})
        self.mutants_plan = replace(plan, rules=replace(plan.rules, limits=limits))
        if programs := {who: each.program for who, each in self.mutants.items()}:
            seconds = budget.seconds and max(budget.seconds / 2, started + budget.seconds - time.monotonic())
            search = self._loop(self.mutants_plan, self._panel, programs, "searching by mutants", True)
            search.run(seconds, budget.cases)

    def _screened_mutants(self, plan: Plan) -> Generator[tuple[Mutation, bool], None, None]:
        """Of the reference, then of a few programs that stood up, since a class has other methods too."""
        assert self._problem.reference
        lengths = {each: len(code_of(each)) for each in self._standing[:_MOST_READ] if can_be_mutated(each)}
        others = sorted((e for e in lengths if lengths[e] <= _LONGEST_MUTATED), key=lambda e: -lengths[e])
        for original in filter(can_be_mutated, [self._problem.reference, *others[:_MOST_MUTATED]]):
            is_reference = original is self._problem.reference
            most = _MOST_MUTANTS if is_reference else _MOST_MUTANTS // _MOST_MUTATED
            made = self._executor.submit(mutants_job, original, most).result()
            Rng("mutants", plan.seed).shuffle(made.mutations)  # Time may run out before their end.
            found = killers(self._executor, plan, made, self._problem.tests, _HUNG_SECONDS / 4)
            with contextlib.closing(found):
                for mutation, killer in zip(made.mutations, found, strict=False):
                    yield mutation._replace(original="" if is_reference else original.name), killer is None

    def vary(self) -> None:
        """Makes inputs of more sizes by the reference alone, if no search has got that far."""
        if all(search.corpus.rounds < LEAST_ROUNDS for search, _ in self.searches):
            self._loop(self._small_plan(), self._panel, {}, "varying", True).run(cases=_VARIED_CASES)

    def _small_plan(self) -> Plan:
        """Without the sources of slow inputs, nor those of guesses that would not be added."""
        plan, guessing = self._sure_and_guessing([])
        kept = (
            e for e in plan.sources if e.has_sizes or e in self.plan.sources or isinstance(e, MutatedInputs)
        )
        return replace(plan, sources=(*kept, *(guessing.sources if self._panel.takes_guesses else ())))

    def _loop(
        self, plan: Plan, panel: Panel, programs: Mapping[int, Program], stage: str, small_only: bool = False
    ) -> SearchLoop:
        def report(step: Progress) -> None:
            caught = sum(not objective.keeps(at, search.corpus) for at in range(len(programs)))
            self._progress(
                Progress(stage, caught, len(programs), "program", f"caught in {step.done:,} cases")
            )

        objective = Exposure(plan, panel, list(programs))
        # Only where the programs' votes decide who is wrong need each of them try every input.
        objective.stops_at_failure = small_only or panel is not self._panel
        search = SearchLoop(self._executor, plan, list(programs.values()), report, objective, small_only)
        self.searches.append((search, list(programs)))
        return search

    def found(self, answered: bool = True) -> Iterator[Prospect]:
        """What the searches have kept, with or without an answer. It runs nothing."""
        for number, (search, indexes) in enumerate(self.searches):
            step = ANY_STEP if number and self.plan != self.narrow else ""
            for entry in search.corpus.entries:
                if (entry.answer is not None) == answered:
                    yield replace(prospect_of(entry, self.plan, indexes), step_beyond=step)
