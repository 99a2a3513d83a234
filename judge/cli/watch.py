"""Runs a command again whenever one of its files is saved."""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from judge.cli.output import check_targets, say, show
from judge.core.errors import JudgeError, describe_os_error
from judge.core.results.any import Result
from judge.reports.writers import WRITERS, write_report
from judge.workers.shared import Workers

_POLL_SECONDS = 0.03
_SETTLE_SECONDS = 0.015
_MOST_FILES = 2000
# What may matter beside a source: its headers and modules, its tests, and their settings.
_NEIGHBOURS = (".h", ".hh", ".hpp", ".py", ".in", ".ans", ".out", ".txt", ".yaml", ".yml")
_NEVER = (".html", ".json", ".xml", ".csv", ".log", ".pyc", ".swp", ".tmp", "~")
_PASSED_OVER = ("reports", "__pycache__", "node_modules", "target")

Stamps = dict[str, tuple[int, int, int]]


def watch(arguments: Namespace, paths: Iterable[str | Path | None], once: Callable[[Workers], int]) -> int:
    """Calls `once` now and after each save, until Ctrl-C. Paths need not exist yet.

    A mistake in the command ends the first call. After that, an error is only a reason to wait for an edit.
    """
    check_targets(arguments)
    watched = [Path(path) for path in paths if path]
    with Workers(arguments.jobs, arguments.sandbox, arguments.scheduler) as workers:
        stamps = stamps_of(watched)
        once(workers)
        while True:
            say("Watching for changes; Ctrl-C stops.", to_stderr=True)
            sys.stdout.flush()
            stamps, changed = _next_save(watched, stamps)
            say(f"\n--- {time.strftime('%H:%M:%S')} {changed} ---", to_stderr=True)
            try:
                once(workers)
            except JudgeError as error:
                say(f"judge: {error}", to_stderr=True)
            except FileNotFoundError as error:  # An editor was replacing the file.
                say(f"judge: {describe_os_error(error)}", to_stderr=True)


def show_and_report(arguments: Namespace, result: Result) -> int:
    """Only the reports that a flag names are written, so that reports/ does not fill."""
    show(result)
    named: dict[str, Any] = {
        name: path for name in WRITERS if (path := getattr(arguments, name, None)) and path != "-"
    }
    write_report(result, **named)
    return result.exit_code


def _next_save(watched: list[Path], before: Stamps) -> tuple[Stamps, str]:
    """Waits until the files have changed and then stand still, since an editor saves in several steps."""
    while True:
        started = time.monotonic()
        now = stamps_of(watched)
        if now == before:
            time.sleep(max(_POLL_SECONDS, 20 * (time.monotonic() - started)))
            continue
        time.sleep(_SETTLE_SECONDS)
        if stamps_of(watched) == now:
            return now, min(path for path in now | before if now.get(path) != before.get(path))


def stamps_of(paths: Iterable[Path]) -> Stamps:
    stamps = {}
    own_output = {
        (found.st_dev, found.st_ino) for found in map(os.fstat, (sys.stdout.fileno(), sys.stderr.fileno()))
    }
    for path in paths:
        for file in islice(_files_of(path), _MOST_FILES):
            try:
                found = os.stat(file)
            except OSError:  # It is gone, which shows as a change.
                continue
            if (found.st_dev, found.st_ino) not in own_output:
                stamps[os.path.normpath(file)] = (found.st_mtime_ns, found.st_size, found.st_ino)
    return stamps


def _files_of(path: Path) -> Iterator[str]:
    if path.is_file():
        yield str(path)
        beside = next(os.walk(path.parent), ("", [], []))[2]
        yield from (
            str(path.parent / name) for name in beside if name.endswith(_NEIGHBOURS) and name[0] not in ".#"
        )
        return
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if name[0] != "." and name not in _PASSED_OVER)
        for name in sorted(names):
            if name.endswith(".prob") or not (name[0] in ".#" or name.endswith(_NEVER)):
                yield os.path.join(folder, name)
