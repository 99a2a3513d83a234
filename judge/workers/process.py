"""Starts and ends worker processes: forks of the command, or fresh interpreters where forking is unsafe."""

import contextlib
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence

import judge
from judge.workers.job_loop import serve

_BOOT = (
    "import gc, sys; gc.disable(); sys.path.append(sys.argv[1]); "  # Imports make no garbage to collect.
    "from judge.workers.job_loop import serve; serve(*sys.argv[2:])"
)
_is_own_process = False


def allow_forking() -> None:
    """Says that this process is the judge's own command. A program that calls the API is never forked."""
    global _is_own_process
    _is_own_process = True


def can_fork() -> bool:
    return _is_own_process and sys.platform == "linux" and threading.active_count() == 1


class Worker:
    """Takes jobs on its standard input, and replies on its standard output."""

    def __init__(
        self, pool_folder: str, name: str, forked: bool = False, preload: Sequence[str] = ()
    ) -> None:
        """A fork keeps this process's hash seed. A fresh interpreter has the seed 0."""
        _fill_closed_streams()
        (its_input, requests), (replies, its_output) = os.pipe(), os.pipe()
        watched, self._lifeline = os.pipe()  # Closes when the judge dies, however it dies.
        self.requests, self.replies = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        its_own = {0: its_input, 1: its_output, 3: watched}
        try:
            self._pid = (_fork if forked else _spawn)(its_own, pool_folder, name, *preload)
        finally:
            for descriptor in its_own.values():
                os.close(descriptor)

    def terminate(self) -> None:
        os.kill(self._pid, signal.SIGTERM)

    def finish(self, deadline: float) -> int:
        """Its exit code. It is killed if it has not left by the deadline."""
        pid = status = 0
        with contextlib.suppress(ChildProcessError):  # The caller of the API may collect children itself.
            while not pid:
                if time.monotonic() >= deadline:
                    os.kill(self._pid, signal.SIGKILL)
                time.sleep(0.0005)
                pid, status = os.waitpid(self._pid, os.WNOHANG)
        os.close(self._lifeline)
        for stream in (self.requests, self.replies):
            with contextlib.suppress(OSError, ValueError):
                stream.close()
        return os.waitstatus_to_exitcode(status)


def _spawn(descriptors: dict[int, int], *arguments: str) -> int:
    package_parent = os.path.dirname(os.path.dirname(judge.__file__))
    return os.posix_spawn(
        sys.executable,
        [sys.executable, "-P", "-c", _BOOT, package_parent, *arguments, "judge.sandbox.runner"],
        os.environ | {"PYTHONHASHSEED": "0"},
        file_actions=[(os.POSIX_SPAWN_DUP2, source, target) for target, source in descriptors.items()],
    )


def _fork(descriptors: dict[int, int], *arguments: str) -> int:
    gc.freeze()  # In the fork, a collected file object would close a descriptor number that has been reused.
    if pid := os.fork():
        return pid
    try:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        for target, source in descriptors.items():
            os.dup2(source, target)
        serve(*arguments)
    finally:
        os._exit(1)


def _fill_closed_streams() -> None:
    """Otherwise a pipe would take a closed standard stream's number, and be mistaken for it."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
