"""Keeps the cache within its size limit, by dropping the entries that were used longest ago.

A running job holds a lease, and nothing used since the oldest lease began is dropped. A pin keeps the
entries that it lists, even after the job that made it is killed.
"""

import contextlib
import fcntl
import os
import re
import shutil
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.core import store
from judge.core.errors import UsageError
from judge.core.text import MIB

_DEFAULT_MIB = 4096
_SECONDS_BETWEEN_TRIMS = 600
_GRACE_SECONDS = 60
"""A job reads its problem, perhaps from the cache, before it takes its lease."""


def size_limit() -> int:
    chosen = os.environ.get("JUDGE_CACHE_MIB") or str(_DEFAULT_MIB)
    if not chosen.isdecimal():
        raise UsageError(f"JUDGE_CACHE_MIB must be a whole number of MiB, not '{chosen}'")
    return int(chosen) * MIB


def pin(name: str, paths: Iterable[Path]) -> None:
    with open(store.cache_folder(".pins") / name, "a", encoding="utf-8") as file:
        file.writelines(f"{_entry_of(path)}\n" for path in paths)


def unpin(name: str) -> None:
    (store.cache_folder(".pins") / name).unlink(missing_ok=True)


@contextlib.contextmanager
def lease() -> Iterator[None]:
    """Protects what a job uses while it runs, and trims the cache afterwards if that is due."""
    limit = size_limit()
    with contextlib.ExitStack() as held:
        # A job may not need the cache. If it does, it reports the same error when it gets there.
        with contextlib.suppress(OSError):
            path = store.cache_folder(".leases") / os.urandom(8).hex()
            fcntl.flock(held.enter_context(open(path, "xb")), fcntl.LOCK_SH)
            held.callback(path.unlink, missing_ok=True)
        yield
        with contextlib.suppress(OSError):  # A finished job's result matters more; the next job tries again.
            stamp = store.cache_folder(".leases").with_name(".trimmed")
            if not stamp.exists() or abs(time.time() - stamp.stat().st_mtime) > _SECONDS_BETWEEN_TRIMS:
                trim(limit)
                stamp.touch()


def trim(limit: int) -> None:
    entries: defaultdict[str, list[Path]] = defaultdict(list)
    for path in store.cache_folder(".leases").parent.glob("[!.]*/*"):
        entries[_entry_of(path)].append(path)
    sizes = {entry: sum(map(_disk_use, paths)) for entry, paths in entries.items()}
    excess = sum(sizes.values()) - limit
    if excess <= 0:
        return
    pins = store.cache_folder(".pins").iterdir()
    pinned = {entry for file in pins for entry in file.read_text(encoding="utf-8").splitlines()}
    needed_since = min([time.time(), *_starts_of_running_jobs()]) - _GRACE_SECONDS
    for entry in sorted(entries.keys() - pinned, key=lambda entry: _last_use(entries[entry])):
        if excess <= 0:
            break
        with store.use_lock(fcntl.LOCK_EX):  # Nobody can take the entry up between the look and the removal.
            if _last_use(entries[entry]) < needed_since:
                excess -= sizes[entry]
                for path in entries[entry]:
                    _remove(path)


def _entry_of(path: Path) -> str:
    """A record, its lock and its folders share the first part of their names."""
    return f"{path.parent.name}/{re.split(r'(?<=.)[.-]', path.name)[0]}"


def _statuses(paths: Iterable[Path]) -> Iterator[os.stat_result]:
    for path in paths:
        with contextlib.suppress(FileNotFoundError):  # Another job renamed or dropped it.
            yield path.lstat()


def _disk_use(path: Path) -> int:
    return sum(status.st_blocks * 512 for status in _statuses([path, *path.rglob("*")]))


def _last_use(paths: list[Path]) -> float:
    return max((status.st_mtime for status in _statuses(paths)), default=0)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _starts_of_running_jobs() -> Iterator[float]:
    for path in store.cache_folder(".leases").iterdir():
        with contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
            started = os.fstat(file.fileno()).st_mtime
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                yield started
            else:
                if started < time.time() - _GRACE_SECONDS:  # Its job was killed.
                    path.unlink()
