"""Reading a process's time, memory and state on Linux."""

import os
import time

_FORKED_WITHOUT_EXEC = 0x40


def read(pid: int, name: str) -> bytes:
    """Empty when the process has gone."""
    try:
        descriptor = os.open(f"/proc/{pid}/{name}", os.O_RDONLY)
        try:
            return os.read(descriptor, 1 << 15)
        finally:
            os.close(descriptor)
    except OSError:
        return b""


def number(text: bytes, label: bytes) -> int:
    """The value on a 'Label: 123' line, or 0."""
    start = text.find(b"\n" + label + b":")
    return int(text[start : start + 64].split()[1]) if start >= 0 else 0


def cpu_seconds(pid: int) -> float:
    """Of all the process's threads, past and present, to the nanosecond; 0 when it has gone."""
    try:
        return time.clock_gettime(~pid << 3 | 2)
    except OSError:
        return 0.0


def process_of(thread: int) -> int:
    """0 when it has gone. Only a process's first thread has a clock by that number, which is quick to ask."""
    try:
        time.clock_gettime(~thread << 3 | 2)
    except OSError:
        return number(read(thread, "status"), b"Tgid")
    return thread


def share_of_memory(thread: int) -> int:
    """Its resident bytes, with each shared page divided among those that share it."""
    return number(read(thread, "smaps_rollup"), b"Pss") << 10


def state(thread: int) -> bytes:
    return read(thread, f"task/{thread}/stat").rpartition(b") ")[2][:1]


def has_run_exec(pid: int) -> bool:
    fields = read(pid, "stat").rpartition(b") ")[2].split()
    return bool(fields) and not int(fields[6]) & _FORKED_WITHOUT_EXEC
