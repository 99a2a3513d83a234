"""What every job begins with: the problem, and the workers to run it on."""

import contextlib
import dataclasses
import os
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import judge
from judge.commands.overrides import rescored
from judge.core import store
from judge.core.comparison import ComparisonKind
from judge.core.errors import InternalError, describe_os_error
from judge.core.options import Options, StrPath, as_list
from judge.core.problem import Problem
from judge.core.progress import OnProgress, ignore_progress
from judge.core.sandbox import SandboxMode
from judge.problems import locate
from judge.problems.generation.prepare import prepare
from judge.workers.executor import Executor
from judge.workers.shared import Workers, WorkersWithoutPython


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
        from judge.grading.time_limit import with_time_limit  # Few problems need it.

        return with_time_limit(self.executor, self.problem, self.progress)

    def prepared(
        self, sets: Sequence[str] = (), tolerant: bool = False, update_hashes: bool = False
    ) -> Problem:
        problem = prepare(self.executor, self.timed(), as_list(sets), self.progress, tolerant, update_hashes)
        rules, doubts = problem.rules, []
        if rules.checker.comparison.kind == ComparisonKind.NUMBERS:
            from judge.checking.numbers import with_wording, wording_doubts  # Only that checker needs it.

            rules = with_wording(rules, [*self.problem.tests, *problem.tests])
            doubts = wording_doubts(rules) if rules != problem.rules else []
        tests = rescored(problem.tests, self.problem, self.options)
        return dataclasses.replace(problem, rules=rules, tests=tests, warnings=(*problem.warnings, *doubts))


@contextlib.contextmanager
def opened(
    problem: Problem,
    options: Options,
    private: Sequence[StrPath] = (),
    sandbox: SandboxMode = SandboxMode.AUTO,
) -> Iterator[Opened]:
    """`private` paths stay unreadable to programs even if they lie inside a toolchain's folders.

    `sandbox` is the default. It is REQUIRED wherever programs may be other people's, as a package's are.
    """
    shared, usual = options.get("workers"), SandboxMode.REQUIRED if problem.is_package else sandbox
    mode = SandboxMode(options.get("sandbox") or (shared and shared.sandbox) or usual)
    homes = {locate.bundled_workspace(), *map(Path, filter(None, [problem.workspace]))}
    secrets = [home / name for home in homes for name in ("cases", "generators", "reference", "reports")]
    secrets += [
        Path(judge.__file__).parent,
        store.cache_home(),
        locate.reports_folder(options.get("workspace")),
    ]
    secrets += map(Path, [*private, problem.folder])
    try:
        with contextlib.ExitStack() as stack:
            kind = Workers if problem.has_python else WorkersWithoutPython
            pool = shared or stack.enter_context(kind(options.get("jobs"), mode, options.get("scheduler")))
            yield Opened(stack.enter_context(pool.executor(mode, secrets)), problem, options)
    except OSError as error:
        raise InternalError(describe_os_error(error)) from None


def seed_or_new(given: int | None) -> int:
    return int.from_bytes(os.urandom(3), "big") if given is None else given


def warn_of(notes: Sequence[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=4)
