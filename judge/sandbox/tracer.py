"""Follows every thread and child of a program with ptrace.

Births, exits, signals and a few rare calls stop a program; the rest run at full speed. Tracing gives what
wait4 cannot: the program's own peak memory, read just before it goes; the time of children that nobody
waits for; a strict bound on processes; and death with the judge.
"""

import contextlib
import ctypes
import errno
import os
import resource
import signal
import struct

from judge.sandbox import kernel, procfs, seccomp
from judge.sandbox.facts import MAX_PROCESSES, MAX_THREADS, Stop
from judge.sandbox.mediation.calls import SystemCall
from judge.sandbox.traced_tree import TracedTree, kill_process

_CONTINUE, _UNTIL_RETURN = 7, 24
_SET_OPTIONS, _EVENT_MESSAGE, _SEIZE, _LISTEN = 0x4200, 0x4201, 0x4206, 0x4208
_FORK, _VFORK, _CLONE, _EXIT, _SECCOMP, _STOP = 1, 2, 3, 6, 7, 128
_MARK_RETURNS, _DIE_WITH_TRACER = 1, 1 << 20
_RETURN_SIGNAL = signal.SIGTRAP | 0x80
_OPTIONS = sum(1 << event for event in (_FORK, _VFORK, _CLONE, _EXIT, _SECCOMP))
_OPTIONS |= _MARK_RETURNS | _DIE_WITH_TRACER
_LAUNCHER_GROWTH_KIB = 4096
_ANY_CHILD = os.WNOHANG | 0x40000000


class Tracer:
    def __init__(self) -> None:
        self.launchers: dict[int, TracedTree | None] = {}
        """For each living launcher, the last program that it was asked to start."""
        self._trees: dict[int, TracedTree] = {}
        self._unclaimed: set[int] = set()  # Newborns that stopped before their parent told us of them.
        self._unfinished_calls: dict[int, SystemCall] = {}
        self._message = kernel.buffer(8)
        self._kernel_keeps_peaks = bool(procfs.number(procfs.read(os.getpid(), "status"), b"VmHWM"))
        kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)  # Yama lets a process trace its descendants only.

    def attach(self, launcher: int) -> None:
        kernel.ptrace(_SEIZE, launcher, 0, _OPTIONS)
        self.launchers[launcher] = None

    def pump(self) -> None:
        for _ in range(256):  # Bounded, so that a storm of signals cannot keep the limits from being checked.
            try:
                thread, status, usage = os.wait4(-1, _ANY_CHILD)
            except ChildProcessError:
                break
            if not thread:
                break
            if not self._kernel_keeps_peaks:
                self._note_peak(thread, usage.ru_maxrss)
            if os.WIFSTOPPED(status):
                try:  # noqa: SIM105 - this path is hot
                    self._on_stop(thread, status >> 16, os.WSTOPSIG(status))
                except ProcessLookupError:  # Killed while it was stopped.
                    pass
            elif tree := self._trees.get(thread):
                for gone in tree.forget(thread, status, usage.ru_utime + usage.ru_stime):
                    del self._trees[gone]
                    self._unfinished_calls.pop(gone, None)
            else:
                self.launchers.pop(thread, None)
                self._unclaimed.discard(thread)
        else:
            signal.raise_signal(signal.SIGCHLD)
        if self._unclaimed and not any(
            tree and (tree.threads or tree.first is None) for tree in self.launchers.values()
        ):
            for orphan in self._unclaimed:  # Its parent was killed in the middle of a fork.
                kill_process(orphan)

    def _note_peak(self, thread: int, kibibytes: int) -> None:
        """Where /proc shows no peak (gVisor), this one catches what falls between two samples."""
        # A program inherits the judge's peak, so the figure is its own only when it is the larger.
        inherited = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + _LAUNCHER_GROWTH_KIB
        if (tree := self._trees.get(thread)) and kibibytes > inherited:
            tree.note_peak(kibibytes << 10)

    def _on_stop(self, thread: int, event: int, number: int) -> None:
        tree = self._trees.get(thread)
        if tree and event == _STOP:
            (tree.suspended.discard if number == signal.SIGTRAP else tree.suspended.add)(thread)
        if event in (_FORK, _VFORK, _CLONE):
            self._on_birth(thread, event)
        elif event == _EXIT and tree:
            tree.measure(thread)
        elif event == _SECCOMP:
            self._on_call(SystemCall(thread), tree)
            return
        elif number == _RETURN_SIGNAL:
            number = 0
            if call := self._unfinished_calls.pop(thread, None):
                with contextlib.suppress(OSError):  # It was killed, or gave a bad address.
                    call.finish()
        elif event == _STOP and number != signal.SIGTRAP:
            kernel.ptrace(_LISTEN, thread, 0, 0)
            return
        elif event == _STOP and not tree and thread not in self.launchers:
            self._unclaimed.add(thread)
            return
        kernel.ptrace(_CONTINUE, thread, 0, 0 if event else number)

    def _on_birth(self, parent: int, event: int) -> None:
        kernel.ptrace(_EVENT_MESSAGE, parent, 0, ctypes.addressof(self._message))
        (child,) = struct.unpack_from("Q", self._message)
        is_first = parent in self.launchers
        tree = self.launchers[parent] if is_first else self._trees.get(parent)
        if tree is None:
            kill_process(child)
            return
        if is_first:
            tree.first = process = child
        elif not (process := procfs.process_of(child)):
            return  # Killed at birth, and already collected.
        elif event == _VFORK:
            tree.vforked.add(child)
        tree.threads[child] = process
        self._trees[child] = tree
        if not is_first and (len(tree.threads) > MAX_THREADS or len(tree.pids()) > MAX_PROCESSES):
            tree.stop(Stop.PROCESSES)
        if child in self._unclaimed:
            self._unclaimed.remove(child)
            if not tree.dying:
                with contextlib.suppress(ProcessLookupError):
                    kernel.ptrace(_CONTINUE, child, 0, 0)
        if tree.dying:
            kill_process(child)
        elif tree.forks_often and parent == tree.first:  # Its later children inherit the options.
            kernel.ptrace(_SET_OPTIONS, parent, 0, _OPTIONS & ~(1 << _EXIT))

    def _on_call(self, call: SystemCall, tree: TracedTree | None) -> None:
        if tree is None:
            call.answer(-errno.EPERM)
        elif call.name not in seccomp.SIGNALLING:
            tree.mediator().handle(call)
        elif not _is_own_target(call.integer(0), tree):
            tree.stop(Stop.SIGNALLING)
            return
        if call.must_be_followed:
            self._unfinished_calls[call.thread] = call
        kernel.ptrace(_UNTIL_RETURN if call.must_be_followed else _CONTINUE, call.thread, 0, 0)


def _is_own_target(target: int, tree: TracedTree) -> bool:
    """On kernels whose Landlock cannot scope signals, the filter hands each kill() to us."""
    if target == 0 or abs(target) in tree.threads:
        return True
    try:  # One of its own that has already ended, or nobody: the call will simply fail.
        os.kill(target, 0)
        return procfs.state(abs(target)) == b"Z" and target > 0
    except ProcessLookupError:
        return True
    except PermissionError:
        return False
