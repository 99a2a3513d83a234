"""With no reference: compares a program with its rivals, or with its own sanitized build."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from judge.core.comparison import Finding
from judge.core.input import Input
from judge.core.program import Program
from judge.core.results.counterexample import SharedOutput
from judge.core.results.grade import TestResult
from judge.core.spool import Spool
from judge.core.text import MIB, decode
from judge.core.verdict import Verdict
from judge.programs.observer import Observer
from judge.programs.sanitizer import SanitizerReport, summarise
from judge.sandbox.runner import Runner
from judge.search.corpus import Mark, Miss
from judge.search.plan import Plan
from judge.search.tester import Tester


def tester_for(runner: Runner, plan: Plan, program: Program) -> Tester:
    if not plan.rivals or plan.rules.checker.interactive:
        return Tester(runner, plan, program)
    return (_SelfTester if len(plan.rivals) == 1 else RivalTester)(runner, plan, program)


def sanitized(runner: Runner, plan: Plan, program: Program) -> Observer | None:
    """None if the language, the toolchain or the problem has no use for sanitizers."""
    if not program.language.sanitize or plan.rules.checker.interactive:
        return None
    observer = Observer(runner, replace(plan.rules, debug=True), program)
    return observer if observer.build.debug and not observer.build.failure else None


def sanitizer_report(
    observer: Observer, given: Input, expected_bytes: int = 0, seconds: float | None = None
) -> SanitizerReport | None:
    command = observer.command(given, expected_bytes)
    command.cpu_seconds = seconds or command.cpu_seconds
    command.access = command.access._replace(stack_bytes=observer.rules.limits.memory_bytes)
    return summarise(observer.build, observer.runner.run(command).stderr)


def is_telling(report: SanitizerReport) -> bool:
    """Of the ordinary build too. A debug build's frames are larger, so a full stack is not."""
    return "stack-overflow" not in report.error


class RivalTester(Tester):
    """It fails where any of the programs crashes or breaks a limit, or where two of them disagree."""

    def __init__(self, runner: Runner, plan: Plan, program: Program) -> None:
        super().__init__(runner, plan, program)
        others = [each for each in plan.rivals if each != program] or [program]
        self._rivals = [Tester(runner, plan, each) for each in others]

    def miss(self, given: Input, answer: Spool | None, cut_off: float | None = None) -> Miss | None:
        if answer is not None:
            return super().miss(given, answer, cut_off)
        runs = [
            (each.judged.program.name, *each._run(given, None, cut_off)) for each in (self, *self._rivals)
        ]
        failed = [(name, result) for name, result, _ in runs if result.verdict is not Verdict.AC]
        camps: list[tuple[list[str], Spool]] = []
        for name, result, output in runs:
            if result.verdict is Verdict.AC:
                alike = next(
                    (names for names, theirs in camps if self._is_right(given, theirs, output)), None
                )
                if alike is None:
                    camps.append(([name], output))
                else:
                    alike.append(name)
        outputs = [SharedOutput(tuple(names), decode(output.read(0, MIB))) for names, output in camps]
        outputs += [SharedOutput((name,), "", f"{each.verdict}: {each.message}") for name, each in failed]
        if len(camps) > 1:
            result = _failure(given, Verdict.WA, " against ".join(", ".join(names) for names, _ in camps))
        elif failed:
            name, result = failed[0]
            result = replace(
                _failure(given, result.verdict, f"{name} {result.message}"), stderr=result.stderr
            )
        else:
            return None
        return Miss(given, result, outputs[0].output, None, tuple(outputs))

    def screen(
        self,
        inputs: Sequence[Input],
        answer_to: Callable[[Input], Spool | None],
        cut_off: float | None = None,
        traced: bool = False,
    ) -> Iterator[Mark]:
        own = super().screen(inputs, answer_to, cut_off, traced)
        others = self._second_opinions(inputs, cut_off)
        for given, mark in zip(inputs, own, strict=True):
            verdict = self._suspicion(mark, next(others))
            if verdict in (Verdict.WA, Verdict.RE):  # Other tokens may still be as right.
                miss = self.miss(given, None, cut_off)
                verdict = miss.result.verdict if miss else Verdict.AC
            yield mark._replace(verdict=verdict)

    def _second_opinions(self, inputs: Sequence[Input], cut_off: float | None) -> Iterator[tuple[Mark, ...]]:
        return zip(*(each.screen(inputs, lambda _: None, cut_off) for each in self._rivals), strict=True)

    def _suspicion(self, mark: Mark, others: Sequence[Mark]) -> Verdict:
        if len({each.output_digest for each in (mark, *others) if each.verdict is Verdict.AC}) > 1:
            return Verdict.WA
        return next((each.verdict for each in (mark, *others) if each.verdict is not Verdict.AC), Verdict.AC)


class _SelfTester(RivalTester):
    """It also fails where a sanitizer stops it, or where two ordinary runs give different answers."""

    def __init__(self, runner: Runner, plan: Plan, program: Program) -> None:
        super().__init__(runner, plan, program)
        self._sanitized = sanitized(runner, plan, program)
        second = replace(plan, rules=self._sanitized.rules) if self._sanitized else plan
        self._rivals = [Tester(runner, second, program)]

    def miss(self, given: Input, answer: Spool | None, cut_off: float | None = None) -> Miss | None:
        if answer is not None:
            return super().miss(given, answer, cut_off)
        result, output = self._run(given, None, cut_off)
        got = decode(output.read(0, MIB))
        if result.verdict is not Verdict.AC:
            return Miss(given, result, got, None)
        report = self._sanitized and sanitizer_report(self._sanitized, given, output.size)
        if report and is_telling(report):
            return Miss(given, _failure(given, Verdict.RE, f"a sanitizer reports {report.error}"), got, None)
        again, other = self._run(given, None, cut_off)
        if again.verdict is not Verdict.AC or self._is_right(given, output, other):
            return None
        outputs = SharedOutput(("one run",), got), SharedOutput(("the next",), decode(other.read(0, MIB)))
        return Miss(
            given, _failure(given, Verdict.WA, "its output changes from run to run"), got, None, outputs
        )

    def _suspicion(self, mark: Mark, others: Sequence[Mark]) -> Verdict:
        """The sanitized build's time and memory count for nothing."""
        return super()._suspicion(mark, [each for each in others if each.verdict in (Verdict.AC, Verdict.RE)])


def _failure(given: Input, verdict: Verdict, message: str) -> TestResult:
    return TestResult(
        given.origin or "input", verdict, failures=Finding.of_run(verdict, message).failures, message=message
    )
