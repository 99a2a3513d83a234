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
        code, (modules, runs) = compile(source.read(), script, "exec"), eval(plan.read())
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
        if os.wait()[1]:
            break
        os.write(1, b".")
        if time.monotonic() > deadline:
            break
    os._exit(0)


def has_nothing_left_to_do() -> bool:
    """Whether taking the interpreter apart, which costs more than the run, could print nothing more."""
    threading = sys.modules.get("threading")
    return (
        sys.stdout is sys.__stdout__
        and "atexit" not in sys.modules
        and (threading is None or threading.active_count() == 1)
        and not any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))
    )


if __name__ == "__main__":
    script_code, driver = fork_for_each_run(), sys.modules["__main__"]
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = sys.argv[0]
    exec(script_code, vars(main))  # type: ignore[arg-type]
    if has_nothing_left_to_do():
        sys.stdout.flush()
        os._exit(0)
