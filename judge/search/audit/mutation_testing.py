"""Mutation testing. A mutant that passes the tests is a hole only once an input proves it wrong."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.errors import ProblemError
from judge.core.problem import Problem, Test
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.results.audit import Check, CheckStatus, Fate, Mutant
from judge.core.results.counterexample import Validity
from judge.core.results.grade import SubmissionResult
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import count
from judge.core.verdict import Verdict
from judge.grading.trial import Trial
from judge.problems.workspace.regressions import keep_regression
from judge.sandbox.runner import Runner
from judge.search.audit.source_edits import Mutation, mutations
from judge.search.investigation import Investigator
from judge.search.search import Search
from judge.workers.executor import Executor, in_order

_ROUNDS = 14
_SLOWDOWN = 20
"""A mutant that takes this many times the original's time on a test, and at least a second, has hung."""


def killer_job(runner: Runner, rules: Rules, mutant: Program, tests: Sequence[tuple[Test, float]]) -> str:
    """The first test that rejects it, or ''."""
    # It parsed as it was written out, so the syntax check would be a wasted process.
    trial = Trial(runner, rules, replace(mutant, language=replace(mutant.language, compile=())))
    for test, seconds in tests:
        result, _ = trial.test(test.given, Spool.of_file(test.answer.path), cut_off=seconds)
        if result.verdict is Verdict.JE:
            raise ProblemError(result.message)
        if result.verdict is not Verdict.AC:
            return f"{test.name} ({result.verdict})"
    return ""


class MutationTest:
    def __init__(
        self, executor: Executor, problem: Problem, investigator: Investigator, progress: OnProgress
    ) -> None:
        self._executor, self._problem, self._progress = executor, problem, progress
        self._investigator = investigator

    def run(
        self, program: Program, baseline: SubmissionResult, seconds: float | None, keep: bool
    ) -> tuple[Check, tuple[Mutant, ...]]:
        changes = mutations(program)
        mutants = list(self._against_the_tests(changes, baseline))
        survivors = [index for index, mutant in enumerate(mutants) if not mutant.killed_by]
        # An inferred format would find holes on inputs that may be invalid, so only a written one is used.
        plan = self._investigator.plan
        search = Search(self._executor, plan, [changes[index].program for index in survivors], self._progress)
        if plan.makes_inputs:
            search.run(seconds, None if seconds else _ROUNDS * plan.round_size)
        for done, (who, miss) in enumerate(sorted(search.misses.items())):
            self._progress(Progress("shrinking", done, len(search.misses), "hole"))
            found = self._investigator.investigate(search.candidates[who], miss)
            is_kept = keep and found.validity is Validity.VALIDATED and found.has_answer
            kept = keep_regression(self._problem, found.input, found.expected) if is_kept else ""
            index = survivors[who]
            mutants[index] = replace(mutants[index], fate=Fate.HOLE, counterexample=found, kept=kept)
        summary = (
            f"{count(len(mutants), 'mutant')} of {program.name}: {len(mutants) - len(survivors)} killed, "
            f"{count(len(search.misses), 'hole')}, {len(survivors) - len(search.misses)} not told apart by "
            f"{count(search.tally.compared, 'random case')}"
        )
        doubts = []
        if not mutants:
            doubts.append("it has nothing that can be mutated")
        elif survivors and not search.tally.compared:
            doubts.append("the survivors were compared on nothing: that needs a `read` or a generator")
        check = Check.of("mutation testing", summary, doubts=doubts)
        return replace(check, status=CheckStatus.FAIL) if search.misses else check, tuple(mutants)

    def _against_the_tests(self, changes: Sequence[Mutation], baseline: SubmissionResult) -> Iterator[Mutant]:
        allowed = {
            test.name: min(baseline.time_limit_seconds, max(1.0, _SLOWDOWN * test.cpu_seconds))
            for test in baseline.tests
        }
        by_size = sorted(self._problem.tests, key=lambda test: os.path.getsize(test.input.path))
        tests, rules = [(test, allowed[test.name]) for test in by_size], self._problem.rules
        killers = in_order(self._executor, killer_job, ((rules, each.program, tests) for each in changes))
        for done, (change, killer) in enumerate(zip(changes, killers, strict=True), 1):
            self._progress(Progress("mutants", done, len(changes), "mutant"))
            yield Mutant(change.line, change.change, Fate.KILLED if killer else Fate.NOT_TOLD_APART, killer)
