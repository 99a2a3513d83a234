"""A worker's means of running programs. One per worker process, used from its main thread."""

import contextlib
import dataclasses
import os
import shutil
from collections.abc import Iterator
from typing import NamedTuple

from judge.core.errors import UnavailableError
from judge.core.sandbox import Sandbox, SandboxMode
from judge.sandbox.backends import strongest_backend
from judge.sandbox.event_loop import EventLoop
from judge.sandbox.facts import Access, Backend, Command, Launcher, Outcome, Role, Watch
from judge.sandbox.relay import Relay, Transcript
from judge.sandbox.run_alone import RunAloneLock
from judge.sandbox.supervision import Supervision, input_file

_LAUNCHERS_KEPT = 8


class Dialogue(NamedTuple):
    candidate: Outcome
    interactor: Outcome
    interactor_ended_first: bool
    transcript: bytes


class Runner:
    def __init__(self, pool_folder: str, name: str = "local") -> None:
        self.name = name
        self._mode = SandboxMode.REQUIRED
        self._hidden: tuple[str, ...] = ()
        self._backends: dict[bool, tuple[Backend, Sandbox]] = {}
        self._folder = f"{pool_folder}/{os.getpid()}"
        self._alone_lock = RunAloneLock(pool_folder)
        self._launchers: dict[tuple[Access, Watch], Launcher] = {}
        self._needs_translation: dict[Access, bool] = {}
        self._made = 0
        self._loop = EventLoop()

    def confine(self, mode: SandboxMode, hidden: tuple[str, ...]) -> None:
        """Sets how programs are confined from now on. A launcher cannot change, so the old ones go."""
        if (mode, hidden) != (self._mode, self._hidden):
            self._close_launchers()
            self._mode, self._hidden = mode, hidden

    def _close_launchers(self) -> None:
        while self._launchers:
            self._launchers.popitem()[1].close()

    @property
    def _chosen(self) -> tuple[Backend, Sandbox]:
        may_confine = self._mode != SandboxMode.OFF
        if may_confine not in self._backends:
            self._backends[may_confine] = strongest_backend(may_confine, f"{self._folder}/trial")
        backend, sandbox = self._backends[may_confine]
        if self._mode == SandboxMode.REQUIRED and not sandbox.confined:
            raise UnavailableError(
                f"confinement is required but not available here: {sandbox.reason}. "
                "If you trust the programs, pass --sandbox auto"
            )
        return backend, sandbox

    @property
    def sandbox(self) -> Sandbox:
        return dataclasses.replace(self._chosen[1], mode=self._mode)

    @property
    def can_observe(self) -> bool:
        """Whether runs can be paced, observed and redirected."""
        return self._chosen[0].can_observe

    def run(self, command: Command) -> Outcome:
        """Raises OSError if the program cannot be started."""
        if command.redirection:
            # Only --lenient needs it.
            from judge.sandbox.mediation.redirection import with_stand_ins, with_written_output

            return with_written_output(self._run(with_stand_ins(command)), command)
        return self._run(command)

    def _run(self, command: Command) -> Outcome:
        command = self._prepared(command)
        with self._running(command) as programs:
            programs.append(Supervision(self._launcher(command), command, input_file(command.stdin)))
            self._loop.run_to_end(programs[0], self._chosen[0])
            outcome = programs[0].outcome()
        if self._must_start_again(programs):
            return self._run(command)
        return self._unless_it_lacked_proc(command, outcome) if outcome.exit_code else outcome

    def _prepared(self, command: Command) -> Command:
        is_needed = command.access.role == Role.DEBUG and self._lacks_proc
        if is_needed or self._needs_translation.get(command.access):
            return dataclasses.replace(command, translated=True)
        return command

    def _must_start_again(self, programs: list[Supervision]) -> bool:
        """Translating paths slows every run, so it begins only when one reaches for /tmp."""
        needy = [each.command for each in programs if each.seen.needs_translation]
        self._needs_translation |= {command.access: True for command in needy}
        return any(Watch.PATHS not in command.watch for command in needy)

    @property
    def _lacks_proc(self) -> bool:
        sandbox = self._chosen[1]
        return sandbox.confined and "namespaces" not in sandbox.mechanisms

    def _unless_it_lacked_proc(self, command: Command, failed: Outcome) -> Outcome:
        """A program's first crash may come of being refused /proc/self, which translation would give it."""
        access = command.access
        is_compile_error = access.role == Role.COMPILER and 0 < failed.exit_code < 128
        is_suspect = self._lacks_proc and not failed.stopped and not is_compile_error
        if not is_suspect or Watch.PATHS in command.watch or access in self._needs_translation:
            return failed
        again = self._run(dataclasses.replace(command, translated=True))
        return again if self._needs_translation.setdefault(access, False) else failed

    def interact(self, candidate: Command, interactor: Command, acceptance: tuple[int, ...]) -> Dialogue:
        """Joins two programs. The candidate is ended at once if the interactor exits with another code."""
        transcript = Transcript()
        relays: list[Relay] = []
        commands = [self._prepared(candidate), self._prepared(interactor)]
        try:
            with self._running(*commands) as programs:
                for command in commands:
                    launcher = self._launcher(command)
                    relays.append(Relay())
                    programs.append(Supervision(launcher, command, relays[-1].far_end))
                    programs[-1].release_input()
                self._loop.converse(programs, self._chosen[0], relays, transcript, acceptance)
                first, second = (program.ended_at or 0.0 for program in programs)
                outcomes = [program.outcome() for program in programs]
        finally:
            for relay in relays:
                relay.close()
        if self._must_start_again(programs):
            return self.interact(candidate, interactor, acceptance)
        return Dialogue(outcomes[0], outcomes[1], second < first, transcript.render())

    @contextlib.contextmanager
    def _running(self, *commands: Command) -> Iterator[list[Supervision]]:
        programs: list[Supervision] = []
        self._alone_lock.enter(commands[0].alone)
        try:
            yield programs
            for command in commands:
                self._launchers[command.access, command.watch].scratch.wipe()
        except BaseException:
            for command in commands:  # What state it is in is unknown.
                if launcher := self._launchers.pop((command.access, command.watch), None):
                    launcher.close()
            raise
        finally:
            self._alone_lock.leave()
            for program in programs:
                program.close()

    def _launcher(self, command: Command) -> Launcher:
        backend, key = self._chosen[0], (command.access, command.watch)
        launcher = self._launchers.pop(key, None)
        if launcher and not launcher.is_alive():
            launcher.close()
            launcher = None
        if launcher is None:
            if len(self._launchers) >= _LAUNCHERS_KEPT:
                self._launchers.pop(next(iter(self._launchers))).close()
            self._made += 1
            path = f"{self._folder}/{self._made}"
            os.makedirs(path)
            launcher = backend.launcher(*key, self._hidden, path)
        self._launchers[key] = launcher
        return launcher

    def close(self) -> None:
        self._close_launchers()
        shutil.rmtree(self._folder, ignore_errors=True)
