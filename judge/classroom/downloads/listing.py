"""The files of a folder or zip, listed alike. Archives are read in memory, never unpacked to disk."""

import gzip
import io
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from judge import archive
from judge.errors import UsageError
from judge.languages.snapshot import is_noise
from judge.text import MIB, decode_typed, one_line, size

MAX_BYTES = 256 * MIB
MAX_FILES = 10_000
MAX_NESTING = 3
MAX_ARCHIVE_BYTES = 48 * MIB
"""The limits for one student's work."""
_TARS = (".tar", ".tar.gz", ".tgz")


class Item(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes] | None
    """None for a link, which is never followed, and for an empty folder, whose name ends in '/'."""


def list_download(path: Path) -> list[Item]:
    if path.is_dir():
        return list(_folder_items(path, ""))
    if not path.exists():
        raise UsageError(f"{path}: no such file or folder")
    try:
        return _zip_items(archive.open_zip(path))
    except archive.ArchiveError as error:
        raise UsageError(f"{path}: {error}") from None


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


def _zip_items(opened: zipfile.ZipFile) -> list[Item]:
    def item(name: str, member: zipfile.ZipInfo) -> Item:
        if archive.is_link(member) or name.endswith("/"):
            return Item(name, 0, None)
        return Item(name, member.file_size, lambda: b"".join(archive.read_member(opened, member)))

    return [item(name, member) for member in opened.infolist() if (name := archive.member_name(member))]


def archive_suffix(name: str) -> str:
    return next((suffix for suffix in (".zip", *_TARS) if name.lower().endswith(suffix)), "")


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
        if not archive_suffix(name) or item.read is None:
            yield item._replace(name=name)
            continue
        try:
            if depth == MAX_NESTING or item.size > MAX_ARCHIVE_BYTES:
                raise archive.ArchiveError(
                    f"archives may be nested {MAX_NESTING} deep, and be {size(MAX_ARCHIVE_BYTES)} each"
                )
            if archive_suffix(name) == ".zip":
                inner = _zip_items(archive.open_zip(io.BytesIO(item.read()), MAX_FILES))
            else:
                inner = _tar_items(item.read())
            for each in opened_out(inner, allowance, depth + 1):
                yield each._replace(name=f"{name}/{each.name}")
        except archive.ArchiveError as error:
            raise archive.ArchiveError(f"{one_line(name)}: {error}") from None


def _tar_items(content: bytes) -> list[Item]:
    try:
        # A tar has no listing to check first, so no more than the limit is ever expanded.
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_ARCHIVE_BYTES + 1)
        if len(content) > MAX_ARCHIVE_BYTES:
            raise archive.ArchiveError(f"it is larger than the limit of {size(MAX_ARCHIVE_BYTES)} unpacked")
        with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as opened:
            members = list(islice(opened, MAX_FILES + 1))
    except (OSError, EOFError, ValueError, zlib.error, tarfile.TarError) as error:
        raise archive.ArchiveError(f"it is not a readable tar file ({error})") from None

    def item(member: tarfile.TarInfo) -> Item:
        name, start = decode_typed(os.fsencode(member.name)), member.offset_data
        if member.isreg():
            return Item(name, member.size, lambda: content[start : start + member.size])
        return Item(f"{name}/" if member.isdir() else name, 0, None)

    return [item(member) for member in members]
