"""From all that the searches kept to a small pool, with a row of the matrix for each failing program."""

import contextlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from judge.core.comparison import ComparisonKind
from judge.core.errors import ProblemError
from judge.core.input import Basis
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.rng import Rng
from judge.core.rules import Checker
from judge.core.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.search.answers import Answers
from judge.search.corpus import Miss, effects_in
from judge.search.plan import Plan
from judge.search.shrink_oracle import ShrinkTarget
from judge.search.shrinker import shrink
from judge.search.strengthening.cover import SMALL_BYTES, cover, exposed_by
from judge.search.strengthening.doubts import Panel
from judge.search.strengthening.gathering import Gatherer
from judge.search.strengthening.lookalikes import has_grammar
from judge.search.strengthening.matrix import Prospect, fill_in
from judge.search.strengthening.widening import placed_job
from judge.search.tester import Tester
from judge.workers.executor import Executor

_MOST_IN_POOL, _MOST_NEEDED, _MOST_FOR_EVERYONE = 120, 40, 40
_DECIMALS = re.compile(rb"[0-9]\.([0-9]+)")
_MOST_SHRUNK, _SHRINK_SECONDS = 6, 3.0


def merged(prospects: Iterable[Prospect]) -> list[Prospect]:
    """Two searches may have kept the same input."""
    distinct: dict[object, Prospect] = {}
    for each in prospects:
        distinct.setdefault(
            (each.given.read(), each.given.args, each.given.files), each
        ).failures |= each.failures
    return list(distinct.values())


class PoolMaker:
    def __init__(self, executor: Executor, gatherer: Gatherer, panel: Panel, progress: OnProgress) -> None:
        self.unanswered: list[Prospect] = []
        """Failures on inputs that the reference cannot answer."""
        self._executor, self._gatherer, self._panel, self._progress = executor, gatherer, panel, progress
        self._plan = gatherer.plan

    def pool(self, programs: Mapping[int, Program]) -> list[Prospect]:
        found = merged(self._gatherer.found())
        found += self._answered_at_last(exposed_by(found))
        failing = exposed_by(found)
        needed = cover(found, [failing & programs.keys(), failing], _MOST_NEEDED, self._is_in_doubt)
        # An input that most programs fail is of no use as a test, but may show that the reference is wrong.
        needed += sorted(filter(self._panel.dissent, found), key=lambda each: each.size)[:1]
        if not (self._plan.basis.is_guess and has_grammar(self._plan.rules.schema)):  # A cut would break it.
            needed += self._shrunk([each for each in needed if each.size > SMALL_BYTES], programs)
        others = [each for each in found if each.size <= SMALL_BYTES and not self._is_in_doubt(each)]
        Rng("pool", self._plan.seed).shuffle(others)
        pool = merged([*needed, *others])[:_MOST_IN_POOL]
        if self._plan.basis.is_guess and self._plan.has_read:
            pool = self._executor.submit(placed_job, self._gatherer.narrow, self._plan, pool).result()
        self._fill(pool, programs)
        self._note_rounding(pool, programs)
        return pool

    def _is_in_doubt(self, prospect: Prospect) -> bool:
        return bool(self._panel.doubt(prospect))

    def _fill(self, pool: Sequence[Prospect], programs: Mapping[int, Program]) -> None:
        """A program that stood up to the search has already passed these, unless the search was cut short."""
        small = [each for each in pool if each.size <= SMALL_BYTES]
        if self._gatherer.was_cut_short:
            self._compare(programs, small[:_MOST_FOR_EVERYONE])
        failing = exposed_by(pool)
        suspects = {who: program for who, program in programs.items() if who in failing}
        self._compare(suspects, small[_MOST_FOR_EVERYONE:] if self._gatherer.was_cut_short else small)
        caught = exposed_by([each for each in small if not self._is_in_doubt(each)])
        harder = {who: program for who, program in suspects.items() if who not in caught}
        self._compare(harder, [each for each in pool if each.size > SMALL_BYTES])
        mutants = {who: each.program for who, each in self._gatherer.mutants.items() if who in failing}
        fill_in(self._executor, self._gatherer.mutants_plan, mutants, small)

    def _compare(self, programs: Mapping[int, Program], prospects: Sequence[Prospect]) -> None:
        def report(done: int) -> None:
            self._progress(Progress("comparing", done, len(programs), "program"))

        if prospects:
            fill_in(self._executor, self._plan, programs, prospects, report)

    def _answered_at_last(self, known: set[int]) -> list[Prospect]:
        """The search does not wait for a slow reference, but a test needs its answer."""
        answered = []
        for each in self._gatherer.found(answered=False):
            if self._panel.members & each.failures.keys() - known:
                known = known | each.failures.keys()
                if whole := self._executor.submit(_answer_job, self._plan, each).result():
                    answered.append(whole)
                else:
                    self.unanswered.append(each)
        return answered

    def _note_rounding(self, pool: Sequence[Prospect], programs: Mapping[int, Program]) -> None:
        """A `float` and a `double` may round apart. Whoever wrote the tests kept clear of such inputs."""
        checker, rule = self._plan.rules.checker, self._plan.rules.checker.comparison
        reals = [
            each for each in pool if each.basis.is_guess and each.failures and _DECIMALS.search(each.answer)
        ]
        if not reals or checker.program or checker.function or rule.absolute or rule.relative:
            return
        places = max(len(found) for each in reals for found in _DECIMALS.findall(each.answer))
        rule = replace(rule, kind=ComparisonKind.FLOAT, absolute=1.5 / 10**places, relative=1e-6)
        tolerant = replace(self._plan, rules=replace(self._plan.rules, checker=Checker(rule)))
        again = [replace(each, failures={}) for each in reals]
        suspects = {who: programs[who] for who in sorted(exposed_by(reals) & programs.keys())}
        fill_in(self._executor, tolerant, suspects, again)
        for each, strayed in zip(reals, again, strict=True):
            each.is_rounded_apart = bool(each.failures.keys() & suspects.keys() - strayed.failures.keys())

    def _shrunk(self, large: Sequence[Prospect], programs: Mapping[int, Program]) -> list[Prospect]:
        """A timeout is left as it is, since a smaller one would hold by a thinner margin."""
        executor, plan, smaller = self._executor, self._plan, []
        large = [each for each in large if each.basis is not Basis.BEYOND_SAMPLES][:_MOST_SHRUNK]
        for done, prospect in enumerate(large):
            self._progress(Progress("shrinking", done, len(large), "test"))
            wrong = (who for who, verdict in prospect.failures.items() if verdict is not Verdict.TLE)
            if (who := next((each for each in wrong if each in programs), None)) is None:
                continue
            with contextlib.suppress(ProblemError):  # The large one will serve.
                if miss := executor.submit(_miss_job, plan, programs[who], prospect).result():
                    miss = shrink(
                        executor, ShrinkTarget(plan, programs[who], miss), _SHRINK_SECONDS, plan
                    ).miss
                if miss and miss.answer is not None:
                    basis, failures = plan.basis_of(miss.given), {who: miss.result.verdict}
                    smaller.append(Prospect(miss.given, miss.answer, basis, failures, miss.effects))
        return smaller


def _answer_job(runner: Runner, plan: Plan, prospect: Prospect) -> Prospect | None:
    answer = Answers(runner, plan).confirmed(prospect.given)
    return None if answer is None else replace(prospect, answer=answer.read(), effects=effects_in(answer))


def _miss_job(runner: Runner, plan: Plan, program: Program, prospect: Prospect) -> Miss | None:
    return Tester(runner, plan, program).miss(prospect.given, prospect.expected)
