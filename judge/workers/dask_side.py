"""The part of the cluster executor that runs inside a Dask worker."""

import atexit
import functools
import io
import pickle
import socket
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import judge
from judge.core import cache, store
from judge.core.errors import InternalError, JudgeError, UnavailableError, describe_os_error
from judge.core.input import File
from judge.core.sandbox import SandboxMode
from judge.workers.pool import WorkerPool, core_count

_lock = threading.Lock()
_cores = threading.BoundedSemaphore(core_count())


class MissingDataError(InternalError):
    """A file that was sent has since been lost or damaged."""


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, digest: Any) -> File:
        path = store.find_blob(digest)
        if path is None:
            raise MissingDataError(digest)
        return File(str(path))


def attempt(function: Callable[..., Any], args: tuple[Any, ...]) -> bytes:
    """Errors travel as values, so that Dask neither logs nor retries them."""
    try:
        return pickle.dumps((True, function(*args)))
    except JudgeError as error:
        return pickle.dumps((False, error))
    except OSError as error:  # Its disk is full, say; another worker may do better.
        return pickle.dumps((False, UnavailableError(describe_os_error(error))))


def missing_blobs(digests: list[str]) -> list[str]:
    return [digest for digest in digests if store.find_blob(digest) is None]


def put_blobs(contents: list[bytes]) -> None:
    for content in contents:
        store.put_blob(content)


def run_job(version: str, sandbox: SandboxMode, packed: bytes) -> Any:
    from distributed import get_worker  # An optional extra.

    worker = get_worker()
    name = f"{socket.gethostname()}/{worker.name}"
    if version != judge.__version__:
        raise UnavailableError(f"{name} has casejudge {judge.__version__}, not {version}")
    hidden = (str(store.cache_home()), str(Path(judge.__file__).parent), worker.local_directory)
    with _lock:
        pool = _pool(min(worker.state.nthreads, core_count()), name)
    with _cores, cache.lease():
        job, args, kwargs = _Unpacker(io.BytesIO(packed)).load()
        return pool.executor(sandbox, hidden).submit(job, *args, **kwargs).result()


@functools.cache
def _pool(jobs: int, name: str) -> WorkerPool:
    pool = WorkerPool(name).grow(jobs)
    atexit.register(pool.close)
    return pool
