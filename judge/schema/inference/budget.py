"""A limit on the CPU time of inference. It only ever gives up, so it never changes what is learned."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


class OutOfBudgetError(Exception):
    pass


class Budget:
    def __init__(self, seconds: float) -> None:
        self._deadline = time.thread_time() + seconds

    def check(self) -> None:
        if time.thread_time() > self._deadline:
            raise OutOfBudgetError

    def within(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self.check()
            yield item
