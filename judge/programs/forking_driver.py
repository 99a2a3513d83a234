"""Run confined, with `python -c`, by repeating.py. Each fork goes on to be the script, and ends as it would.

A run that leaves nothing behind hands its fork on to the next, since forking costs more than a small run.
It prints one byte for each run that succeeded. It must suit any Python 3 that the user has.
"""

import atexit
import gc
import io
import os
import resource
import sys
import time

_RENEWED = ("argv", "stdin", "stdout", "__stdin__", "__stdout__")
_KEEP_STATE = {"decimal", "gc", "os", "threading"}
"""A script can change these in ways that their attributes do not show."""


class Driver:
    def __init__(self) -> None:
        self.script = sys.argv[1]
        sys.path[0] = os.path.dirname(self.script)
        with open(self.script, "rb") as source, open(0, "rb", closefd=False) as plan:
            self.code = compile(source.read(), self.script, "exec")
            self.modules, self.runs, self.most_seconds, self.most_memory = eval(plan.read())
        for name in self.modules:
            __import__(name)
        self.report, self.deadline = os.dup(1), time.monotonic() + 1
        self.encoding = sys.stdout.encoding, sys.stdout.errors, "\n"
        self.has_exit_hook = False
        self.watch_exit_hooks()
        gc.freeze()  # From now on the collector sees only the script's own objects.

    def watch_exit_hooks(self) -> None:
        """Some installations use `atexit` as they start, so its being loaded says nothing of the script."""
        register = atexit.register

        def noting(*args: object, **keywords: object) -> object:
            self.has_exit_hook = True
            return register(*args, **keywords)  # type: ignore[arg-type]

        vars(atexit)["register"] = noting

    def fork(self) -> int:
        """Returns only in a fork, with the index of its first run."""
        index = 0
        while index < len(self.runs) and time.monotonic() < self.deadline:
            if not os.fork():
                return index
            _, status, used = os.wait3(0)
            if (
                status
                or used.ru_utime + used.ru_stime > self.most_seconds
                or used.ru_maxrss > self.most_memory
            ):
                break
            os.write(self.report, b".")
            while os.path.exists(f".{index}.out"):
                index += 1
        os._exit(0)

    def run_from(self, first: int) -> None:
        """The parent reports the last of these runs, once it has seen how the fork ended."""
        module_count, before = len(sys.modules), self.state()
        for index in range(first, len(self.runs)):
            self.run(index)
            if self.has_exit_hook or not can_end_at_once(module_count):
                return
            sys.stdout.flush()
            del sys.modules["__main__"]
            gc.collect()
            sys.stdout.flush()
            used = resource.getrusage(resource.RUSAGE_SELF)
            if (
                index + 1 == len(self.runs)
                or time.monotonic() > self.deadline
                or used.ru_utime + used.ru_stime > self.most_seconds / 4
                or used.ru_maxrss > self.most_memory
                or _KEEP_STATE.intersection(self.modules)
                or self.state() != before
            ):
                os._exit(0)
            os.write(self.report, b".")

    def state(self) -> object:
        names = ("builtins", "sys", *self.modules)
        return [dict(vars(sys.modules[name]), **dict.fromkeys(_RENEWED)) for name in names]

    def run(self, index: int) -> None:
        given = f".{index}.in"
        open_as(0, given if os.path.exists(given) else os.devnull, os.O_RDONLY)
        open_as(1, f".{index}.out", os.O_WRONLY | os.O_CREAT)
        stdin = io.TextIOWrapper(open(0, "rb", closefd=False), *self.encoding)  # noqa: SIM115
        stdout = io.TextIOWrapper(open(1, "wb", closefd=False), *self.encoding)  # noqa: SIM115
        vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)
        sys.argv = [self.script, *self.runs[index]]
        if "random" in self.modules:
            sys.modules["random"].seed()
        main = sys.modules["__main__"] = type(sys)("__main__")
        main.__file__ = self.script
        try:
            exec(self.code, vars(main))
        except SystemExit as ending:
            if ending.code not in (None, 0):
                raise


def open_as(descriptor: int, path: str, flags: int) -> None:
    opened = os.open(path, flags)
    if opened != descriptor:  # The last run may have closed it.
        os.dup2(opened, descriptor)
        os.close(opened)


def can_end_at_once(modules_before: int) -> bool:
    """Whether only the script's own objects could still print. Taking all apart costs more than the run."""
    threading = sys.modules.get("threading")
    return (
        sys.stdout is sys.__stdout__
        and len(sys.modules) == modules_before
        and (threading is None or threading.active_count() == 1)
    )


if __name__ == "__main__":
    driver, this_module = Driver(), sys.modules["__main__"]
    driver.run_from(driver.fork())
