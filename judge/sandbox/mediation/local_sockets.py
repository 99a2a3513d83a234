"""Sockets between a program's own processes, which Python's multiprocessing needs.

The program's own bind() and connect() are never made, since another thread could change the address after
a look at it. The kernel hands them to the judge, which makes a socket of its own under a private name and
puts that in place of the program's. So only a name that the same run has bound can be reached.
"""

import contextlib
import errno
import fcntl
import os
import re
import shutil
import socket
import struct
from collections.abc import Callable

from judge.sandbox import procfs
from judge.sandbox.mediation.calls import CALL_NAMES, CallData

_RECEIVE, _SEND, _ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40182103
_NOTIFICATION = struct.Struct("QIIiIQ6q")
_AT_THIS_NUMBER = 1
_AF_UNIX = struct.pack("H", socket.AF_UNIX)
_MOST_ADDRESS_BYTES = 110
_MOST_SOCKETS = 256


def _control(listener: int, request: int, argument: bytes) -> bytes:
    """Every stop of a traced program is a signal to us, and may interrupt this."""
    while True:
        with contextlib.suppress(InterruptedError):
            return fcntl.ioctl(listener, request, argument)


class _SocketCall(CallData):
    def __init__(self, listener: int) -> None:
        received = _control(listener, _RECEIVE, bytes(_NOTIFICATION.size))
        self._id, thread, _, number, _, _, *arguments = _NOTIFICATION.unpack(received)
        self._listener = listener
        super().__init__(thread, CALL_NAMES[number], arguments)

    def socket_name(self) -> bytes:
        address = self.read(self.arguments[1], min(max(self.integer(2), 0), _MOST_ADDRESS_BYTES))
        name = address.removeprefix(_AF_UNIX)
        if name == address or not name:
            raise OSError(errno.EPERM, "not a local socket's name")
        return name if name.startswith(b"\0") else name.partition(b"\0")[0]

    def replace_socket(self, made: socket.socket) -> None:
        flags = re.search(rb"flags:\s*(\d+)", procfs.read(self.thread, f"fdinfo/{self.integer(0)}"))
        if not flags:
            raise OSError(errno.EBADF, "not an open socket")
        made.setblocking(not int(flags[1], 8) & os.O_NONBLOCK)
        details = (_AT_THIS_NUMBER, made.fileno(), self.integer(0), int(flags[1], 8) & os.O_CLOEXEC)
        _control(self._listener, _ADD_DESCRIPTOR, struct.pack("QIIII", self._id, *details))

    def answer(self, error: int) -> None:
        _control(self._listener, _SEND, struct.pack("QqiI", self._id, 0, -error, 0))


class LocalSockets:
    def __init__(self, folder: str, make_empty_file: Callable[[int, str], None]) -> None:
        """`folder` is out of the program's reach. Under the name that it chose, it sees an empty file."""
        self._folder, self._make_empty_file = folder, make_empty_file
        self._folder_handle: int | None = None
        self._bound = 0
        self._addresses: dict[bytes, bytes] = {}

    def serve(self, listener: int) -> None:
        with contextlib.suppress(FileNotFoundError):  # The program was killed while it waited.
            request = _SocketCall(listener)
            try:
                with socket.socket(socket.AF_UNIX) as made:
                    made.setblocking(False)  # A program must not be able to make the judge wait.
                    if request.name == "bind":
                        made.bind(self._new_address(request))
                    elif address := self._addresses.get(request.socket_name()):
                        made.connect(address)
                    else:
                        raise OSError(errno.EPERM, "not one of the program's own sockets")
                    request.replace_socket(made)
            except OSError as error:
                request.answer(error.errno or errno.EPERM)
            else:
                request.answer(0)

    def _new_address(self, request: _SocketCall) -> bytes:
        name = request.socket_name()
        if self._bound >= _MOST_SOCKETS:
            raise OSError(errno.ENOSPC, "too many sockets")
        if not name.startswith(b"\0"):
            self._make_empty_file(request.thread, os.fsdecode(name))
        if self._folder_handle is None:
            os.mkdir(self._folder, 0o700)
            self._folder_handle = os.open(self._folder, os.O_PATH)
        self._bound += 1
        # By way of the descriptor, since an address has room for only 107 bytes.
        address = f"/proc/self/fd/{self._folder_handle}/{self._bound}".encode()
        self._addresses |= {name: address, address: address}  # getsockname() tells it the second.
        return address

    def close(self) -> None:
        if self._folder_handle is not None:
            os.close(self._folder_handle)
            shutil.rmtree(self._folder)
