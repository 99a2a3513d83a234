"""Where a run's reports go when no path is given, and the files that go beside them."""

import itertools
import time
from pathlib import Path

from judge.core import files, store
from judge.core.results.any import Result
from judge.core.text import slug
from judge.problems.locate import reports_folder


def claim_name(workspace: str | None, result: Result) -> Path:
    """A path of its own, without an extension, so that two runs at once never share one."""
    folder = reports_folder(workspace)
    try:
        folder.mkdir(exist_ok=True)
        return _unused(folder, result)
    except OSError:  # The folder is read-only, or full.
        return _unused(store.cache_folder("reports"), result)


def _unused(folder: Path, result: Result) -> Path:
    stem = f"{slug(result.problem).replace('.', '-')}-{result.kind}-{time.strftime('%Y%m%d-%H%M%S')}"
    for attempt in itertools.count(1):
        base = folder / (stem if attempt == 1 else f"{stem}-{attempt}")
        try:
            files.create(base.with_suffix(".json"), b"\n")  # A full disk still has room for an empty file.
        except FileExistsError:
            continue
        break
    return base
