"""Mutation testing. A mutant that passes the tests is a hole only once an input proves it wrong."""

import os
from collections.abc import Sequence
from dataclasses import replace

from judge.auditing.source_edits import mutations
from judge.errors import ProblemError
from judge.generation.suite import Suite
from judge.grading.trial import Trial
from judge.model.problem import Test
from judge.model.program import Program
from judge.model.progress import OnProgress, Progress
from judge.model.results.audit import Check, CheckStatus, Fate, Mutant
from judge.model.results.grade import SubmissionResult
from judge.model.rules import Rules
from judge.model.verdict import Verdict
from judge.problems.workspace.regressions import keep_regression
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.stressing.investigation import investigate_job
from judge.stressing.plan import Plan
from judge.stressing.search import Search
from judge.text import count
from judge.workers.executor import Executor, in_order

_ROUNDS = 14
_SLOWDOWN = 20
"""A mutant that takes this many times the original's time on a test, and at least a second, has hung."""


def killer_job(runner: Runner, rules: Rules, mutant: Program, tests: Sequence[tuple[Test, float]]) -> str:
    """The first test that rejects it, or ''."""
    # It parsed as it was written out, so the syntax check would be a wasted process.
    trial = Trial(runner, rules, replace(mutant, language=replace(mutant.language, compile=())))
    for test, seconds in tests:
        result, _ = trial.test(
            test.name, Spool.of_file(test.input.path), Spool.of_file(test.answer.path), cut_off=seconds
        )
        if result.verdict is Verdict.JE:
            raise ProblemError(result.message)
        if result.verdict is not Verdict.AC:
            return f"{test.name} ({result.verdict})"
    return ""


def mutation_test(
    executor: Executor,
    suite: Suite,
    plan: Plan,
    program: Program,
    baseline: SubmissionResult,
    seconds: float | None,
    keep: bool,
    progress: OnProgress,
) -> tuple[Check, tuple[Mutant, ...]]:
    allowed = {
        test.name: min(baseline.time_limit_seconds, max(1.0, _SLOWDOWN * test.cpu_seconds))
        for test in baseline.tests
    }
    tests = sorted(
        ((test, allowed[test.name]) for test in suite.root.tests()),
        key=lambda each: os.path.getsize(each[0].input.path),
    )
    changes = mutations(program)
    mutants: list[Mutant] = []
    killers = in_order(executor, killer_job, ((plan.rules, each.program, tests) for each in changes))
    for change, killer in zip(changes, killers, strict=True):
        mutants.append(
            Mutant(change.line, change.change, Fate.KILLED if killer else Fate.NOT_TOLD_APART, killer)
        )
        progress(Progress("mutants", len(mutants), len(changes), "mutant"))
    survivors = [index for index, mutant in enumerate(mutants) if not mutant.killed_by]
    search = Search(executor, plan, [changes[index].program for index in survivors], progress)
    if plan.sources:
        search.run(seconds, None if seconds else _ROUNDS * plan.round_size)
    caught = sorted(search.misses)
    calls = ((plan, search.candidates[who], search.misses[who], 10.0) for who in caught)
    for done, (who, example) in enumerate(
        zip(caught, in_order(executor, investigate_job, calls), strict=True), 1
    ):
        progress(Progress("shrinking", done, len(caught), "hole"))
        assert example
        kept = keep_regression(suite.problem, example.input, example.expected) if keep else ""
        mutants[survivors[who]] = replace(
            mutants[survivors[who]], fate=Fate.HOLE, counterexample=example, kept=kept
        )
    summary = (
        f"{count(len(mutants), 'mutant')} of {program.name}: {len(mutants) - len(survivors)} killed, "
        f"{count(len(caught), 'hole')}, {len(survivors) - len(caught)} not told apart by "
        f"{count(search.cases, 'random case')}"
    )
    status = CheckStatus.FAIL if caught else CheckStatus.PASS
    return Check("mutation testing", status, summary), tuple(mutants)
