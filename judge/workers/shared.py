"""Workers that serve any number of calls."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Self

from judge.core import cache
from judge.core.errors import UsageError, did_you_mean
from judge.core.sandbox import SandboxMode
from judge.workers.executor import Executor
from judge.workers.pool import WorkerPool, core_count

if TYPE_CHECKING:
    from judge.workers.cluster import ClusterPool

_started_early: list[WorkerPool] = []


@contextlib.contextmanager
def head_start(*preload: str) -> Iterator[None]:
    """Forks a worker for the next `Workers`. It loads its code while the command goes on loading its own."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # `Workers` meets the error again, if it is ever needed.
            pool = stack.enter_context(contextlib.closing(WorkerPool()))
            _started_early.append(pool.grow(1, fixes_hashes=False, preload=preload))
        yield


class Workers:
    """Worker processes to pass as `workers=`, so that many calls pay for starting them once.

    `sandbox` is the default for calls that name none. Each call keeps its own private paths.
    """

    fixes_hashes = True

    def __init__(
        self, jobs: int | None = None, sandbox: str | None = None, scheduler: str | None = None
    ) -> None:
        if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
            raise UsageError(f"jobs must be a whole number, 1 or more, not {jobs!r}")
        if sandbox and sandbox not in list(SandboxMode):
            raise UsageError(f"--sandbox cannot be '{sandbox}'{did_you_mean(sandbox, list(SandboxMode))}")
        self.sandbox = SandboxMode(sandbox) if sandbox else None
        self._closed = False
        with contextlib.ExitStack() as resources:
            resources.enter_context(cache.lease())
            self._pool: WorkerPool | ClusterPool
            if scheduler:
                from judge.workers import cluster  # Seldom used, so not paid for at each start.

                self._pool = cluster.ClusterPool(scheduler, jobs)
            else:
                pool = _started_early.pop() if _started_early else WorkerPool()
                self._pool = pool.grow(jobs or core_count(), self.fixes_hashes)
            resources.callback(self._pool.close)
            self._resources = resources.pop_all()

    @contextlib.contextmanager
    def executor(
        self, sandbox: SandboxMode, private: Iterable[str | os.PathLike[str]] = ()
    ) -> Iterator[Executor]:
        """For one call. `private` paths stay unreadable even if they lie inside a toolchain's folders."""
        if self._closed:
            raise UsageError("these workers have been closed")
        paths = tuple(os.fspath(path) for path in private)
        with contextlib.closing(self._pool.executor(sandbox, paths)) as executor:
            yield executor

    def close(self) -> None:
        """Abandons unfinished work, and leaves no process or scratch folder."""
        self._closed = True
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()


class WorkersWithoutPython(Workers):
    """For a problem with no Python code of its own, so that forks with any hash seed will do."""

    fixes_hashes = False
