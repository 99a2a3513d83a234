"""Makes many calls in one process, since starting one costs far more than a small call does."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.input import Input
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.sandbox.facts import Command, Outcome
from judge.sandbox.runner import Runner

_SECONDS = 1.0
_MOST_CALL_BYTES = MIB // 4
_FAILED = b"!"
_MANY, _BLOCK = 2000, 256
"""Of so many calls, a driver may write the results in blocks of lines, which is quicker."""


def results_of(runner: Runner, ordinary: Command, calls: Sequence[bytes]) -> list[bytes | None]:
    """What is printed for the first few calls: as many as the process gets through. None if one failed.

    A call may leave something behind for the next, so a result can pass a function but never fail one.
    """
    results: list[bytes | None] = []
    if len(calls) > _MANY:
        results, outcome = _run(runner, ordinary, calls, "many")
        if outcome.succeeded:
            return results
        del results[-1:]  # The call that ended the process lies somewhere in the block that was not written.
        calls = calls[len(results) :][:_BLOCK]
    return results + _run(runner, ordinary, calls)[0]


def run_calls(runner: Runner, rules: Rules, ordinary: Command, inputs: Sequence[Input]) -> list[Outcome]:
    """As `repeating.run_batch`: the outcomes of the first few inputs, as far as they end well."""
    if not rules.function or rules.drivers or len(inputs) < 2:
        return []
    calls = []
    for given in inputs:
        call = given.read()
        is_call = call.endswith(b"\n") and call.count(b"\n") == len(rules.function.arguments)
        if given.args or given.files or not is_call or len(call) > _MOST_CALL_BYTES:
            break
        calls.append(call)
    if len(calls) < 2:
        return []
    results, whole = _run(runner, ordinary, calls)
    seconds, outcomes = whole.cpu_seconds / len(calls), []
    for call, result in zip(calls, results, strict=False):
        if result is None:
            break
        output = Spool(result + b"\n")
        outcomes.append(
            Outcome(0, None, seconds, seconds, whole.memory_bytes, output, b"", input_read=len(call))
        )
    return outcomes


def _run(
    runner: Runner, ordinary: Command, calls: Sequence[bytes], mode: str = "each"
) -> tuple[list[bytes | None], Outcome]:
    batch = replace(
        ordinary,
        argv=(*ordinary.argv, mode),
        stdin=Spool(b"".join(calls)),
        cpu_seconds=min(ordinary.cpu_seconds, _SECONDS),
        idle_seconds=_SECONDS,
        output_bytes=16 * MIB,
    )
    outcome = runner.run(batch)
    *lines, _ = outcome.stdout.read(0, batch.output_bytes).split(b"\n")
    results = [None if line == _FAILED else line for line in lines[: len(calls)]]
    if len(results) < len(calls) and not outcome.succeeded:
        results.append(None)
    return results, outcome
