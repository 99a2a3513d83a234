"""The files of a folder or zip, listed alike. Archives are read in memory, never unpacked to disk."""

import functools
import io
import os
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge import archive
from judge.errors import UsageError
from judge.languages.snapshot import is_noise
from judge.text import MIB, one_line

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
    try:
        found = sorted(os.scandir(folder), key=lambda entry: entry.name) if prefix.count("/") < 50 else []
    except OSError:
        if not prefix:
            raise
        found = []
    if prefix:
        yield Item(prefix, 0, None)
    for entry in found:
        name = prefix + archive.repair_name(os.fsencode(entry.name))
        if is_noise(entry.name) and prefix:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from () if entry.name.startswith(".") else _folder_items(Path(entry.path), name + "/")
        elif entry.is_file(follow_symlinks=False):
            yield file_item(name, entry.path)
        else:
            yield Item(name, 0, None)


def file_item(name: str, path: str) -> Item:
    return Item(name, os.path.getsize(path), functools.partial(_read_file, path))


def _read_file(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(MAX_BYTES)


def _zip_items(opened: zipfile.ZipFile) -> list[Item]:
    def read(member: zipfile.ZipInfo) -> bytes:
        return b"".join(archive.read_member(opened, member))

    return [
        Item(
            name,
            member.file_size,
            None if archive.is_link(member) or name.endswith("/") else functools.partial(read, member),
        )
        for member in opened.infolist()
        if (name := archive.member_name(member))
    ]


def archive_suffix(name: str) -> str:
    return next((suffix for suffix in (".zip", *_TARS) if name.lower().endswith(suffix)), "")


def opened_out(items: list[Item], allowance: archive.Allowance, depth: int = 0) -> Iterator[Item]:
    """The items, with each archive replaced by its contents. Raises ArchiveError past the limits."""
    files = [
        (archive.safe_parts(item.name), item)
        for item in items
        if item.name.strip("./") and not item.name.endswith("/")
    ]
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
                    f"archives may be nested {MAX_NESTING} deep, and be {MAX_ARCHIVE_BYTES // MIB} MiB each"
                )
            content = io.BytesIO(item.read())
            inner = (
                _zip_items(archive.open_zip(content, MAX_FILES))
                if archive_suffix(name) == ".zip"
                else _tar_items(content)
            )
            yield from (
                each._replace(name=f"{name}/{each.name}") for each in opened_out(inner, allowance, depth + 1)
            )
        except archive.ArchiveError as error:
            raise archive.ArchiveError(f"{one_line(name)}: {error}") from None


def _tar_items(content: io.BytesIO) -> list[Item]:
    import gzip

    try:
        # A tar has no listing to check first, so no more than the limit is ever expanded.
        plain = (
            gzip.open(content).read(MAX_ARCHIVE_BYTES + 1)  # noqa: SIM115 - it wraps bytes in memory
            if content.getvalue()[:2] == b"\x1f\x8b"
            else content.getvalue()
        )
        if len(plain) > MAX_ARCHIVE_BYTES:
            raise archive.ArchiveError(
                f"it is larger than the limit of {MAX_ARCHIVE_BYTES // MIB} MiB unpacked"
            )
        items = []

        def read(member: tarfile.TarInfo) -> bytes:
            return plain[member.offset_data : member.offset_data + member.size]

        with tarfile.open(fileobj=io.BytesIO(plain), mode="r:") as opened:
            for member in opened:
                name = archive.repair_name(os.fsencode(member.name)) + "/" * member.isdir()
                items.append(
                    Item(
                        name,
                        member.size,
                        functools.partial(read, member) if member.isreg() else None,
                    )
                )
                if len(items) > MAX_FILES:
                    break
        return items
    except archive.ArchiveError:
        raise
    except Exception as error:  # gzip, zlib and tarfile each have errors of their own.
        raise archive.ArchiveError(f"it is not a readable tar file ({error})") from None
