"""Modes and times. Landlock does not guard them, so the judge sets them in the program's place.

Letting the program's own call through after a look at its path would not do: another thread could change
the path in between. Here the file is taken hold of first, and then checked and changed as one object.
"""

import contextlib
import errno
import os
import struct
from collections.abc import Callable, Iterator

from judge.sandbox import kernel
from judge.sandbox.mediation.calls import CURRENT_FOLDER, SystemCall

_NO_FOLLOW = 0x100


class ScratchFiles:
    def __init__(self, scratch_path: str, translate: Callable[[str], str]) -> None:
        """`translate` says where a path in a temporary folder really lies."""
        self._root, self._translate = scratch_path, translate

    def set_attribute(self, call: SystemCall) -> None:
        """The program's own call is never made."""
        try:
            self._set(call)
        except OSError as error:
            call.answer(-(error.errno or errno.EPERM))
        else:
            call.answer(0)

    def _set(self, call: SystemCall) -> None:
        if call.name == "fchmod":
            folder, path, value = call.integer(0), "", 1
        elif call.name.endswith("at"):
            folder, path, value = call.integer(0), call.path(1), 2
        else:
            folder, path, value = CURRENT_FOLDER, call.path(0), 1
        flags = os.O_NOFOLLOW if call.name == "utimensat" and call.integer(3) & _NO_FOLLOW else 0
        with self._held(call.thread, folder, path, flags) as held:
            if "chmod" in call.name:
                os.chmod(held, call.integer(value) & 0o777)
            else:
                kernel.call("utimensat", CURRENT_FOLDER, held.encode(), _times(call, value), 0)

    def make_empty_file(self, thread: int, path: str) -> None:
        parent, name = os.path.split(path)
        with self._held(thread, CURRENT_FOLDER, parent, os.O_DIRECTORY) as held:
            os.close(os.open(f"{held}/{name}", os.O_CREAT | os.O_EXCL, 0o600))

    @contextlib.contextmanager
    def _held(self, thread: int, folder: int, path: str, flags: int) -> Iterator[str]:
        """A name that the program cannot point elsewhere, for a file that is in the scratch folder."""
        if path.startswith("/"):
            seen_from_here = f"/proc/{thread}/root{self._translate(path)}"
        else:
            start = f"/proc/{thread}/cwd" if folder == CURRENT_FOLDER else f"/proc/{thread}/fd/{folder}"
            seen_from_here = f"{start}/{path}" if path else start
        handle = os.open(seen_from_here, os.O_PATH | flags)
        try:
            held = f"/proc/self/fd/{handle}"
            real = os.readlink(held)
            if not real.startswith(f"{self._root}/") and not (real == self._root and flags & os.O_DIRECTORY):
                raise OSError(errno.EPERM, "outside the scratch folder")
            yield held
        finally:
            os.close(handle)


def _times(call: SystemCall, argument: int) -> bytes | None:
    """As two pairs of seconds and nanoseconds. The older calls lose their fractions. None is now."""
    if not call.arguments[argument]:
        return None
    given = call.read(call.arguments[argument], 32).ljust(32, b"\0")
    if call.name == "utimensat":
        return given
    accessed, modified = struct.unpack_from("2q" if call.name == "utime" else "q8xq", given)
    return struct.pack("4q", accessed, 0, modified, 0)
