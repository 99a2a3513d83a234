"""What a student may see. Fields are copied by name, so one that is not named here cannot leak."""

import dataclasses
import re
from collections.abc import Mapping
from typing import Any

from judge.core.comparison import Failure, FailureKind
from judge.core.results.assignment import AssignmentResult
from judge.core.results.cause import Cause
from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import CaseView, GradeResult, SetResult, SubmissionResult, TestResult, case_key
from judge.core.results.kinds import ResultKind
from judge.core.verdict import Verdict

OUR_FAULT = "The judge could not grade this. That is not your fault, and it is not counted against you."
_USED_FILES = "was allowed its own way of reading input and writing output"
_REJECTED = "the checker did not accept this output"
_FLAGS = (
    "lenient|sandbox|checker|ignore-case|ignore-prompts|tolerance|entry|language|driver|encoding|function"
)
_CLAUSE_WITH_FLAG = re.compile(rf"[;,] [^;,\n]*(?<!\S)--(?:{_FLAGS})\b[^;\n]*")
_ROW_FIELDS = (
    "name language verdict score compile_log time_limit_seconds toolchain student sources remark_cost"
)
_TEST_FIELDS = (
    "name verdict cpu_seconds wall_seconds memory_bytes cases wrong_cases team_message stderr transcript "
    "credit points runs expected output headerless hint"
)


def _copied(record: object, fields: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in fields.split()}


def result_for_student(
    result: GradeResult, show_counterexamples: bool = False, show_inferred: bool = False
) -> GradeResult:
    """For output that a student reads whole, such as an autograder's."""
    shown = [
        for_student(each, result.cases, show_counterexamples, show_inferred) for each in result.submissions
    ]
    if isinstance(result, AssignmentResult):  # A total's notes tell of its student's own terms.
        shown = [(dataclasses.replace(total, notes=()), views) for total, views in shown]
    return GradeResult(
        problem=result.problem,
        submissions=tuple(submission for submission, _ in shown),
        kind=ResultKind.BATCH if isinstance(result, AssignmentResult) else result.kind,
        title=result.title,
        max_score=result.max_score,
        limits=result.limits,
        sandbox=result.sandbox,
        cases={key: view for _, views in shown for key, view in views.items()},
        interrupted=result.interrupted,
    )


def for_student(
    submission: SubmissionResult,
    views: Mapping[str, CaseView],
    show_counterexample: bool,
    show_inferred: bool = False,
) -> tuple[SubmissionResult, dict[str, CaseView]]:
    visible = {name for each in submission.sets for name in each.tests} - submission.hidden_tests
    is_our_fault = submission.verdict is Verdict.JE
    shown = SubmissionResult(
        **_copied(submission, _ROW_FIELDS),
        path="",
        tests=tuple(_test_for_student(test) for test in submission.tests if test.name in visible),
        sets=tuple(SetResult(s.name, s.verdict, s.score, s.max_score, s.hidden) for s in submission.sets),
        message=OUR_FAULT if is_our_fault else _without_flags(submission.message),
        notes=tuple(map(_without_flags, submission.notes)),
        remarks=tuple(_cause(each, visible) for each in submission.remarks),
        counterexample=_example(submission, visible, show_inferred) if show_counterexample else None,
        accommodations=_accommodations(submission, visible),
        cause=_cause(submission.cause, visible) if submission.cause and not is_our_fault else None,
    )
    wanted = (case_key(test.name, failure.case) for test in shown.tests for failure in test.failures)
    return shown, {key: views[key] for key in wanted if key in views}


def _cause(cause: Cause, visible: set[str]) -> Cause:
    """Words that come from a run on a hidden test could quote it."""
    if cause.test and cause.test not in visible:
        return cause.without_evidence()
    return Cause(cause.kind, _without_flags(cause.message), cause.test)


def _without_flags(words: str) -> str:
    """Drops each clause that names one of the judge's flags, since only the teacher has those."""
    return _CLAUSE_WITH_FLAG.sub("", words)


def _accommodations(submission: SubmissionResult, visible: set[str]) -> tuple[str, ...]:
    """The names of a program's files are learned on the first test, and it may have made them up from it."""
    if not submission.tests or submission.tests[0].name in visible:
        return submission.accommodations
    from_runs = {each for test in submission.tests for each in test.accommodations if "the file '" in each}
    return tuple(
        dict.fromkeys(_USED_FILES if each in from_runs else each for each in submission.accommodations)
    )


def _example(submission: SubmissionResult, visible: set[str], show_inferred: bool) -> Counterexample | None:
    example = submission.counterexample and submission.counterexample.for_students(show_inferred)
    if not example or (example.origin and example.origin not in visible):
        return None
    if any(map(_has_staff_words, submission.tests)):
        example = dataclasses.replace(example, failures=_saying(_REJECTED, example.failures))
    return dataclasses.replace(example, failures=_plain(example.failures))


def _plain(failures: tuple[Failure, ...]) -> tuple[Failure, ...]:
    return tuple(dataclasses.replace(each, message=_without_flags(each.message)) for each in failures)


def _has_staff_words(test: TestResult) -> bool:
    # A result from before failures had kinds does not say whose words it holds.
    is_unknown = any(failure.kind is FailureKind.UNKNOWN for failure in test.failures)
    return test.staff_only or (is_unknown and bool(test.message) and test.verdict in (Verdict.WA, Verdict.PE))


def _saying(words: str, failures: tuple[Failure, ...]) -> tuple[Failure, ...]:
    checkers = (FailureKind.CHECKER, FailureKind.UNKNOWN)
    return tuple(dataclasses.replace(f, message=words) if f.kind in checkers else f for f in failures)


def _test_for_student(test: TestResult) -> TestResult:
    if test.verdict is Verdict.JE:  # The cause may quote the checker's source.
        return TestResult(test.name, test.verdict)
    shown = TestResult(**_copied(test, _TEST_FIELDS), cause=test.cause and _cause(test.cause, {test.name}))
    if test.team_message or _has_staff_words(test):
        return dataclasses.replace(shown, failures=_saying(test.team_message or _REJECTED, test.failures))
    return dataclasses.replace(shown, message=_without_flags(test.message), failures=_plain(test.failures))
