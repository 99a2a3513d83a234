"""Keeps the answer of a slow function in the cache, so that the next start need not load what it needs."""

import contextlib
import os
from collections.abc import Callable
from typing import Any

from judge.core import store


def remembered(function: Callable[..., object], *arguments: object) -> Any:
    """What `function(*arguments)` gives, as JSON has it. Without a cache, the function is just called."""
    code = os.stat(function.__code__.co_filename)
    key = store.key_of(function.__name__, code.st_size, code.st_mtime_ns, arguments)
    with contextlib.suppress(OSError):
        if (saved := store.read_record(store.cache_folder("answers") / key)) is not None:
            return saved
    answer = function(*arguments)
    with contextlib.suppress(OSError):
        store.write_record(store.cache_folder("answers") / key, answer)
    return answer
