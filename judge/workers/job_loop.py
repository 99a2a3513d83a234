"""A worker process: runs the jobs that the pool sends, one at a time."""

import contextlib
import fcntl
import gc
import importlib
import os
import pickle
import select
import signal
import sys
from typing import Any, NoReturn

from judge.core.errors import InternalError, JudgeError, describe_os_error
from judge.sandbox.runner import Runner
from judge.workers.executor import CallSettings


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # A stray print in a generator must not reach the pool.
    for module in (*sys.argv[3:], *(["judge.sandbox.tracer"] if sys.platform == "linux" else [])):
        importlib.import_module(module)
    gc.freeze()
    gc.enable()
    try:
        folder, name = pickle.load(requests)
        runner = Runner(folder, name)
    except (EOFError, FileNotFoundError):
        os._exit(0)

    def leave(*signalled: object) -> NoReturn:
        for number in (signal.SIGTERM, signal.SIGIO):
            signal.signal(number, signal.SIG_IGN)
        try:
            runner.close()
            # If the judge was killed, the last worker out removes the pool's folder.
            is_orphan = select.select([lifeline], [], [], 0 if signalled else 0.1)[0]
            if is_orphan and set(os.listdir(folder)) <= {"gate", "room"}:
                for entry in os.listdir(folder):
                    os.unlink(f"{folder}/{entry}")
                os.rmdir(folder)
        finally:
            os._exit(0)

    lifeline = int(sys.argv[2])
    signal.signal(signal.SIGTERM, leave)
    signal.signal(signal.SIGIO, leave)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    runner.warm_up()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while not select.select([lifeline], [], [], 0)[0]:
            replies.write(pickle.dumps(_attempt(runner, *pickle.load(requests))))
            replies.flush()
    leave()


_adopted = b""


def _adopt(runner: Runner, packed: bytes) -> None:
    """Takes on the confinement, folder and environment of the call that a job belongs to."""
    global _adopted
    if packed != _adopted:
        settings: CallSettings = pickle.loads(packed)
        runner.confine(settings.sandbox, settings.hidden)
        os.chdir(settings.folder)
        os.environ.clear()
        os.environ.update(settings.environment)
        _adopted = packed


def _attempt(
    runner: Runner, settings: bytes, job: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[bool, Any]:
    try:
        _adopt(runner, settings)
        return True, job(runner, *args, **kwargs)
    except JudgeError as error:
        return False, error
    except Exception as error:
        import traceback

        if os.environ.get("JUDGE_TRACEBACK"):
            traceback.print_exc()
        if isinstance(error, OSError):
            return False, InternalError(describe_os_error(error))
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(place.filename)}:{place.lineno}"
        return False, InternalError(f"a fault in the judge at {where}: {type(error).__name__}: {error}")
