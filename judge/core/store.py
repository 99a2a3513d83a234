"""The cache folder, content digests and atomic writes."""

import contextlib
import fcntl
import hashlib
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from judge.core.errors import UnavailableError

CACHE_FORMAT = 1
_ADVICE = "set JUDGE_CACHE_DIR to a folder that you can write to"


class CacheError(UnavailableError, OSError):
    """There is no cache to write to. It is an OSError too, for callers that can do without one."""


def cache_home() -> Path:
    if chosen := os.environ.get("JUDGE_CACHE_DIR"):
        return Path(chosen).absolute()
    home = _own_folder("XDG_CACHE_HOME", "~/Library/Caches" if sys.platform == "darwin" else "~/.cache")
    if home is None:
        raise CacheError(f"there is no home folder to keep the cache in; {_ADVICE}")
    return home


def config_home() -> Path | None:
    """The folder of the user's own settings. It is the Unix one on macOS too."""
    return _own_folder("XDG_CONFIG_HOME", "~/.config")


def _own_folder(variable: str, usual: str) -> Path | None:
    """None if the user has no home. Importing platformdirs for this would cost a twentieth of a start."""
    choices = (os.environ.get(variable, ""), os.path.expanduser(usual))
    return next((Path(each, "casejudge") for each in choices if os.path.isabs(each)), None)


def cache_folder(kind: str) -> Path:
    home = cache_home()
    folder = home / f"v{CACHE_FORMAT}" / kind
    if not folder.is_dir():
        with writing_to_cache():
            home.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds answers and students' work.
            folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextlib.contextmanager
def writing_to_cache() -> Iterator[None]:
    """Names the cache in any error, since a failed write to an open file names no path."""
    try:
        yield
    except OSError as error:
        cause = f"the cache {cache_home()} cannot be written ({error.strerror})"
        raise CacheError(f"{cause}; {_ADVICE}") from None


@contextlib.contextmanager
def use_lock(operation: int) -> Iterator[None]:
    """Shared while an entry is marked as used, and exclusive while one is dropped."""
    with open(cache_folder(".leases").with_name(".use"), "ab", buffering=0) as lock:
        fcntl.flock(lock, operation)
        yield


def mark_used(path: Path) -> None:
    """Call it before reading a cache entry, which is then kept at least until the job ends."""
    # The entry may not exist yet. And a cache that cannot be written is still read, and never trimmed.
    with contextlib.suppress(OSError), use_lock(fcntl.LOCK_SH):
        os.utime(path)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def file_digest(path: str | Path) -> str:
    """hashlib.file_digest clears a large buffer for each file, which shows on thousands of small ones."""
    summed = hashlib.sha256()
    with open(path, "rb", buffering=0) as file:
        while chunk := file.read(1 << 16):
            summed.update(chunk)
    return summed.hexdigest()


_canonical = json.JSONEncoder(
    default=lambda value: digest(value) if isinstance(value, bytes) else vars(value), sort_keys=True
).encode


def key_of(*values: object) -> str:
    """A cache key for plain data: JSON values, bytes and dataclasses."""
    return digest(_canonical(values).encode())[:40]


@contextlib.contextmanager
def atomic_writer(path: Path) -> Iterator[IO[bytes]]:
    """Readers see the old file or the whole new one, never a part."""
    if path.exists() and not path.is_file():  # /dev/stdout or a pipe must not be replaced.
        with open(path, "wb") as stream:
            yield stream
        return
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            yield file
        os.replace(draft, path)
    except BaseException as error:
        draft.unlink(missing_ok=True)
        if isinstance(error, OSError) and error.filename in (None, str(draft), draft):
            error.filename = str(path)
        raise


def write_atomically(path: Path, data: bytes) -> None:
    with atomic_writer(path) as file:
        file.write(data)


def put_blob(data: bytes) -> Path:
    """Stores bytes under their digest."""
    path = cache_folder("blobs") / digest(data)
    if find_blob(path.name) is None:
        with writing_to_cache():
            write_atomically(path, data)
    return path


def find_blob(name: str) -> Path | None:
    """The stored bytes with this digest, unless they are missing or damaged."""
    path = cache_folder("blobs") / name
    try:
        mark_used(path)
        return path if file_digest(path) == name else None
    except OSError:
        return None


def write_checked(path: Path, body: bytes) -> None:
    """Stores bytes behind their checksum, so that damage reads as absence."""
    with writing_to_cache():
        write_atomically(path, digest(body).encode() + b"\n" + body)


def read_checked(path: Path) -> bytes | None:
    try:
        mark_used(path)
        checksum, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return body if digest(body).encode() == checksum else None


def write_record(path: Path, value: object) -> None:
    write_checked(path, json.dumps(value, default=vars).encode())


def read_record(path: Path) -> Any:
    return json.loads(read_checked(path) or "null")


@contextlib.contextmanager
def locked(path: Path, wait: bool = True) -> Iterator[bool]:
    """Keeps other workers and runs from making the same cache entry at once. Yields whether it is ours."""
    with writing_to_cache():
        lock = open(path.with_name(path.name + ".lock"), "wb")  # noqa: SIM115 - closed just below
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            yield False
        else:
            yield True
