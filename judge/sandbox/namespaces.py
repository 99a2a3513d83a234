"""A private view of the machine, where the kernel lets this user have one."""

import os
import struct

from judge.sandbox import kernel
from judge.sandbox.scratch import most_files

_USER, _PID, _MOUNT, _NETWORK, _IPC = 0x10000000, 0x20000000, 0x20000, 0x40000000, 0x08000000
_READ_ONLY, _NO_SUID, _NO_DEVICES, _PRIVATE = 1, 2, 4, 1 << 18
_MOUNT_SETATTR, _AT_FDCWD, _AT_RECURSIVE = 442, -100, 0x8000


def enter() -> None:
    """The next child of this process is the first process of the new PID namespace."""
    user, group = os.geteuid(), os.getegid()
    kernel.call("unshare", _USER | _PID | _MOUNT | _NETWORK | _IPC)
    for name, line in (
        ("setgroups", "deny"),
        ("uid_map", f"{user} {user} 1"),
        ("gid_map", f"{group} {group} 1"),
    ):
        with open(f"/proc/self/{name}", "wb", buffering=0) as file:
            file.write(line.encode())


def mount_view(scratch: str, scratch_bytes: int) -> None:
    """Makes every mount read-only, then adds a /proc of its own and a scratch folder of bounded size."""
    attributes = struct.pack("QQQQ", _READ_ONLY | _NO_SUID, 0, _PRIVATE, 0)
    kernel.call("syscall", _MOUNT_SETATTR, _AT_FDCWD, b"/", _AT_RECURSIVE, attributes, len(attributes))
    kernel.call("mount", b"proc", b"/proc", b"proc", _READ_ONLY | _NO_SUID | _NO_DEVICES | 8, None)
    options = f"size={scratch_bytes},nr_inodes={most_files(scratch_bytes)},mode=700".encode()
    kernel.call("mount", b"tmpfs", os.fsencode(scratch), b"tmpfs", _NO_SUID | _NO_DEVICES, options)
