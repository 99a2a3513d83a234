"""Hands a program its input a token at a time, and notes what it had printed before each read."""

import re
import stat
import struct
from collections.abc import Callable

from judge.core.spool import Spool
from judge.sandbox import procfs
from judge.sandbox.facts import InputRead
from judge.sandbox.mediation.calls import MACHINE, SystemCall

_TOKEN = re.compile(rb"[ \t]*\S*(?:[ \t]*\r?\n|\s)?")
_LOOK_AHEAD = 4096
_SILENT_READS = 1000
"""After so many with nothing printed between them it gets lines, and after as many again, all it asks for."""
_MODE_AND_DEVICE_OFFSETS = {"x86_64": (24, 40), "aarch64": (16, 32)}
_PSEUDO_TERMINAL = 136 << 8


def portion(ahead: bytes, silent_reads: int) -> int | None:
    """How many of the bytes ahead one read gets. None is no limit."""
    if not ahead or silent_reads >= 2 * _SILENT_READS:
        return None
    if silent_reads >= _SILENT_READS:
        return ahead.find(b"\n") + 1 or len(ahead)
    token = _TOKEN.match(ahead)
    assert token
    return token.end()


class Pacer:
    def __init__(self, content: Spool, printed: Callable[[], int], reads: list[InputRead]) -> None:
        self._content, self._printed, self._reads = content, printed, reads
        self._silent_reads = 0

    def handle(self, call: SystemCall) -> None:
        if call.name == "read":
            self._read(call)
        elif call.name == "ioctl":  # Java reads on for as long as it is told that more is waiting.
            call.write(call.arguments[2], struct.pack("i", 0))
            call.answer(0)
        elif call.name == "fstat":
            _pose_as_terminal(call, call.arguments[1])
        elif call.name == "newfstatat" and call.integer(0) in (0, 1) and not call.path(1):
            _pose_as_terminal(call, call.arguments[2])

    def _read(self, call: SystemCall) -> None:
        position = procfs.number(b"\n" + procfs.read(call.thread, "fdinfo/0"), b"pos")
        printed = self._printed()
        self._silent_reads += 1
        if printed > (self._reads[-1].printed if self._reads else 0):
            self._reads.append(InputRead(printed, position))
            self._silent_reads = 0
        most = portion(self._content.read(position, position + _LOOK_AHEAD), self._silent_reads)
        if most is not None and most < call.arguments[2]:
            call.replace(2, most)


def _pose_as_terminal(call: SystemCall, status: int) -> None:
    """The C library then flushes a prompt before it reads. isatty() still says no, so nothing is echoed."""

    def amend(result: int) -> None:
        if result == 0:
            mode, device = _MODE_AND_DEVICE_OFFSETS[MACHINE]
            call.write(status + mode, struct.pack("I", stat.S_IFCHR | 0o620))
            call.write(status + device, struct.pack("Q", _PSEUDO_TERMINAL))

    call.on_return.append(amend)
