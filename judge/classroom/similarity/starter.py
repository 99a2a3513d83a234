"""Reads the code that a whole class was given."""

from collections.abc import Sequence
from pathlib import Path

from judge.core.errors import UsageError, describe_os_error
from judge.core.results.grade import SourceText
from judge.core.text import MIB, decode_typed
from judge.programs.snapshot import walk_files


def read_starter(paths: str | Path | Sequence[str | Path], encoding: str | None = None) -> list[SourceText]:
    """Each path is a file, or a folder of them."""
    sources = []
    try:
        for path in map(Path, [paths] if isinstance(paths, str | Path) else paths):
            for file in [path / name for name in walk_files(path)] if path.is_dir() else [path]:
                if file.stat().st_size > MIB:
                    raise UsageError(f"{file}: a file of starter code may be at most 1 MiB")
                sources.append(SourceText(file.name, decode_typed(file.read_bytes(), encoding)))
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    return sources
