"""The libraries that the user has installed outside a toolchain, and which a confined program may read."""

import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core import store
from judge.core.program import Family, Language

_PATH_FLAGS = ("-isystem", "-iquote", "-idirafter", "-include", "-I", "-L")
_MOST_FILES_STAMPED = 20_000


class Libraries(NamedTuple):
    imported: tuple[str, ...]
    """Those that a running program reads."""
    compiled: tuple[str, ...]
    """Those whose files end up in a build."""
    env: dict[str, str]


def libraries_of(language: Language) -> Libraries:
    if language.family is Family.PYTHON:
        base = os.environ.get("PYTHONUSERBASE") or os.path.expanduser("~/.local")
        found = glob.glob(f"{glob.escape(base)}/lib/py*/site-packages")
        return Libraries(tuple(found), (), {"PYTHONUSERBASE": base} if found else {})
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
    return Libraries((), tuple(paths), env)


def anchored(flags: Sequence[str], folder: Path) -> tuple[str, ...]:
    """Compiles run in a scratch folder, so a relative -I that exists in `folder` is made absolute."""
    words = list(flags)
    for index, start in _path_positions(flags):
        path = os.path.abspath(folder / os.path.expanduser(words[index][start:]))
        # `-I.` has always meant the program's own folder.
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


def stamp(paths: Sequence[str]) -> str:
    """Changes when a file below these paths does."""
    files = list(paths)
    for path in paths:
        for parent, folders, names in os.walk(path):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            files += [f"{parent}/{name}" for name in sorted(names)]
            if len(files) > _MOST_FILES_STAMPED:
                break
    statuses = [(file, os.stat(file)) for file in files if os.path.isfile(file)]
    return store.key_of([(file, status.st_size, status.st_mtime_ns) for file, status in statuses])
