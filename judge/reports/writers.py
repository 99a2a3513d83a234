"""The output formats. A row here gives a format its flag and its keyword."""

import functools
import importlib
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from judge.core import files
from judge.core.errors import InternalError, UsageError, describe_os_error, did_you_mean
from judge.core.options import Option, Topic, check_value
from judge.core.results.any import Result
from judge.core.results.grade import GradeResult
from judge.core.results.kinds import ResultKind

AnyResult = TypeVar("AnyResult", bound=Result)
Target = str | Path | None
WITHOUT_REPORTS = (ResultKind.RUN, ResultKind.INFER)


class Audience(NamedTuple):
    """What a report's readers may see."""

    show_counterexamples: bool = False
    show_inferred: bool = False
    for_students: bool = False
    gradescope_visibility: str = "hidden"

    def view(self, result: AnyResult) -> AnyResult:
        if not self.for_students or not isinstance(result, GradeResult):
            return result
        from judge.reports.classroom.student_view import result_for_student  # Only a class needs it.

        return cast(AnyResult, result_for_student(result, self.show_counterexamples, self.show_inferred))


_SWITCH = functools.partial(Option, None, topic=Topic.REPORTS, type=bool)
AUDIENCE_FLAGS = {
    "for_students": _SWITCH("leave hidden data and words for staff out of the terminal and of every report"),
    "show_counterexamples": _SWITCH("show students their shrunk counterexamples"),
    "show_inferred": _SWITCH("also those that rest on an inferred format, which may break the rules"),
    "gradescope_visibility": Option(
        None,
        "when Gradescope shows hidden sets' scores, and the total",
        Topic.REPORTS,
        choices=("hidden", "after_due_date", "after_published"),
    ),
}


class Writer(NamedTuple):
    function: str
    """Below judge.reports. It takes a result, a path and an `Audience`, and may return notices."""
    metavar: str
    help: str
    label: str = ""
    """What the command calls the file, if it names it."""
    needs_grades: bool = False
    is_filtered: bool = False
    """Whether it is always for students, and so takes the whole result and filters it itself."""


WRITERS = {
    "json": Writer("json_format:write_json", "FILE", "the whole result; - for standard output"),
    "csv": Writer("classroom.gradebook:write_csv", "FILE", "the gradebook", "Gradebook", needs_grades=True),
    "junit": Writer("junit:write_junit", "FILE", "JUnit XML, for CI"),
    "gradescope": Writer(
        "gradescope:write_gradescope",
        "FILE",
        "results.json, for an autograder",
        needs_grades=True,
        is_filtered=True,
    ),
    "feedback": Writer(
        "classroom.feedback:write_feedback",
        "DIR",
        "where each student's page goes",
        "Feedback",
        needs_grades=True,
        is_filtered=True,
    ),
    "html": Writer("html:write_html", "PATH", "where the report goes (default: reports/)", "Report"),
}


def target_path(name: str, given: str | Path) -> Path:
    """For HTML, a folder or a name with no extension stands for the index.html in it."""
    path = Path(given)
    is_folder = path.is_dir() or not (path.suffix or path.exists())
    return path / "index.html" if name == "html" and is_folder else path


def write_report(
    result: Result,
    *,
    html: Target = None,
    json: Target = None,
    csv: Target = None,
    junit: Target = None,
    feedback: Target = None,
    show_counterexamples: bool = False,
    show_inferred: bool = False,
    for_students: bool = False,
    gradescope_visibility: str = "hidden",
    **others: Target,
) -> list[str]:
    """Writes each format that is given a path, and returns any notices. `feedback` is a folder."""
    for name in others.keys() - WRITERS.keys():
        raise TypeError(f"unknown format '{name}'{did_you_mean(name, WRITERS)}")
    targets = {"html": html, "json": json, "csv": csv, "junit": junit, "feedback": feedback, **others}
    wanted = {name: target_path(name, given) for name in WRITERS if (given := targets.get(name))}
    if not isinstance(result, GradeResult) and any(WRITERS[name].needs_grades for name in wanted):
        raise UsageError("only the result of grading has a gradebook and feedback")
    if result.kind in WITHOUT_REPORTS and wanted.keys() - {"json"}:
        raise UsageError(f"the result of `{result.kind}` can only be written as JSON")
    check_value("gradescope_visibility", AUDIENCE_FLAGS["gradescope_visibility"], gradescope_visibility)
    for path in wanted.values():
        files.check(path, like=files.REPORT)
    audience = Audience(show_counterexamples, show_inferred, for_students, gradescope_visibility)
    shown = audience.view(result)
    faults, notices = [], list[str]()
    for name, path in wanted.items():
        module, function = WRITERS[name].function.split(":")
        write = getattr(importlib.import_module(f"judge.reports.{module}"), function)
        try:
            notices += write(result if WRITERS[name].is_filtered else shown, path, audience) or ()
        except OSError as error:  # The others may lie on a disk that still has room.
            faults.append(describe_os_error(error))
    if faults:
        raise InternalError("; ".join(faults))
    return notices
