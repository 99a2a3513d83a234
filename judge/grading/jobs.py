"""What grading asks of a worker."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from judge.core import store
from judge.core.errors import NotRunnableError
from judge.core.input import spool_of
from judge.core.problem import Test
from judge.core.program import Language, Program
from judge.core.results.cause import Cause, CauseKind
from judge.core.results.grade import SubmissionResult, TestResult
from judge.core.rules import Rules
from judge.core.sandbox import Sandbox
from judge.core.spool import KEPT_OUTPUT, excerpt
from judge.core.text import MIB
from judge.core.verdict import Verdict
from judge.programs.toolchain import installed_identity

if TYPE_CHECKING:
    from judge.grading.judged_program import JudgedProgram
    from judge.sandbox.runner import Runner

_SECONDS_PER_JOB = 1.0
_MOST_WARNINGS = 3
_WHOLE_STDERR = 16_000


class GradingSetup(NamedTuple):
    """What all the jobs of one grading share."""

    rules: Rules
    first_test: Test
    """Shows how a program does its input and output, so that every job accommodates it alike."""
    reference: Program | None = None
    peers: Sequence[str] = ()
    stops_early: bool = False
    keeps_outputs: bool = False
    """For `judge run`, which shows all that a program prints, and whose tests need no answer."""
    to_cut_short: frozenset[str] = frozenset()
    """The tests on which the program is expected to loop, and gets little time past its limit."""

    def is_judged(self, test: Test) -> bool:
        return not self.keeps_outputs or test.has_answer or (test.checker or self.rules.checker).interactive


def sandbox_job(runner: "Runner") -> Sandbox:
    return runner.sandbox


def toolchain_job(runner: "Runner", language: Language) -> str:
    return installed_identity(language)


def unbuilt(program: Program, rules: Rules) -> SubmissionResult:
    """What is known of a submission before it is built."""
    command = () if program.main else program.language.run
    return SubmissionResult(
        name=program.name,
        path=program.path,
        language=program.language.id,
        verdict=Verdict.SKIPPED,
        score=None,
        notes=program.notes,
        time_limit_seconds=rules.limits.seconds_for(program.language.id),
        source_digest=store.key_of(sorted(content for _, content in program.files), command)[:16],
    )


def tests_job(
    runner: "Runner", setup: GradingSetup, program: Program, tests: Sequence[Test]
) -> SubmissionResult:
    """Builds, and runs the tests until one may change what is still needed. The only verdict given is CE."""
    from judge.grading.judged_program import JudgedProgram  # Only a worker loads what runs programs.

    judged = JudgedProgram(
        runner, setup.rules, program, setup.peers, reference=setup.reference, explains=True
    )
    judged.telling_input, build = setup.first_test.given, judged.build
    judged.kept_stderr = _WHOLE_STDERR if setup.keeps_outputs else None
    language = build.program.language.id  # A lenient build may be in another than the program's own.
    built = replace(
        unbuilt(program, setup.rules),
        language=language,
        time_limit_seconds=setup.rules.limits.seconds_for(language),
        notes=(*program.notes, build.remark) if build.remark else program.notes,
        compile_log=build.log,
        toolchain=build.toolchain.version,
        remarks=tuple(Cause(CauseKind.WARNING, str(each)) for each in build.warnings[:_MOST_WARNINGS]),
        accommodations=tuple(f"was {each}" for each in build.accommodations),
    )
    if build.failure:
        from judge.grading.causes import compile_cause  # Only a rejection needs it.

        return replace(built, verdict=Verdict.CE, message=build.failure, cause=compile_cause(build))
    results, deadline = [], time.monotonic() + _SECONDS_PER_JOB
    try:
        for test in tests:
            results.append(result := _run_test(judged, setup, test))
            if may_skip_others(setup, result) or judged.may_cut_short or time.monotonic() > deadline:
                break
    except NotRunnableError as error:
        return replace(built, verdict=Verdict.CE, message=str(error))
    return replace(built, tests=tuple(results))


def may_skip_others(setup: GradingSetup, result: TestResult) -> bool:
    return result.verdict is Verdict.TLE or (setup.stops_early and result.verdict.is_rejection)


def _run_test(judged: "JudgedProgram", setup: GradingSetup, test: Test) -> TestResult:
    answer, is_judged = spool_of(test.answer), setup.is_judged(test)
    judged.may_cut_short = test.name in setup.to_cut_short
    result, output = (
        judged.test(test.given, answer, test.checker, effects=test.effects)
        if is_judged
        else judged.unjudged(test.given)
    )
    if test.hint and result.verdict.is_rejection:
        result = replace(result, hint=test.hint)
    if setup.keeps_outputs:
        most = KEPT_OUTPUT if is_judged and result.verdict is Verdict.AC else MIB
        result = replace(result, expected=excerpt(answer, most), output=excerpt(output, most))
    return result
