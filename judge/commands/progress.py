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


def _progress_lines() -> OnProgress:
    started = time.monotonic()
    due = _FIRST_LINE_SECONDS

    def show(step: Progress) -> None:
        nonlocal due
        elapsed = time.monotonic() - started
        if step.unit in ("student", "program") and elapsed >= due:
            due = elapsed + min(elapsed, _LONGEST_SILENCE)
            words = f"judge: {step.stage}: {step.done} of {step.total} after {elapsed:.0f} s  {step.note}"
            print(printable(words.rstrip()), file=sys.stderr, flush=True)

    return show


@contextlib.contextmanager
def progress_bars() -> Iterator[OnProgress]:
    if not sys.stderr.isatty():
        yield _progress_lines()
        return
    from tqdm import tqdm

    bars: list[Any] = []
    lock = threading.Lock()
    is_over = False

    def show(step: Progress) -> None:
        with lock:
            if is_over:
                return
            if bars and bars[0].desc != step.stage:
                bars.pop().close()
            if not bars:
                shape = "{desc} ..." if step.total is None and not step.done else None
                bars.append(
                    tqdm(
                        desc=step.stage,
                        total=step.total,
                        unit=step.unit,
                        leave=False,
                        bar_format=shape,
                        smoothing=0.05,
                    )
                )
            bars[0].set_postfix_str(step.note, refresh=False)
            bars[0].update(min(step.done, step.total or step.done) - bars[0].n)

    try:
        yield show
    finally:
        with lock:
            is_over = True
            for bar in bars:
                bar.close()
