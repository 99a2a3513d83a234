"""The Linux backend, and the worker's end of a launcher."""

import os
import select
import socket
from typing import TYPE_CHECKING

from judge.core.errors import InternalError
from judge.sandbox import syscalls
from judge.sandbox.facts import Access, Command, TraceNotes, Watch
from judge.sandbox.launcher import Layers, become_launcher, receive, send
from judge.sandbox.scratch import Scratch
from judge.sandbox.traced_tree import TracedTree, kill_process
from judge.sandbox.tracer import Tracer

if TYPE_CHECKING:
    from judge.sandbox.mediation.mediator import Mediator


class TracedLauncher:
    def __init__(self, tracer: Tracer, access: Access, layers: Layers, scratch_path: str) -> None:
        self.tree: TracedTree | None = None
        self.pid = 0
        self._tracer = tracer
        self._layers = layers
        self._mediator: Mediator | None = None
        self._channel, far_end = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        if not os.fork():
            become_launcher(far_end, access, layers, scratch_path)
        far_end.close()
        # The launcher may be in a ptrace stop that only we can end, so never block for long.
        self._channel.settimeout(0.05)
        try:
            pid, _ = self._hear()
            assert isinstance(pid, int)
            self.pid = pid
            tracer.attach(pid)
            send(self._channel, None)
            names, descriptors = self._hear()
        except BaseException:
            self._end()
            raise
        assert isinstance(names, list)
        handles = dict(zip(names, descriptors, strict=True))
        self.scratch = Scratch(scratch_path, handles.get("mount"))
        self.listener: int | None = handles.get("listener")

    def _hear(self) -> tuple[object, list[int]]:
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

    def start(
        self, command: Command, env: dict[str, str], streams: list[int], seen: TraceNotes
    ) -> TracedTree:
        self._dismiss_mediator()
        self._command, self._seen = command, seen
        self.tree = self._tracer.launchers[self.pid] = TracedTree(self.mediator, self._is_program_gone)
        self.tree.forks_often = command.forks_often
        send(self._channel, (command.argv, env), streams)
        return self.tree

    def mediator(self) -> "Mediator":
        if self._mediator is None:  # Most runs never need one.
            from judge.sandbox.mediation.mediator import Mediator

            is_confined, has_own_proc = bool(self._layers.landlock_abi), self._layers.namespaces
            self._mediator = Mediator(self._command, self.scratch, self._seen, is_confined, has_own_proc)
        return self._mediator

    def serve_listener(self) -> None:
        assert self.listener is not None
        self.mediator().sockets.serve(self.listener)

    def _dismiss_mediator(self) -> None:
        if self._mediator:
            self._mediator.sockets.close()
            self._mediator = None

    def _is_program_gone(self) -> bool:
        """Raises OSError if it could not be started."""
        assert self.tree
        if not self.is_alive():
            raise InternalError("the process that launches programs was killed")
        if self.tree.first is None:
            if not select.select([self._channel], [], [], 0)[0]:
                return False
            self._tracer.pump()
        if self.tree.threads:
            return False
        failure, _ = self._hear()
        if isinstance(failure, int) and failure:
            raise OSError(failure, os.strerror(failure), self._command.argv[0])
        return True

    def is_alive(self) -> bool:
        return self.pid in self._tracer.launchers

    def _end(self) -> None:
        if self.tree:
            self.tree.kill()
        if self.is_alive():
            del self._tracer.launchers[self.pid]
            kill_process(self.pid)
        self._channel.close()

    def close(self) -> None:
        self._end()
        self._tracer.pump()
        self._dismiss_mediator()
        if self.listener is not None:
            os.close(self.listener)
        self.scratch.remove()


class TracingBackend(Tracer):
    can_observe = os.uname().machine in syscalls.ARCHITECTURES

    def __init__(self, layers: Layers) -> None:
        super().__init__()
        self._layers = layers

    def launcher(
        self, access: Access, watch: Watch, hidden: tuple[str, ...], scratch_path: str
    ) -> TracedLauncher:
        return TracedLauncher(self, access, self._layers._replace(hidden=hidden, watch=watch), scratch_path)
