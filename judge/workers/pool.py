"""Worker processes on this machine, each fed by a thread."""

import contextlib
import copy
import os
import pickle
import queue
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple, Self

from judge.core.errors import InternalError, WorkerDiedError
from judge.core.input import File
from judge.core.sandbox import SandboxMode
from judge.workers.executor import CallSettings
from judge.workers.job_loop import warm_up
from judge.workers.packing import JobPacker
from judge.workers.process import Worker, can_fork

_SECONDS_TO_LEAVE = 0.6
_MOST_FORKED = 8
_STOPPED = "the run was stopped"


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class LocalExecutor:
    """One call's use of a pool."""

    def __init__(self, pool: "WorkerPool", settings: CallSettings) -> None:
        self.slots = pool.slots
        self.is_closed = False
        self._pool, self._settings = pool, pickle.dumps(settings)
        self._stored: dict[str, File] = {}

    def submit(self, job: Callable[..., Any], *args: Any, **kwargs: Any) -> Future[Any]:
        request = self.request(job, args, kwargs)
        self._pool.enqueue(request, job.__module__)
        return request.future

    def request(self, job: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> "_QueuedJob":
        packed = JobPacker(self._stored).pack((job, args, kwargs))
        return _QueuedJob(self, Future(), pickle.dumps((self._settings, packed)))

    def close(self) -> None:
        self.is_closed = True
        self._pool.abandon(self)


class _QueuedJob(NamedTuple):
    executor: LocalExecutor
    future: Future[Any]
    message: bytes


class _WorkerSlot:
    """A thread's worker, and the request that it is busy with."""

    worker: Worker | None = None
    request: _QueuedJob | None = None


class WorkerPool:
    def __init__(self, name: str = "local") -> None:
        """It has no slots until it is told to `grow`."""
        self.slots = 0
        self._folder = os.path.realpath(tempfile.mkdtemp(prefix="judge-"))
        self._name = name
        self._preload: list[str] = []
        self._queue: queue.SimpleQueue[_QueuedJob | None] = queue.SimpleQueue()
        self._slots: list[_WorkerSlot] = []
        self._lock = threading.Lock()
        self._closed = False
        self._unfinished = self._threads = 0

    def grow(self, jobs: int, fixes_hashes: bool = True, preload: Sequence[str] = ()) -> Self:
        """Starts workers, before the first job. `fixes_hashes` is for jobs that run a problem's own Python.

        A generator may iterate over a set of strings, so every worker that runs it must hash them alike.
        """
        needs_fresh = fixes_hashes and sys.flags.hash_randomization
        if needs_fresh:
            self._end_workers(lambda slot: True)
        self._slots += [_WorkerSlot() for _ in range(jobs - self.slots)]
        self._preload += preload
        self.slots, forked = jobs, can_fork() and not needs_fresh
        # Forking is safe only before there are threads. Otherwise one starts while the caller gets ready.
        with contextlib.suppress(OSError):  # The first job tries again, and reports it.
            for slot in self._slots[: _MOST_FORKED if forked else 1]:
                slot.worker = slot.worker or Worker(self._folder, self._name, forked, preload)
        return self

    def executor(self, sandbox: SandboxMode, private: tuple[str, ...] = ()) -> LocalExecutor:
        hidden = tuple(sorted({os.path.realpath(path) for path in (*private, self._folder)}))
        return LocalExecutor(self, CallSettings(sandbox, hidden, os.getcwd(), dict(os.environ)))

    def enqueue(self, request: _QueuedJob, module: str) -> None:
        with self._lock:
            self._check_wanted(request)
            self._unfinished += 1
            if self._threads < min(self.slots, self._unfinished):
                # A further worker takes no job until it is ready, since another may come free sooner.
                lasting = copy.copy(request.executor)  # The end of this call need not end the worker.
                first = lasting.request(warm_up, (module, *self._preload), {}) if self._threads else None
                threading.Thread(
                    target=self._feed, args=[self._slots[self._threads], first], daemon=True
                ).start()
                self._threads += 1
            self._queue.put(request)

    def _check_wanted(self, request: _QueuedJob) -> None:
        if self._closed or request.executor.is_closed:
            raise InternalError(_STOPPED)

    def _feed(self, slot: _WorkerSlot, first: _QueuedJob | None) -> None:
        if first:
            with contextlib.suppress(Exception):  # A real job meets the error again, and reports it.
                self._attempt(slot, first)
        while request := self._queue.get():
            wanted = request.future.set_running_or_notify_cancel()
            try:
                succeeded, value = self._attempt(slot, request) if wanted else (True, None)
            except Exception as error:
                succeeded, value = False, error
            with self._lock:
                self._unfinished -= 1
                slot.request = None
            if wanted:
                (request.future.set_result if succeeded else request.future.set_exception)(value)

    def _attempt(self, slot: _WorkerSlot, request: _QueuedJob) -> tuple[bool, Any]:
        """Work lost with a worker is tried once more, unless the problem's own code hung."""
        for _ in range(2):
            with self._lock:
                self._check_wanted(request)
                worker = slot.worker = slot.worker or Worker(self._folder, self._name)
                slot.request = request
            try:
                worker.requests.write(request.message)
                worker.requests.flush()
                succeeded, value = pickle.load(worker.replies)
                return succeeded, value
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                with self._lock:
                    if slot.worker is not worker:  # Whoever took it from us is ending it.
                        raise InternalError(_STOPPED) from None
                    slot.worker = None
            code = worker.finish(time.monotonic() + 1)
            if code == -signal.SIGPROF:
                raise WorkerDiedError("the problem's Python code hung, and its worker was ended")
        how = f"signal {-code}" if code < 0 else f"exit code {code}"
        raise WorkerDiedError(f"a worker process died twice on the same job ({how})")

    def abandon(self, executor: LocalExecutor) -> None:
        """Ends the workers that are busy for this executor. Its waiting jobs fail when their turn comes."""
        self._end_workers(lambda slot: slot.request is not None and slot.request.executor is executor)

    def _end_workers(self, is_chosen: Callable[[_WorkerSlot], bool]) -> None:
        leaving = []
        with self._lock:
            for slot in filter(is_chosen, self._slots):
                if slot.worker:
                    leaving.append(slot.worker)
                    slot.worker.terminate()
                    slot.worker = None
        deadline = time.monotonic() + _SECONDS_TO_LEAVE
        for worker in leaving:
            worker.finish(deadline)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for _ in self._slots:
            self._queue.put(None)
        self._end_workers(lambda slot: True)
        shutil.rmtree(self._folder, ignore_errors=True)
