"""judge listen"""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

from judge.commands.command_line import Call, Subcommand
from judge.commands.output import say
from judge.core.options import Option
from judge.core.text import count, one_line
from judge.problems.listener import Listener, Received

DEFAULT_PORT = 10043
"""One of those that the extension tries without being told."""


def main(
    call: Call,
    folder: Annotated[str, Option("DIR", "where problems go (default: here)")] = ".",
    *,
    port: Annotated[int, Option("N", f"on 127.0.0.1 (default: {DEFAULT_PORT})", most=65535)] = DEFAULT_PORT,
    once: Annotated[bool, Option(None, "stop after one problem, or one whole contest")] = False,
) -> int:
    batches: list[str] = []

    def report(received: Received) -> None:
        problem = received.problem
        done = count(len(problem.tests), "test") if received.is_new else "already there"
        say(f"{received.folder}: {one_line(problem.name)} ({done})")
        for note in problem.notes:
            say(f"  note: {note}")
        sys.stdout.flush()
        batches.append(problem.batch)
        if once and batches.count(problem.batch) >= problem.batch_size:
            listener.shutdown()

    listener = Listener(
        Path(folder), port, report, lambda why: say(f"refused a request: {why}", to_stderr=True)
    )
    with listener, contextlib.suppress(KeyboardInterrupt):
        say(f"Listening on port {listener.server_port}. Click Competitive Companion's button; Ctrl-C stops.")
        sys.stdout.flush()
        listener.serve_forever(poll_interval=0.1)
    return 0


COMMAND = Subcommand((), main)
