"""The paths in a system call, and what the call would do with each."""

import os
from enum import Enum, auto
from typing import NamedTuple

from judge.sandbox.mediation.calls import CURRENT_FOLDER, SystemCall

_TEMPORARY_FILE = 0o20000000


class Intent(Enum):
    READ = auto()
    WRITE = auto()
    UPDATE = auto()
    """Opened for both, and not emptied."""
    LOOK = auto()
    """Asked about, but not opened."""
    REMOVE = auto()
    MAKE_FOLDER = auto()
    ENTER_FOLDER = auto()
    OTHER = auto()


class PathUse(NamedTuple):
    argument: int
    path: str
    intent: Intent


_OPENING = ("open", "openat")
_INTENTS = {
    **dict.fromkeys((*_OPENING, "execve", "statfs", "readlink", "readlinkat", "rmdir"), (Intent.OTHER,)),
    **dict.fromkeys(("mknod", "mknodat", "symlink", "symlinkat"), (Intent.OTHER,)),
    **dict.fromkeys(("stat", "lstat", "newfstatat", "statx"), (Intent.LOOK,)),
    **dict.fromkeys(("access", "faccessat", "faccessat2"), (Intent.LOOK,)),
    **dict.fromkeys(("creat", "truncate"), (Intent.WRITE,)),
    **dict.fromkeys(("unlink", "unlinkat"), (Intent.REMOVE,)),
    **dict.fromkeys(("mkdir", "mkdirat"), (Intent.MAKE_FOLDER,)),
    **dict.fromkeys(("rename", "renameat", "renameat2", "link", "linkat"), (Intent.REMOVE, Intent.WRITE)),
    "chdir": (Intent.ENTER_FOLDER,),
}
PATH_CALLS = frozenset(_INTENTS)
_AFTER_A_FOLDER = {name for name in PATH_CALLS if name.endswith(("at", "at2"))} - {"stat", "lstat", "creat"}
_AFTER_A_FOLDER.add("statx")


def path_uses(call: SystemCall) -> list[PathUse]:
    """Leaves out paths that start from an open folder: that folder has been dealt with."""
    uses = []
    has_folders = call.name in _AFTER_A_FOLDER
    index = 1 if call.name.startswith("symlink") else 0  # A link's target is only text.
    for intent in _INTENTS[call.name]:
        folder = CURRENT_FOLDER
        if has_folders:
            folder, index = call.integer(index), index + 1
        path = call.path(index)
        if path.startswith("/") or (path and folder == CURRENT_FOLDER):
            is_opening = call.name in _OPENING
            uses.append(PathUse(index, path, _of_flags(call.integer(index + 1)) if is_opening else intent))
        index += 1
    return uses


def _of_flags(flags: int) -> Intent:
    if flags & (os.O_DIRECTORY | os.O_PATH | _TEMPORARY_FILE):
        return Intent.OTHER
    if flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL | os.O_APPEND):
        return Intent.WRITE
    return Intent.UPDATE if flags & os.O_RDWR else Intent.READ
