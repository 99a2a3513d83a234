"""The workers that a job runs on."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import judge
from judge.core import store
from judge.core.errors import InternalError, describe_os_error
from judge.core.options import Options, StrPath
from judge.core.problem import Problem
from judge.core.sandbox import SandboxMode
from judge.problems import locate
from judge.workers.executor import Executor
from judge.workers.shared import Workers


@contextlib.contextmanager
def workers(
    options: Options,
    problem: Problem | None = None,
    private: Sequence[StrPath] = (),
    sandbox: SandboxMode = SandboxMode.AUTO,
) -> Iterator[Executor]:
    """`private` paths stay unreadable to programs even if they lie inside a toolchain's folders."""
    shared = options.get("workers")
    mode = SandboxMode(options.get("sandbox") or (shared and shared.sandbox) or sandbox)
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
        with contextlib.ExitStack() as stack:
            pool = shared or stack.enter_context(Workers(options.get("jobs"), mode, options.get("scheduler")))
            yield stack.enter_context(pool.executor(mode, secrets))
    except OSError as error:
        raise InternalError(describe_os_error(error)) from None
