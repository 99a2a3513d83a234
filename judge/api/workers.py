"""The workers that a job runs on."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import judge
from judge import store
from judge.errors import (
    InternalError,
    describe_os_error,
)
from judge.model.problem import Problem
from judge.model.sandbox import SandboxMode
from judge.options import Options, StrPath
from judge.problems import locate
from judge.workers.executor import Executor
from judge.workers.pool import LocalPool, core_count


@contextlib.contextmanager
def workers(
    options: Options,
    problem: Problem | None = None,
    private: Sequence[StrPath] = (),
    sandbox: SandboxMode = SandboxMode.AUTO,
) -> Iterator[Executor]:
    """`private` paths stay unreadable to programs even if they lie inside a toolchain's folders."""
    mode = SandboxMode(options.get("sandbox") or sandbox)
    homes = {
        locate.bundled_workspace(),
        *([Path(problem.workspace)] if problem and problem.workspace else []),
    }
    secrets = [home / name for home in homes for name in ("cases", "generators", "reference", "reports")]
    secrets += [
        Path(judge.__file__).parent,
        store.cache_home(),
        locate.reports_folder(options.get("workspace")),
    ]
    secrets += [*map(Path, private), *([Path(problem.folder)] if problem else [])]
    try:
        executor: Executor
        if address := options.get("scheduler"):
            from judge.workers.cluster import Cluster

            executor = Cluster(address, options.get("jobs"), mode)
        else:
            executor = LocalPool(options.get("jobs") or core_count(), mode, tuple(map(str, secrets)))
        with contextlib.closing(executor):
            yield executor
    except OSError as error:
        raise InternalError(describe_os_error(error)) from None
