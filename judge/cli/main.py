"""The entry point: every error ends as one message and an exit code."""

import os
import sys

from judge.cli.parser import find_command, parse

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
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    command, words = find_command(sys.argv[1:] if argv is None else argv)

    import contextlib
    import gc
    import signal

    from judge.core.errors import JudgeError, describe_os_error
    from judge.core.text import printable
    from judge.workers.process import head_start

    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with head_start(_FIRST_JOBS[command]) if command in _FIRST_JOBS else contextlib.nullcontext():
            arguments = parse(command, words)
            code: int = arguments.run_command(arguments)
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
