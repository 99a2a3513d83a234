"""Finds a package's folder, unpacking it first if it is a zip."""

import os
import re
import shutil
from pathlib import Path

from judge import store
from judge.errors import UsageError

MAX_BYTES = 8 << 30
MAX_FILES = 200_000


def is_package(folder: Path) -> bool:
    has_data = (folder / "data" / "secret").is_dir() or (folder / "data" / "sample").is_dir()
    return has_data or (folder / "problem.yaml").is_file()


def entries(folder: Path) -> list[Path]:
    """In the format's order, without the names that it says to ignore."""
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted(path for path in found if not re.match(r"[.-]|__MACOSX$|__pycache__$", path.name))


def inside(path: Path, package: Path) -> Path:
    """A package may come from anyone, so its links must not lead to the user's files."""
    if not path.resolve().is_relative_to(package.resolve()):
        raise UsageError(f"{path}: this link leads outside the package")
    return path


def unpacked(path: Path) -> Path:
    """The folder that a zip holds, kept in the cache by the zip's digest."""
    from judge import archive

    target = store.cache_folder("packages") / store.file_digest(path)[:40]
    record = target.with_suffix(".json")
    with store.locked(target):
        if store.read_record(record) != _listing(target):
            shutil.rmtree(target, ignore_errors=True)
            try:
                with archive.open_zip(path, MAX_FILES) as opened:
                    archive.unpack(opened, target / path.stem, archive.Allowance(MAX_BYTES, MAX_FILES))
            except archive.ArchiveError as error:
                shutil.rmtree(target, ignore_errors=True)
                raise UsageError(f"{path}: {error}") from None
            store.write_record(record, _listing(target))
    folder = target / path.stem
    while not is_package(folder) and len(inner := entries(folder)) == 1 and inner[0].is_dir():
        folder = inner[0]
    return folder


def _listing(folder: Path) -> dict[str, str]:
    files = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {str(file.relative_to(folder)): store.file_digest(file) for file in files}
