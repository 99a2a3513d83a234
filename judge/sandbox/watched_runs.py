"""Runs that note which files a program uses, and what they show."""

import dataclasses

from judge.core import text
from judge.sandbox.facts import Command, FileResult, Outcome, Redirection, Stop
from judge.sandbox.runner import Runner

_SECONDS_TO_SHOW_HABITS = 1.0
"""Programs open their files first. One that then finds no input often spins."""


def watch_briefly(
    runner: Runner, command: Command, redirection: Redirection | None, paced: bool = False
) -> Outcome:
    seconds = min(command.cpu_seconds, _SECONDS_TO_SHOW_HABITS)
    return runner.run(
        dataclasses.replace(command, redirection=redirection, cpu_seconds=seconds, observed=True, paced=paced)
    )


def watch(runner: Runner, command: Command, redirection: Redirection) -> Outcome:
    """To the end, unless the start has shown that it lacks a file."""
    outcome = watch_briefly(runner, command, redirection)
    was_cut_short = outcome.stopped is Stop.CPU and command.cpu_seconds > _SECONDS_TO_SHOW_HABITS
    if not was_cut_short or (files_read(outcome, FileResult.MISSING) and not redirection.input_name):
        return outcome
    return runner.run(dataclasses.replace(command, redirection=redirection, observed=True, paced=False))


def takes_the_test(runner: Runner, command: Command, outcome: Outcome) -> bool:
    """Whether it reads the test from where it is. Waiting for a key after the last output is not that."""
    if not outcome.input_read or not files_read(outcome, FileResult.MISSING):
        return bool(outcome.input_read) or is_given_files(command)
    paced = watch_briefly(runner, command, Redirection(), paced=True)
    return not (paced.reads and paced.reads[0] == (paced.stdout.size, 0))


def is_given_files(command: Command) -> bool:
    """Whether the problem puts the test in a named file."""
    return bool(command.files) and not command.stdin.size


def files_read(outcome: Outcome, result: FileResult) -> list[str]:
    """Leaves out those that the program had itself written."""
    paths, written = [], set()
    for use in outcome.file_uses:
        if use.writing:
            written.add(use.path)
        elif use.result is result and use.path not in written:
            paths.append(use.path)
    return paths


def quoted(path: str) -> str:
    printable = text.printable(path.encode("utf-8", "replace").decode())
    return f"'{text.one_line(printable, 200)}'"
