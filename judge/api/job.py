"""What every job begins with: the problem, and the workers to run it on."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import judge
from judge import store
from judge.api.options import Options, StrPath, as_list, check_options, overridden, rescored
from judge.errors import InternalError, UsageError, describe_os_error, did_you_mean
from judge.generation.suite import Suite, prepare
from judge.model.problem import Problem
from judge.model.progress import OnProgress, ignore_progress
from judge.model.sandbox import SandboxMode
from judge.problems import locate
from judge.problems.folder import load_folder
from judge.problems.workspace.loader import load_workspace_problem
from judge.workers.executor import Executor
from judge.workers.pool import LocalPool, core_count


def language_files(options: Options) -> tuple[Path, ...]:
    """The user's workspace's languages.yaml, or else the current folder's; then the one that was named."""
    named = options.get("languages")
    if named and not Path(named).is_file():
        raise UsageError(f"{named}: no such file")
    home = locate.own_workspace(options.get("workspace")) or Path.cwd()
    return (home / "languages.yaml", *([Path(named)] if named else []))


def load_problem(name: StrPath, options: Options) -> Problem:
    check_options(options)
    path = locate.find_problem(name, options.get("workspace"))
    files = language_files(options)
    try:
        if locate.is_in_workspace(path):
            return overridden(load_workspace_problem(path, files), options)
        from judge.problems.icpc.files import is_package, unpacked

        if not path.is_dir():
            if path.suffix.lower() not in (".zip", ".kpp"):
                raise UsageError(
                    f"{path}: a problem is an id, a folder of tests, or a package as a folder or zip"
                )
            path = unpacked(path)
        if not is_package(path):
            return overridden(load_folder(path, files), options)
        from judge.problems.icpc.package import load_package

        return overridden(load_package(path, files), options)
    except (PermissionError, FileNotFoundError, NotADirectoryError) as error:
        raise UsageError(describe_os_error(error)) from None


@contextlib.contextmanager
def workers(
    options: Options, problem: Problem | None = None, private: Sequence[StrPath] = (), sandbox: str = "auto"
) -> Iterator[Executor]:
    """`private` paths stay unreadable to programs even if they lie inside a toolchain's folders."""
    mode = options.get("sandbox") or sandbox
    if mode not in list(SandboxMode):
        raise UsageError(f"--sandbox cannot be '{mode}'{did_you_mean(mode, list(SandboxMode))}")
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


class Opened(NamedTuple):
    executor: Executor
    problem: Problem
    options: Options

    @property
    def progress(self) -> OnProgress:
        return self.options.get("progress") or ignore_progress

    def timed(self) -> Problem:
        """The problem, with its time limit settled."""
        if self.problem.derive_time is None:
            return self.problem
        from judge.grading.time_limit import with_time_limit

        return with_time_limit(self.executor, self.problem, self.progress)

    def suite(self, sets: Sequence[str] = (), tolerant: bool = False, update_hashes: bool = False) -> Suite:
        suite = prepare(self.executor, self.timed(), as_list(sets), self.progress, tolerant, update_hashes)
        return suite._replace(root=rescored(suite.root, self.problem, self.options))


@contextlib.contextmanager
def opened(
    problem: Problem, options: Options, private: Sequence[StrPath] = (), sandbox: str = "auto"
) -> Iterator[Opened]:
    with workers(options, problem, private, sandbox) as executor:
        yield Opened(executor, problem, options)
