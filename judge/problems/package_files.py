"""The files of a package, which may come from anyone and as a zip."""

import os
import shutil
from pathlib import Path

from judge.core import store
from judge.core.errors import UsageError
from judge.programs.snapshot import walk_files

MAX_BYTES = 8 << 30
MAX_FILES = 200_000


def inside(path: Path, package: Path) -> Path:
    """A package may come from anyone, so its links must not lead to the user's files."""
    if not path.resolve().is_relative_to(package.resolve()):
        raise UsageError(f"{path}: this link leads outside the package")
    return path


def files_inside(folder: Path, package: Path) -> list[str]:
    names = list(walk_files(inside(folder, package), follow_links=True))
    for name in names:
        inside(folder / name, package)
    return names


def refuse(where: object, feature: str) -> UsageError:
    return UsageError(f"{where}: this package uses {feature}, which is not supported, so it is not graded")


def unpacked(path: Path) -> Path:
    """The folder that a zip holds, kept in the cache by the zip's digest and name."""
    from judge.core import archive  # Slow to load, and few problems are packed.

    target = store.cache_folder("packages") / store.key_of(store.file_digest(path), path.stem)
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
    return target / path.stem


def _listing(folder: Path) -> dict[str, str]:
    files = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {str(file.relative_to(folder)): store.file_digest(file) for file in files}
