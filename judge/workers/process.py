"""Starts and ends worker processes. It imports little, so that one can start before anything else loads."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import IO

import judge

_BOOT = (
    "import gc, sys; gc.disable(); sys.path.append(sys.argv[1]); "  # Imports make no garbage to collect.
    "from judge.workers.job_loop import serve; serve()"
)


class Worker:
    def __init__(self, *preload: str) -> None:
        _fill_closed_streams()
        watched, self._lifeline = os.pipe()  # Closes when the judge dies, however it dies.
        package_parent = os.path.dirname(os.path.dirname(judge.__file__))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, package_parent, str(watched), *preload],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[watched],
            start_new_session=True,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # A generator may iterate over a set.
        )
        os.close(watched)

    def ask(self, request: bytes) -> IO[bytes]:
        """The stream that the reply will come on."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(request)
        self.process.stdin.flush()
        return self.process.stdout

    def terminate(self) -> None:
        self.process.terminate()

    def finish(self, deadline: float) -> int:
        try:
            while self.process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.001)
        finally:
            self.process.kill()
        os.close(self._lifeline)
        code = self.process.wait()
        for stream in (self.process.stdin, self.process.stdout):
            with contextlib.suppress(OSError, ValueError):
                assert stream
                stream.close()
        return code


def _fill_closed_streams() -> None:
    """Otherwise a pipe would take a closed standard stream's number, and be mistaken for it."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


_started_early: list[Worker] = []


@contextlib.contextmanager
def head_start(*preload: str) -> Iterator[None]:
    """The next pool's first worker imports these modules while the caller imports its own."""
    _started_early.append(Worker(*preload))
    try:
        yield
    finally:
        while _started_early:
            _started_early.pop().finish(0)


def start_worker(greeting: bytes) -> Worker:
    worker = _started_early.pop() if _started_early else Worker()
    with contextlib.suppress(BrokenPipeError):  # Its first job finds that it has died.
        worker.ask(greeting)
    return worker
