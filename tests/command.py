"""Two ways to run the command. Each gives its exit code, standard output and standard error."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import warnings
from unittest import mock

from judge.commands.main import main

LAUNCHER = (sys.executable, "-m", "judge")


def in_new_process(words, stdin, env, launcher):
    done = subprocess.run(
        [*launcher, *words], input=stdin, capture_output=True, env=os.environ | env, timeout=300
    )
    return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")


def in_this_process(words):
    """Calls the entry point, which spares the start of Python and of the workers."""
    with contextlib.ExitStack() as stack:
        streams = {
            name: stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", newline=""))
            for name in ("stdin", "stdout", "stderr")
        }
        stack.enter_context(mock.patch.multiple(sys, **streams))
        stack.enter_context(warnings.catch_warnings(action="default", category=UserWarning))
        stack.callback(signal.signal, signal.SIGTERM, signal.getsignal(signal.SIGTERM))
        try:
            code = main(words)
        except SystemExit as leaving:
            code = leaving.code or 0
        for stream in streams.values():
            stream.seek(0)
        return code, streams["stdout"].read(), streams["stderr"].read()
