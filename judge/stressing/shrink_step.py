"""Cuts a failing input down, and confirms the result with an ordinary run."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from judge.errors import InvalidInputError
from judge.formats import framing
from judge.formats.problem_module import reading_module
from judge.formats.reader import Case
from judge.generation.reference import Reference
from judge.grading.trial import Trial
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.shrinking.descent import shrink_cases, shrink_text
from judge.stressing.oracle import Oracle, OutOfTimeError
from judge.stressing.plan import Plan
from judge.stressing.rounds import Miss, judged

_HANG_PROBE_SECONDS = 0.25


class Minimised(NamedTuple):
    miss: Miss
    runs: int
    stopped: str
    responsible_case: int | None = None


def minimise_job(
    runner: Runner, plan: Plan, candidate: Program, miss: Miss, seconds: float, attempts: int
) -> Minimised:
    if not reading_module(plan.rules.format.source) and not plan.validator:
        return Minimised(miss, 0, "not shrunk: that needs a validator, or a problem with a `read`")
    trial, reference = Trial(runner, plan.rules, candidate), Reference(runner, plan.reference, plan.rules)
    verdict, limit = miss.result.verdict, trial.seconds
    oracle = Oracle(trial, reference, plan, verdict, seconds)
    oracle.attempts, stopped = attempts, "no smaller input fails in the same way"
    # A hang shows long before the limit, so a short one is tried first. Slowness needs a margin instead.
    for cut_off in [min(_HANG_PROBE_SECONDS, limit), limit * 1.25] if verdict is Verdict.TLE else [limit]:
        oracle.cut_off, steps = cut_off, list[tuple[str, int | None]]()
        try:
            for step in _steps(oracle, plan, miss):
                steps = [*steps[-2:], step]
        except OutOfTimeError:
            stopped = f"the budget of {seconds:g} s for shrinking ran out"
        for text, responsible in reversed(steps[-1:] if cut_off < limit else steps):
            for _ in range(20 if attempts > 1 else 1):
                confirmed = judged(trial, text, reference.answer(text.encode()))
                if confirmed.result.verdict is verdict:
                    return Minimised(confirmed, oracle.runs, stopped, responsible)
    return Minimised(miss, oracle.runs, stopped)


def _steps(oracle: Oracle, plan: Plan, miss: Miss) -> Iterator[tuple[str, int | None]]:
    """Ever smaller inputs, each with the original case that it is cut from, if there is just one."""
    layout, module = plan.rules.format.framing, reading_module(plan.rules.format.source)
    if module is None:
        yield from ((text, None) for text in shrink_text(miss.input, oracle.first_text))
        return
    read, hook, cases = module.function("read"), module.function("shrink"), module.split(miss.input, layout)
    assert read

    def timed_read(reader: object) -> object:
        oracle.check_time()
        return read(reader)

    def extra(case: Case) -> Iterable[Case]:
        with module.guard("`shrink`"):
            texts = list(islice(hook(case.value), 2000)) if hook else []
        for text in texts:
            try:
                yield module.parse(text)
            except InvalidInputError:
                continue

    result, size, responsible = miss.result, len(cases), None
    suspects = [each.case - 1 for each in result.failures if each.case and result.cases == len(cases)]

    def is_cheap() -> bool:
        return oracle.batches and size == 1

    for step in shrink_cases(cases, layout, timed_read, oracle.first_cases, suspects, extra, is_cheap):
        size = len(step)
        if size == 1 and responsible is None:
            responsible = next((number for number, case in enumerate(cases, 1) if case is step[0]), 0)
        yield framing.join(step, layout), responsible if len(cases) > 1 else None
