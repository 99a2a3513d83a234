"""The entry point: every error ends as one message and an exit code."""

import gc
import os
import sys

_GRADING_JOBS = ("judge.grading.jobs", "judge.grading.judged_program")


def _only_grades(words: list[str]) -> bool:
    """Whether it seems to grade on files. If the problem has Python all the same, workers start afresh."""
    is_plain = {"--explain", "--watch", "--batch", "--read"}.isdisjoint(words)
    return is_plain and len(words) > 1 and words[0] in ("run", "grade") and os.path.exists(words[1])


def _restart_if_needed(fixes_hashes: bool) -> None:
    """Sets what only a new interpreter can: UTF-8 for file names, and the hash seed that forks inherit."""
    wanted = {"PYTHONHASHSEED": "0"} if fixes_hashes and sys.platform == "linux" else {}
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
    is_working = is_own_process and {"-h", "--help", "--version"}.isdisjoint(sys.argv)
    only_grades = is_working and _only_grades(sys.argv[1:])
    if is_working:
        _restart_if_needed(fixes_hashes=not only_grades)
        gc.set_threshold(50_000)  # Imports make many objects and no garbage.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    from judge.commands.usage import find_command  # Not before the restart, which would load it twice.

    command, words = find_command(sys.argv[1:] if argv is None else argv)

    # These wait until now, so that --help is instant.
    import contextlib
    import signal
    import warnings

    from judge.core.errors import JudgeError, describe_os_error
    from judge.core.text import printable
    from judge.workers.process import allow_forking, can_fork
    from judge.workers.shared import head_start

    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if is_own_process:
        allow_forking()
    try:
        with head_start(*_GRADING_JOBS) if only_grades and can_fork() else contextlib.nullcontext():
            from judge.commands.command_line import execute
            from judge.commands.output import warn

            warnings.showwarning = lambda message, *place: warn(message)
            code = execute(command, words)
        sys.stdout.flush()
        if is_own_process:
            sys.stderr.flush()
            os._exit(code)  # Spares the interpreter taking every module apart.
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
