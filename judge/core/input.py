"""What a program is given for one run, and how far that is trusted."""

import os
from dataclasses import replace
from enum import StrEnum

from judge.core.record import record
from judge.core.spool import Spool


@record
class File:
    """Test data on disk. A cluster sends it by its digest."""

    path: str


NO_FILE = File(os.devnull)
"""Stands for an answer that is not known, or an input that is yet to be made."""

Content = bytes | File | Spool
"""A `Spool` stays within the worker that made it."""


def spool_of(content: Content) -> Spool:
    if isinstance(content, Spool):
        return content
    return Spool.of_file(content.path) if isinstance(content, File) else Spool(content)


class Basis(StrEnum):
    """Why an input is taken to be legal, the surest reason first."""

    WRITTEN = "written"
    """A person wrote it as a test, or wrote the `read` that accepts it."""
    VALIDATOR = "validator"
    GENERATOR = "generator"
    STATEMENT = "statement"
    SAMPLES = "samples"
    """It keeps to everything that the known inputs show."""
    BEYOND_SAMPLES = "beyond-samples"

    @property
    def is_guess(self) -> bool:
        return self in (Basis.STATEMENT, Basis.SAMPLES, Basis.BEYOND_SAMPLES)


@record
class Input:
    stdin: Content = b""
    args: tuple[str, ...] = ()
    files: tuple[tuple[str, Content], ...] = ()
    """Placed in the working folder. A name that ends with a slash makes a folder."""
    case_bytes: tuple[int, ...] = ()
    """The length of each of its cases, if they are known."""
    origin: str = ""
    """The test or file that it is, or was made from; empty for a random input."""
    basis: Basis = Basis.WRITTEN

    def opened(self) -> "Input":
        """With its files read, for one that several programs are to be given."""
        files = tuple((name, spool_of(content)) for name, content in self.files)
        return replace(self, stdin=spool_of(self.stdin), files=files)

    def read(self) -> bytes:
        """All of standard input."""
        return self.stdin if isinstance(self.stdin, bytes) else spool_of(self.stdin).read()
