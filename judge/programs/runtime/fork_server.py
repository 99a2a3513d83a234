"""The fork server for Python scripts: runs each input of a batch in a fresh fork of one interpreter.

It is run confined, with `python -c`; repeating.py describes the protocol. It must suit any Python 3
that the user has, and imports only what is built in, so that it hides none of the script's own modules.
"""

import _signal  # type: ignore[import-not-found]
import atexit
import gc
import os
import sys
import time

# Modules that every Python 3 has, and whose import shows nothing.
PRELOADED = (
    "argparse array bisect cmath collections copy dataclasses datetime decimal enum fractions functools "
    "heapq io itertools json math operator queue random re statistics string struct threading typing"
)
STARTING_EVENTS = ("_thread.start", "os.fork", "os.posix_spawn", "os.system", "subprocess.")
counter = globals().get("counter")  # From tracing.py, if the runs are traced.


def serve(batch: bytes) -> "list[str]":
    """Returns only in a fork, with that run's arguments."""
    microseconds, most_output, batch_microseconds = memoryview(batch)[:12].cast("I")
    deadline, files, position = time.monotonic() + batch_microseconds / 1e6, working_files(), 12
    stdin = os.open(".input", os.O_RDWR | os.O_CREAT)
    os.unlink(".input")
    os.dup2(stdin, 0)
    os.close(stdin)
    while position < len(batch) and time.monotonic() < deadline and working_files() == files:
        argument_bytes, input_bytes = memoryview(batch)[position : position + 8].cast("I")
        start = position + 8 + argument_bytes
        arguments, position = batch[position + 8 : start], start + input_bytes
        os.ftruncate(0, os.pwrite(0, batch[start:position], 0))
        os.lseek(0, 0, os.SEEK_SET)
        reader, writer = os.pipe()
        if not os.fork():
            os.dup2(writer, 1)
            os.closerange(reader, writer + 1)
            _signal.setitimer(_signal.ITIMER_PROF, microseconds / 1e6)
            return [os.fsdecode(word) for word in arguments.split(b"\0")[:-1]]
        os.close(writer)
        report(reader, most_output)
        os.close(reader)
    os._exit(0)


def report(reader: int, most_output: int) -> None:
    """Waits for a run and passes on what it did. One that ends badly ends the batch."""
    output = b""
    while piece := os.read(reader, 1 << 16):
        output += piece
        if len(output) > most_output:
            os._exit(0)
    _, status, used = os.wait3(0)
    if status:
        os._exit(0)
    kibibytes = used.ru_maxrss // 1024 if sys.platform == "darwin" else used.ru_maxrss
    microseconds, trace = int((used.ru_utime + used.ru_stime) * 1e6), counter.take_trace() if counter else b""
    facts = len(output), microseconds, kibibytes, os.lseek(0, 0, os.SEEK_CUR), len(trace)
    os.write(1, b"".join(number.to_bytes(4, sys.byteorder) for number in facts) + output + trace)


def working_files(folder: str = ".") -> object:
    return [
        (entry.name, working_files(entry.path) if entry.is_dir() else entry.stat().st_mtime_ns)
        for entry in os.scandir(folder)
    ]


def room_on_stack() -> int:
    try:
        return 1 + room_on_stack()
    except RecursionError:
        return 0


def hide_own_frames(count: int) -> None:
    """Gives the script the depth of calls that it would have without the driver's frames beneath it."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    set_limit(get_limit() + count)
    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - count,
        setrecursionlimit=lambda limit: set_limit(limit if limit == 2**31 - 1 else limit + count),
    )


def refuse_threads_and_processes() -> None:
    """Leaves them to an ordinary run: a thread would get too much stack, and a process could linger."""
    sys.addaudithook(lambda event, _: event.startswith(STARTING_EVENTS) and os._exit(1))
    for module, name in (("_thread", "start_new_thread"), ("threading", "_start_new_thread")):
        if module in sys.modules:  # Before Python 3.12, a thread's start is not audited.
            setattr(sys.modules[module], name, lambda *_: os._exit(1))


def end_at_once_if_silent(exit_hooks: int) -> None:
    """Taking the interpreter apart costs more than a small run, and shows only through hooks."""
    kinds = set(map(type, gc.get_objects()))
    if atexit._ncallbacks() == exit_hooks and not any(hasattr(kind, "__del__") for kind in kinds):
        for stream in (sys.stdout, sys.__stdout__):
            if stream and not getattr(stream, "closed", False):
                stream.flush()
        os._exit(0)
    gc.unfreeze()


if __name__ == "__main__":
    script, driver = sys.argv[1], sys.modules["__main__"]
    sys.path[0] = os.path.dirname(script)
    with open(script, "rb") as source, open(0, "rb", closefd=False) as given:
        code = counter.compile(source.read(), script) if counter else compile(source.read(), script, "exec")
        whole_batch = given.read()
    own_modules = {name.partition(".")[0] for name in os.listdir(sys.path[0])}
    for module in sorted(set(PRELOADED.split()).intersection(code.co_names) - own_modules):
        __import__(module)
    hide_own_frames(room_on_stack() - eval("room_on_stack()"))
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=script, __cached__=None, __builtins__=sys.modules["builtins"])
    hooks = atexit._ncallbacks()
    gc.freeze()  # From now on the collector sees only what is new.
    sys.argv = [script, *serve(whole_batch)]
    refuse_threads_and_processes()
    try:
        exec(code, vars(main))
    except SystemExit as ending:
        if ending.code is not None and not (isinstance(ending.code, int) and ending.code == 0):
            raise
    del main  # Only sys.modules may hold it, for its objects to be finalised in the usual order.
    end_at_once_if_silent(hooks)
