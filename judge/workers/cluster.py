"""The executor for a Dask cluster. Each Dask worker runs jobs in a local pool of its own."""

import contextlib
import pickle
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import judge
from judge.core import store
from judge.core.errors import InternalError, JudgeError, UnavailableError, UsageError
from judge.core.input import File
from judge.core.sandbox import SandboxMode
from judge.workers import dask_side
from judge.workers.packing import JobPacker

_CONNECT_SECONDS = 4
_SECONDS_WITHOUT_WORKERS = 20
_MOST_LOSSES = 4


class _WorkerLostError(Exception):
    pass


class _DeferredCall:
    """Unpickling it makes the call. The scheduler sees only bytes, so it need not have judge installed."""

    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...]) -> None:
        self._call = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return dask_side.attempt, self._call


class _FilePacker(JobPacker):
    """Writes each file as its digest, and notes which files those are."""

    def __init__(self, stored: dict[str, File], digests: dict[str, str]) -> None:
        super().__init__(stored)
        self.files: dict[str, str] = {}
        self._digests = digests

    def persistent_id(self, value: object) -> str | None:
        if not isinstance(value, File):
            return None
        if value.path not in self._digests:
            self._digests[value.path] = store.file_digest(value.path)
        self.files[self._digests[value.path]] = value.path
        return self._digests[value.path]


class ClusterExecutor:
    """One call's use of a cluster."""

    def __init__(self, cluster: "ClusterPool", sandbox: SandboxMode) -> None:
        self.slots = cluster.slots
        self._cluster = cluster
        # On someone else's machine, running unconfined must be asked for.
        self._sandbox = SandboxMode.OFF if sandbox == SandboxMode.OFF else SandboxMode.REQUIRED
        self._digests: dict[str, str] = {}
        self._stored: dict[str, File] = {}
        self._threads = ThreadPoolExecutor(self.slots)

    def submit(self, job: Callable[..., Any], *args: Any, **kwargs: Any) -> Future[Any]:
        packer = _FilePacker(self._stored, self._digests)
        return self._threads.submit(self._cluster.call, (job, args, kwargs), self._sandbox, packer)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class ClusterPool:
    def __init__(self, address: str, jobs: int | None) -> None:
        try:
            import distributed  # An optional extra.
        except ImportError:
            raise UsageError("--scheduler needs Dask: install casejudge with its `cluster` extra") from None
        try:
            self._client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except Exception as error:  # Each transport fails in its own way.
            raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._lock = threading.Lock()
        self._busy: Counter[str] = Counter()
        self._sent: defaultdict[str, set[str]] = defaultdict(set)
        self._sending: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._broken = ""
        self._known: tuple[float, dict[str, int]] = (0.0, {})
        try:
            self.slots = jobs or sum(self._workers(_CONNECT_SECONDS).values())
        except InternalError:
            self._client.close()  # type: ignore[no-untyped-call]
            raise

    def executor(self, sandbox: SandboxMode, private: tuple[str, ...]) -> ClusterExecutor:
        """The private paths are this machine's, where no program runs."""
        return ClusterExecutor(self, sandbox)

    def _workers(self, patience: float = _SECONDS_WITHOUT_WORKERS) -> dict[str, int]:
        """Each live worker's address and threads."""
        deadline = time.monotonic() + patience
        while not self._broken:
            if time.monotonic() < self._known[0] + 0.5 and self._known[1]:
                return self._known[1]
            try:
                self._known = time.monotonic(), self._client.nthreads(callback_timeout=_CONNECT_SECONDS * 2)
            except Exception:
                self._broken = "the connection to the Dask scheduler was lost"
            if not self._known[1] and time.monotonic() > deadline:
                self._broken = "the Dask scheduler has no workers"
            time.sleep(0 if self._known[1] else 0.2)
        raise InternalError(self._broken)

    def call(self, call: object, sandbox: SandboxMode, packer: _FilePacker) -> Any:
        packed = packer.pack(call)
        unfit: dict[str, str] = {}
        losses = 0
        while losses < _MOST_LOSSES:
            fit = {address: threads for address, threads in self._workers().items() if address not in unfit}
            if not fit:
                raise UnavailableError(f"no worker can do this; {'; '.join(dict.fromkeys(unfit.values()))}")
            with self._lock:
                address = min(fit, key=lambda each: self._busy[each] / fit[each])
                self._busy[address] += 1
            try:
                self._send_files(address, packer.files)
                return self._on(address, dask_side.run_job, judge.__version__, sandbox, packed)
            except UnavailableError as error:
                unfit[address] = str(error)
            except (_WorkerLostError, dask_side.MissingDataError):
                self._sent.pop(address, None)
                losses += 1
            finally:
                with self._lock:
                    self._busy[address] -= 1
        raise InternalError(f"{_MOST_LOSSES} workers were lost on the same job")

    def _send_files(self, address: str, files: dict[str, str]) -> None:
        with self._sending[address]:
            if unsure := sorted(files.keys() - self._sent[address]):
                pending: list[bytes] = []
                for digest in self._on(address, dask_side.missing_blobs, unsure):
                    pending.append(Path(files[digest]).read_bytes())
                    if sum(map(len, pending)) > 4 << 20:
                        self._on(address, dask_side.put_blobs, pending)
                        pending = []
                if pending:
                    self._on(address, dask_side.put_blobs, pending)
                self._sent[address].update(unsure)

    def _on(self, address: str, function: Callable[..., Any], *args: Any) -> Any:
        """A task pinned to one worker. If that worker goes, only its replacement's result is ever used."""
        task = None
        try:
            task = self._client.submit(
                pickle.loads, pickle.dumps(_DeferredCall(function, args)), workers=[address], pure=False
            )
            while True:
                with contextlib.suppress(TimeoutError):
                    succeeded, value = pickle.loads(task.result(timeout=1))
                    break
                if address not in self._workers():
                    raise _WorkerLostError
        except (JudgeError, _WorkerLostError):
            raise
        except ImportError as error:
            raise UnavailableError(f"{address} lacks casejudge ({error})") from None
        except Exception as error:
            raise _WorkerLostError from error
        finally:
            if task is not None and not task.done():
                with contextlib.suppress(Exception):
                    task.cancel()
        if not succeeded:
            raise value
        return value

    def close(self) -> None:
        self._broken = self._broken or "the run was stopped"
        with contextlib.suppress(Exception):
            self._client.close(timeout=1)
