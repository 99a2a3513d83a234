"""A worker's means of running programs. One per worker process, used from its main thread."""

import contextlib
import functools
import os
import select
import signal
import time
from collections.abc import Iterator
from typing import NamedTuple

from judge.model.sandbox import Sandbox
from judge.sandbox.backends import choose_backend
from judge.sandbox.facts import Access, Backend, Command, Launcher, Outcome, Stop
from judge.sandbox.relay import Relay, Transcript
from judge.sandbox.run_alone import RunAloneLock
from judge.sandbox.supervision import Supervision, input_file

_SAMPLE_SECONDS = 0.008
_COMPILER_SAMPLE_SECONDS = 0.04
_LAUNCHERS_KEPT = 8


class Dialogue(NamedTuple):
    candidate: Outcome
    interactor: Outcome
    interactor_ended_first: bool
    transcript: bytes


class Runner:
    def __init__(self, mode: str, hidden: tuple[str, ...], pool_folder: str, name: str = "local") -> None:
        self.name = name
        self._mode, self._hidden = mode, hidden
        self._folder = f"{pool_folder}/{os.getpid()}"
        self._turns = RunAloneLock(pool_folder)
        self._launchers: dict[Access, Launcher] = {}
        self._made = 0
        self._wake, alarm = os.pipe()
        os.set_blocking(alarm, False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)

    @functools.cached_property
    def _chosen(self) -> tuple[Backend, Sandbox]:
        return choose_backend(self._mode, self._hidden, f"{self._folder}/trial")

    @property
    def sandbox(self) -> Sandbox:
        return self._chosen[1]

    def run(self, command: Command) -> Outcome:
        """Raises OSError if the program cannot be started."""
        with self._turn(command) as watches:
            watches.append(Supervision(self._launcher(command.access), command, input_file(command.stdin)))
            self._supervise(watches)
            return watches[0].outcome()

    def interact(self, candidate: Command, interactor: Command, acceptance: tuple[int, ...]) -> Dialogue:
        """Joins two programs. The candidate is ended at once if the interactor exits with another code."""
        transcript = Transcript()
        relays: list[Relay] = []
        try:
            with self._turn(candidate, interactor) as watches:
                for command in (candidate, interactor):
                    launcher = self._launcher(command.access)
                    relays.append(Relay())
                    watches.append(Supervision(launcher, command, relays[-1].far_end))
                self._converse(watches, relays, transcript, acceptance)
                first, second = (watch.ended_at or 0.0 for watch in watches)
                return Dialogue(
                    watches[0].outcome(), watches[1].outcome(), second < first, transcript.render()
                )
        finally:
            for relay in relays:
                relay.close()

    @contextlib.contextmanager
    def _turn(self, *commands: Command) -> Iterator[list[Supervision]]:
        watches: list[Supervision] = []
        self._turns.enter(commands[0].alone)
        try:
            yield watches
            for command in commands:
                self._launchers[command.access].scratch.wipe()
        except BaseException:
            for command in commands:  # What state it is in is unknown.
                if launcher := self._launchers.pop(command.access, None):
                    launcher.close()
            raise
        finally:
            self._turns.leave()
            for watch in watches:
                watch.close()

    def _launcher(self, access: Access) -> Launcher:
        backend = self._chosen[0]
        launcher = self._launchers.pop(access, None)
        if launcher and not launcher.is_alive():
            launcher.close()
            launcher = None
        if launcher is None:
            if len(self._launchers) >= _LAUNCHERS_KEPT:
                self._launchers.pop(next(iter(self._launchers))).close()
            self._made += 1
            path = f"{self._folder}/{self._made}"
            os.makedirs(path)
            launcher = backend.launcher(access, path)
        self._launchers[access] = launcher
        return launcher

    def _events(
        self, watches: list[Supervision], poller: select.poll
    ) -> Iterator[tuple[Supervision | None, bytes]]:
        """Runs the programs to their end, yielding their output, and (None, b'') after each wake-up."""
        backend = self._chosen[0]
        pipes = {pipe: watch for watch in watches for pipe in (watch.stdout_pipe, watch.stderr_pipe)}
        for descriptor in (self._wake, *pipes):
            poller.register(descriptor, select.POLLIN)
        running, spoke = list(watches), False
        period = _COMPILER_SAMPLE_SECONDS if watches[0].command.access.role == "compiler" else _SAMPLE_SECONDS
        sample_at = time.monotonic() + period
        while running:
            for descriptor, _ in poller.poll(period * 1000):
                if descriptor == self._wake:
                    os.read(descriptor, 4096)
                    backend.pump()
                elif watch := pipes.get(descriptor):
                    data = watch.read(descriptor)
                    if data == b"":
                        poller.unregister(descriptor)
                        del pipes[descriptor]
                    elif data and descriptor == watch.stdout_pipe:
                        spoke = len(watches) > 1
                        yield watch, data
            for watch in list(running):
                watch.advance()
                if watch.finished:
                    running.remove(watch)
                    for pipe in [pipe for pipe, owner in pipes.items() if owner is watch]:
                        for _ in range(32):  # More than a pipe holds, yet bounded.
                            if not (data := watch.read(pipe)):
                                break
                            if pipe == watch.stdout_pipe:
                                yield watch, data
            if (now := time.monotonic()) >= sample_at:
                sample_at = now + period
                # A program that waits for its partner is not asleep, unless the partner is waiting too.
                asleep = not any([watch.is_active() for watch in running]) and not spoke  # noqa: C419
                spoke = False
                for watch in running:
                    watch.pass_time(now, asleep)
            yield None, b""

    def _supervise(self, watches: list[Supervision]) -> None:
        for _ in self._events(watches, select.poll()):
            pass

    def _converse(
        self,
        watches: list[Supervision],
        relays: list[Relay],
        transcript: Transcript,
        acceptance: tuple[int, ...],
    ) -> None:
        candidate, interactor = watches
        poller, waiting = select.poll(), set[Relay]()
        for speaker, data in self._events(watches, poller):
            if speaker:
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

    def close(self) -> None:
        import shutil

        while self._launchers:
            self._launchers.popitem()[1].close()
        shutil.rmtree(self._folder, ignore_errors=True)
