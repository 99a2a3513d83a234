"""Where work is sent: local cores or a cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from judge.core.sandbox import SandboxMode

if TYPE_CHECKING:
    from judge.sandbox.runner import Runner

P = ParamSpec("P")
R = TypeVar("R")


class CallSettings(NamedTuple):
    """What travels with every job, because a worker may serve several calls."""

    sandbox: SandboxMode
    hidden: tuple[str, ...]
    folder: str
    environment: dict[str, str]


class Executor(Protocol):
    slots: int
    """How many jobs run at once."""

    def submit(
        self, job: "Callable[Concatenate[Runner, P], R]", *args: P.args, **kwargs: P.kwargs
    ) -> Future[R]:
        """Calls a module-level function in a worker, with the worker's runner and plain data."""

    def close(self) -> None:
        """Abandons unfinished work, and ends the programs that it started."""


def in_order(
    executor: Executor, job: Callable[..., R], calls: Iterable[tuple[Any, ...]]
) -> Generator[R, None, None]:
    """Results in the order of the calls, which are drawn only as workers come free."""
    ahead: deque[Future[R]] = deque()
    try:
        for arguments in calls:
            ahead.append(executor.submit(job, *arguments))
            if len(ahead) > executor.slots:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        for future in ahead:
            future.cancel()
