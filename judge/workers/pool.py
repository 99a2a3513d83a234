"""The local executor: one worker process per job."""

import contextlib
import os
import pickle
import queue
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from judge.errors import InternalError, WorkerDiedError
from judge.workers.process import Worker, start_worker


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class LocalPool:
    def __init__(self, jobs: int, sandbox: str, hidden: tuple[str, ...] = (), name: str = "local") -> None:
        self.slots = jobs
        self._folder = os.path.realpath(tempfile.mkdtemp(prefix="judge-"))
        secrets = tuple(os.path.realpath(path) for path in (*hidden, self._folder))
        self._settings = pickle.dumps((sandbox, secrets, self._folder, name))
        self._queue: queue.SimpleQueue[tuple[Future[Any], bytes] | None] = queue.SimpleQueue()
        self._workers: set[Worker] = set()
        self._lock = threading.Lock()
        self._closed = False
        self._threads = self._unfinished = 0
        self._add_thread()  # Its worker starts while the caller is still getting ready.

    def submit(self, job: Callable[..., Any], *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        request = pickle.dumps((job, args, kwargs))
        with self._lock:
            if self._closed:
                raise InternalError("the run was stopped")
            self._unfinished += 1
            if self._threads < min(self.slots, self._unfinished):
                self._add_thread()
            self._queue.put((future, request))
        return future

    def _add_thread(self) -> None:
        self._threads += 1
        threading.Thread(target=self._feed, daemon=True).start()

    def _hire(self) -> Worker:
        with self._lock:
            if self._closed:
                raise InternalError("the run was stopped")
            worker = start_worker(self._settings)
            self._workers.add(worker)
            return worker

    def _feed(self) -> None:
        hired: list[Worker] = []
        with contextlib.suppress(InternalError, OSError):
            hired.append(self._hire())
        while item := self._queue.get():
            future, request = item
            wanted = future.set_running_or_notify_cancel()
            try:
                succeeded, value = self._attempt(hired, request) if wanted else (True, None)
            except Exception as error:
                succeeded, value = False, error
            with self._lock:
                self._unfinished -= 1
            if wanted:
                (future.set_result if succeeded else future.set_exception)(value)

    def _attempt(self, hired: list[Worker], request: bytes) -> tuple[bool, Any]:
        """Work lost with a worker is tried once more, unless the problem's own code hung."""
        for _ in range(2):
            if not hired:
                hired.append(self._hire())
            try:
                succeeded, value = pickle.load(hired[0].ask(request))
                return succeeded, value
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                worker = hired.pop()
            with self._lock:
                if self._closed:
                    raise InternalError("the run was stopped")
                self._workers.remove(worker)
            code = worker.finish(time.monotonic() + 1)
            if code == -signal.SIGPROF:
                raise WorkerDiedError("the problem's Python code hung, and its worker was ended")
        how = f"signal {-code}" if code < 0 else f"exit code {code}"
        raise WorkerDiedError(f"a worker process died twice on the same job ({how})")

    def close(self) -> None:
        with self._lock:
            if self._closed:
                return
            self._closed = True
            for worker in self._workers:
                worker.process.terminate()
        for _ in range(self._threads):
            self._queue.put(None)
        deadline = time.monotonic() + 0.6
        for worker in self._workers:
            worker.finish(deadline)
        shutil.rmtree(self._folder, ignore_errors=True)
