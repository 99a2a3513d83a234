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
from typing import TYPE_CHECKING, Any, NoReturn

from judge.core.errors import InternalError, JudgeError, describe_os_error
from judge.workers.executor import CallSettings

if TYPE_CHECKING:
    from judge.sandbox.runner import Runner

_LIFELINE = 3
"""The descriptor of a pipe that the judge holds open for as long as it lives."""


def serve(folder: str, name: str, *preload: str) -> NoReturn:
    """It gets ready for its first job by importing the modules in `preload`."""
    os.setsid()
    for inherited in map(int, os.listdir("/proc/self/fd" if sys.platform == "linux" else "/dev/fd")):
        if inherited > _LIFELINE:
            os.closerange(inherited, inherited + 1)
    os.set_inheritable(_LIFELINE, False)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # A stray print in a generator must not reach the pool.
    if not preload:  # It may never be needed, and until then leaves the cores to those that are.
        select.select([requests.fileno(), _LIFELINE], [], [])
    from judge.sandbox.runner import Runner

    try:
        runner = Runner(folder, name)
    except FileNotFoundError:  # The pool has closed already.
        os._exit(0)

    def leave(*signalled: object) -> NoReturn:
        for number in (signal.SIGTERM, signal.SIGIO):
            signal.signal(number, signal.SIG_IGN)
        try:
            runner.close()
            # If the judge was killed, the last worker out removes the pool's folder.
            is_orphan = select.select([_LIFELINE], [], [], 0 if signalled else 0.1)[0]
            if is_orphan and set(os.listdir(folder)) <= {"gate", "room"}:
                for entry in os.listdir(folder):
                    os.unlink(f"{folder}/{entry}")
                os.rmdir(folder)
        finally:
            os._exit(0)

    signal.signal(signal.SIGTERM, leave)
    signal.signal(signal.SIGIO, leave)
    fcntl.fcntl(_LIFELINE, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(_LIFELINE, fcntl.F_SETFL, os.O_ASYNC)
    if preload:
        warm_up(runner, *preload)
    gc.freeze()
    gc.enable()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while not select.select([_LIFELINE], [], [], 0)[0]:
            replies.write(pickle.dumps(_attempt(runner, *pickle.load(requests))))
            replies.flush()
    leave()


def warm_up(runner: "Runner", *modules: str) -> None:
    with contextlib.suppress(OSError, JudgeError):  # A job meets the error again, and reports it.
        _ = runner.sandbox
    for module in modules:
        importlib.import_module(module)


_adopted = b""


def _adopt(runner: "Runner", packed: bytes) -> None:
    """Takes on the confinement, folder and environment of the call that a job belongs to."""
    global _adopted
    if packed != _adopted:
        settings: CallSettings = pickle.loads(packed)
        runner.confine(settings.sandbox, settings.hidden)
        os.chdir(settings.folder)
        os.environ.clear()
        os.environ.update(settings.environment)
        _adopted = packed


def _attempt(runner: "Runner", settings: bytes, packed: bytes) -> tuple[bool, Any]:
    try:
        _adopt(runner, settings)
        job, args, kwargs = pickle.loads(packed)
        return True, job(runner, *args, **kwargs)
    except JudgeError as error:
        return False, error
    except Exception as error:
        import traceback  # Slow to load, and seldom needed.

        if os.environ.get("JUDGE_TRACEBACK"):
            traceback.print_exc()
        if isinstance(error, OSError):
            return False, InternalError(describe_os_error(error))
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(place.filename)}:{place.lineno}"
        return False, InternalError(f"a fault in the judge at {where}: {type(error).__name__}: {error}")
