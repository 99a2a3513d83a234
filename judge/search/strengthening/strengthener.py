"""Strengthening as a whole: grade, search, choose, confirm, write."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import ProblemError, UsageError
from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.progress import OnProgress
from judge.core.results.grade import SubmissionResult
from judge.core.results.strengthen import ScoreMove, StrengthenInterrupted, StrengthenResult
from judge.core.scoring import Aggregate
from judge.core.statement import Sample
from judge.core.text import count, decode, size
from judge.core.verdict import Verdict
from judge.grading.jobs import sandbox_job
from judge.problems.generation.reference import lack_of_read
from judge.programs.recognise import listing
from judge.search.counterexamples import CounterexampleMaker
from judge.search.plan import Plan
from judge.search.reference_check import check_reference
from judge.search.strengthening.choosing import Selection, select
from judge.search.strengthening.cover import exposed_by
from judge.search.strengthening.describing import Describer, drawings_job
from judge.search.strengthening.doubts import REFERENCE, Panel
from judge.search.strengthening.entrants import Entrant, graded, names_of
from judge.search.strengthening.gathering import Gatherer, SearchBudget
from judge.search.strengthening.lookalikes import Lookalikes, has_grammar, quoted_samples_job
from judge.search.strengthening.matrix import Prospect
from judge.search.strengthening.placement import Placement
from judge.search.strengthening.pool import PoolMaker, merged
from judge.search.strengthening.saving import NewTestFolder
from judge.search.strengthening.trial import Trial
from judge.search.validity import objection
from judge.workers.executor import Executor, in_order

_SECONDS, _SECONDS_FOR_EACH = 15.0, 0.25
_SHARE_FOR_MUTANTS = 0.3
_MOST_CHOICES = 8


class StrengthenSettings(NamedTuple):
    out: Path
    placement: Placement
    seconds: float | None
    cases: int | None
    most_tests: int
    takes_guesses: bool
    mutates: bool

    def budgets(self, programs: int) -> tuple[SearchBudget, SearchBudget]:
        """For the programs, and for the mutants."""
        if self.cases and not self.seconds:
            return SearchBudget(None, self.cases), SearchBudget(None, self.cases)
        seconds = self.seconds or _SECONDS + _SECONDS_FOR_EACH * programs
        for_mutants = _SHARE_FOR_MUTANTS * min(seconds, 4 * _SECONDS) if programs else seconds
        own = seconds - for_mutants if self.mutates else seconds
        return SearchBudget(own, self.cases, 0 if self.seconds else own), SearchBudget(
            for_mutants, self.cases
        )


class Strengthener:
    def __init__(
        self,
        executor: Executor,
        problem: Problem,
        entrants: Sequence[Entrant],
        settings: StrengthenSettings,
        progress: OnProgress,
    ) -> None:
        self._executor, self._problem, self._progress = executor, problem, progress
        self._entrants, self._settings = entrants, settings
        self._trial = Trial(executor, problem, settings.placement, progress)
        self._result = StrengthenResult(
            problem.id,
            title=problem.title,
            out=str(settings.out),
            destination=settings.placement.destination if settings.placement.drops_in else None,
            max_score=problem.tests.points,
            warnings=problem.warnings,
        )

    def run(self, plan: Plan) -> StrengthenResult:
        """Ctrl-C raises StrengthenInterrupted, after writing the best tests found so far."""
        try:
            self._result = replace(self._result, sandbox=self._executor.submit(sandbox_job).result())
            plan = self._search_plan(plan)
            before = graded(self._executor, self._problem, self._entrants, self._progress)
        except KeyboardInterrupt:
            raise StrengthenInterrupted(self._result) from None
        panel = self._panel(before, plan)
        gatherer = Gatherer(self._executor, self._problem, plan, panel, self._progress)
        describer = Describer(self._entrants, panel, gatherer.mutants, self._trial)
        try:
            self._search(plan, gatherer, panel)
            maker = PoolMaker(self._executor, gatherer, panel, self._progress)
            pool = maker.pool(self._programs(panel.members))
            sure = [each for each in pool if not (each.step_beyond or panel.doubt(each))]
            describer.panel = panel = replace(panel, known_wrong=frozenset(exposed_by(sure)))
            chosen = self._confirmed(pool, gatherer, panel)
            for each in chosen.added + chosen.set_aside:
                describer.drawings[each] = self._executor.submit(
                    drawings_job, gatherer.plan.rules, each.given
                ).result()
            self._result = replace(self._result, scores=self._score_moves(chosen.added, before, panel))
        except KeyboardInterrupt:
            # The search vets only inputs that some program fails, and shows mutants' inputs to no other.
            vetted = [each for each in merged(gatherer.found()) if each.failures]
            vetted = [each for each in vetted if panel.members & each.failures.keys() or not each.step_beyond]
            chosen = select(vetted, panel, gatherer.mutants.keys(), self._settings.most_tests)
            raise StrengthenInterrupted(self._written(chosen, gatherer, describer)) from None
        for each in maker.unanswered:
            if names := self._listed(panel.members & each.failures.keys() - exposed_by(chosen.added)):
                self._warn(
                    f"{names} failed on an input of {size(each.size)}, which the reference cannot answer"
                )
        return self._written(chosen, gatherer, describer)

    def _warn(self, *warnings: str) -> None:
        self._result = replace(self._result, warnings=(*self._result.warnings, *warnings))

    def _programs(self, indexes: Iterable[int]) -> dict[int, Program]:
        return {who: self._entrants[who].program for who in sorted(indexes)}

    def _listed(self, indexes: Iterable[int]) -> str:
        return listing(names_of(self._entrants, indexes), 4)

    def _search_plan(self, plan: Plan) -> Plan:
        problem, statement, quoted = self._problem, self._problem.statement, tuple[Sample, ...]()
        if statement and not plan.sources:
            tests = list(problem.tests)
            quoted = self._executor.submit(quoted_samples_job, plan, statement, tests).result()
            problem = replace(problem, statement=replace(statement, samples=statement.samples + quoted))
        plan = CounterexampleMaker(self._executor, problem, plan, list(problem.tests)).search_plan()
        known = [*(each.input for each in quoted), *(decode(each.read()) for each in plan.known_inputs)]
        if plan.basis.is_guess and known and (quoted or has_grammar(plan.rules.schema)):
            plan = replace(plan, sources=(*plan.sources, Lookalikes(tuple(known))))
        if not plan.sources:
            raise UsageError(
                f"there is nothing to make inputs from: {lack_of_read(plan.rules)}, and no format could be "
                "inferred; pass --statement, --read or --generator"
            )
        self._warn(*plan.notes)
        self._result = replace(self._result, seed=plan.seed, assumed_rules=plan.assumed_rules)
        return plan

    def _panel(self, before: Sequence[SubmissionResult], plan: Plan) -> Panel:
        """Also makes sure of the reference, which need only be right, not fast."""
        reference, entrants = before[REFERENCE], self._entrants
        allowed = (Verdict.AC, Verdict.TLE, Verdict.MLE, Verdict.SKIPPED)
        if fault := next(
            (each for each in reference.tests or [reference] if each.verdict not in allowed), None
        ):
            where = f"on {fault.name}" if reference.tests else f"({reference.message})"
            raise ProblemError(
                f"{reference.path}: the reference gets {fault.verdict} {where}, so its answers cannot be "
                "trusted: it is wrong, or the problem needs a checker"
            )
        verdicts = [each.verdict for each in before]
        passing = [who for who, verdict in enumerate(verdicts) if verdict is Verdict.AC and who != REFERENCE]
        rejected = [who for who, verdict in enumerate(verdicts) if verdict not in (Verdict.AC, Verdict.JE)]
        if unrun := [who for who, verdict in enumerate(verdicts) if verdict is Verdict.JE]:
            cause = before[unrun[0]].message or "the judge or the checker failed"
            self._warn(f"left out {self._listed(unrun)}: {cause}")
        self._result = replace(
            self._result,
            not_exposed=names_of(entrants, [REFERENCE] if reference.accepted else []),
            already_rejected=names_of(entrants, rejected),
        )
        return Panel(
            frozenset(passing),
            {who: entrants[who].names[0] for who in passing if entrants[who].is_declared_right},
            frozenset(who for who in passing if entrants[who].is_declared_wrong),
            self._settings.takes_guesses,
            plan.fixed_answers,
        )

    def _search(self, plan: Plan, gatherer: Gatherer, panel: Panel) -> None:
        for_programs, for_mutants = self._settings.budgets(len(panel.members))
        if panel.members:
            gatherer.search(self._programs(panel.members), for_programs)
        if self._settings.mutates:
            gatherer.search_by_mutants(for_mutants)
        gatherer.vary()
        for search, _ in gatherer.searches[:1]:
            totals = search.corpus.totals
            gaps = list(totals.gaps(plan.guess))
            if not totals.compared:
                raise ProblemError(f"nothing was compared: {'; '.join(gaps) or 'no input was made'}")
            self._warn(*check_reference(self._executor, plan, totals, list(self._problem.tests)))
            self._result = replace(self._result, notes=tuple(gaps))

    def _confirmed(self, pool: list[Prospect], gatherer: Gatherer, panel: Panel) -> Selection:
        """Grading may show what the search did not, so the choice is made again until it stands."""
        mutants, most, tried = gatherer.mutants.keys(), self._settings.most_tests, self._trial.results
        for _ in range(_MOST_CHOICES):
            chosen = select(pool, panel, mutants, most)
            if not (untried := [each for each in chosen.added + chosen.set_aside if each not in tried]):
                return chosen
            vetting = in_order(self._executor, objection, ((gatherer.plan, each.given) for each in untried))
            refused = [each for each, reason in zip(untried, vetting, strict=True) if reason]
            pool = [each for each in pool if each not in refused]
            if admitted := [each for each in untried if each not in refused]:
                self._trial.run(admitted, self._programs([REFERENCE, *panel.members]))
        return select([each for each in pool if each in tried], panel, mutants, most)

    def _score_moves(
        self, added: Sequence[Prospect], before: Sequence[SubmissionResult], panel: Panel
    ) -> tuple[ScoreMove, ...]:
        if not added:
            return ()
        scored = [who for who, each in enumerate(before) if each.tests and each.score is not None]
        if self._problem.tests.aggregate is not Aggregate.MIN:  # Partial scores move too.
            partial = [who for who in scored if who not in panel.members and who != REFERENCE]
            self._trial.run(added, self._programs(partial))
        tree, moves = self._trial.tree_with(added), list[ScoreMove]()
        for who in scored:
            old, new = before[who].score, self._trial.score(tree, added, who, before[who])
            if old is not None and new is not None and abs(new - old) > 1e-3:
                moves += [ScoreMove(name, old, new) for name in self._entrants[who].names]
        return tuple(sorted(moves, key=lambda each: each.after - each.before))

    def _written(self, chosen: Selection, gatherer: Gatherer, describer: Describer) -> StrengthenResult:
        settings, panel = self._settings, describer.panel
        spared = panel.members - exposed_by(chosen.added)
        if chosen.left_over:
            self._warn(f"more tests would expose {self._listed(chosen.left_over)}; raise --most-tests")
        self._warn(*dict.fromkeys(filter(None, (panel.objection(each) for each in chosen.added))))
        if guesses := sum(each.goes_beyond for each in chosen.added):
            self._warn(f"{count(guesses, 'added test')} may be illegal: read the guess that each rests on")
        result = replace(
            self._result,
            not_exposed=self._result.not_exposed + names_of(self._entrants, spared),
            surviving_mutants=len(gatherer.mutants),
            inputs_tried=sum(search.corpus.totals.inputs for search, _ in gatherer.searches),
        )
        return describer.written(
            chosen, NewTestFolder(settings.out, self._problem, settings.placement), result
        )
