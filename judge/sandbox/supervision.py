"""One program under its limits, from start to outcome."""

import fcntl
import os
import signal
import sys
import time

from judge.errors import InternalError
from judge.sandbox.facts import Command, Launcher, Outcome, Role, Stop
from judge.spool import Spool

_STDERR_KEPT = 8 << 10


class Supervision:
    def __init__(self, launcher: Launcher, command: Command, stdin: int) -> None:
        """Starts the program, and takes over `stdin`."""
        self.command = command
        self.stdout = Spool()
        self.ended_at: float | None = None
        self.finished = False
        self._scratch = launcher.scratch
        self._stderr_head = self._stderr_tail = b""
        self._stopped: Stop | None = None
        self._asleep = self._runnable = 0.0
        (self.stdout_pipe, out), (self.stderr_pipe, err) = os.pipe(), os.pipe()
        try:
            os.set_blocking(self.stdout_pipe, False)
            os.set_blocking(self.stderr_pipe, False)
            self._scratch.place(command.files)
            env = {"HOME": self._scratch.path, "TMPDIR": self._scratch.path}
            env |= {
                name: value.replace("{scratch}", self._scratch.path) for name, value in command.env.items()
            }
            self._started_at = self._sampled_at = time.monotonic()
            self._tree = launcher.start(command.argv, env, [stdin, out, err])
        except BaseException:
            self.close()
            raise
        finally:
            for descriptor in (stdin, out, err):
                os.close(descriptor)

    @property
    def exit_code(self) -> int | None:
        return self._tree.exit_code

    @property
    def was_stopped(self) -> bool:
        return bool(self._tree.breach or self._stopped)

    def read(self, pipe: int) -> bytes | None:
        """Takes in what one pipe holds: empty at its end, None if there is nothing yet."""
        try:
            data = os.read(pipe, 1 << 16)
        except BlockingIOError:
            return None
        if pipe == self.stderr_pipe:
            room = _STDERR_KEPT - len(self._stderr_head)
            self._stderr_head += data[:room]
            self._stderr_tail = (self._stderr_tail + data[room:])[-_STDERR_KEPT:]
        elif self.stdout.size <= self.command.output_bytes:
            self.stdout.append(data)
        if self.stdout.size > self.command.output_bytes:
            self.stop(Stop.OUTPUT)
        return data

    def stop(self, reason: Stop) -> None:
        self._stopped = self._stopped or reason
        if not self.finished:
            self._tree.kill()

    def advance(self) -> None:
        """Notices the end of the first process, and ends the rest."""
        if self.ended_at is None and self._tree.exit_code is not None:
            self.ended_at = time.monotonic()
            self._tree.kill()
        self.finished = self._tree.is_gone()

    def is_active(self) -> bool:
        """Samples the program, and stops it if it is past a limit."""
        command = self.command
        # For the others, only the limit matters.
        is_measured = command.access.role in (Role.CANDIDATE, Role.DEBUG)
        self._usage = usage = self._tree.sample(0 if is_measured else command.memory_bytes)
        if self._tree.breach:
            self.stop(self._tree.breach)
        elif self._tree.peak_bytes() > command.memory_bytes:
            self.stop(Stop.MEMORY)
        elif self._tree.cpu_seconds() > command.cpu_seconds:
            self.stop(Stop.CPU)
        elif self._fills_scratch():
            self.stop(Stop.SCRATCH)
        return usage.runnable or usage.in_disk_wait

    def pass_time(self, now: float, asleep: bool) -> None:
        """Charges the time since the last sample. Time spent waiting for a core is nobody's fault."""
        # A late sample means that the machine is busy, and says nothing about the time between.
        elapsed, self._sampled_at = min(now - self._sampled_at, 0.05), now
        self._asleep += elapsed if asleep else 0
        self._runnable += elapsed if self._usage.runnable else 0
        command = self.command
        if self._asleep > command.idle_seconds:
            self.stop(Stop.IDLE)
        elif now - self._started_at > 30 + 20 * command.cpu_seconds + command.idle_seconds:
            if self._runnable > 5 * command.cpu_seconds and self._stopped is None:
                raise InternalError("the machine is too busy to time this program; run it again")
            self.stop(Stop.IDLE)

    def _fills_scratch(self) -> bool:
        most = self.command.access.scratch_bytes
        return not self._scratch.is_bounded and self._scratch.is_over(most, self._tree.pids())

    def outcome(self) -> Outcome:
        tree, command = self._tree, self.command
        assert tree.exit_code is not None and self.ended_at is not None
        stopped = tree.breach or self._stopped
        if tree.exit_code == -signal.SIGXFSZ:
            stopped = stopped or Stop.SCRATCH
        if (tree.exit_code or command.collect) and not stopped and self._scratch.host_is_full():
            raise InternalError(f"the disk that holds {self._scratch.path} is full")
        files = (
            self._scratch.collect(command.collect, command.access.scratch_bytes) if command.collect else {}
        )
        gap = b"\n[...]\n" if len(self._stderr_tail) == _STDERR_KEPT else b""
        return Outcome(
            exit_code=tree.exit_code,
            stopped=stopped or (Stop.SCRATCH if files is None else None),
            cpu_seconds=tree.cpu_seconds(),
            wall_seconds=self.ended_at - self._started_at,
            memory_bytes=tree.peak_bytes(),
            stdout=self.stdout,
            stderr=self._stderr_head + gap + self._stderr_tail,
            files=files or {},
        )

    def close(self) -> None:
        os.close(self.stdout_pipe)
        os.close(self.stderr_pipe)


def input_file(content: Spool) -> int:
    """A private, read-only copy that can be mapped, sought and reopened as /dev/stdin, and names no path."""
    if sys.platform == "linux":
        descriptor = os.memfd_create("input", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING)
        content.copy_to(descriptor)
        fcntl.fcntl(
            descriptor, fcntl.F_ADD_SEALS, fcntl.F_SEAL_WRITE | fcntl.F_SEAL_GROW | fcntl.F_SEAL_SHRINK
        )
    else:
        import tempfile

        with tempfile.TemporaryFile() as file:
            descriptor = os.dup(file.fileno())
        content.copy_to(descriptor)
    os.lseek(descriptor, 0, os.SEEK_SET)
    return descriptor
