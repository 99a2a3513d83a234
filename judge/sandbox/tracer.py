"""The Linux backend: follows every thread and child of a program with ptrace.

Only births, exits and signals stop a program; its system calls run at full speed. Tracing gives what
wait4 cannot: the program's own peak memory, read just before it goes; the time of children that nobody
waits for; a strict bound on processes; and death with the judge.
"""

import contextlib
import os
import select
import signal
import socket
import struct
from collections.abc import Mapping

from judge.errors import InternalError
from judge.sandbox import kernel, procfs
from judge.sandbox.facts import MAX_PROCESSES, MAX_THREADS, Access, Stop, Usage
from judge.sandbox.launcher import Layers, become_launcher, receive, send
from judge.sandbox.scratch import Scratch

_CONTINUE, _EVENT_MESSAGE, _SEIZE, _LISTEN, _SYSCALL_INFO = 7, 0x4201, 0x4206, 0x4208, 0x420E
_FORK, _VFORK, _CLONE, _EXIT, _SECCOMP, _STOP = 1, 2, 3, 6, 7, 128
_OPTIONS = sum(1 << event for event in (_FORK, _VFORK, _CLONE, _EXIT, _SECCOMP)) | 1 << 20  # EXITKILL
_ANY_CHILD = os.WNOHANG | 0x40000000


class TracedTree:
    def __init__(self, launcher: "ConfinedLauncher") -> None:
        self.exit_code: int | None = None
        self.breach: Stop | None = None
        self.first: int | None = None
        self.threads: dict[int, int] = {}  # Thread id to process id.
        self.vforked: set[int] = set()
        self.suspended: set[int] = set()  # Stopped by a signal, rather than waiting for us.
        self.dying = False
        self._launcher = launcher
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
        self._peak = max(self._peak, procfs.number(status, b"VmHWM") << 10)
        return procfs.number(status, b"VmRSS") << 10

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

    def forget(self, thread: int, status: int) -> list[int]:
        """A thread has died. Returns the ids that are gone with it."""
        process = self.threads[thread]
        # An exec ends a process's other threads without a word, so its death speaks for them all.
        gone = [t for t, owner in self.threads.items() if owner == process] if thread == process else [thread]
        for each in gone:
            del self.threads[each]
        if thread == process:
            self._cpu_of_ended += self._cpu.pop(process, 0.0)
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
            _kill(process)

    def is_gone(self) -> bool:
        if not self._launcher.is_alive():
            raise InternalError("the process that launches programs was killed")
        if self.threads or (self.first is None and not self._launcher.has_answered()):
            return False
        self._launcher.confirm_start()
        return True


class ConfinedLauncher:
    def __init__(self, tracer: "Tracer", access: Access, layers: Layers, scratch_path: str) -> None:
        self.tree: TracedTree | None = None
        self.pid = 0
        self._tracer = tracer
        self._program = ""
        self._channel, far_end = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        if not os.fork():
            become_launcher(far_end, access, layers, scratch_path)
        far_end.close()
        try:
            pid, _ = self._hear()
            assert isinstance(pid, int)
            self.pid = pid
            kernel.call("ptrace", _SEIZE, pid, 0, _OPTIONS)
            tracer.launchers[pid] = self
            send(self._channel, None)
            _, mount = self._hear()
        except BaseException:
            self._end()
            raise
        self.scratch = Scratch(scratch_path, mount[0] if mount else None)

    def _hear(self) -> tuple[object, list[int]]:
        # The launcher may be in a ptrace stop that only we can end, so never block for long.
        self._channel.settimeout(0.05)
        while True:
            try:
                message, descriptors = receive(self._channel)
            except TimeoutError:
                self._tracer.pump()
                continue
            except (EOFError, ConnectionError):
                raise InternalError("the process that launches programs ended") from None
            if isinstance(message, str):
                raise OSError(message)
            return message, descriptors

    def start(self, argv: tuple[str, ...], env: Mapping[str, str], streams: list[int]) -> TracedTree:
        self.tree, self._program = TracedTree(self), argv[0]
        send(self._channel, (argv, dict(env)), streams)
        return self.tree

    def has_answered(self) -> bool:
        if not select.select([self._channel], [], [], 0)[0]:
            return False
        self._tracer.pump()
        return self.tree is not None and not self.tree.threads

    def confirm_start(self) -> None:
        failure, _ = self._hear()
        if isinstance(failure, int) and failure:
            raise OSError(failure, os.strerror(failure), self._program)

    def is_alive(self) -> bool:
        return self.pid in self._tracer.launchers

    def _end(self) -> None:
        if self.tree:
            self.tree.kill()
        if self._tracer.launchers.pop(self.pid, None):
            _kill(self.pid)
        self._channel.close()

    def close(self) -> None:
        self._end()
        self._tracer.pump()
        self.scratch.remove()


class Tracer:
    def __init__(self, layers: Layers) -> None:
        self.launchers: dict[int, ConfinedLauncher] = {}
        self._layers = layers
        self._trees: dict[int, TracedTree] = {}
        self._unclaimed: set[int] = set()  # Newborns that stopped before their parent told us of them.
        self._message = kernel.buffer(96)
        kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)  # Yama lets a process trace its descendants only.

    def launcher(self, access: Access, hidden: tuple[str, ...], scratch_path: str) -> ConfinedLauncher:
        return ConfinedLauncher(self, access, self._layers._replace(hidden=hidden), scratch_path)

    def pump(self) -> None:
        for _ in range(256):  # Bounded, so that a storm of signals cannot keep the limits from being checked.
            try:
                thread, status = os.waitpid(-1, _ANY_CHILD)
            except ChildProcessError:
                break
            if not thread:
                break
            if os.WIFSTOPPED(status):
                try:  # noqa: SIM105 - this path is hot
                    self._on_stop(thread, status >> 16, os.WSTOPSIG(status))
                except ProcessLookupError:  # Killed while it was stopped.
                    pass
            elif tree := self._trees.get(thread):
                for gone in tree.forget(thread, status):
                    del self._trees[gone]
            else:
                self.launchers.pop(thread, None)
                self._unclaimed.discard(thread)
        else:
            signal.raise_signal(signal.SIGCHLD)
        if self._unclaimed and not any(
            each.tree and (each.tree.threads or each.tree.first is None) for each in self.launchers.values()
        ):
            for orphan in self._unclaimed:  # Its parent was killed in the middle of a fork.
                _kill(orphan)

    def _on_stop(self, thread: int, event: int, number: int) -> None:
        tree = self._trees.get(thread)
        if tree and event == _STOP:
            (tree.suspended.discard if number == signal.SIGTRAP else tree.suspended.add)(thread)
        if event in (_FORK, _VFORK, _CLONE):
            self._on_birth(thread, event)
        elif event == _EXIT and tree:
            tree.measure(thread)
        elif event == _SECCOMP and tree and not self._signals_itself(thread, tree):
            tree.stop(Stop.SIGNALLING)
            return
        elif event == _STOP and number != signal.SIGTRAP:
            kernel.call("ptrace", _LISTEN, thread, 0, 0)
            return
        elif event == _STOP and not tree and thread not in self.launchers:
            self._unclaimed.add(thread)
            return
        kernel.call("ptrace", _CONTINUE, thread, 0, 0 if event else number)

    def _on_birth(self, parent: int, event: int) -> None:
        kernel.call("ptrace", _EVENT_MESSAGE, parent, 0, self._message)
        (child,) = struct.unpack_from("Q", self._message)
        launcher = self.launchers.get(parent)
        tree = launcher.tree if launcher else self._trees.get(parent)
        if tree is None:
            _kill(child)
            return
        if launcher:
            tree.first = process = child
        elif not (process := procfs.number(procfs.read(child, "status"), b"Tgid")):
            return  # Killed at birth, and already collected.
        elif event == _VFORK:
            tree.vforked.add(child)
        tree.threads[child] = process
        self._trees[child] = tree
        if not launcher and (len(tree.threads) > MAX_THREADS or len(tree.pids()) > MAX_PROCESSES):
            tree.stop(Stop.PROCESSES)
        if child in self._unclaimed:
            self._unclaimed.remove(child)
            if not tree.dying:
                with contextlib.suppress(ProcessLookupError):
                    kernel.call("ptrace", _CONTINUE, child, 0, 0)
        if tree.dying:
            _kill(child)

    def _signals_itself(self, thread: int, tree: TracedTree) -> bool:
        """On kernels whose Landlock cannot scope signals, the filter hands each kill() to us."""
        kernel.call("ptrace", _SYSCALL_INFO, thread, len(self._message), self._message)
        (target,) = struct.unpack_from("i", self._message, 32)
        if target == 0 or abs(target) in tree.threads:
            return True
        try:  # One of its own that has already ended, or nobody: the call will simply fail.
            os.kill(target, 0)
            return procfs.state(abs(target)) == b"Z" and target > 0
        except ProcessLookupError:
            return True
        except PermissionError:
            return False


def _kill(pid: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)
