"""From a failing input to a small, confirmed and explained counterexample."""

import dataclasses

from judge.errors import UsageError
from judge.generation.reference import Reference, proper_input
from judge.grading.trial import Trial
from judge.model.problem import File
from judge.model.program import Program
from judge.model.results.counterexample import Counterexample
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.stressing.diagnosis import Examiner
from judge.stressing.oracle import Oracle
from judge.stressing.plan import Plan
from judge.stressing.rounds import Miss, judged
from judge.stressing.shrink_step import minimise_job


def investigate_job(
    runner: Runner, plan: Plan, candidate: Program, start: Miss | File, seconds: float, origin: str = ""
) -> Counterexample | None:
    """None if the candidate does not fail on the input."""
    trial, reference = Trial(runner, plan.rules, candidate), Reference(runner, plan.reference, plan.rules)
    if isinstance(start, File):
        text, _ = proper_input(plan.rules, Spool.of_file(start.path).read(), origin)
        if not Oracle(trial, reference, plan, Verdict.WA, 60).is_valid(text):
            raise UsageError(f"{origin}: the validator rejects this input")
        start = judged(trial, text, reference.answer(text.encode()))
        if start.result.verdict is Verdict.AC:
            return None
    is_erratic = Examiner(trial, reference, plan, start).is_erratic(2)
    cut = minimise_job(runner, plan, candidate, start, seconds, attempts=4 if is_erratic else 1)
    return dataclasses.replace(
        Examiner(trial, reference, plan, cut.miss).counterexample(is_erratic, cut.responsible_case),
        origin=origin,
        original_bytes=len(start.input.encode()),
        shrink_runs=cut.runs,
        shrink_stopped=cut.stopped,
    )
