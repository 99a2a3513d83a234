"""One round of a search, in a worker: it makes inputs, tries each program, and returns what is new."""

import contextlib
import time
from collections.abc import Hashable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from judge.core.errors import InvalidInputError, ProblemError
from judge.core.input import Basis, Input
from judge.core.program import Program
from judge.core.spool import Spool
from judge.core.text import clip, one_line
from judge.core.verdict import Verdict
from judge.problems.generation.reference import ReferenceTooSlowError
from judge.problems.validation import InputCheck
from judge.sandbox.runner import Runner
from judge.schema.problem_module import TooSlowError
from judge.search.answers import Answers, bytes_of
from judge.search.corpus import CorpusEntry, Feedback, Mark, Miss, SlowestRun, effects_in, features_of
from judge.search.cross_tester import tester_for
from judge.search.plan import Plan
from judge.search.sources.base import InputRequest, InputSource
from judge.search.tester import Tester
from judge.search.tidying import tidied
from judge.search.totals import ReferenceLimit, SearchTotals
from judge.search.validity import asserts_a_guarantee, breaks_the_format, may_outgrow_a_brute_force, objection

_CAREFUL_ROUNDS = 8
_MOST_OBJECTIONS = 6
_FEW_VALUES = 5
_FEWEST_TRIED = 4
"""However late a round is. A source that makes only a few inputs has spent much on each."""
_PREVIEW_PATIENCE, _PATIENCE_WITH_HANGS = 0.5, 0.3
_NOTABLE_SECONDS = _SLOW_STEP = 0.002
_REFERENCE_SECONDS = 1.5
"""In a timed search, a round ends early once a brute force has taken this long."""


class RoundOrder(NamedTuple):
    number: int
    source: InputSource
    request: InputRequest
    programs: Mapping[int, Program]
    """By their index in the search."""
    seconds: float | None
    stops_at_failure: bool
    """Whether a program skips the rest of the round once it has failed."""
    has_one_program: bool
    """Whether the search began with one, so that the round may end with its failure."""
    feedback: tuple[Feedback, ...]
    known_features: frozenset[Hashable]
    vets_entries: bool
    slowest_seconds: Mapping[int, float]
    reference_hangs: bool = False
    """Whether it has hung on a tiny input. It will again, wherever a guess breaks a rule of the problem."""


class RoundReport(NamedTuple):
    totals: SearchTotals
    misses: Mapping[int, Miss]
    """Each program's shortest failure."""
    entries: list[CorpusEntry]
    slowest: Mapping[int, SlowestRun]
    share_of_limit: float = 0.0
    """The most that a program took on any of its inputs."""


def round_job(runner: Runner, plan: Plan, order: RoundOrder) -> RoundReport:
    # Validating costs as much as generating, so later rounds validate a sample, and any input that is kept.
    if order.source.may_skip_validation and order.request.number >= _CAREFUL_ROUNDS:
        # If anything is amiss, the careful round below meets it again and reports it.
        with contextlib.suppress(ProblemError, InvalidInputError):
            report = _Round(
                runner, plan, order._replace(request=order.request._replace(validates_all=False))
            ).play()
            kept = [miss.given for miss in report.misses.values()] + [entry.given for entry in report.entries]
            if all(tidied(plan.rules, given) == given for given in kept):
                return report
    started = time.monotonic()
    try:
        return _Round(runner, plan, order).play()
    except TooSlowError:
        if order.source.has_sizes and (order.request.step.is_small or not order.source.outline):
            raise
        return RoundReport(SearchTotals(seconds=time.monotonic() - started, is_source_slow=True), {}, [], {})


class _Round:
    """The programs against the reference, on the shortest inputs first."""

    def __init__(self, runner: Runner, plan: Plan, order: RoundOrder) -> None:
        self._runner, self._plan, self._order, self._started = runner, plan, order, time.monotonic()
        programs = list(order.programs.values())
        inputs, self._sifted_out = order.source.sifted(runner, order.request, plan.reference, programs)
        self._inputs = sorted(inputs, key=lambda given: len(given.read()))
        step, self._made_at = order.request.step, time.monotonic()
        self._patience = order.source.patience(step) or plan.patience
        is_preview = step.is_preview and len(self._inputs) == 1
        self._expects_hangs = order.reference_hangs and step.is_small
        shorter = _PREVIEW_PATIENCE if is_preview else _PATIENCE_WITH_HANGS if self._expects_hangs else None
        self._answers, self._hangs = Answers(runner, plan, shorter or self._patience), set[Input]()
        self._is_preview, self._compare_below = is_preview, step.compare_below
        self._limit: ReferenceLimit | None = None
        self._tried: list[tuple[Input, Spool | None]] = []
        self._marks: list[dict[int, Mark]] = [{} for _ in self._inputs]
        self._steps_at: list[float] = []
        self._objections: dict[Input, str | None] = {}

    def play(self) -> RoundReport:
        order, inputs = self._order, self._inputs
        self._answers.expect([given for given in inputs if len(given.read()) < self._compare_below])
        if inputs and order.source.outline and self._plan.validators:
            sample = inputs[len(inputs) // 2]  # It shows when most inputs are of no use.
            self._objections[sample] = objection(self._runner, self._plan, sample, with_witnesses=False)
        misses = {
            who: miss for who, program in order.programs.items() if (miss := self._first_miss(who, program))
        }
        if not (misses and order.has_one_program):
            for _ in self._answered():
                pass
        entries, slowest = list(self._new_entries()), dict(self._slowest())
        set_aside = [(given, reason) for given, reason in self._objections.items() if reason]
        used = [(given, bytes_of(answer)) for given, answer in self._tried if not self._objections.get(given)]
        totals = SearchTotals.of(used, time.monotonic() - self._started, bool(self._plan.reference))
        totals.set_aside, totals.first_set_aside = len(set_aside), next(iter(set_aside), None)
        totals.limit, totals.hangs = self._limit, len(self._hangs)
        totals.add_sifted(self._sifted_out)
        shares = (
            mark.cpu_seconds / self._plan.rules.limits.seconds_for(order.programs[who].language.id)
            for marks in self._marks
            for who, mark in marks.items()
        )
        return RoundReport(totals, misses, entries, slowest, max(shares, default=0.0))

    def _answered(self) -> Iterator[tuple[Input, Spool | None]]:
        """The inputs with their answers, for as long as the round lasts. Every program gets the same."""
        for index, given in enumerate(self._inputs):
            if index == len(self._tried):
                if index and self._must_stop():
                    return
                self._tried.append((given, self._answer(given)))
            yield self._tried[index]

    def _must_stop(self) -> bool:
        if sum(map(bool, self._objections.values())) >= _MOST_OBJECTIONS:
            return True
        if self._order.seconds is None or self._plan.rules.function:  # A function's inputs are all suspects.
            return False
        is_costly = self._patience is not None and (self._limit or self._answers.seconds > _REFERENCE_SECONDS)
        return bool(is_costly and self._order.source.outline) or self._is_late(self._order.seconds)

    def _is_late(self, seconds: float) -> bool:
        """A batch works ahead, so one slow step is often followed by many that are already done."""
        now = time.monotonic()
        self._steps_at = [*self._steps_at[-2:], now]
        is_unbatched = all(after - before > _SLOW_STEP for before, after in pairwise(self._steps_at))
        allowed = seconds if is_unbatched else 2.5 * seconds
        return len(self._tried) >= _FEWEST_TRIED and now > self._made_at + allowed

    def _first_miss(self, who: int, program: Program) -> Miss | None:
        tester, first = tester_for(self._runner, self._plan, program), None
        marks = tester.screen(self._inputs, self._answer, traced=self._order.source.is_traced)
        for index, ((given, _), mark) in enumerate(zip(self._answered(), marks, strict=False)):
            if mark.verdict is not Verdict.AC:
                miss = self._confirmed_miss(tester, given)
                first = first or miss
                mark = mark._replace(verdict=miss.result.verdict if miss else Verdict.AC)
            self._marks[index][who] = mark
            if first and (self._order.stops_at_failure or mark.verdict is Verdict.TLE):
                break
        return first

    def _confirmed_miss(self, tester: Tester, given: Input) -> Miss | None:
        """A failure counts only on an input that is admitted, in ordinary runs of both programs."""
        answer = self._answer(given, confirmed=True)
        if not self._is_admitted(given):
            return None
        basis = self._plan.basis_of(given)
        # An input that the reference cannot answer needs more than the samples to vouch for it.
        is_vouched_for = not basis.is_guess or (basis is Basis.STATEMENT and may_outgrow_a_brute_force(given))
        if answer is None and self._plan.reference and not is_vouched_for:
            return None
        try:
            miss = tester.miss(given, answer)
        except ProblemError as error:  # A checker may count on a rule that a guessed input breaks.
            if not basis.is_guess:
                raise
            self._objections[given] = one_line(str(error), 200)
            return None
        is_own_make = self._order.source not in self._plan.generators
        if miss and is_own_make and breaks_the_format(self._runner, self._plan, given):
            self._objections[given] = "it does not keep to the format, which is a fault of the judge"
            return None
        if miss and asserts_a_guarantee(self._plan, miss):
            self._objections[given] = (
                "the program's own assertion fails, which may be a rule of the statement"
            )
            return None
        return miss and miss._replace(found_by=self._order.source.title_of(self._order.request.number))

    def _new_entries(self) -> Iterator[CorpusEntry]:
        order, known = self._order, set(self._order.known_features)
        if not order.feedback:
            return
        for (given, answer), marks in zip(self._tried, self._marks, strict=False):
            entry = CorpusEntry(given, bytes_of(answer), marks, order.number)
            if not (new := features_of(entry, order.feedback) - known):
                continue
            if order.vets_entries and self._is_admitted(given):
                known |= new
                answer = self._answer(given, confirmed=True)
                yield entry._replace(answer=bytes_of(answer), effects=effects_in(answer))
            elif not order.vets_entries and self._is_valid(given):
                known |= new
                yield entry

    def _slowest(self) -> Iterator[tuple[int, SlowestRun]]:
        """For each program that was slower on an input of this round than on any before."""
        order = self._order
        for who in () if order.source.is_traced else order.programs:
            runs = [
                SlowestRun(marks[who].cpu_seconds, given)
                for given, marks in zip(self._inputs, self._marks, strict=True)
                if who in marks
                and marks[who].verdict is Verdict.AC
                and marks[who].cpu_seconds > order.slowest_seconds.get(who, _NOTABLE_SECONDS)
            ]
            if runs and self._is_valid((run := max(runs, key=lambda each: each.cpu_seconds)).given):
                yield who, run

    def _is_valid(self, given: Input) -> bool:
        """As far as is known without calling any witness."""
        if given in self._objections:
            return not self._objections[given]
        return not InputCheck(self._runner, self._plan.validators).fault(given)

    def _is_admitted(self, given: Input) -> bool:
        if given not in self._objections:
            is_answered = self._answer(given) is not None
            self._objections[given] = self._objections.get(given) or objection(
                self._runner, self._plan, given, with_witnesses=is_answered
            )
        return not self._objections[given]

    def _answer(self, given: Input, confirmed: bool = False) -> Spool | None:
        if len(given.read()) >= self._compare_below and given not in self._answers:
            return None
        answer = self._answers.confirmed(given) if confirmed else self._answers.quick(given)
        if fault := self._answers.faults.get(given):
            self._note_fault(given, fault)
        return answer

    def _note_fault(self, given: Input, fault: ProblemError) -> None:
        """The reference failed: it has reached its limit, or the input is invalid, or it is broken."""
        length, is_slow = len(given.read()), isinstance(fault, ReferenceTooSlowError)
        # A brute force often has small tables, or a shallow stack.
        is_small_round = self._order.source.has_sizes and self._order.request.step.is_small
        may_be_outgrown = self._patience and length > 200 and not is_small_round
        has_shallow_stack = may_be_outgrown and "RecursionError" in str(fault)
        is_short = self._order.request.step.is_tiny or len(given.read()[:200].split()) <= _FEW_VALUES
        is_tiny = is_short and not may_outgrow_a_brute_force(given)
        if is_slow and given.basis.is_guess and (is_tiny or self._expects_hangs):
            self._hangs.add(given)
        if given in self._hangs or (given.basis.is_guess and not (is_slow or has_shallow_stack)):
            self._objections[given] = self._objections.get(given) or str(fault)
        elif is_slow or may_be_outgrown:
            self._compare_below = length
            if not self._is_preview:
                self._limit = ReferenceLimit(length, None if is_slow else str(fault))
        elif not self._is_valid(given):
            self._objections[given] = objection(self._runner, self._plan, given)
        else:
            maker = "`read` allows" if self._order.source.outline else "a generator made"
            shown = clip(given.read().decode(errors="replace"), 600)
            raise ProblemError(
                "\n".join([f"{fault}\non this input, which {maker}:", shown, *self._plan.notes])
            )
