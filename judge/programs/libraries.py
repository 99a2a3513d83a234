"""The libraries that the user has installed outside a toolchain, and which a confined program may read."""

import contextlib
import glob
import itertools
import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core import store
from judge.core.program import Family, Language

_PATH_FLAGS = ("-isystem", "-iquote", "-idirafter", "-include", "-I", "-L")
_NO_LIBRARY = {".git", "__pycache__"}
_MOST_FILES_STAMPED = 200_000


class Libraries(NamedTuple):
    imported: tuple[str, ...]
    """Those that a running program reads."""
    compiled: tuple[str, ...]
    """Those whose files end up in a build."""
    env: tuple[tuple[str, str], ...]


def libraries_of(language: Language) -> Libraries:
    if language.family is Family.PYTHON:
        base = os.environ.get("PYTHONUSERBASE") or os.path.expanduser("~/.local")
        found = glob.glob(f"{glob.escape(base)}/lib/py*/site-packages")
        return Libraries(tuple(found), (), (("PYTHONUSERBASE", base),) if found else ())
    paths, env = [], {}
    for name in language.library_paths:
        # The current folder, which an empty part stands for too, is no library and may hold answers.
        parts = [os.path.abspath(part) for part in os.environ.get(name, "").split(os.pathsep)]
        if parts := [part for part in parts if part != os.getcwd()]:
            env[name] = os.pathsep.join(parts)
            paths += parts
    if language.family is Family.C:
        named = [language.compile[index][start:] for index, start in _path_positions(language.compile)]
        paths += filter(os.path.isabs, named)
    return Libraries((), tuple(paths), tuple(env.items()))


def anchored(flags: Sequence[str], folder: Path) -> tuple[str, ...]:
    """Compiles run in a scratch folder, so a relative -I that exists in `folder` is made absolute."""
    words = list(flags)
    for index, start in _path_positions(flags):
        path = os.path.abspath(folder / os.path.expanduser(words[index][start:]))
        # `-I.` means the program's own folder.
        if os.path.exists(path) and path != os.path.abspath(folder):
            words[index] = words[index][:start] + path
    return tuple(words)


def _path_positions(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Each word that holds a path, and where in it the path begins."""
    for index, word in enumerate(words):
        if index and words[index - 1] in _PATH_FLAGS:
            yield index, 0
        elif word not in _PATH_FLAGS and (flag := next(filter(word.startswith, _PATH_FLAGS), "")):
            yield index, len(flag)


def stamp(paths: Sequence[str], nearest: int = 0) -> str:
    """Changes when a file below these paths does, through links too. `nearest` looks at only so many."""
    statuses = list(itertools.islice(_statuses(paths), nearest or _MOST_FILES_STAMPED))
    if len(statuses) == _MOST_FILES_STAMPED:  # The rest may have changed.
        return os.urandom(20).hex()
    return store.key_of(statuses)


def _statuses(paths: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    """Breadth first. A file's ctime moves even when a copy keeps its mtime."""
    waiting, seen = list(paths), {os.path.realpath(store.cache_home())}
    for path in waiting:
        with contextlib.suppress(OSError):
            status = os.stat(path)
            if stat.S_ISREG(status.st_mode):
                yield path, status.st_size, status.st_ctime_ns
            elif stat.S_ISDIR(status.st_mode) and (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                waiting += [f"{path}/{name}" for name in sorted(set(os.listdir(path)) - _NO_LIBRARY)]
