"""Runs a program on a batch of small inputs within one confined run, each input in a fresh fork.

Starting a program costs far more than a small input does, so a fork server starts once and forks before any
of the program's own code has run. All numbers that pass are of 32 bits, in the machine's byte order.

Its standard input is three limits (microseconds of CPU for a run, bytes of output for a run, microseconds
for the batch), then for each run two lengths, the arguments, each ending in a zero byte, and the input.
For each run it prints five facts (bytes of output, microseconds of CPU, KiB of memory, bytes read, bytes of
trace), the output and the trace. It stops before reporting a run that ends badly, and after one that changes
the working folder. A trace is a count of operands, those (of 64 bits), then pairs of a place and its count.
"""

import os
import struct
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core.input import Input, spool_of
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.programs.executable import Build
from judge.programs.fork_server import served_runs, server_command
from judge.sandbox.facts import Command, Outcome
from judge.sandbox.runner import Runner

_LIMITS, _LENGTHS, _FACTS = struct.Struct("3I"), struct.Struct("2I"), struct.Struct("5I")
_MOST_INPUT_BYTES, _MOST_OUTPUT_BYTES, _MOST_BATCH_BYTES = MIB // 4, MIB, MIB
_MOST_RUN_SECONDS, _MOST_TRACED_SECONDS, _BATCH_SECONDS = 0.25, 0.5, 0.5
_MOST_EMPTY_BATCHES = 6
"""A program that the server has never suited by then, as one that calls `System.exit`, does without."""
_empty_batches: Counter[str] = Counter()


class RunTrace(NamedTuple):
    """What an instrumented run did. It repeats exactly, however busy the machine is."""

    counts: dict[int, int]
    """How often each place in the program was reached. Time within a compiled library is not seen."""
    compared: frozenset[int]
    """The constants that a C or C++ program compared something with."""

    @property
    def steps(self) -> int:
        return sum(self.counts.values())

    @property
    def coverage(self) -> set[int]:
        """A feature for each place that was reached, which differs as its count doubles."""
        return {place << 6 | count.bit_length() for place, count in self.counts.items()}


def run_batch(
    runner: Runner, built: Build, ordinary: Command, inputs: Sequence[Input], traced: bool = False
) -> list[tuple[Outcome, RunTrace | None]]:
    """The outcomes of the first few inputs: as many as are small, end well, and need under half of a limit.

    `ordinary` is the command for an ordinary run on an empty input.
    """
    if _empty_batches[built.folder] >= _MOST_EMPTY_BATCHES and not served_runs[built.folder]:
        return []
    fewest = 1 if traced else 2
    server = server_command(runner, built, ordinary, traced) if len(inputs) >= fewest else None
    if server is None or len(requests := list(_requests(inputs))) < fewest:
        return []
    seconds = min(ordinary.cpu_seconds / 2, _MOST_TRACED_SECONDS if traced else _MOST_RUN_SECONDS)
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
    outcomes = list(_outcomes(printed, seconds, ordinary.memory_bytes // 2))[: len(requests)]
    served_runs[built.folder] += len(outcomes)
    _empty_batches[built.folder] += not outcomes
    return outcomes


def _requests(inputs: Iterable[Input]) -> Iterator[bytes]:
    room = _MOST_BATCH_BYTES
    for given in inputs:
        stdin = spool_of(given.stdin)
        if given.files or stdin.size > min(room, _MOST_INPUT_BYTES):
            return
        arguments = b"".join(os.fsencode(word) + b"\0" for word in given.args)
        room -= _LENGTHS.size + len(arguments) + stdin.size
        yield _LENGTHS.pack(len(arguments), stdin.size) + arguments + stdin.read()


def _outcomes(
    printed: bytes, most_seconds: float, most_memory: int
) -> Iterator[tuple[Outcome, RunTrace | None]]:
    end = 0
    while (start := end + _FACTS.size) <= len(printed):
        length, microseconds, kibibytes, input_read, trace_bytes = _FACTS.unpack_from(printed, end)
        end, seconds, memory = start + length + trace_bytes, microseconds / 1e6, kibibytes << 10
        if end > len(printed) or seconds > most_seconds or memory > most_memory:
            return
        output, trace = Spool(printed[start : start + length]), _trace(printed[start + length : end])
        yield Outcome(0, None, seconds, seconds, memory, output, b"", input_read=input_read), trace


def _trace(sent: bytes) -> RunTrace | None:
    if len(sent) % 8 != 4:
        return None
    view = memoryview(sent)
    middle = 4 + 8 * view[:4].cast("I")[0]
    pairs = view[middle:].cast("I").tolist()
    return RunTrace(dict(zip(pairs[::2], pairs[1::2], strict=True)), frozenset(view[4:middle].cast("q")))
