"""The time limit of a package that states none."""

import dataclasses
import math

from judge import store
from judge.generation.suite import Suite
from judge.grading.candidates import grade_programs, runnable, test_digest
from judge.model.problem import Problem
from judge.model.progress import OnProgress
from judge.model.verdict import Verdict
from judge.workers.executor import Executor

_MEASURING_SECONDS = 60.0


def with_time_limit(executor: Executor, problem: Problem, progress: OnProgress) -> Problem:
    """Measured once and then remembered, so that every candidate meets the same limit."""
    assert problem.derive_time and problem.ready
    multiplier, step = problem.derive_time
    accepted = [each.program for each in problem.solutions if each.program and each.verdicts == (Verdict.AC,)]
    programs, _ = runnable(executor, accepted)
    digests = [test_digest(test) for test in problem.ready.tests()]
    record = store.cache_folder("limits") / store.key_of([program.content for program in programs], digests)
    times = store.read_record(record)
    if times is None:
        patient = _limited(problem, _MEASURING_SECONDS)
        patient = dataclasses.replace(patient, rules=dataclasses.replace(patient.rules, fail_fast=True))
        suite = Suite(patient, problem.ready)
        graded = grade_programs(
            executor, suite, programs, progress=lambda p: progress(p._replace(stage="timing"))
        )
        times = [
            [max(test.cpu_seconds for test in each.tests), each.name]
            for each in graded.submissions
            if each.accepted
        ]
        if graded.exit_code != 3:
            store.write_record(record, times)
    if times:
        slowest, name = max(times)
        seconds = round(max(1, math.ceil(slowest * multiplier / step)) * step, 6)
        why = f"{multiplier:g} x the {slowest:.2f} s of its slowest accepted solution, {name}, rounded up"
    else:
        seconds = problem.rules.limits.time_seconds
        why = "the default, since it has no accepted solution to measure"
    note = f"the package states no time limit; using {seconds:g} s: {why}"
    return dataclasses.replace(
        _limited(problem, seconds), warnings=(*problem.warnings, note), derive_time=None
    )


def _limited(problem: Problem, seconds: float) -> Problem:
    limits = dataclasses.replace(problem.rules.limits, time_seconds=seconds)
    return dataclasses.replace(problem, rules=dataclasses.replace(problem.rules, limits=limits))
