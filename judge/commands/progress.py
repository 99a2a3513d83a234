"""Progress on standard error: bars on a terminal, and for a batch a line now and then in a log."""

import contextlib
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any

from judge.core.progress import OnProgress, Progress
from judge.core.text import printable

_FIRST_LINE_SECONDS, _LONGEST_SILENCE = 3.0, 30.0
_BAR_SECONDS = 0.2


def _progress_lines() -> OnProgress:
    started = time.monotonic()
    due = _FIRST_LINE_SECONDS

    def show(step: Progress) -> None:
        nonlocal due
        elapsed = time.monotonic() - started
        if step.unit in ("student", "program") and elapsed >= due:
            due = elapsed + min(elapsed, _LONGEST_SILENCE)
            total = "" if step.total is None else f" of {step.total}"
            words = f"judge: {step.stage}: {step.done}{total} after {elapsed:.0f} s  {step.note}"
            print(printable(words.rstrip()), file=sys.stderr, flush=True)

    return show


@contextlib.contextmanager
def progress_bars() -> Iterator[OnProgress]:
    if not sys.stderr.isatty():
        yield _progress_lines()
        return
    bar = _Bar()
    try:
        yield bar.show
    finally:
        bar.close()


class _Bar:
    """It appears after a moment, so a short command never loads tqdm."""

    def __init__(self) -> None:
        self._lock, self._delay = threading.RLock(), threading.Timer(_BAR_SECONDS, self._appear)
        self._step: Progress | None = None
        self._bar: Any = None
        self._is_due = self._is_over = False

    def show(self, step: Progress) -> None:
        with self._lock:
            if self._step is None:
                self._delay.start()
            self._step = step
            if self._is_due and not self._is_over:
                self._draw(step)

    def _appear(self) -> None:
        with self._lock:
            assert self._step
            self._is_due = True
            self.show(self._step)

    def _draw(self, step: Progress) -> None:
        from tqdm import tqdm  # Slow to load.

        if self._bar is None or self._bar.desc != step.stage:
            self._clear()
            shape = "{desc} ..." if step.total is None and not step.done else None
            self._bar = tqdm(
                desc=step.stage,
                total=step.total,
                unit=step.unit,
                leave=False,
                bar_format=shape,
                smoothing=0.05,
            )
        self._bar.set_postfix_str(step.note, refresh=False)
        self._bar.update(min(step.done, step.total or step.done) - self._bar.n)

    def _clear(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def close(self) -> None:
        self._delay.cancel()
        with self._lock:
            self._is_over = True
            self._clear()
