"""Prints a command's result, and writes its reports."""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from judge.core.errors import UsageError
from judge.core.results.any import Result
from judge.core.results.kinds import ResultKind
from judge.core.text import printable
from judge.reports.json_format import to_json
from judge.reports.notices import notices
from judge.reports.saving import claim_name
from judge.reports.terminal import format_result
from judge.reports.writers import WITHOUT_REPORTS, WRITERS, Audience, target_path, write_report


def say(text: str, to_stderr: bool = False) -> None:
    print(printable(text), file=sys.stderr if to_stderr else sys.stdout)


def short(path: str | Path) -> str:
    return os.path.relpath(path) if Path(path).absolute().is_relative_to(Path.cwd()) else str(path)


def _targets(arguments: Namespace) -> dict[str, Path]:
    given = {name: getattr(arguments, name, None) for name in WRITERS}
    return {
        name: target_path(name, path)
        for name, path in given.items()
        if path and (name, path) != ("json", "-")
    }


def check_targets(arguments: Namespace) -> None:
    """Finds out before the work, not after it, that a report cannot be written or would replace an input."""
    inputs = [getattr(arguments, name, None) for name in ("roster", "batch", "candidate", "from_file")]
    taken = {Path(each).resolve() for each in (*inputs, *getattr(arguments, "candidates", ())) if each}
    for name, given in _targets(arguments).items():
        path = given.absolute()
        existing = next(each for each in (path, *path.parents) if os.path.exists(each))
        must_be_folder = existing != path or WRITERS[name].metavar == "DIR"
        if existing.is_dir() != must_be_folder or not os.access(existing, os.W_OK):
            raise UsageError(f"--{name} {given}: it cannot be written there")
        if path.resolve() in taken and not path.is_char_device():
            raise UsageError(f"--{name} {given}: that would replace another of this command's files")
        taken.add(path.resolve())


def claim_report(arguments: Namespace, result: Result) -> Path:
    from judge.problems.locate import reports_folder

    return Path(short(claim_name(reports_folder(arguments.workspace), result)))


def show(result: Result, to_stderr: bool = False) -> None:
    for notice in notices(result):
        say(f"judge: {notice}", to_stderr=True)
    say(format_result(result), to_stderr)


def deliver(arguments: Namespace, result: Result, base: Path | None = None) -> int:
    """Prints a result and writes its reports. The JSON is always kept, so that nothing need be run twice."""
    targets: dict[str, Any] = _targets(arguments)
    is_batch = result.kind in (ResultKind.BATCH, ResultKind.ASSIGNMENT)
    json_to_stdout = arguments.json == "-"
    if base is None and not ("html" in targets and "json" in targets) and result.kind not in WITHOUT_REPORTS:
        base = claim_report(arguments, result)
    if base:
        targets.setdefault("html", base.with_suffix(".html"))
    if is_batch:
        targets.setdefault("feedback", targets["html"].with_name(f"{targets['html'].stem}-feedback"))
    if (
        result.exit_code == 130
    ):  # A part of a gradebook must not replace a whole one, and Ctrl-C must be quick.
        targets = {name: path for name, path in targets.items() if not WRITERS[name].needs_grades}
        if is_batch:
            del targets["html"]
    audience: dict[str, Any] = {name: getattr(arguments, name, False) for name in Audience._fields}
    shown = Audience(**audience).view(result)
    try:
        try:
            write_report(result, json=base and base.with_suffix(".json"), **audience)
        finally:
            for notice in write_report(result, **targets, **audience):
                say(f"judge: {notice}", to_stderr=True)
    finally:
        show(shown, json_to_stdout)
    if json_to_stdout:
        sys.stdout.writelines(to_json(shown))
    if base and is_batch and "json" not in targets:
        say(f"Result: {base.with_suffix('.json')}", json_to_stdout)
    for name, writer in WRITERS.items():
        if name in targets and writer.label:
            say(f"{writer.label}: {short(targets[name])}", json_to_stdout)
    return result.exit_code
