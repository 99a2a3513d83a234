"""Progress bars, on standard error and only on a terminal."""

import contextlib
import sys
import threading
from collections.abc import Iterator
from typing import Any

from judge.model.progress import OnProgress, Progress


@contextlib.contextmanager
def progress_bars() -> Iterator[OnProgress | None]:
    if not sys.stderr.isatty():
        yield None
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
