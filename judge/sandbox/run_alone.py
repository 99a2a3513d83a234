"""Lets one worker run a program while the others wait."""

import fcntl
import os


class RunAloneLock:
    """A readers-writer lock over two files. The gate keeps a waiting writer from starving."""

    def __init__(self, folder: str) -> None:
        self._gate = os.open(f"{folder}/gate", os.O_RDWR | os.O_CREAT)
        self._room = os.open(f"{folder}/room", os.O_RDWR | os.O_CREAT)

    def enter(self, alone: bool) -> None:
        fcntl.flock(self._gate, fcntl.LOCK_EX)
        fcntl.flock(self._room, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        fcntl.flock(self._gate, fcntl.LOCK_UN)

    def leave(self) -> None:
        fcntl.flock(self._room, fcntl.LOCK_UN)
