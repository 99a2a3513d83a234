"""Calls that are safe only inside the scratch folder, so the judge makes them in the program's place.

Letting the program's own call through after a look at its arguments would not do: another thread could
change them in between. Here the file or socket is taken hold of first, and checked and used as one object.
"""

import contextlib
import errno
import os
import shutil
import signal
import struct
from collections.abc import Callable, Iterator

from judge.sandbox import kernel, procfs
from judge.sandbox.calls import CURRENT_FOLDER, Call
from judge.sandbox.scratch import Scratch

_PIDFD_OPEN, _PIDFD_GETFD = 434, 438
_NO_FOLLOW = 0x100
_AF_UNIX = struct.pack("H", 1)
_MAX_SOCKETS = 256
_SECONDS_TO_CONNECT = 0.05


class Services:
    def __init__(self, scratch: Scratch, translate: Callable[[str], str]) -> None:
        """`translate` says where a path in a temporary folder really lies."""
        self._scratch, self._translate = scratch, translate
        self._socket_folder = f"{scratch.path}.sockets"  # Out of the program's reach.
        self._socket_folder_handle: int | None = None
        self._addresses: dict[bytes, bytes] = {}

    def serve(self, call: Call) -> None:
        """The program's own call is never made."""
        try:
            if call.name == "bind":
                self._bind(call)
            elif call.name == "connect":
                self._connect(call)
            elif call.name == "utimensat":
                self._set_times(call)
            else:
                self._set_mode(call)
        except OSError as error:
            call.answer(-(error.errno or errno.EPERM))
        else:
            call.answer(0)

    @contextlib.contextmanager
    def _in_scratch(self, thread: int, folder: int, path: str, flags: int = 0) -> Iterator[str]:
        """A name for the same file that the program cannot point elsewhere."""
        if path.startswith("/"):
            seen_from_here = f"/proc/{thread}/root{self._translate(path)}"
        else:
            start = f"/proc/{thread}/cwd" if folder == CURRENT_FOLDER else f"/proc/{thread}/fd/{folder}"
            seen_from_here = f"{start}/{path}" if path else start
        handle = os.open(seen_from_here, os.O_PATH | flags)
        try:
            held, root = f"/proc/self/fd/{handle}", self._scratch.path
            real = os.readlink(held)
            if not real.startswith(f"{root}/") and not (real == root and flags & os.O_DIRECTORY):
                raise _refusal()
            yield held
        finally:
            os.close(handle)

    def _set_mode(self, call: Call) -> None:
        if call.name == "chmod":
            folder, path, mode = CURRENT_FOLDER, call.path(0), call.integer(1)
        elif call.name == "fchmod":
            folder, path, mode = call.integer(0), "", call.integer(1)
        else:
            folder, path, mode = call.integer(0), call.path(1), call.integer(2)
        with self._in_scratch(call.thread, folder, path) as held:
            os.chmod(held, mode & 0o777)

    def _set_times(self, call: Call) -> None:
        times = call.read(call.arguments[2], 32).ljust(32, b"\0") if call.arguments[2] else None
        flags = os.O_NOFOLLOW if call.integer(3) & _NO_FOLLOW else 0
        with self._in_scratch(call.thread, call.integer(0), call.path(1), flags) as held:
            kernel.call("utimensat", CURRENT_FOLDER, held.encode(), times, 0)

    def _bind(self, call: Call) -> None:
        """The socket gets a private name. The program sees an empty file under the name that it chose."""
        name = _socket_name(call)
        if len(self._addresses) >= 2 * _MAX_SOCKETS:
            raise _refusal()
        if self._socket_folder_handle is None:
            os.mkdir(self._socket_folder, 0o700)
            self._socket_folder_handle = os.open(self._socket_folder, os.O_PATH)
        # By way of the descriptor, since a socket's name has room for only 107 bytes.
        private = f"/proc/self/fd/{self._socket_folder_handle}/{len(self._addresses)}".encode()
        with _borrowed_socket(call) as socket:
            if not name.startswith(b"\0"):
                parent, leaf = os.path.split(os.fsdecode(name))
                with self._in_scratch(call.thread, CURRENT_FOLDER, parent, os.O_DIRECTORY) as held:
                    os.close(os.open(f"{held}/{leaf}", os.O_CREAT | os.O_EXCL, 0o600))
            kernel.call("bind", socket, _AF_UNIX + private, len(_AF_UNIX + private))
        self._addresses |= {name: private, private: private}

    def _connect(self, call: Call) -> None:
        private = self._addresses.get(_socket_name(call))
        if private is None:
            raise _refusal()
        with _borrowed_socket(call) as socket, _interrupted_after(_SECONDS_TO_CONNECT):
            try:
                kernel.call("connect", socket, _AF_UNIX + private, len(_AF_UNIX + private))
            except InterruptedError:  # The listener's queue is full.
                raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN)) from None

    def close(self) -> None:
        if self._socket_folder_handle is not None:
            os.close(self._socket_folder_handle)
            self._socket_folder_handle = None
            shutil.rmtree(self._socket_folder)


def _refusal() -> OSError:
    return OSError(errno.EPERM, os.strerror(errno.EPERM))


def _socket_name(call: Call) -> bytes:
    address = call.read(call.arguments[1], min(max(call.integer(2), 0), 110))
    if not address.startswith(_AF_UNIX) or len(address) <= len(_AF_UNIX):
        raise _refusal()
    name = address.removeprefix(_AF_UNIX)
    return name if name.startswith(b"\0") else name.partition(b"\0")[0]


@contextlib.contextmanager
def _borrowed_socket(call: Call) -> Iterator[int]:
    process = procfs.number(procfs.read(call.thread, "status"), b"Tgid")
    with contextlib.ExitStack() as descriptors:
        handle = kernel.call("syscall", _PIDFD_OPEN, process, 0)
        descriptors.callback(os.close, handle)
        socket = kernel.call("syscall", _PIDFD_GETFD, handle, call.integer(0), 0)
        descriptors.callback(os.close, socket)
        yield socket


@contextlib.contextmanager
def _interrupted_after(seconds: float) -> Iterator[None]:
    """A program must not be able to make the judge wait."""
    previous = signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
