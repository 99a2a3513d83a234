"""From a failing input to a small, confirmed and explained counterexample, in a worker."""

import dataclasses
from collections.abc import Iterable, Iterator
from itertools import islice

from judge.errors import InvalidInputError, UsageError
from judge.formats import framing
from judge.formats.problem_module import reading_module
from judge.formats.reader import Case
from judge.generation.reference import Reference, proper_input
from judge.grading.trial import Trial
from judge.model.problem import File
from judge.model.program import Program
from judge.model.results.counterexample import Counterexample, Diagnosis
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.shrinking.descent import shrink_cases, shrink_text
from judge.spool import Spool
from judge.stressing import diagnosis
from judge.stressing.oracle import Oracle, OutOfTimeError
from judge.stressing.plan import Plan, Witnesses
from judge.stressing.rounds import Miss, judged
from judge.text import count, decode

_HANG_PROBE_SECONDS = 0.25


def investigate_job(
    runner: Runner,
    plan: Plan,
    candidate: Program,
    start: Miss | File,
    witnesses: Witnesses,
    seconds: float,
    origin: str = "",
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
    return dataclasses.replace(
        _Investigation(trial, reference, plan, start, seconds).conclude(witnesses), origin=origin
    )


class _Investigation:
    def __init__(self, trial: Trial, reference: Reference, plan: Plan, miss: Miss, seconds: float) -> None:
        self._trial, self._reference, self._plan, self._first = trial, reference, plan, miss
        self._verdict, self._seconds = miss.result.verdict, seconds
        self._author = reading_module(plan.rules.format.source)
        self._oracle = Oracle(trial, reference, plan, self._verdict, seconds)
        self._is_erratic = False
        self._responsible: int | None = None
        self._cases = self._split(miss.input)

    def _split(self, text: str) -> list[Case]:
        return self._author.split(text, self._plan.rules.format.framing) if self._author else []

    def _judge(self, text: str) -> Miss:
        return judged(self._trial, text, self._reference.answer(text.encode()))

    def conclude(self, witnesses: Witnesses) -> Counterexample:
        self._test_repeatability(self._first, 2)
        miss, stopped = self._shrunk()
        self._test_repeatability(miss, 6)
        answer = self._reference.answer(miss.input.encode())
        cases = self._split(miss.input)
        found = list(self._about_cases(miss, cases))
        if self._is_erratic:
            found.append(
                Diagnosis(
                    "not-deterministic", "not deterministic: it gave different output on the same input"
                )
            )
        extras = [diagnosis.sanitizer_line(self._trial, miss.input)] if self._verdict is Verdict.RE else []
        if (
            self._verdict in (Verdict.WA, Verdict.PE)
            and not self._is_erratic
            and not self._plan.rules.checker.interactive
        ):
            extras.append(diagnosis.doubt_of_reference(self._trial, witnesses, miss, answer))
            extras.append(diagnosis.known_mistake(self._trial, self._reference, self._plan, witnesses, miss))
        return Counterexample(
            self._verdict,
            miss.input,
            decode(answer.read()),
            miss.got,
            miss.result.failures[:50],
            (*found, *filter(None, extras)),
            tuple(self._author.draw(case) for case in cases) if self._author and len(cases) <= 4 else (),
            miss.result.stderr,
            original_bytes=len(self._first.input.encode()),
            shrink_runs=self._oracle.runs,
            shrink_stopped=stopped,
        )

    def _test_repeatability(self, miss: Miss, times: int) -> None:
        if self._verdict not in (Verdict.WA, Verdict.PE, Verdict.RE) or miss.result.cpu_seconds > 0.5:
            return
        answer = self._reference.answer(miss.input.encode())
        for _ in range(0 if self._is_erratic else times):
            again = judged(self._trial, miss.input, answer)
            if again.result.verdict is not self._verdict or (
                again.got != miss.got and not again.result.transcript
            ):
                self._is_erratic, self._oracle.attempts = True, 4
                return

    def _shrunk(self) -> tuple[Miss, str]:
        if not self._author and not self._plan.validator:
            return self._first, "not shrunk: that needs a validator, or a problem with a `read`"
        limit = self._trial.seconds
        # A hang shows long before the limit, so a short one is tried first. Slowness needs a margin instead.
        cut_offs = (
            [min(_HANG_PROBE_SECONDS, limit), limit * 1.25] if self._verdict is Verdict.TLE else [limit]
        )
        stopped = "no smaller input fails in the same way"
        for cut_off in cut_offs:
            self._oracle.cut_off, self._responsible = cut_off, None
            steps: list[str] = []
            try:
                for step in self._steps():
                    steps = [*steps[-2:], step]
            except OutOfTimeError:
                stopped = f"the budget of {self._seconds:g} s for shrinking ran out"
            for text in reversed(steps[-1:] if cut_off < limit else steps):
                for _ in range(20 if self._is_erratic else 1):
                    if (confirmed := self._judge(text)).result.verdict is self._verdict:
                        return confirmed, stopped
        self._responsible = None
        return self._first, stopped

    def _steps(self) -> Iterator[str]:
        oracle, layout, author = self._oracle, self._plan.rules.format.framing, self._author
        if author is None:
            yield from shrink_text(self._first.input, oracle.first_text)
            return
        read, hook = author.function("read"), author.function("shrink")
        assert read

        def timed_read(reader: object) -> object:
            oracle.check_time()
            return read(reader)

        def extra(case: Case) -> Iterable[Case]:
            with author.guard("`shrink`"):
                texts = list(islice(hook(case.value), 2000)) if hook else []
            for text in texts:
                try:
                    yield author.parse(text)
                except InvalidInputError:
                    continue

        result = self._first.result
        suspects = [
            failure.case - 1
            for failure in result.failures
            if failure.case and result.cases == len(self._cases)
        ]
        size = len(self._cases)

        def is_cheap() -> bool:
            return oracle.batches and size == 1

        for step in shrink_cases(
            self._cases, layout, timed_read, oracle.first_cases, suspects, extra, is_cheap
        ):
            size = len(step)
            if size == 1 and self._responsible is None:
                self._responsible = next((n for n, case in enumerate(self._cases, 1) if case is step[0]), 0)
            yield framing.join(step, layout)

    def _about_cases(self, miss: Miss, cases: list[Case]) -> Iterator[Diagnosis]:
        layout = self._plan.rules.format.framing
        if self._verdict not in (Verdict.WA, Verdict.PE) and self._responsible and len(self._cases) > 1:
            what = {Verdict.RE: "crash", Verdict.TLE: "timeout"}.get(self._verdict, self._verdict.value)
            message = (
                f"case {self._responsible} of the original {len(self._cases)} causes the {what} by itself "
                "(found by replay)"
            )
            yield Diagnosis("responsible-case", message)
        if (
            self._is_erratic
            or not 1 < len(cases) <= 8
            or layout.min_cases > 1
            or self._verdict is Verdict.TLE
        ):
            return
        if all(self._judge(framing.join([case], layout)).result.verdict is Verdict.AC for case in cases):
            message = (
                f"each of these {count(len(cases), 'case')} is right alone, but not after the earlier ones"
            )
            # With the right tokens, or a header that does not count up, nothing was carried over.
            if self._verdict is Verdict.PE or any(
                failure.message.startswith(("missing", "repeated", "extra"))
                for failure in miss.result.failures
            ):
                yield Diagnosis(
                    "between-cases",
                    f"{message}: look at the headers, the lines between cases, and the loop over them",
                )
            else:
                yield Diagnosis(
                    "carried-state",
                    f"state carried between cases: {message}; look for tables that are not cleared",
                )
