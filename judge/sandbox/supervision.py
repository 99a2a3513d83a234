"""One program under its limits, from start to outcome."""

import fcntl
import os
import signal
import sys
import tempfile
import termios
import time

from judge.core.errors import InternalError
from judge.core.spool import Spool
from judge.sandbox import kernel
from judge.sandbox.facts import Command, Launcher, Outcome, Role, Stop, TraceNotes, Watch

_STDERR_KEPT = 8 << 10
_MORE_THAN_A_PIPE_HOLDS = 2 << 20


class Supervision:
    def __init__(self, launcher: Launcher, command: Command, stdin: int) -> None:
        """Starts the program, and takes over `stdin`."""
        self.seen = TraceNotes(self._printed)
        self._stdin: int | None = stdin
        self.command, self.launcher = command, launcher
        self.stdout = Spool()
        self.ended_at: float | None = None
        self.finished = False
        self._scratch = launcher.scratch
        self._stderr_head = self._stderr_tail = b""
        self._counted_stderr = 0
        self._stopped: Stop | None = None
        self._asleep = self._runnable = 0.0
        (self.stdout_pipe, out), (self.stderr_pipe, err) = os.pipe(), os.pipe()
        try:
            os.set_blocking(self.stdout_pipe, False)
            os.set_blocking(self.stderr_pipe, False)
            self._scratch.place(command.files)
            env = {"HOME": self._scratch.path, "TMPDIR": self._scratch.path, "USER": "judge"}
            for name, value in command.env.items():
                env[name] = value.replace("{scratch}", self._scratch.path)
            if command.paced:
                env["PYTHONUNBUFFERED"] = "1"
            self._started_at = self._sampled_at = time.monotonic()
            self._tree = launcher.start(command, env, [stdin, out, err], self.seen)
        except BaseException:
            self.close()
            raise
        finally:
            os.close(out)
            os.close(err)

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
            self._counted_stderr += len(data) if self.command.counts_stderr else 0
            room = _STDERR_KEPT - len(self._stderr_head)
            self._stderr_head += data[:room]
            self._stderr_tail = (self._stderr_tail + data[room:])[-_STDERR_KEPT:]
        elif self.stdout.size <= self.command.output_bytes:
            self.stdout.append(data)
        if self.stdout.size + self._counted_stderr > self.command.output_bytes:
            self.stop(Stop.OUTPUT)
        return data

    def drain(self, pipe: int) -> bytes:
        """What is left in a pipe once the program has gone."""
        left = b""
        while len(left) < _MORE_THAN_A_PIPE_HOLDS and (data := self.read(pipe)):
            left += data
        return left

    def _printed(self) -> int:
        waiting = fcntl.ioctl(self.stdout_pipe, termios.FIONREAD, bytes(4))
        return self.stdout.size + int.from_bytes(waiting, sys.byteorder)

    def _input_read(self) -> int:
        if self.seen.reopened_input:  # That has a position of its own, which we cannot see.
            return self.command.stdin.size
        return 0 if self._stdin is None else os.lseek(self._stdin, 0, os.SEEK_CUR)

    def release_input(self) -> None:
        """For a pipe, whose writer must notice when the program has gone."""
        if self._stdin is not None:
            os.close(self._stdin)
            self._stdin = None

    def stop(self, reason: Stop) -> None:
        self._stopped = self._stopped or reason
        if not self.finished:
            self._tree.kill()

    def advance(self) -> None:
        """Notices the end of the first process, and ends the rest."""
        if self.ended_at is None and self._tree.exit_code is not None:
            self.ended_at = time.monotonic()
            self._tree.kill()
        elif self.seen.needs_translation and Watch.PATHS not in self.command.watch:
            self._tree.kill()  # The runner starts it again.
        self.finished = self._tree.is_gone()

    def is_active(self) -> bool:
        """Samples the program, and stops it if it is past a limit."""
        command = self.command
        # For the others, only the limit matters.
        is_measured = command.access.role in (Role.CANDIDATE, Role.DEBUG) and not command.forks_often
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
        seen = self.seen
        wanted = (*command.collect, *seen.written.values())
        files = self._scratch.collect(wanted, command.access.scratch_bytes) if wanted else {}
        if files is None:
            stopped, files = stopped or Stop.SCRATCH, {}
        written = {name: files.pop(path) for name, path in seen.written.items() if path in files}
        gap = b"\n[...]\n" if len(self._stderr_tail) == _STDERR_KEPT else b""
        return Outcome(
            exit_code=tree.exit_code,
            stopped=stopped,
            cpu_seconds=tree.cpu_seconds(),
            wall_seconds=self.ended_at - self._started_at,
            memory_bytes=tree.peak_bytes(),
            stdout=self.stdout,
            stderr=self._stderr_head + gap + self._stderr_tail,
            files=files,
            input_read=self._input_read(),
            reads=tuple(seen.reads),
            file_uses=tuple(seen.file_uses),
            system_refusals=tuple(seen.system_refusals),
            network_refused=seen.network_refused,
            written=written,
        )

    def close(self) -> None:
        self.release_input()
        os.close(self.stdout_pipe)
        os.close(self.stderr_pipe)


def input_file(content: Spool) -> int:
    """A private, read-only copy that can be mapped, sought and reopened as /dev/stdin, and names no path."""
    if sys.platform == "linux":
        descriptor = kernel.sealed_file(content.copy_to)
    else:
        with tempfile.TemporaryFile() as file:
            descriptor = os.dup(file.fileno())
        content.copy_to(descriptor)
    os.lseek(descriptor, 0, os.SEEK_SET)
    return descriptor
