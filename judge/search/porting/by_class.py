"""Compares ports with the reference on each class of input in turn."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core.input import Basis, Input
from judge.core.problem import Test
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import ClassAgreement
from judge.core.schema import Schema
from judge.sandbox.runner import Runner
from judge.search.corpus import Miss
from judge.search.diagnosis import as_counterexample, diagnosis_job
from judge.search.known_programs import KnownPrograms
from judge.search.learning import short_inputs
from judge.search.loop import SearchLoop
from judge.search.plan import Plan
from judge.search.porting.input_classes import BY_NAME, EDGE_CLASSES, ORDINARY, InputClass, classes_shown
from judge.search.porting.leaves import Notation, is_json, leaves_of
from judge.search.porting.opening import opened
from judge.search.porting.reducing import reduced_job
from judge.search.porting.sources import ClassCalls, ClassInputs
from judge.search.porting.usual_causes import usual_cause
from judge.search.shrink_oracle import ShrinkTarget
from judge.search.shrinker import shrink
from judge.search.sources.base import InputSource
from judge.search.sources.from_signature import CallInputs
from judge.search.totals import InputRange
from judge.workers.executor import Executor

_LEAST_INPUTS, _LEAST_CALLS, _MOST_KNOWN = 24, 600, 24
_SHRINK_SECONDS = 4.0
_LEFT_BY_SHRINKING = frozenset({"zero", "empty"})
_ANY_EXIT_CODE = frozenset(range(1, 256))


class PortDifference(NamedTuple):
    example: Counterexample
    miss: Miss


class ClassSearch:
    """Holds, for each port, how it did on each class."""

    def __init__(
        self, executor: Executor, plan: Plan, tests: Sequence[Test], ports: Sequence[Program]
    ) -> None:
        """`plan` has the schema that was written or learned, if there is one."""
        self.rows: list[list[ClassAgreement]] = [[] for _ in ports]
        self.first_differences: dict[int, PortDifference] = {}
        self.tried = InputRange()
        self._executor, self._ports, self._narrow = executor, ports, plan
        self._known = tuple(short_inputs(tests)[:_MOST_KNOWN])
        self._calls = next((each for each in plan.sources if isinstance(each, CallInputs)), None)
        is_written = plan.has_read and not plan.rules.schema.is_inferred
        texts = [given.read().decode(errors="replace") for given in self._known]
        self.notation = Notation.CALL if self._calls else Notation.LINES
        if texts and all(map(is_json, texts)) and not (is_written or self._calls):
            self.notation = Notation.JSON
        if self.notation is Notation.JSON or not (is_written or self._calls or any(texts) or not texts):
            self._narrow = replace(plan, rules=replace(plan.rules, schema=Schema()), has_read=False)
        schema = self._narrow.rules.schema
        codes = plan.exit_codes if self._calls else _ANY_EXIT_CODE
        self._wide = replace(
            self._narrow,
            exit_codes=codes,
            rules=replace(plan.rules, schema=schema if self._calls else opened(schema)),
        )

    def plain_sources(self) -> tuple[InputSource, ...]:
        """What is left for the plain search, which would otherwise find every class's difference first."""
        if calls := self._calls:
            return (replace(calls, shapes=tuple(each for each in calls.shapes if each not in BY_NAME)),)
        return self._narrow.sources if self._narrow.has_read else ()

    def run(self, seconds: float, progress: OnProgress) -> None:
        """Arguments and JSON are varied only here, so they get their ordinary inputs here too."""
        varies_more = not self._narrow.has_read or any(given.args for given in self._known)
        classes = [*([ORDINARY] if varies_more else []), *EDGE_CLASSES]
        for number, each in enumerate(classes):
            progress(Progress("classes of input", number, len(classes), "class", each.name))
            if source := self._source(each):
                self._compare(each, source, seconds / len(classes))
        for who, found in self.first_differences.items():
            if not any(cell.difference for cell in self.rows[who]):  # It needs no value of any class.
                self.rows[who][0] = self._with_difference(self.rows[who][0], who, found.example)
        for row in self.rows:
            self._refile(row)

    def _refile(self, row: list[ClassAgreement]) -> None:
        """An ordinary input may hold a value of some class. If shrinking leaves that in, it is the cause."""
        if not (example := row[0].difference):
            return
        shown = classes_shown(leaves_of(Input(example.input.encode(), example.args), self.notation))
        if places := [at for at, cell in enumerate(row) if cell.name in shown - _LEFT_BY_SHRINKING]:
            if not row[places[-1]].difference:
                row[places[-1]] = replace(row[0], name=row[places[-1]].name, cases=0)
            row[0] = ClassAgreement(ORDINARY.name, 0, is_masked=True)

    def _source(self, wanted: InputClass) -> InputSource | None:
        if calls := self._calls:
            takes_it = wanted.name in calls.shapes
            return ClassCalls((wanted.name,), calls.examples, calls.words) if takes_it else None
        return ClassInputs(wanted.name, self.notation, self._known, self._narrow.rules.schema, self._wide)

    def _compare(self, wanted: InputClass, source: InputSource, seconds: float) -> None:
        search = SearchLoop(
            self._executor, replace(self._wide, sources=(source,)), self._ports, small_only=True
        )
        corpus = search.run(cases=_LEAST_CALLS if self._calls else _LEAST_INPUTS)
        if not corpus.totals.compared:  # No legal input is of this class, or the reference refuses them all.
            return
        search.run(seconds)
        self.tried.add(corpus.totals.range)
        for who, row in enumerate(self.rows):
            cell = ClassAgreement(wanted.name, corpus.compared.get(who, 0))
            if wanted is ORDINARY and row:  # It joins what the plain search found.
                plain = row.pop()
                cell = replace(plain, cases=plain.cases + cell.cases)
            if not cell.difference and (miss := corpus.misses.get(who)):
                cell = self._difference(who, wanted, miss, cell)
            row.append(cell)

    def _difference(self, who: int, wanted: InputClass, first: Miss, cell: ClassAgreement) -> ClassAgreement:
        """Shrunk without entering another class, so that each class has a difference of its own."""
        executor, port = self._executor, self._ports[who]
        allowed = classes_shown(leaves_of(first.given, self.notation))
        plan, miss = replace(self._wide, admits=functools.partial(_is_within, allowed, self.notation)), first
        if plan.has_read:
            miss = shrink(executor, ShrinkTarget(plan, port, miss), _SHRINK_SECONDS, plan).miss or miss
        if not plan.has_read or miss.given.args:
            miss = executor.submit(reduced_job, plan, port, miss, self.notation, _SHRINK_SECONDS).result()
        is_guess = self._wide.basis.is_guess
        basis = Basis.BEYOND_SAMPLES if is_guess and wanted is not ORDINARY else self._narrow.basis
        miss = miss._replace(given=replace(miss.given, basis=basis))
        needs_it = wanted.shows_in is None or wanted.shows_in(leaves_of(miss.given, self.notation))
        plan = replace(self._wide, step_beyond=wanted.step if is_guess and needs_it else "")
        example = executor.submit(_described_job, plan, miss).result()
        earlier = [each.difference for each in self.rows[who] if each.difference]
        if not earlier and (needs_it or who not in self.first_differences):
            whole = executor.submit(diagnosis_job, plan, port, miss, KnownPrograms(), False, None).result()
            self.first_differences[who] = PortDifference(whole, miss)
        cell = self._with_difference(cell, who, example)
        is_repeat = any((each.input, each.args) == (example.input, example.args) for each in earlier)
        # Where the input cannot show its class, only a new cause makes it a difference of its own.
        is_new = wanted.shows_in or not earlier or cell.cause not in {"", *(e.cause for e in self.rows[who])}
        return cell if needs_it and is_new and not is_repeat else ClassAgreement(cell.name, 0, is_masked=True)

    def add_ordinary(self, who: int, cases: int, example: Counterexample | None) -> None:
        """Takes in how a port did on the tests and in the plain search."""
        cell = ClassAgreement(ORDINARY.name, cases)
        self.rows[who].append(self._with_difference(cell, who, example) if example else cell)

    def _with_difference(self, cell: ClassAgreement, who: int, example: Counterexample) -> ClassAgreement:
        assert self._wide.reference
        leaves = leaves_of(Input(example.input.encode(), example.args), self.notation)
        cause = usual_cause(example, leaves, self._wide.reference, self._ports[who])
        brief = replace(
            example, drawings=(), text_drawings=(), assumed_rules=(), unshrunk_input="", unshrunk_expected=""
        )
        return replace(cell, difference=brief, cause=cause or "")


def _described_job(runner: Runner, plan: Plan, miss: Miss) -> Counterexample:
    return as_counterexample(plan, miss)


def _is_within(allowed: frozenset[str], notation: Notation, given: Input) -> bool:
    return classes_shown(leaves_of(given, notation)) <= allowed
