"""What one student may see. The page is made from this alone, so what is not here cannot leak."""

import dataclasses
from collections.abc import Mapping

from judge.model.results.grade import CaseView, SubmissionResult, TestResult
from judge.model.verdict import Verdict

_OUR_FAULT = "The judge could not grade this. That is not your fault, and it is not counted against you."


def for_student(
    submission: SubmissionResult, views: Mapping[str, CaseView], show_counterexample: bool
) -> tuple[SubmissionResult, dict[str, CaseView]]:
    visible = {name for each in submission.sets if not each.hidden for name in each.tests}
    example = submission.counterexample
    # One that was cut from a hidden test is still a piece of that test.
    may_show = (
        show_counterexample and example is not None and (not example.origin or example.origin in visible)
    )
    shown = dataclasses.replace(
        submission,
        path="",
        tests=tuple(_without_staff_words(test) for test in submission.tests if test.name in visible),
        sets=tuple(dataclasses.replace(each, tests=()) for each in submission.sets),
        message=_OUR_FAULT if submission.verdict is Verdict.JE else submission.message,
        notes=tuple(note for note in submission.notes if not note.startswith("not explained")),
        counterexample=example if may_show else None,
    )
    return shown, {key: view for key, view in views.items() if key.rpartition("#")[0] in visible}


def _without_staff_words(test: TestResult) -> TestResult:
    if test.verdict is Verdict.JE:  # The cause may quote the checker's source.
        return TestResult(test.name, test.verdict)
    if not test.team_message:
        return test
    failures = tuple(dataclasses.replace(failure, message=test.team_message) for failure in test.failures)
    return dataclasses.replace(test, message=test.team_message, failures=failures)
