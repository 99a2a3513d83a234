"""Bytes of any length, held in memory while small and in a file beyond that."""

import os
import tempfile
from collections.abc import Iterator
from typing import IO, Self

from judge.core.text import decode

CHUNK = 1 << 18
KEPT_OUTPUT = 4000
_IN_MEMORY = 4 << 20


class Spool:
    def __init__(self, data: bytes = b"") -> None:
        self._data: bytes | bytearray = data
        self._file: IO[bytes] | None = None
        self.size = len(data)

    @classmethod
    def of_file(cls, source: str | int) -> Self:
        """Reads a path, or takes over a descriptor."""
        spool = cls()
        file = open(source, "rb", buffering=0)  # noqa: SIM115 - a large file stays open with the spool
        spool.size = os.fstat(file.fileno()).st_size
        if spool.size > _IN_MEMORY:
            spool._file = file
        else:
            with file:
                spool._data = file.readall()
            spool.size = len(spool._data)
        return spool

    def append(self, data: bytes) -> None:
        self.size += len(data)
        if self._file is None and self.size > _IN_MEMORY:
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            data, self._data = bytes(self._data) + data, b""
        if self._file is not None:
            write_all(self._file.fileno(), data)
        elif not self._data:
            self._data = data
        else:
            if isinstance(self._data, bytes):
                self._data = bytearray(self._data)
            self._data += data

    def read(self, start: int = 0, end: int | None = None) -> bytes:
        end = self.size if end is None else min(end, self.size)
        if self._file is None:
            return bytes(self._data[start:end])
        return os.pread(self._file.fileno(), max(0, end - start), start)

    def chunks(self, start: int = 0, end: int | None = None) -> Iterator[bytes]:
        end = self.size if end is None else end
        for offset in range(start, end, CHUNK):
            yield self.read(offset, min(offset + CHUNK, end))

    def copy_to(self, descriptor: int) -> None:
        for chunk in self.chunks():
            write_all(descriptor, chunk)

    def __del__(self) -> None:
        if self._file is not None:
            self._file.close()


def write_all(descriptor: int, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(descriptor, view) :]


def excerpt(spool: Spool, most: int = KEPT_OUTPUT) -> str:
    shown = decode(spool.read(0, most))
    return shown + " …" if spool.size > most else shown
