"""Run confined, with `python -c`, by repeating.py. Each fork goes on to be the script, and ends as it would.

It prints one byte for each run that succeeded. It must suit any Python 3 that the user has.
"""

import gc
import os
import sys
import time


def fork_for_each_run() -> object:
    """Returns the script's code, and only in a fork."""
    script = sys.argv[1]
    sys.path[0] = os.path.dirname(script)
    with open(script, "rb") as source, open(0, "rb", closefd=False) as plan:
        code = compile(source.read(), script, "exec")
        modules, runs, most_seconds, most_memory = eval(plan.read())
    for name in modules:
        __import__(name)
    gc.freeze()  # From now on the collector sees only the script's own objects.
    deadline = time.monotonic() + 1
    for index, args in enumerate(runs):
        if not os.fork():
            given = f".{index}.in"
            os.dup2(os.open(given if os.path.exists(given) else os.devnull, os.O_RDONLY), 0)
            os.dup2(os.open(f".{index}.out", os.O_WRONLY | os.O_CREAT), 1)
            sys.argv[:] = [script, *args]
            return code
        _, status, used = os.wait3(0)
        if status or used.ru_utime + used.ru_stime > most_seconds or used.ru_maxrss > most_memory:
            break
        os.write(1, b".")
        if time.monotonic() > deadline:
            break
    os._exit(0)


def run_as_main(code: object) -> None:
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = sys.argv[0]
    try:
        exec(code, vars(main))  # type: ignore[arg-type]
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise


def can_end_at_once(modules_before: int) -> bool:
    """Whether only the script's own objects could still print. Taking all apart costs more than the run."""
    threading = sys.modules.get("threading")
    return (
        sys.stdout is sys.__stdout__
        and len(sys.modules) == modules_before
        and "atexit" not in sys.modules
        and (threading is None or threading.active_count() == 1)
    )


if __name__ == "__main__":
    script_code, driver = fork_for_each_run(), sys.modules["__main__"]
    module_count = len(sys.modules)
    run_as_main(script_code)
    if can_end_at_once(module_count):
        sys.stdout.flush()
        del sys.modules["__main__"]
        gc.collect()
        sys.stdout.flush()
        os._exit(0)
