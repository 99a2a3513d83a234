"""judge run"""

import os
import select
import stat
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from judge.api.run import NoTestsError, run
from judge.cli import flags
from judge.cli.output import say, show
from judge.core.errors import UsageError, describe_os_error, did_you_mean
from judge.core.options import Topic
from judge.core.results.run import RunResult

_PIPE_SECONDS = 1.0
_TEST_FOLDERS = ("tests", "test", "samples", "sample", ".cph")


def define_run(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", help="a source file, an executable, or a folder that holds one program")
    add(
        "tests",
        nargs="?",
        metavar="TESTS",
        help="a folder of tests, or - to type or paste an input (default: the tests beside SOURCE)",
    )
    add("--answer", dest="answer_file", metavar="FILE", help="the answer to what you type, paste or pipe")
    add("--save", action="store_true", help="keep what you type, paste or pipe as a test beside SOURCE")
    add("--watch", action="store_true", help="run again on each save, the last failing test first")
    flags.add_options(parser, Topic.INPUTS, Topic.JUDGING, Topic.RUNNING)


def run_run(arguments: Namespace) -> int:
    if not os.path.exists(arguments.source):  # Said now, and not after something has been pasted.
        raise UsageError(
            f"{arguments.source}: no such file or folder{did_you_mean(arguments.source, os.listdir())}"
        )
    wants_paste = arguments.tests == "-" or arguments.save or arguments.answer_file
    if arguments.tests == "-":
        arguments.tests = None
    pasted = _pasted(arguments) if wants_paste else _piped(arguments)
    failing: list[str] = []

    def once(**given: Any) -> int:
        nonlocal pasted
        try:
            result: RunResult = flags.call(run, arguments, first=failing, **pasted, **given)
        except NoTestsError as lack:
            say(f"judge: {lack}, so standard input is its input", to_stderr=True)
            pasted = _pasted(arguments)
            return once(**given)
        if result.saved:  # From now on it is one of the tests.
            pasted, arguments.save = {}, False
        if not result.compile_failure:
            failing[:] = [each.name for each in result.runs if each.is_rejected][:1]
        show(result)
        return result.exit_code

    if not arguments.watch:
        return once()
    from judge.cli.watch import watch

    source = Path(arguments.source)
    folders = [arguments.tests] if arguments.tests else [source.parent / name for name in _TEST_FOLDERS]
    return watch(arguments, [source, *folders], lambda workers: once(workers=workers))


def _piped(arguments: Namespace) -> dict[str, bytes]:
    """An input that is redirected or piped is meant for the program. A pipe that stays silent is not."""
    if sys.stdin is None or arguments.tests:
        return {}
    mode = os.fstat(sys.stdin.fileno()).st_mode
    if not (stat.S_ISREG(mode) or stat.S_ISFIFO(mode)):
        return {}
    if not select.select([sys.stdin], [], [], _PIPE_SECONDS)[0]:
        say(
            "judge: nothing has come on standard input; to wait for it, put - after the source",
            to_stderr=True,
        )
        return {}
    data = sys.stdin.buffer.read()
    return {"stdin": data} if data else {}


def _pasted(arguments: Namespace) -> dict[str, bytes]:
    pasted = {}
    if arguments.answer_file:
        try:
            pasted["answer"] = Path(arguments.answer_file).read_bytes()
        except OSError as error:
            raise UsageError(describe_os_error(error)) from None
    is_typed = sys.stdin is not None and sys.stdin.isatty()
    if is_typed:
        say("Type or paste the input, then press Ctrl-D on an empty line:", to_stderr=True)
    pasted["stdin"] = sys.stdin.buffer.read() if sys.stdin else b""
    if arguments.save and not pasted["stdin"].strip():
        raise UsageError("--save: the input is empty")
    if is_typed and arguments.save and not arguments.answer_file:
        say("Now its answer, then Ctrl-D (Ctrl-D alone saves the input with no answer):", to_stderr=True)
        if (answer := sys.stdin.buffer.read()).strip():
            pasted["answer"] = answer
    return pasted
