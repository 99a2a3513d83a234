"""Prints a command's result, and writes its reports."""

import os
import sys
from pathlib import Path
from typing import Any

from judge.core import files
from judge.core.errors import UsageError
from judge.core.results.any import Result
from judge.core.results.kinds import ResultKind
from judge.core.text import printable
from judge.reports.notices import is_warning, notices
from judge.reports.terminal import format_result
from judge.reports.writers import WITHOUT_REPORTS, WRITERS, Audience, target_path, write_report

_INTERRUPTED = 130


def say(text: str, to_stderr: bool = False) -> None:
    print(printable(text), file=sys.stderr if to_stderr else sys.stdout)


def warn(text: object) -> None:
    say(f"judge: {text}", to_stderr=True)


def short(path: str | Path) -> str:
    return os.path.relpath(path) if Path(path).absolute().is_relative_to(Path.cwd()) else str(path)


def show(result: Result, to_stderr: bool = False) -> None:
    for notice in notices(result):
        say(f"judge: {notice}" if is_warning(notice) else f"Read {notice}", to_stderr=True)
    say(format_result(result), to_stderr)


class Reports:
    """The reports that flags ask for, and those that are written unasked."""

    def __init__(self, flags: dict[str, Any], workspace: str | None) -> None:
        self.workspace = workspace
        self.audience = Audience(**{name: flags[name] for name in Audience._fields if name in flags})
        self.json_to_stdout = flags.get("json") == "-"
        named = {
            name: path for name, path in flags.items() if name in WRITERS and (name, path) != ("json", "-")
        }
        self.targets = {name: target_path(name, path) for name, path in named.items() if path}
        self.writes_unasked = True

    def check(self) -> None:
        """Finds out before the work, not after it, that a report cannot be written."""
        taken = set()
        for name, given in self.targets.items():
            path = given.absolute()
            existing = next(each for each in (path, *path.parents) if os.path.exists(each))
            must_be_folder = existing != path or WRITERS[name].metavar == "DIR"
            if existing.is_dir() != must_be_folder or not os.access(existing, os.W_OK):
                raise UsageError(f"--{name} {given}: it cannot be written there")
            if path.resolve() in taken and not path.is_char_device():
                raise UsageError(f"--{name} {given}: that would replace another of this command's files")
            taken.add(path.resolve())
            files.check(given, like=files.REPORT)

    def claim(self, result: Result) -> Path:
        """A path in reports/, without an extension, for what is written unasked."""
        from judge.reports.saving import claim_name  # `judge run` starts faster without it.

        return Path(short(claim_name(self.workspace, result)))

    def deliver(self, result: Result, base: Path | None = None, to_stderr: bool = False) -> int:
        """Prints a result and writes its reports. The JSON is always kept, so nothing need be run twice."""
        targets: dict[str, Any] = dict(self.targets)
        is_batch = result.kind in (ResultKind.BATCH, ResultKind.ASSIGNMENT)
        if result.exit_code == _INTERRUPTED:  # A part must not replace a whole, and Ctrl-C must be quick.
            for name, path in self.targets.items():
                if WRITERS[name].needs_grades or path.is_file() or (is_batch and name == "html"):
                    warn(f"--{name} {targets.pop(name)} is left as it was, since this result is not whole")
        lacks_report = not {"html", "json"} <= targets.keys() and result.kind not in WITHOUT_REPORTS
        if base is None and lacks_report and self.writes_unasked:
            base = self.claim(result)
        if base and not (is_batch and result.exit_code == _INTERRUPTED):
            targets.setdefault("html", base.with_suffix(".html"))
        if is_batch and "html" in targets:
            targets.setdefault("feedback", targets["html"].with_name(f"{targets['html'].stem}-feedback"))
        audience: dict[str, Any] = self.audience._asdict()
        shown, to_stderr = self.audience.view(result), to_stderr or self.json_to_stdout
        try:
            try:
                write_report(result, json=base and base.with_suffix(".json"), **audience)
            finally:
                for notice in write_report(result, **targets, **audience):
                    warn(notice)
        finally:
            show(shown, to_stderr)
        if self.json_to_stdout:
            from judge.reports.json_format import to_json  # `judge run` starts faster without it.

            sys.stdout.writelines(to_json(shown))
        if base and "json" not in targets and (is_batch or result.exit_code == _INTERRUPTED):
            say(f"Result: {base.with_suffix('.json')}", to_stderr)
        for name, writer in WRITERS.items():
            if name in targets and writer.label:
                say(f"{writer.label}: {short(targets[name])}", to_stderr)
        return result.exit_code
