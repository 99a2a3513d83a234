"""The entry point: every error ends as one message and an exit code."""

import os
import sys

from judge.commands.usage import find_command

_FIRST_JOBS = {
    "grade": "judge.grading.chunks",
    "run": "judge.grading.chunks",
    "ports": "judge.grading.chunks",
    "stress": "judge.search.rounds",
    "solve": "judge.problems.generation.reference",
    "validate": "judge.problems.generation.reference",
}
"""For the commands whose start-up shows, the module that a worker will need first."""


def main(argv: list[str] | None = None) -> int:
    if os.name == "nt":
        print("judge needs Linux or macOS. On Windows, run it inside WSL: `wsl --install`.", file=sys.stderr)
        return 2
    if argv is None and sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        # Names outside ASCII would be unusable, and only a new start can change that.
        os.execve(
            sys.executable,
            [sys.executable, "-X", "utf8", *sys.orig_argv[1:]],
            os.environ | {"PYTHONUTF8": "1"},
        )
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    command, words = find_command(sys.argv[1:] if argv is None else argv)

    # These wait until now, so that --help is instant.
    import contextlib
    import gc
    import signal
    import warnings

    from judge.core.errors import JudgeError, describe_os_error
    from judge.core.text import printable
    from judge.workers.process import head_start

    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with head_start(_FIRST_JOBS[command]) if command in _FIRST_JOBS else contextlib.nullcontext():
            from judge.commands.command_line import execute  # It loads while the worker starts.
            from judge.commands.output import warn

            warnings.showwarning = lambda message, *place: warn(message)
            code = execute(command, words)
        sys.stdout.flush()
        gc.freeze()  # Spares the interpreter a last collection of everything.
        return code
    except JudgeError as error:
        message, code = str(error), error.exit_code
    except KeyboardInterrupt:
        message, code = "interrupted", 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 141
    except OSError as error:
        message, code = describe_os_error(error), 3
    except Exception as error:  # Python's own exit code, 1, would read as a rejected candidate.
        if os.environ.get("JUDGE_TRACEBACK"):
            raise
        message, code = f"a fault in the judge: {error!r}. Set JUDGE_TRACEBACK=1 to see where", 3
    print(printable(f"judge: {message}"), file=sys.stderr)
    return code
