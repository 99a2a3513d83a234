"""Runs the jobs that make test files, on all cores, unless the cache holds what they made."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.core import store
from judge.core.errors import ProblemError, WorkerDiedError
from judge.core.input import File
from judge.core.progress import OnProgress, Progress
from judge.workers.executor import Executor

Product = tuple[list[bytes], list[str]]
"""What a job returns: the contents of its files, and any faults that did not stop it."""


class FileRequest(NamedTuple):
    name: str
    key: str
    """A digest of all that the result depends on."""
    args: tuple[object, ...]


class Stored(NamedTuple):
    files: list[File]
    faults: list[str]


def made_once(
    executor: Executor, job: Callable[..., Product], work: Sequence[FileRequest], progress: OnProgress
) -> list[Stored]:
    known = {each.key: _stored(each.key) for each in work}
    missing = [each for each in work if known[each.key] is None]
    pending = [executor.submit(job, *each.args) for each in missing]
    for done, each in enumerate(missing):
        progress(Progress("generating", done, len(missing), "test", each.name))
        try:
            contents, faults = pending.pop(0).result()
        except (ProblemError, WorkerDiedError) as error:
            for future in pending:
                future.cancel()
            place = "" if each.name in str(error) else f"{each.name}: while generating it, "
            raise ProblemError(f"{place}{error}") from None
        paths = [store.put_blob(content) for content in contents]
        store.write_record(store.cache_folder("generated") / each.key, [[p.name for p in paths], faults])
        known[each.key] = Stored([File(str(path)) for path in paths], faults)
    return [stored for each in work if (stored := known[each.key])]


def _stored(key: str) -> Stored | None:
    digests, faults = store.read_record(store.cache_folder("generated") / key) or ([], [])
    paths = [store.find_blob(digest) for digest in digests]
    return Stored([File(str(path)) for path in paths], faults) if paths and all(paths) else None
