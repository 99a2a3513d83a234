"""Runs a graded program's debug build, for the line of a crash and for remarks. It changes no verdict."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.checking.effects import has_exited
from judge.core.errors import JudgeError
from judge.core.input import Input, spool_of
from judge.core.problem import Test
from judge.core.program import Family, Program
from judge.core.results.cause import Cause, CauseKind
from judge.core.results.grade import SubmissionResult, TestResult
from judge.core.rules import Rules
from judge.core.verdict import Verdict
from judge.grading.checked_build import CheckReport, check_reports, with_checks
from judge.grading.judged_program import JudgedProgram
from judge.grading.scoring import tidy
from judge.programs.observer import Observation
from judge.programs.sanitizer import quoted_line, summarise
from judge.sandbox.facts import Command
from judge.sandbox.runner import Runner
from judge.workers.executor import Executor

_MOST_TESTS = 20
_FILLINGS = (0x5A3C6B7B, 0x4B1D2E1D)
"""For unset variables. They differ in every byte."""
_ENDED = (Verdict.AC, Verdict.WA, Verdict.PE, Verdict.RE)
_BY_BUILD_ALONE = ("stack-overflow", "allocation-size", "out-of-memory", "requested")
"""A debug build needs more stack and memory, so these need not be mistakes."""
_PLAIN: tuple[CauseKind, ...] = (
    CauseKind.CRASH,
    CauseKind.RIGHT_SO_FAR,
    CauseKind.WRONG_ANSWER,
    CauseKind.NO_OUTPUT,
)
_PLAIN += (CauseKind.TOO_SLOW, CauseKind.REPEATS, CauseKind.UNREAD_INPUT)
"""Causes that a line of the program would better."""


class Examined(NamedTuple):
    causes: dict[str, Cause]
    """By test."""
    remarks: tuple[Cause, ...]


def examined(
    executor: Executor, rules: Rules, tests: Sequence[Test], program: Program, graded: SubmissionResult
) -> SubmissionResult:
    """Without `rules.remarks`, only a crash is looked into."""
    results, hidden = {each.name: each for each in graded.tests}, graded.hidden_tests
    failed = graded.failed_tests
    leading = [*failed[:1], *[each for each in failed if each.name not in hidden][:1]]
    puzzling = {each.name for each in leading if _needs_cause(each, bool(rules.remarks))}
    ended = [test for test in tests if results[test.name].verdict in _ENDED or test.name in puzzling]
    late = {name for name in puzzling if results[name].verdict not in _ENDED}
    ended.sort(
        key=lambda test: (test.name not in puzzling, test.name in hidden, os.path.getsize(test.input.path))
    )
    chosen = ended[: _MOST_TESTS if rules.remarks else len(puzzling)]
    if not chosen:
        return graded
    job = executor.submit(examination_job, rules, program, chosen, puzzling, late)
    if isinstance(job.exception(), JudgeError):  # The verdict stands without it.
        return graded
    causes, remarks = job.result()
    explained = tuple(replace(each, cause=causes.get(each.name, each.cause)) for each in graded.tests)
    cause = causes.get(failed[0].name, graded.cause) if failed else graded.cause
    graded = replace(graded, tests=explained, cause=cause, remarks=(*remarks, *graded.remarks))
    if remarks and rules.remark_cost and graded.score:
        return replace(
            graded, score=tidy(graded.score * (1 - rules.remark_cost / 100)), remark_cost=rules.remark_cost
        )
    return graded


def _needs_cause(result: TestResult, is_thorough: bool) -> bool:
    cause = result.cause
    is_plain = cause is not None and cause.kind in _PLAIN and "\n" not in cause.message
    return is_plain and (is_thorough or result.verdict is Verdict.RE)


def examination_job(
    runner: Runner, rules: Rules, program: Program, tests: Sequence[Test], puzzling: set[str], late: set[str]
) -> Examined:
    """`puzzling` names the tests that need a cause, and `late` those of them that ended at a limit."""
    causes: dict[str, Cause] = {}
    remarks: dict[CauseKind, Cause] = {}
    if (checked := _CheckedProgram.of(runner, rules, program, watches_loops=bool(late))) is None:
        return Examined({}, ())
    for test in tests:
        if test.name in late:
            if found := checked.long_loop(test):
                causes[test.name] = found
            continue
        run = checked.filled(test, _FILLINGS[0], stops=True)
        if run.verdict is Verdict.TLE:
            break
        if found := checked.mistake(test, run):
            found = replace(found, test=test.name)
            if test.name in puzzling and checked.is_cause(test, found):
                causes[test.name] = found
            is_remark = "\n" in found.message and not any(each in found.message for each in _BY_BUILD_ALONE)
            if rules.remarks and is_remark:
                remarks.setdefault(found.kind, found)
    return Examined(causes, tuple(remarks.values()))


class _CheckedProgram(JudgedProgram):
    """A debug build, whose unset variables hold a value of our choice."""

    _variables: dict[str, str]
    _original: Program

    @classmethod
    def of(
        cls, runner: Runner, rules: Rules, program: Program, watches_loops: bool
    ) -> "_CheckedProgram | None":
        """With the added checks if they compile, or else with the sanitizers alone."""
        is_whole = not (rules.function or rules.drivers or program.project)
        made = None
        if program.language.family is Family.C and is_whole:
            sanitized = replace(program, language=program.language.with_flags(program.language.sanitize))
            rewritten = with_checks(sanitized, watches_loops)
            made = cls(runner, replace(rules, code_bytes=None), rewritten)
            made.build = replace(made.build, debug=True)
        if made is None or made.build.failure:
            made = cls(runner, replace(rules, debug=True), program)
        made._original, made._variables = program, {}
        return made if made.build.debug and not made.build.failure else None

    def command(self, given: Input, expected_bytes: int = 0, collect: Sequence[str] = ()) -> Command:
        command = super().command(given, expected_bytes, collect)
        return replace(command, env={**command.env, **self._variables})

    def filled(self, test: Test, filling: int, stops: bool = False) -> Observation:
        """With `stops`, it ends at the first read of an unset variable."""
        self._variables = {"JUDGE_FILLING": str(filling)} | ({"JUDGE_STOPS": "1"} if stops else {})
        return self.observe(test.given, cut_off=self.seconds, expected_bytes=spool_of(test.answer).size)

    def long_loop(self, test: Test) -> Cause | None:
        """The loop of which a single pass outlasts the time limit, or reads on past the end of the input."""
        limit = self.rules.limits.seconds_for(self._original.language.id)
        self._variables = {"JUDGE_PATIENCE": str(limit)}
        for report in self._reports(self.observe(test.given, cut_off=2 * limit)):
            place = quoted_line(self._original, report.file, report.line)
            if report.what == "eof":
                words = "the program goes on reading after the input has ended, in the loop"
                return Cause(CauseKind.LOOP, f"{words}\n{place}", test.name)
            if report.what == "loop":
                words = f"the time runs out after {report.reads:,} turns of the loop"
                return Cause(CauseKind.LOOP, f"{words}\n{place}", test.name)
        return None

    def mistake(self, test: Test, run: Observation) -> Cause | None:
        for report in self._reports(run):
            place = quoted_line(self._original, report.file, report.line)
            if report.what == "leak":
                return Cause(CauseKind.LEAK, f"memory from `{report.name}` is never freed\n{place}")
            if report in self._reports(self.filled(test, _FILLINGS[1], stops=True)):
                return Cause(
                    CauseKind.UNSET_VARIABLE, f"`{report.name}` is read before it is given a value\n{place}"
                )
        # The user's own lines are quoted, and not the rewritten ones.
        fault = run.verdict and summarise(replace(self.build, program=self._original), run.outcome.stderr)
        return Cause(CauseKind.SANITIZER, str(fault)) if fault else None

    def is_cause(self, test: Test, found: Cause) -> bool:
        """An unset variable is, if the outcome depends on it. What stops the debug build explains a crash."""
        if found.kind is CauseKind.UNSET_VARIABLE:
            runs = (self.filled(test, filling) for filling in (0, _FILLINGS[0]))
            return len({(run.verdict, run.output.read()) for run in runs}) > 1
        if found.kind is CauseKind.LEAK:
            return False
        ordinary = JudgedProgram(self.runner, replace(self.rules, debug=False), self._original)
        run = ordinary.observe(test.given, cut_off=ordinary.seconds)
        return run.verdict is Verdict.RE and not (
            has_exited(run) and ordinary.program.language.family is Family.C
        )

    def _reports(self, run: Observation) -> list[CheckReport]:
        return check_reports(run.outcome.stderr, self._original)
