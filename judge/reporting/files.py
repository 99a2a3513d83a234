"""Writes a result to files, each atomically."""

from pathlib import Path

from judge import store
from judge.errors import InternalError, UsageError, describe_os_error
from judge.model.results.any import Result
from judge.model.results.grade import GradeResult
from judge.reporting.json_format import to_json

Target = str | Path | None


def html_file(path: str | Path) -> Path:
    """A folder, or a name with no extension, stands for the index.html in it."""
    return (
        Path(path, "index.html")
        if Path(path).is_dir() or not (Path(path).suffix or Path(path).exists())
        else Path(path)
    )


def write_report(
    result: Result,
    *,
    html: Target = None,
    json: Target = None,
    csv: Target = None,
    junit: Target = None,
    feedback: Target = None,
    show_counterexamples: bool = False,
) -> None:
    """Writes each format that is given a path. `feedback` is a folder for one page per student."""
    if (csv or feedback) and not isinstance(result, GradeResult):
        raise UsageError("only the result of grading has a gradebook and feedback")
    try:
        if json:
            store.write_text(Path(json), to_json(result))
        if csv and isinstance(result, GradeResult):
            from judge.reporting.gradebook import to_csv

            store.write_text(Path(csv), to_csv(result))
        if junit:
            from judge.reporting.junit import to_junit

            store.write_text(Path(junit), to_junit(result))
        if html:
            _write_html(result, html_file(html))
        if feedback and isinstance(result, GradeResult):
            from judge.reporting.staff import write_feedback

            write_feedback(result, Path(feedback), show_counterexamples)
    except OSError as error:
        raise InternalError(describe_os_error(error)) from None


def _write_html(result: Result, path: Path) -> None:
    if isinstance(result, GradeResult) and (result.kind == "batch" or len(result.submissions) > 100):
        from judge.reporting.staff import write_staff_report

        write_staff_report(result, path)
    else:
        from judge.reporting.pages import render_page

        store.write_text(path, [render_page(result)])
