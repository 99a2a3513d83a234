"""The backend for systems without ptrace or /proc: limits by sampling, and no confinement."""

import contextlib
import os
import resource
import signal
import subprocess
import sys

import psutil

from judge.sandbox.facts import MAX_PROCESSES, Access, Command, Stop, TraceNotes, Usage, Watch
from judge.sandbox.limits import apply_limits
from judge.sandbox.scratch import Scratch


class SampledTree:
    def __init__(self, child: subprocess.Popen[bytes]) -> None:
        self.exit_code: int | None = None
        self.breach: Stop | None = None
        self._child = child
        self._cpu = {psutil.Process(child.pid): 0.0}
        self._reported_cpu = 0.0
        self._peak = 0

    def reap(self) -> None:
        if self.exit_code is not None:
            return
        pid, status, usage = os.wait4(self._child.pid, os.WNOHANG)
        if pid:
            self.exit_code = self._child.returncode = os.waitstatus_to_exitcode(status)
            self._reported_cpu = usage.ru_utime + usage.ru_stime
            # A child inherits its parent's peak, so the figure is its own only when it is the larger.
            if usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
                self._peak = max(self._peak, usage.ru_maxrss << (0 if sys.platform == "darwin" else 10))

    def sample(self, exact_above: int = 0) -> Usage:
        with contextlib.suppress(psutil.Error):
            for descendant in next(iter(self._cpu)).children(recursive=True):
                self._cpu.setdefault(descendant, 0.0)
        states, before = [], self.cpu_seconds()
        for process in self._cpu:
            with contextlib.suppress(psutil.Error), process.oneshot():
                self._cpu[process] = sum(process.cpu_times()[:2])
                # A sum would count the pages that forks share more than once.
                self._peak = max(self._peak, process.memory_info().rss)
                states.append(process.status())
        if len(states) > MAX_PROCESSES:
            self.breach = Stop.PROCESSES
        # Only Linux reports a blocked process as such; elsewhere, using time is the one sign of life.
        runnable = self.cpu_seconds() > before or (sys.platform == "linux" and "running" in states)
        return Usage(runnable, False)

    def cpu_seconds(self) -> float:
        return max(self._reported_cpu, sum(self._cpu.values()))

    def peak_bytes(self) -> int:
        return self._peak

    def pids(self) -> list[int]:
        return [process.pid for process in self._cpu]

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            os.killpg(self._child.pid, signal.SIGKILL)
        for process in self._cpu:
            with contextlib.suppress(psutil.Error):
                process.kill()

    def is_gone(self) -> bool:
        return self.exit_code is not None


class PlainLauncher:
    listener: int | None = None

    def __init__(self, backend: "Portable", access: Access, scratch_path: str) -> None:
        self.scratch = Scratch(scratch_path)
        self._backend, self._access = backend, access
        self._tree: SampledTree | None = None

    def start(
        self, command: Command, env: dict[str, str], streams: list[int], seen: TraceNotes
    ) -> SampledTree:
        def limit() -> None:
            with contextlib.suppress(ValueError, OSError):  # macOS refuses some stack sizes.
                apply_limits(self._access)

        stdin, stdout, stderr = streams
        child = subprocess.Popen(
            command.argv,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            env=env,
            cwd=self.scratch.path,
            start_new_session=True,
            preexec_fn=limit,
        )
        self._tree = SampledTree(child)
        self._backend.trees.append(self._tree)
        return self._tree

    def serve_listener(self) -> None:
        raise NotImplementedError

    def is_alive(self) -> bool:
        return True

    def close(self) -> None:
        if self._tree and not self._tree.is_gone():
            self._tree.sample()
            self._tree.kill()
        self.scratch.remove()


class Portable:
    can_observe = False

    def __init__(self) -> None:
        self.trees: list[SampledTree] = []

    def launcher(
        self, access: Access, watch: Watch, hidden: tuple[str, ...], scratch_path: str
    ) -> PlainLauncher:
        return PlainLauncher(self, access, scratch_path)

    def pump(self) -> None:
        for tree in self.trees:
            tree.reap()
        self.trees = [tree for tree in self.trees if not tree.is_gone()]
