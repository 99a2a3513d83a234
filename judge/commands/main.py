"""The entry point: every error ends as one message and an exit code."""

import os
import sys


def _restart_if_needed() -> None:
    """Sets what only a new interpreter can: UTF-8 for file names, and the hash seed that workers inherit."""
    wanted = {"PYTHONHASHSEED": "0"} if sys.platform == "linux" else {}
    options = []
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        wanted["PYTHONUTF8"], options = "1", ["-X", "utf8"]
    if options or not wanted.items() <= os.environ.items():
        os.execve(sys.executable, [sys.executable, *options, *sys.orig_argv[1:]], os.environ | wanted)


def main(argv: list[str] | None = None) -> int:
    if os.name == "nt":
        print("judge needs Linux or macOS. On Windows, run it inside WSL: `wsl --install`.", file=sys.stderr)
        return 2
    is_own_process = argv is None and sys.argv[0].endswith(("judge", "judge/__main__.py"))
    if is_own_process and not {"-h", "--help", "--version"}.intersection(sys.argv):
        _restart_if_needed()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    from judge.commands.usage import find_command  # Not before the restart, which would load it twice.

    command, words = find_command(sys.argv[1:] if argv is None else argv)

    # These wait until now, so that --help is instant.
    import gc
    import signal
    import warnings

    if is_own_process:
        gc.set_threshold(50_000)  # Imports make many objects and no garbage.
    from judge.core.errors import JudgeError, describe_os_error
    from judge.core.text import printable
    from judge.sandbox.backends import start_trial
    from judge.workers.process import allow_forking, can_fork

    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if is_own_process:
        allow_forking()
    try:
        if command in ("run", "grade", "stress", "ports") and can_fork():
            start_trial()
        from judge.commands.command_line import execute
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
