"""The files of a folder or zip, listed alike. Archives are read in memory, never unpacked to disk."""

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from judge.core import archive
from judge.core.archive import Item
from judge.core.errors import UsageError
from judge.core.text import MIB, decode_typed, one_line, size
from judge.programs.snapshot import is_noise
from judge.workers.repacking import readable

MAX_BYTES = 256 * MIB
MAX_FILES = 10_000
MAX_NESTING = 3
MAX_ARCHIVE_BYTES = 48 * MIB
"""The limits for one student's work."""
_ARCHIVE = re.compile(r"\.(zip|tar|tgz|rar|7z|tar\.(gz|bz2|xz))$", re.I)
DOCUMENT = re.compile(
    r"\.(pdf|docx?|xlsx?|pptx?|od[tsp]|pages|rtf|jar|apk|whl|npz|png|jpe?g|gif|mp4|exe|o|class|pyc)$", re.I
)
"""Never a source, and never opened, though some of them are zips."""


def list_download(path: Path, encoding: str | None = None) -> tuple[list[Item], list[str]]:
    """The items, and a warning if their names' encoding had to be guessed."""
    if path.is_dir():
        return list(_folder_items(path, "")), []
    if not path.exists():
        raise UsageError(f"{path}: no such file or folder")
    try:
        opened = archive.open_zip(path)
    except archive.ArchiveError as error:
        raise UsageError(f"{path}: {error}") from None
    guess = archive.names_encoding(opened)
    if guess == "utf-8" or encoding:
        return archive.zip_items(opened, guess if guess == "utf-8" else encoding or guess), []
    warning = f"{path}: its file names were read as {guess}; if they look wrong, pass --encoding"
    return archive.zip_items(opened, guess), [warning]


def _folder_items(folder: Path, prefix: str) -> Iterator[Item]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        name = prefix + decode_typed(os.fsencode(entry.name))
        if is_noise(entry.name):
            continue
        if entry.is_file(follow_symlinks=False):
            yield file_item(name, Path(entry.path))
        elif not entry.is_dir(follow_symlinks=False):
            yield Item(name, 0, None)
        else:
            yield Item(f"{name}/", 0, None)
            if name.count("/") < 50 and os.access(entry.path, os.R_OK | os.X_OK):
                yield from _folder_items(Path(entry.path), f"{name}/")


def file_item(name: str, path: Path) -> Item:
    return Item(name, path.stat().st_size, path.read_bytes)


def archive_suffix(name: str) -> str:
    found = _ARCHIVE.search(name)
    return found[0] if found else ""


def opened_out(items: list[Item], allowance: archive.Allowance, depth: int = 0) -> Iterator[Item]:
    """The items, with each archive replaced by its contents. Raises ArchiveError past the limits."""
    files = [(archive.safe_parts(item.name), item) for item in items if not item.name.endswith("/")]
    for _, item in files:
        allowance.spend(item.size)
    environments = tuple(
        "/".join(parts[:-1]) + "/" for parts, _ in files if parts[-1] == "pyvenv.cfg" and len(parts) > 1
    )
    for parts, item in files:
        name = "/".join(parts)
        if any(map(is_noise, parts)) or name.startswith(environments):
            continue
        try:
            inner = _contents(item, depth)
            found = None if inner is None else list(opened_out(inner, allowance, depth + 1))
        except archive.ArchiveError as error:
            if archive_suffix(name) or len(files) == 1:
                raise archive.ArchiveError(f"{one_line(name)}: {error}") from None
            found = None  # Data that lies beside the program need not be readable.
        if found is None:
            yield item._replace(name=name)
        else:
            yield from (each._replace(name=f"{name}/{each.name}") for each in found)


def _contents(item: Item, depth: int) -> list[Item] | None:
    """None unless it is an archive, whatever it is called."""
    if item.read is None or DOCUMENT.search(item.name):
        return None
    if depth == MAX_NESTING or item.size > MAX_ARCHIVE_BYTES:
        if not archive_suffix(item.name):
            return None
        limits = f"archives may be nested {MAX_NESTING} deep, and be {size(MAX_ARCHIVE_BYTES)} each"
        raise archive.ArchiveError(limits)
    lone_name = re.sub(r"\.(gz|bz2|xz)$", "", posixpath.basename(item.name))
    content = readable(item.read(), MAX_ARCHIVE_BYTES, MAX_FILES)
    inner = archive.items_in(content, MAX_ARCHIVE_BYTES, MAX_FILES, lone_name)
    if inner is None and archive_suffix(item.name):
        raise archive.ArchiveError("it is not a readable archive")
    return inner
