"""Where a command's reports go, and the printing of its result."""

import itertools
import os
import sys
import time
from argparse import Namespace
from pathlib import Path

from judge import store
from judge.errors import UsageError
from judge.model.results.any import Result
from judge.problems.locate import reports_folder
from judge.reporting.files import html_file, write_report
from judge.reporting.json_format import to_json
from judge.reporting.terminal import format_result, notices
from judge.text import printable, slug


def say(text: str, to_stderr: bool = False) -> None:
    print(printable(text), file=sys.stderr if to_stderr else sys.stdout)


def short(path: str | Path) -> str:
    return os.path.relpath(path) if Path(path).absolute().is_relative_to(Path.cwd()) else str(path)


def check_targets(arguments: Namespace) -> None:
    """Finds out before the work, not after it, that a report cannot be written or would replace an input."""
    inputs = [getattr(arguments, name, None) for name in ("roster", "batch", "candidate", "from_file")]
    taken = {Path(each).resolve() for each in (*inputs, *getattr(arguments, "candidates", ())) if each}
    for flag in ("html", "json", "csv", "junit", "feedback"):
        given = getattr(arguments, flag, None)
        if not given or (given == "-" and flag == "json"):
            continue
        path = (html_file(given) if flag == "html" else Path(given)).absolute()
        existing = next(each for each in (path, *path.parents) if os.path.exists(each))
        if existing.is_dir() != (existing != path or flag == "feedback") or not os.access(existing, os.W_OK):
            raise UsageError(f"--{flag} {given}: it cannot be written there")
        if path.resolve() in taken and not path.is_char_device():
            raise UsageError(f"--{flag} {given}: that would replace another of this command's files")
        taken.add(path.resolve())


def claim_report(arguments: Namespace, result: Result) -> Path:
    """A name of its own, without an extension, so that two runs at once never share one."""
    folder = reports_folder(arguments.workspace)
    try:
        folder.mkdir(exist_ok=True)
        return _unused(folder, result)
    except OSError:  # The folder is read-only.
        return _unused(store.cache_folder("reports"), result)


def _unused(folder: Path, result: Result) -> Path:
    stem = f"{slug(result.problem).replace('.', '-')}-{result.kind}-{time.strftime('%Y%m%d-%H%M%S')}"
    for attempt in itertools.count(1):
        base = folder / (stem if attempt == 1 else f"{stem}-{attempt}")
        try:
            base.with_suffix(".json").touch(exist_ok=False)
            break
        except FileExistsError:
            continue
    return base


def deliver(arguments: Namespace, result: Result, base: Path | None = None) -> int:
    """Prints a result and writes its reports. The JSON is always kept, so that nothing need be run twice."""
    to_stdout = arguments.json == "-"
    for notice in notices(result):
        say(f"judge: {notice}", to_stderr=True)
    json = None if to_stdout else arguments.json
    if base is None and not (arguments.html and json):
        base = claim_report(arguments, result)
    html = html_file(arguments.html) if arguments.html or base is None else base.with_suffix(".html")
    feedback = getattr(arguments, "feedback", None)
    if result.kind == "batch" and not feedback:
        feedback = html.with_name(f"{html.stem}-feedback")
    csv, junit = getattr(arguments, "csv", None), arguments.junit
    if (
        result.exit_code == 130
    ):  # A part of a gradebook must not replace a whole one, and Ctrl-C must be quick.
        csv = feedback = None
    try:
        if base:
            write_report(result, json=base.with_suffix(".json"))
        is_long = result.exit_code == 130 and result.kind == "batch"
        shows = getattr(arguments, "show_counterexamples", False)
        write_report(
            result,
            html=None if is_long else html,
            json=json,
            csv=csv,
            junit=junit,
            feedback=feedback,
            show_counterexamples=shows,
        )
    finally:
        say(format_result(result), to_stdout)
    if to_stdout:
        sys.stdout.writelines(to_json(result))
    saved = base.with_suffix(".json") if base and not json and (result.kind == "batch" or is_long) else None
    for label, path in (
        ("Gradebook", csv),
        ("Feedback", feedback),
        ("Result", saved),
        ("Report", None if is_long else html),
    ):
        if path:
            say(f"{label}: {short(path)}", to_stdout)
    return result.exit_code
