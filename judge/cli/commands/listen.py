"""judge listen"""

import contextlib
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from judge.cli.output import say
from judge.core.text import count, one_line

if TYPE_CHECKING:
    from judge.problems.listener import Received

DEFAULT_PORT = 10043
"""One of those that the extension tries without being told."""


def define_listen(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", nargs="?", default=".", help="where problems go (default: here)"
    )
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, metavar="N", help=f"on 127.0.0.1 (default: {DEFAULT_PORT})"
    )
    parser.add_argument("--once", action="store_true", help="stop after one problem, or one whole contest")


def run_listen(arguments: Namespace) -> int:
    from judge.problems.listener import Listener

    batches: list[str] = []

    def report(received: "Received") -> None:
        problem = received.problem
        done = count(len(problem.tests), "test") if received.is_new else "already there"
        say(f"{received.folder}: {one_line(problem.name)} ({done})")
        for note in problem.notes:
            say(f"  note: {note}")
        sys.stdout.flush()
        batches.append(problem.batch)
        if arguments.once and batches.count(problem.batch) >= problem.batch_size:
            listener.shutdown()

    listener = Listener(
        Path(arguments.folder),
        arguments.port,
        report,
        lambda why: say(f"refused a request: {why}", to_stderr=True),
    )
    with listener, contextlib.suppress(KeyboardInterrupt):
        say(f"Listening on port {listener.server_port}. Click Competitive Companion's button; Ctrl-C stops.")
        sys.stdout.flush()
        listener.serve_forever(poll_interval=0.1)
    return 0
