"""Keeps the answer of a slow function in the cache, so that the next start need not load what it needs."""

import contextlib
import os
import pickle
from collections.abc import Callable
from typing import TypeVar, cast

from judge.core import store

T = TypeVar("T")


def remembered(function: Callable[..., T], *arguments: object) -> T:
    """What `function(*arguments)` gives, until its file changes. Without a cache, it is just called."""
    code = os.stat(function.__code__.co_filename)
    key = store.key_of(function.__name__, code.st_size, code.st_mtime_ns, arguments)
    with contextlib.suppress(OSError):
        if saved := store.read_checked(store.cache_folder("memos") / key):
            return cast(T, pickle.loads(saved))
    answer = function(*arguments)
    with contextlib.suppress(OSError):
        store.write_checked(store.cache_folder("memos") / key, pickle.dumps(answer))
    return answer
