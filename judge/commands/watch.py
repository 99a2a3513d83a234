"""Runs a command again whenever something that it read has changed."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import judge
from judge.commands.command_line import Call
from judge.commands.output import say, short, warn
from judge.core import files, store
from judge.core.errors import JudgeError, describe_os_error
from judge.workers.shared import Workers

_POLL_SECONDS = 0.03
_SETTLE_SECONDS = 0.015
_LEFT_BY_TOOLS = (".log", ".pyc", ".swp", ".tmp", "~", "__pycache__")

Stamps = dict[str, tuple[int, ...]]


def watch(call: Call, once: Callable[[Workers], object]) -> NoReturn:
    """Calls `once` now and after each save, until Ctrl-C.

    A mistake in the command ends the first call. After that, an error is only a reason to wait for an edit.
    """
    call.reports.writes_unasked = False  # reports/ would fill.
    running = (call.values.get(name) for name in ("jobs", "sandbox", "scheduler"))
    with files.tracking_inputs() as named, contextlib.ExitStack() as stack:
        seen = Accesses(named)  # It comes first, to learn of the workers' scratch folder.
        workers = stack.enter_context(Workers(*running))
        with seen.recording():
            once(workers)
        while True:
            changed = seen.next_change()
            say(f"\n--- {time.strftime('%H:%M:%S')} {short(changed)} ---", to_stderr=True)
            try:
                with seen.recording():
                    once(workers)
            except JudgeError as error:
                warn(error)
            except FileNotFoundError as error:  # An editor was replacing the file.
                warn(describe_os_error(error))


class Accesses:
    """The files that this process has opened and the folders that it has listed, by Python's audit events."""

    def __init__(self, named: set[str]) -> None:
        self._named = named
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._before: Stamps = {}
        self._started = 0
        self._is_recording = False
        cache, libraries = store.cache_home(), [each for each in sys.path if each.endswith("-packages")]
        code = (*judge.__path__, os.path.dirname(os.__file__), *libraries)
        folders = (cache, cache.resolve(), *code, "/proc", "/sys", "/dev/fd")
        self._not_the_users = tuple(f"{folder}/" for folder in folders)
        sys.addaudithook(self._note)

    def _note(self, event: str, details: tuple[Any, ...]) -> None:
        if event == "tempfile.mkdtemp":
            self._not_the_users += (f"{details[0]}/", f"{os.path.realpath(details[0])}/")
        if not self._is_recording or event not in ("open", "os.listdir", "os.scandir", "os.rename"):
            return
        path = details[1] if event == "os.rename" else details[0]
        if not isinstance(path, int):
            is_written = event == "os.rename" or (event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR))
            (self._written if is_written else self._read).add(os.path.abspath(os.fsdecode(path or ".")))

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        self._written.clear()
        self._before, self._started, self._is_recording = self._stamps(), time.time_ns(), True
        try:
            yield
        finally:
            self._is_recording = False

    def next_change(self) -> str:
        """Waits until something has changed and then stands still, since an editor saves in several steps."""
        before, written = self._stamps(), set(map(os.path.realpath, self._written))
        for path, stamp in before.items():  # What was saved during the run may have been read before that.
            is_recent = self._started <= _changed_at(path) <= time.time_ns()
            if is_recent and stamp != self._before.get(path) and os.path.realpath(path) not in written:
                return path
        say("Watching for changes; Ctrl-C stops.", to_stderr=True)
        sys.stdout.flush()
        while True:
            started = time.monotonic()
            now = self._stamps()
            if now == before:
                time.sleep(max(_POLL_SECONDS, 20 * (time.monotonic() - started)))
                continue
            time.sleep(_SETTLE_SECONDS)
            if self._stamps() == now:
                return min(path for path in now | before if now.get(path) != before.get(path))

    def _stamps(self) -> Stamps:
        """The state of each file that was read. Of a listed folder's other entries, only the names count."""
        stamps: Stamps = {}
        for path in self._read | set(map(os.path.abspath, self._named)):
            if os.path.join(path, "").startswith(self._not_the_users):
                continue
            with contextlib.suppress(OSError):  # It is gone, which shows as a change.
                if os.path.isdir(path):
                    names = (
                        n for n in os.listdir(path) if n[0] not in ".#" and not n.endswith(_LEFT_BY_TOOLS)
                    )
                    for name in names:
                        stamps.setdefault(os.path.join(path, name), ())
                elif not _is_own_output(found := os.stat(path)):
                    stamps[path] = (found.st_ctime_ns, found.st_size, found.st_ino)
        return stamps


def _changed_at(path: str) -> int:
    try:
        found = os.stat(path)
    except OSError:
        return 0
    return 0 if os.path.isdir(path) or _is_own_output(found) else found.st_ctime_ns


def _is_own_output(found: os.stat_result) -> bool:
    return any(os.path.samestat(found, os.fstat(stream)) for stream in (1, 2))
