"""Thin calls into Linux that the standard library lacks."""

import contextlib
import ctypes
import fcntl
import os
import struct
from collections.abc import Callable

from judge.sandbox import syscalls

_libc = ctypes.CDLL(None, use_errno=True)
_ptrace = _libc["ptrace"]
_ptrace.argtypes = [ctypes.c_long] * 4
_Argument = int | bytes | ctypes.Array[ctypes.c_char] | None

PR_SET_DUMPABLE = 4
PR_SET_SECCOMP = 22
PR_CAPBSET_DROP = 24
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
_NEW_LISTENER, _WAIT_THROUGH_SIGNALS = 8, 32
_CLOSE_ON_EXEC_AND_ALLOW_SEALING, _ADD_SEALS, _SEAL_SIZE_AND_CONTENT = 3, 1033, 14


def call(function: str, *arguments: _Argument) -> int:
    """Calls a C library function, and raises OSError when it returns -1."""
    words = [ctypes.c_long(argument) if isinstance(argument, int) else argument for argument in arguments]
    result: int = getattr(_libc, function)(*words)
    if result == -1:
        code = ctypes.get_errno()
        raise OSError(code, f"{function}: {os.strerror(code)}")
    return result


def ptrace(request: int, thread: int, address: int, data: int) -> None:
    """Made several times in every run, so its argument types are declared once."""
    if _ptrace(request, thread, address, data) == -1:
        code = ctypes.get_errno()
        raise OSError(code, f"ptrace: {os.strerror(code)}")


def prctl(option: int, first: int = 0, second: _Argument = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def buffer(content: int | bytes) -> ctypes.Array[ctypes.c_char]:
    return ctypes.create_string_buffer(content)


def exchange_registers(request: int, thread: int, register_set: int, content: bytes) -> bytes:
    """Gets or sets a stopped thread's registers."""
    registers = buffer(content)
    call(
        "ptrace",
        request,
        thread,
        register_set,
        buffer(struct.pack("PN", ctypes.addressof(registers), len(content))),
    )
    return registers.raw[: len(content)]


def sealed_file(fill: Callable[[int], None]) -> int:
    """A file in memory that cannot be changed. Python builds for old C libraries lack os.memfd_create."""
    descriptor = call("memfd_create", b"input", _CLOSE_ON_EXEC_AND_ALLOW_SEALING)
    fill(descriptor)
    fcntl.fcntl(descriptor, _ADD_SEALS, _SEAL_SIZE_AND_CONTENT)
    return descriptor


def install_filter(program: bytes) -> None:
    instructions = buffer(program)
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    prctl(PR_SET_SECCOMP, 2, struct.pack("HP", len(program) // 8, ctypes.addressof(instructions)))


def install_filter_with_listener(program: bytes) -> int | None:
    """The descriptor on which the filter's requests arrive. None under another sandbox that has one."""
    instructions = buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(instructions))
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    for flags in (_NEW_LISTENER | _WAIT_THROUGH_SIGNALS, _NEW_LISTENER):  # The first needs Linux 5.19.
        with contextlib.suppress(OSError):
            return call("syscall", syscalls.SECCOMP[os.uname().machine], 1, flags, header)
    install_filter(program)
    return None


def drop_capabilities() -> None:
    """After this, root is an ordinary user, and no program that it runs gains anything back."""
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    for capability in range(64):
        try:
            prctl(PR_CAPBSET_DROP, capability)
        except OSError:  # Past the last capability, or an ordinary user with none to drop.
            break
    call("capset", struct.pack("Ii", 0x20080522, 0), bytes(24))
