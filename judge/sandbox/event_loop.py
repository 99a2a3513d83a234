"""Waits on running programs: their output, their stops and their limits."""

import os
import select
import signal
import time
from collections.abc import Iterator

from judge.sandbox.facts import Backend, Role, Stop
from judge.sandbox.relay import Relay, Transcript
from judge.sandbox.supervision import Supervision

_SAMPLE_SECONDS = 0.008
_COMPILER_SAMPLE_SECONDS = 0.04
_BRIEF_SECONDS = 0.002


class EventLoop:
    """It takes over SIGCHLD, so a process has only one."""

    def __init__(self) -> None:
        self._wake, alarm = os.pipe()
        self._waking = select.poll()
        self._waking.register(self._wake, select.POLLIN)
        os.set_blocking(alarm, False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)

    def run_to_end(self, program: Supervision, backend: Backend) -> None:
        if not self._ends_at_once(program, backend):
            for _ in self._events([program], backend, select.poll()):
                pass

    def _ends_at_once(self, program: Supervision, backend: Backend) -> bool:
        """Most tests are over before a pipe can fill or a sample is due, and need not wake us for output."""
        deadline = time.monotonic() + _BRIEF_SECONDS
        while program.exit_code is None and (left := deadline - time.monotonic()) > 0:
            if self._waking.poll(left * 1000):
                os.read(self._wake, 4096)
                backend.pump()
        program.advance()
        if program.finished:
            for pipe in (program.stdout_pipe, program.stderr_pipe):
                program.drain(pipe)
        return program.finished

    def _events(
        self, programs: list[Supervision], backend: Backend, poller: select.poll
    ) -> Iterator[tuple[Supervision | None, bytes]]:
        """Runs the programs to their end, yielding their output, and (None, b'') after each wake-up."""
        pipes = {pipe: program for program in programs for pipe in (program.stdout_pipe, program.stderr_pipe)}
        listeners = {each.launcher.listener: each.launcher for each in programs if each.launcher.listener}
        for descriptor in (self._wake, *pipes, *listeners):
            poller.register(descriptor, select.POLLIN)
        running, spoke = list(programs), False
        period = (
            _COMPILER_SAMPLE_SECONDS if programs[0].command.access.role == Role.COMPILER else _SAMPLE_SECONDS
        )
        sample_at = time.monotonic() + period
        while running:
            for descriptor, events in poller.poll(period * 1000):
                if descriptor == self._wake:
                    os.read(descriptor, 4096)
                    backend.pump()
                elif descriptor in listeners and events & select.POLLIN:
                    listeners[descriptor].serve_listener()
                elif program := pipes.get(descriptor):
                    data = program.read(descriptor)
                    if data == b"":
                        poller.unregister(descriptor)
                        del pipes[descriptor]
                    elif data and descriptor == program.stdout_pipe:
                        spoke = len(programs) > 1
                        yield program, data
            for program in list(running):
                program.advance()
                if program.finished:
                    running.remove(program)
                    yield program, program.drain(program.stdout_pipe)
                    program.drain(program.stderr_pipe)
            if (now := time.monotonic()) >= sample_at:
                sample_at = now + period
                # A program that waits for its partner is not asleep, unless the partner is waiting too.
                asleep = not any([program.is_active() for program in running]) and not spoke  # noqa: C419
                spoke = False
                for program in running:
                    program.pass_time(now, asleep)
            yield None, b""

    def converse(
        self,
        programs: list[Supervision],
        backend: Backend,
        relays: list[Relay],
        transcript: Transcript,
        acceptance: tuple[int, ...],
    ) -> None:
        candidate, interactor = programs
        poller, waiting = select.poll(), set[Relay]()
        for speaker, data in self._events(programs, backend, poller):
            if speaker:
                if data:
                    transcript.add(b">" if speaker is candidate else b"<", data)
                    relays[speaker is candidate].push(data)
                continue
            if candidate.finished and candidate.was_stopped and not interactor.finished:
                interactor.stop(Stop.PARTNER)  # It could spend minutes on what a flood left behind.
            for relay, source in zip(relays, (interactor, candidate), strict=True):
                if relay in waiting:
                    poller.unregister(relay.pipe)
                    waiting.remove(relay)
                    relay.push()
                if relay.pending and relay.is_open:
                    poller.register(relay.pipe, select.POLLOUT)
                    waiting.add(relay)
                elif source.finished:  # End of file only now, so that it is known who ended first.
                    if (
                        source is interactor
                        and not candidate.finished
                        and interactor.exit_code not in acceptance
                    ):
                        candidate.stop(Stop.PARTNER)
                    relay.close()
