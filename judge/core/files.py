"""Reads and writes users' files. Everything outside the cache and the scratch folders is written here.

A file is replaced only if the judge wrote it and the running job does not read it.
"""

import contextlib
import itertools
import os
import re
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import IO

from judge.core import store
from judge.core.errors import UsageError, users_files
from judge.core.text import size

REPORT = (
    rb'\{\s*"format": \d+,\s*"(problem|kind)"'
    rb'|\{\s*"(score|output|tests|stdout_visibility)":'
    rb'|(\xef\xbb\xbf)?"?id"?[,;]"?name"?[,;]"?verdict'
    rb"|<\?xml[^>]*>\s*<testsuites name="
    rb"|<!doctype html>\n.*</title>\n<style>.*</style>\n</head>\n<body>\n<main>"
)
"""How the judge's reports begin. Unlike other files, they are known on any machine, and also when edited."""
_HEAD_BYTES = 1 << 16
_inputs: ContextVar[set[str]] = ContextVar("inputs")


@contextlib.contextmanager
def tracking_inputs() -> Iterator[set[str]]:
    """Collects what `note_inputs` is told during a job. A job inside another adds to the outer one's."""
    token = _inputs.set(_inputs.get(set()))
    try:
        yield _inputs.get()
    finally:
        _inputs.reset(token)


def note_inputs(paths: Iterable[str | Path | None]) -> None:
    """Says that the running job reads these, so that they are never replaced, and `--watch` watches them."""
    _inputs.get(set()).update(os.fspath(path) for path in paths if path)


def check(path: Path, like: bytes | None = None) -> None:
    """Refuses a path that `write` would refuse. Call it before long work.

    A file counts as the judge's if it is as the judge left it, or if it begins as the pattern `like` does.
    """
    if not path.is_file():
        return
    found = path.stat()
    if any(_is_same(found, each) for each in _inputs.get(set())):
        raise UsageError(f"{path}: this command reads that file, so it is not replaced; name another path")
    if not is_ours(path, like):
        raise UsageError(
            f"{path}: that file was not written by judge, or has been edited, so it is not replaced; "
            "move it or name another path"
        )


def is_ours(path: Path, like: bytes | None = None) -> bool:
    with open(path, "rb") as file:
        head = file.read(_HEAD_BYTES)
    if not head.strip() or (like and re.match(like, head, re.DOTALL)):
        return True
    try:
        return bool(store.read_record(_receipt(path)) == store.file_digest(path))
    except store.CacheError:
        return False


def _is_same(found: os.stat_result, other: str) -> bool:
    try:
        return os.path.samestat(found, os.stat(other))
    except (OSError, ValueError):
        return False


def _receipt(path: Path) -> Path:
    """Where the cache keeps the digest of what the judge last wrote to a path."""
    return store.cache_folder(".written") / store.key_of(os.fsencode(path.resolve()))


@contextlib.contextmanager
def writer(path: Path, like: bytes | None = None) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place once it is whole."""
    check(path, like)
    with store.atomic_writer(path) as file:
        yield file
    if like is None and path.is_file():
        with contextlib.suppress(store.CacheError):  # Without a receipt the file is only kept for good.
            store.write_record(_receipt(path), store.file_digest(path))


def write(path: Path, content: bytes | str | Iterable[str], like: bytes | None = None) -> None:
    """Writes a whole file; text as UTF-8."""
    if isinstance(content, bytes) and holds(path, content):
        return
    with writer(path, like) as file:
        for piece in [content] if isinstance(content, bytes | str) else content:
            file.write(piece if isinstance(piece, bytes) else piece.encode("utf-8", "backslashreplace"))


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def create(path: Path, content: bytes) -> None:
    """Writes a new file, or raises FileExistsError, so that two runs at once never share a name."""
    file = open(path, "xb")  # noqa: SIM115 - closing it can fail too
    try:
        with file:
            file.write(content)
    except OSError as error:
        path.unlink()
        error.filename = str(path)
        raise


def remove(path: Path, like: bytes | None = None) -> None:
    check(path, like)
    path.unlink(missing_ok=True)


def move(path: Path, target: Path) -> None:
    """Renames a file or a folder. The target must be free, or an empty folder."""
    if os.path.lexists(target) and not (target.is_dir() and not any(target.iterdir())):
        raise UsageError(f"{target} already exists")
    target.parent.mkdir(parents=True, exist_ok=True)
    os.replace(path, target)


def set_aside(path: Path) -> Path:
    """Renames a file to the first of NAME.bak, NAME.bak2 and so on that is free, and returns that."""
    names = (path.with_name(f"{path.name}.bak{n if n > 1 else ''}") for n in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    move(path, kept)
    return kept


def read_at_most(source: Path | str | int, most_bytes: int, what: str) -> bytes:
    """The bytes of a file or an open descriptor. Too many are refused, as `what`, without reading on."""
    with users_files(), open(source, "rb", closefd=not isinstance(source, int)) as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise UsageError(f"{what} may be at most {size(most_bytes)}")
    return data
