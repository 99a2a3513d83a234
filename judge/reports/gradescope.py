"""A Gradescope autograder's results.json. The student reads it, so it is made from what they may see."""

import dataclasses
import json
from pathlib import Path

from judge.core import files
from judge.core.errors import UsageError
from judge.core.results.grade import GradeResult, SetResult, SubmissionResult
from judge.core.text import printable
from judge.core.verdict import Verdict
from judge.reports.classroom.student_view import OUR_FAULT
from judge.reports.summary import failure_line
from judge.reports.terminal import format_result
from judge.reports.writers import Audience

_MOST_LINES = 20


def write_gradescope(result: GradeResult, path: Path, audience: Audience) -> None:
    if len(result.submissions) != 1:
        raise UsageError("--gradescope takes one submission, as an autograder gets it")
    (graded,) = result.submissions
    announced = dataclasses.replace(result, submissions=(_without_hidden_outcomes(graded),))
    shown = audience._replace(for_students=True).view(announced)
    report: dict[str, object] = {
        "output": format_result(shown),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
    }
    if graded.verdict is Verdict.JE:  # With no score, Gradescope reports a failed autograder and not a zero.
        report["output"] = OUR_FAULT
    elif graded.score is not None:  # Work that was not run, such as an ambiguous hand-in, is no zero either.
        failed = (test for test in shown.submissions[0].tests if test.failures)
        failures = {test.name: f"{test.verdict}  {failure_line(test, test.failures[0])}" for test in failed}
        entries = [_entry(each, failures, audience.gradescope_visibility) for each in graded.sets]
        report |= {"score": graded.score, "tests": entries}
    files.write(path, [json.dumps(report, indent=1), "\n"], like=files.REPORT)


def _without_hidden_outcomes(graded: SubmissionResult) -> SubmissionResult:
    """The `output` is shown at once, so it must not tell the total or how the hidden tests went."""
    hidden = graded.hidden_tests
    if not hidden or not graded.tests:
        return graded
    tests = tuple(test for test in graded.tests if test.name not in hidden)
    failed = next((test for test in tests if test.verdict.is_rejection), None)
    have_passed = bool(tests) and all(test.verdict is Verdict.AC for test in tests)
    return dataclasses.replace(
        graded,
        verdict=failed.verdict if failed else Verdict.AC if have_passed else Verdict.SKIPPED,
        score=None,
        tests=tests,
        sets=(SetResult("", Verdict.SKIPPED, None, None, tests=tuple(test.name for test in tests)),),
        cause=failed.cause if failed else None,
        remarks=tuple(each for each in graded.remarks if each.test not in hidden),
        remark_cost=0,
        counterexample=graded.counterexample if failed else None,
        accommodations=tuple(dict.fromkeys(each for test in tests for each in test.accommodations)),
        notes=(*graded.notes, "there are also hidden tests, whose results are not shown here"),
    )


def _entry(part: SetResult, failures: dict[str, str], if_hidden: str) -> dict[str, object]:
    lines = [failures[name] for name in part.tests if name in failures][:_MOST_LINES]
    entry = {
        "name": printable(part.name),
        "score": part.score,
        "max_score": part.max_score,
        "status": "passed" if part.verdict is Verdict.AC else "failed",
        "output": printable("\n".join(lines)) or part.verdict.meaning,
        "visibility": if_hidden if part.hidden else "visible",
    }
    return {key: value for key, value in entry.items() if value is not None}
