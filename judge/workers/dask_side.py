"""The part of the cluster executor that runs inside a Dask worker."""

import atexit
import io
import pickle
import socket
import threading
from pathlib import Path
from typing import Any

import judge
from judge import store
from judge.errors import InternalError, JudgeError, UnavailableError, describe_os_error
from judge.model.problem import File
from judge.workers.pool import LocalPool, core_count

_pools: dict[str, LocalPool] = {}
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


def attempt(call: bytes) -> bytes:
    """Errors travel as values, so that Dask neither logs nor retries them."""
    function, args = pickle.loads(call)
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


def run_job(version: str, sandbox: str, packed: bytes) -> Any:
    from distributed import get_worker

    worker = get_worker()
    name = f"{socket.gethostname()}/{worker.name}"
    if version != judge.__version__:
        raise UnavailableError(f"{name} has casejudge {judge.__version__}, not {version}")
    with _lock:
        if sandbox not in _pools:
            hidden = (str(store.cache_home()), str(Path(judge.__file__).parent), worker.local_directory)
            _pools[sandbox] = LocalPool(min(worker.state.nthreads, core_count()), sandbox, hidden, name)
            atexit.register(_pools[sandbox].close)
    job, args, kwargs = _Unpacker(io.BytesIO(packed)).load()
    with _cores:
        return _pools[sandbox].submit(job, *args, **kwargs).result()
