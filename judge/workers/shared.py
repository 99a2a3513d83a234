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


class Workers:
    """Worker processes to pass as `workers=`, so that many calls pay for starting them once.

    `sandbox` is the default for calls that name none. Each call keeps its own private paths.
    """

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
                self._pool = WorkerPool(jobs or core_count())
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
