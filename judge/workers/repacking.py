"""Turns a rar or 7z file into a tar file. The C library that parses them runs confined."""

import ctypes.util
import importlib.util
import os
import sys

from judge.core import text
from judge.core.archive import ArchiveError
from judge.core.sandbox import SandboxMode
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.sandbox.causes import cause_of_end
from judge.sandbox.facts import Access, Command
from judge.sandbox.runner import Runner
from judge.workers.shared import WorkersWithoutPython

_MARKS = (b"Rar!\x1a\x07", b"7z\xbc\xaf\x27\x1c")
_MOST_HEADER_BYTES = 4096
_SCRIPT = """
import io, sys, tarfile
sys.path.append(sys.argv[1])
import libarchive
room, most_files = map(int, sys.argv[2:])
try:
    with libarchive.fd_reader(0) as entries, tarfile.open(fileobj=sys.stdout.buffer, mode="w|") as tar:
        for number, entry in enumerate(entries, 1):
            member = tarfile.TarInfo(str(entry.pathname or "file"))
            member.size = entry.size or 0
            room -= member.size
            if room < 0 or number > most_files:
                sys.exit(3 if room < 0 else 4)
            if entry.isreg:
                tar.addfile(member, io.BytesIO(b"".join(entry.get_blocks(1 << 16))))
except libarchive.ArchiveError as error:
    sys.exit(error.msg or "it is damaged")
"""


def readable(data: bytes, most_bytes: int, most_files: int) -> bytes:
    """`data` in a form that core/archive.py reads. Only a rar or 7z file is changed."""
    if not data.startswith(_MARKS):
        return data
    with WorkersWithoutPython(1) as workers, workers.executor(SandboxMode.AUTO) as executor:
        return executor.submit(_repack_job, data, most_bytes, most_files).result()


def _repack_job(runner: Runner, data: bytes, most_bytes: int, most_files: int) -> bytes:
    library = os.environ.get("LIBARCHIVE") or ctypes.util.find_library("archive")
    binding = importlib.util.find_spec("libarchive")
    if not (library and binding and binding.origin):
        raise ArchiveError("rar and 7z files need the system's libarchive, which is not installed")
    packages = os.path.dirname(os.path.dirname(binding.origin))
    command = Command(
        argv=(sys.executable, "-IS", "-c", _SCRIPT, packages, str(most_bytes), str(most_files)),
        # The library drops a name that the locale cannot spell.
        env={"LIBARCHIVE": library, "LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"},
        access=Access((sys.prefix, sys.base_prefix, packages, library), 8 * MIB, MIB),
        cpu_seconds=20,
        idle_seconds=5,
        memory_bytes=512 * MIB + 2 * most_bytes,
        output_bytes=most_bytes + _MOST_HEADER_BYTES * (most_files + 3),
        stdin=Spool(data),
    )
    outcome = runner.run(command)
    if outcome.succeeded:
        return outcome.stdout.read()
    if outcome.exit_code in (3, 4):
        limit = f"{text.size(most_bytes)} unpacked" if outcome.exit_code == 3 else f"{most_files:,} files"
        raise ArchiveError(f"it holds more than the limit of {limit}")
    cause = text.decode(outcome.stderr).strip().rpartition("\n")[2] or cause_of_end(outcome, command)
    raise ArchiveError(f"it is not a readable archive ({text.one_line(cause)})")
