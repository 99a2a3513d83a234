"""Adds to a plan the sources that learn from the programs, and says what a hunt is for."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from judge.core.errors import ProblemError
from judge.core.input import Basis
from judge.core.problem import Test
from judge.core.program import Program
from judge.core.verdict import Verdict
from judge.programs.constants import constants_of
from judge.sandbox.runner import Runner
from judge.search.attacks.source import attack_sources
from judge.search.corpus import Corpus, Feedback
from judge.search.growth.source import growth_sources
from judge.search.learning import short_inputs
from judge.search.loop import Objective
from judge.search.plan import Plan
from judge.search.sources.base import InputSource
from judge.search.sources.from_corpus import MutatedInputs, cost, kind_of_answer, new_code
from judge.search.sources.from_schema import SchemaInputs
from judge.workers.executor import Executor

HUNTING_FEEDBACK: tuple[Feedback, ...] = (new_code, kind_of_answer, cost)
_MOST_CONSTANTS, _MOST_TESTS, _MOST_TRACED = 64, 24, 4
_ROUNDS_FOR_A_SURER_MISS = 24


class Hunt(Objective):
    """It ends at the first failure of any program, and keeps what is worth mutating on the way."""

    feedback = HUNTING_FEEDBACK
    vets_entries = False

    def __init__(self, plan: Plan) -> None:
        # Where programs are compared with each other, one of them may well be a brute force.
        self._outlasts_timeouts = len(plan.rivals) > 1
        self._seeks_surer = not plan.rules.function  # A function's surest calls are in its first round.

    def keeps(self, program: int, corpus: Corpus) -> bool:
        miss = corpus.misses.get(program)
        is_question = miss is not None and miss.given.basis is Basis.BEYOND_SAMPLES
        if is_question and self._seeks_surer and corpus.rounds < _ROUNDS_FOR_A_SURER_MISS:
            return True
        is_slow = miss is not None and miss.result.verdict in (Verdict.TLE, Verdict.MLE)
        return (is_slow and self._outlasts_timeouts) or super().keeps(program, corpus)

    def is_met(self, staying: Sequence[int], corpus: Corpus) -> bool:
        return any(who not in staying for who in corpus.misses)


def hunting_plan(executor: Executor, plan: Plan, programs: Sequence[Program], tests: Sequence[Test]) -> Plan:
    """The plan as it is, unless it makes inputs from a schema. Its `tests` are among those mutated."""
    if not plan.has_read or not plan.sources or plan.named_generator or plan.rules.function:
        return plan
    return replace(plan, sources=executor.submit(_sources_job, plan, programs, tests).result())


def _sources_job(
    runner: Runner, plan: Plan, programs: Sequence[Program], tests: Sequence[Test]
) -> tuple[InputSource, ...]:
    if not any(isinstance(each, SchemaInputs) for each in plan.sources):
        return plan.sources  # The problem's generators say all that is to be drawn from.
    stated = (number for each in filter(None, (*programs, plan.reference)) for number in constants_of(each))
    constants = tuple(dict.fromkeys(number for number in stated if abs(number) > 2))[:_MOST_CONSTANTS]
    sources = [
        replace(each, constants=constants) if isinstance(each, SchemaInputs) else each
        for each in plan.sources
    ]
    if plan.cases_per_input is None:
        own = tuple(short_inputs(tests)[:_MOST_TESTS])
        sources.append(MutatedInputs(own, constants, is_traced=len(programs) <= _MOST_TRACED))
        with contextlib.suppress(ProblemError):  # The plain rounds say so, if nothing can be made.
            sources += [*attack_sources(plan, programs), *growth_sources(plan, programs)]
    if plan.rules.schema.is_inferred:
        from judge.search.beyond import beyond_sources  # Most searches have a written format.

        sources += beyond_sources(plan.rules.schema, constants)
    return tuple(sources)
