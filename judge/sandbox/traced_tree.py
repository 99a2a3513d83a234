"""A traced program's threads and processes, with their time and memory."""

import contextlib
import os
import signal
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from judge.sandbox import procfs
from judge.sandbox.facts import Stop, Usage

if TYPE_CHECKING:
    from judge.sandbox.mediation.mediator import Mediator


class TracedTree:
    def __init__(self, mediator: "Callable[[], Mediator]", is_gone: Callable[[], bool]) -> None:
        """Its launcher supplies both, since only that knows whether the program ever started."""
        self.mediator, self.is_gone = mediator, is_gone
        self.exit_code: int | None = None
        self.breach: Stop | None = None
        self.first: int | None = None
        self.threads: dict[int, int] = {}  # Thread id to process id.
        self.vforked: set[int] = set()
        self.suspended: set[int] = set()  # Stopped by a signal, rather than waiting for us.
        self.dying = self.forks_often = False
        self._cpu: dict[int, float] = {}
        self._cpu_of_ended = 0.0
        self._peak = 0
        self._started = False

    def pids(self) -> list[int]:
        return list(set(self.threads.values()))

    def cpu_seconds(self) -> float:
        return self._cpu_of_ended + sum(self._cpu.values())

    def peak_bytes(self) -> int:
        return self._peak

    def measure(self, thread: int) -> int:
        """Notes a process's time and peak memory, and returns what it holds now."""
        process = self.threads[thread]
        self._cpu[process] = max(self._cpu.get(process, 0.0), procfs.cpu_seconds(process))
        status = procfs.read(thread, "status")
        resident = procfs.number(status, b"VmRSS") << 10
        self.note_peak(procfs.number(status, b"VmHWM") << 10 or resident)
        return resident

    def note_peak(self, size: int) -> None:
        self._peak = max(self._peak, size)

    def sample(self, exact_above: int = 0) -> Usage:
        # Until its exec, the first process shares the launcher's memory.
        self._started = self._started or (self.first is not None and procfs.has_run_exec(self.first))
        if not self._started:
            return Usage(True, False)
        states = {thread: procfs.state(thread) for thread in self.threads}
        live = {self.threads[thread]: thread for thread, state in states.items() if state not in b"ZX"}
        resident = sum(self.measure(thread) for thread in live.values())
        if len(live) > 1 and resident > max(self._peak, exact_above):  # This walks the page tables.
            self._peak = max(self._peak, min(resident, self._held_together(live)))
        seen = {state for thread, state in states.items() if thread not in self.suspended}
        return Usage(bool(seen & {b"R", b"t"}), b"D" in seen)

    def _held_together(self, live: Mapping[int, int]) -> int:
        """Shared pages count once, and a vfork child has none of its own until its exec."""
        owners = [t for pid, t in live.items() if pid not in self.vforked or procfs.has_run_exec(pid)]
        shares = [procfs.share_of_memory(thread) for thread in owners]
        if sum(shares) > self._peak:
            # One that ends while we read hands its share to the rest, and would be counted twice.
            shares = list(map(min, shares, map(procfs.share_of_memory, owners)))
        return sum(shares)

    def forget(self, thread: int, status: int, seconds: float) -> list[int]:
        """A thread has died. Returns the ids that are gone with it. `seconds` includes its children's."""
        process = self.threads[thread]
        # An exec ends a process's other threads without a word, so its death speaks for them all.
        gone = [t for t, owner in self.threads.items() if owner == process] if thread == process else [thread]
        for each in gone:
            del self.threads[each]
        if thread == process:
            measured = self._cpu.pop(process, 0.0)
            self._cpu_of_ended += seconds if self.forks_often else measured
            self.vforked.discard(process)
        if thread == self.first and self.exit_code is None:
            self.exit_code = os.waitstatus_to_exitcode(status)
        return gone

    def stop(self, breach: Stop) -> None:
        self.breach = self.breach or breach
        self.kill()

    def kill(self) -> None:
        self.dying = True
        for process in self.pids():
            kill_process(process)


def kill_process(pid: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)
