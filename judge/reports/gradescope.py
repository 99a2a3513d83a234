"""A Gradescope autograder's results.json. The student reads it, so it is made from what they may see."""

import json
from pathlib import Path

from judge.core import store
from judge.core.errors import UsageError
from judge.core.results.grade import GradeResult, SetResult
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
    shown = audience._replace(for_students=True).view(result)
    (graded,), (visible,) = result.submissions, shown.submissions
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
        failures = {
            t.name: f"{t.verdict}  {failure_line(t, t.failures[0])}" for t in visible.tests if t.failures
        }
        report |= {"score": graded.score, "tests": [_entry(each, failures) for each in graded.sets]}
    store.write_text(path, [json.dumps(report, indent=1), "\n"])


def _entry(part: SetResult, failures: dict[str, str]) -> dict[str, object]:
    lines = [failures[name] for name in part.tests if name in failures][:_MOST_LINES]
    entry = {
        "name": printable(part.name),
        "score": part.score,
        "max_score": part.max_score,
        "status": "passed" if part.verdict is Verdict.AC else "failed",
        "output": printable("\n".join(lines)) or part.verdict.meaning,
        "visibility": "hidden" if part.hidden else "visible",
    }
    return {key: value for key, value in entry.items() if value is not None}
