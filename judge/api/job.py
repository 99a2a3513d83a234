"""What every job begins with: the problem, and the workers to run it on."""

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.api.overrides import rescored
from judge.api.workers import workers
from judge.core.options import Options, StrPath, as_list
from judge.core.problem import Problem
from judge.core.progress import OnProgress, ignore_progress
from judge.core.sandbox import SandboxMode
from judge.problems.generation.prepare import prepare
from judge.workers.executor import Executor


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

    def prepared(
        self, sets: Sequence[str] = (), tolerant: bool = False, update_hashes: bool = False
    ) -> Problem:
        problem = prepare(self.executor, self.timed(), as_list(sets), self.progress, tolerant, update_hashes)
        return dataclasses.replace(problem, tests=rescored(problem.tests, self.problem, self.options))


@contextlib.contextmanager
def opened(
    problem: Problem,
    options: Options,
    private: Sequence[StrPath] = (),
    sandbox: SandboxMode = SandboxMode.AUTO,
) -> Iterator[Opened]:
    with workers(options, problem, private, sandbox) as executor:
        yield Opened(executor, problem, options)
