"""Runs a program on a batch of small inputs within one confined run, each input in a fresh fork.

Starting a program costs far more than a small input does, so a fork server starts once and forks before any
of the program's own code has run. All numbers that pass are of 32 bits, in the machine's byte order.

Its standard input is three limits (microseconds of CPU for a run, bytes of output for a run, microseconds
for the batch), then for each run two lengths, the arguments, each ending in a zero byte, and the input.
For each run it prints four facts (bytes of output, microseconds of CPU, KiB of memory, bytes read), then the
output. It stops before reporting a run that ends badly, and after one that changes the working folder.
"""

import os
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from judge.core.input import Input, spool_of
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.programs.executable import Build
from judge.programs.fork_server import server_command
from judge.sandbox.facts import Command, Outcome
from judge.sandbox.runner import Runner

_LIMITS, _LENGTHS, _FACTS = struct.Struct("3I"), struct.Struct("2I"), struct.Struct("4I")
_MOST_INPUT_BYTES, _MOST_OUTPUT_BYTES, _MOST_BATCH_BYTES = MIB // 4, MIB, MIB
_MOST_RUN_SECONDS = _BATCH_SECONDS = 0.5


def run_batch(runner: Runner, built: Build, ordinary: Command, inputs: Sequence[Input]) -> list[Outcome]:
    """The outcomes of the first few inputs: as many as are small, end well, and need under half of a limit.

    `ordinary` is the command for an ordinary run on an empty input.
    """
    server = server_command(runner, built, ordinary) if len(inputs) > 1 else None
    if server is None or len(requests := list(_requests(inputs))) < 2:
        return []
    seconds = min(ordinary.cpu_seconds / 2, _MOST_RUN_SECONDS)
    limits = _LIMITS.pack(max(1, int(seconds * 1e6)), _MOST_OUTPUT_BYTES, int(_BATCH_SECONDS * 1e6))
    batch = replace(
        server,
        stdin=Spool(limits + b"".join(requests)),
        cpu_seconds=1 + _BATCH_SECONDS + seconds,
        idle_seconds=_BATCH_SECONDS,
        output_bytes=min(ordinary.output_bytes, 16 * MIB),
        forks_often=True,
    )
    try:
        printed = runner.run(batch).stdout.read(0, batch.output_bytes)
    except OSError:  # The ordinary run mends a damaged build, or says what is wrong.
        return []
    return list(_outcomes(printed, seconds, ordinary.memory_bytes // 2))[: len(requests)]


def _requests(inputs: Iterable[Input]) -> Iterator[bytes]:
    room = _MOST_BATCH_BYTES
    for given in inputs:
        stdin = spool_of(given.stdin)
        if given.files or stdin.size > min(room, _MOST_INPUT_BYTES):
            return
        arguments = b"".join(os.fsencode(word) + b"\0" for word in given.args)
        room -= _LENGTHS.size + len(arguments) + stdin.size
        yield _LENGTHS.pack(len(arguments), stdin.size) + arguments + stdin.read()


def _outcomes(printed: bytes, most_seconds: float, most_memory: int) -> Iterator[Outcome]:
    end = 0
    while (start := end + _FACTS.size) <= len(printed):
        length, microseconds, kibibytes, input_read = _FACTS.unpack_from(printed, end)
        end, seconds, memory = start + length, microseconds / 1e6, kibibytes << 10
        if end > len(printed) or seconds > most_seconds or memory > most_memory:
            return
        yield Outcome(
            0, None, seconds, seconds, memory, Spool(printed[start:end]), b"", input_read=input_read
        )
