"""Reads archives that anyone may have made."""

import bz2
import contextlib
import copy
import gzip
import io
import lzma
import os
import re
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from judge.core import text
from judge.core.errors import UsageError

MAX_ENTRIES = 500_000
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1
_COMPRESSORS: dict[bytes, Callable[[IO[bytes]], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}


class ArchiveError(UsageError):
    """An archive is damaged, unsafe or past a limit."""


class Item(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes] | None
    """None for a link, which is never followed, and for a folder, whose name ends in '/'."""


@dataclass
class Allowance:
    """What may still be unpacked. Nested archives draw on the same one."""

    most_bytes: int
    most_files: int
    used_bytes: int = 0
    used_files: int = 0

    def spend(self, byte_count: int) -> None:
        self.used_bytes, self.used_files = self.used_bytes + byte_count, self.used_files + 1
        if self.used_bytes > self.most_bytes:
            raise ArchiveError(f"it is larger than the limit of {text.size(self.most_bytes)} unpacked")
        if self.used_files > self.most_files:
            raise ArchiveError(f"it holds more than the limit of {self.most_files:,} files")


def open_zip(source: Path | IO[bytes], most_entries: int = MAX_ENTRIES) -> zipfile.ZipFile:
    try:
        with open(source, "rb") if isinstance(source, Path) else contextlib.nullcontext(source) as file:
            if _declared_entries(file) > most_entries:
                raise ArchiveError(f"it holds more than the limit of {most_entries:,} files")
        return zipfile.ZipFile(source)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError, struct.error) as error:
        raise ArchiveError(f"it is not a readable zip file ({error})") from None


def _declared_entries(file: IO[bytes]) -> int:
    """By the record that ends a zip, so that a huge listing is refused unread."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - 66_000))
    before, mark, record = file.read().rpartition(b"PK\5\6")
    if before[-76:-72] == b"PK\6\6":  # The 64-bit record, and the 20 bytes that locate it.
        entries, listing_bytes = struct.unpack_from("<32xQQ", before[-76:])
    else:
        entries, listing_bytes = struct.unpack_from("<6xHL", record) if mark else (0, 0)
    return int(max(entries, listing_bytes // 1000))


def member_name(member: zipfile.ZipInfo, encoding: str | None = None) -> str:
    """Without the UTF-8 flag, a name is in its maker's code page: UTF-8 on macOS, GBK in China."""
    raw = unmarked_name(member)
    return (text.decode_typed(raw, encoding) if raw else member.filename).replace("\\", "/")


def unmarked_name(member: zipfile.ZipInfo) -> bytes:
    """The bytes of a name whose encoding the zip does not give; otherwise none."""
    if member.flag_bits & _UTF8_NAMES or member.filename.isascii():
        return b""
    raw = member.filename.encode("cp437", "ignore")
    return raw if raw.decode("cp437") == member.filename else b""  # Newer Pythons find a Unicode name.


def names_encoding(archive: zipfile.ZipFile) -> str:
    """One guess from all the names, so that a student's name is the same in each of their files."""
    parts = (part for member in archive.infolist() for part in re.split(rb"[/_.]", unmarked_name(member)))
    return text.to_text(b",".join(part for part in parts if not part.isascii())).encoding


def is_link(member: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)


def safe_parts(name: str) -> list[str]:
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if ".." in parts or name.startswith("/") or re.match("[A-Za-z]:/", name):
        raise ArchiveError(f"'{text.one_line(name)}' would be written outside its folder")
    if not parts or len(parts) > 40 or any(len(os.fsencode(part)) > 255 for part in parts):
        raise ArchiveError(f"the name '{text.one_line(name)}' is too long or too deep")
    return parts


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterable[bytes]:
    """Yields no more than the declared size, which the caller has checked."""
    name = text.one_line(member_name(member))
    if member.flag_bits & _ENCRYPTED:
        raise ArchiveError(f"'{name}' needs a password")
    is_bzip2, stored = member.compress_type == zipfile.ZIP_BZIP2, copy.copy(member)
    if is_bzip2:  # zipfile would expand 4 KiB of it into gigabytes in one step. bz2 has its own checksums.
        stored.compress_type, stored.file_size = zipfile.ZIP_STORED, member.compress_size
        del stored.CRC
    step, left = 4096 if member.compress_type == zipfile.ZIP_LZMA else 1 << 18, member.file_size
    try:
        with archive.open(stored) as raw, bz2.open(raw) if is_bzip2 else raw as file:
            while chunk := file.read(step):
                if (left := left - len(chunk)) < 0:
                    raise ValueError("it is longer than it declares")
                yield chunk
    except Exception as error:  # Each decompressor has errors of its own.
        raise ArchiveError(f"'{name}' is damaged ({error})") from None


def unpack(archive: zipfile.ZipFile, target: Path, allowance: Allowance) -> None:
    """Writes plain files only, so nothing can be written through a link. Limits are checked first.

    A link to something else in the archive becomes a copy of it.
    """
    encoding = names_encoding(archive)
    named = [(member_name(each, encoding), each) for each in archive.infolist()]
    members = {"/".join(safe_parts(name)): each for name, each in named if not name.endswith("/")}
    plan: list[tuple[str, zipfile.ZipInfo, int]] = [(name, member, 0) for name, member in members.items()]
    files = []
    for name, member, hops in plan:
        allowance.spend(member.file_size)
        if not is_link(member):
            files.append((target.joinpath(*safe_parts(name)), member))
            continue
        aim = os.fsdecode(b"".join(read_member(archive, member))) if member.file_size < 4096 else "/"
        aim = os.path.normpath(os.path.join(os.path.dirname(member_name(member, encoding)), aim))
        found = [
            (name + other[len(aim) :], each, hops + 1)
            for other, each in members.items()
            if f"{other}/".startswith(f"{aim}/")
        ]
        if not found or hops > 8:
            raise ArchiveError(f"the link '{text.one_line(name)}' leads outside the archive, or nowhere")
        plan += found
    for path, member in files:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "xb") as file:
                file.writelines(read_member(archive, member))
        except (FileExistsError, NotADirectoryError):
            raise ArchiveError(f"it holds '{text.one_line(path.name)}' twice") from None


def zip_items(archive: zipfile.ZipFile, encoding: str) -> list[Item]:
    def item(name: str, member: zipfile.ZipInfo) -> Item:
        if is_link(member) or name.endswith("/"):
            return Item(name, 0, None)
        return Item(name, member.file_size, lambda: b"".join(read_member(archive, member)))

    return [item(name, member) for member in archive.infolist() if (name := member_name(member, encoding))]


def items_in(data: bytes, most_bytes: int, most_files: int, lone_name: str = "file") -> list[Item] | None:
    """An archive's contents, in memory; None if `data` is no archive. One compressed file is `lone_name`.

    A rar or 7z file must first pass through `workers.repacking.readable`.
    """
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        opened = open_zip(io.BytesIO(data), most_files)
        return zip_items(opened, names_encoding(opened))
    expand = next((opener for mark, opener in _COMPRESSORS.items() if data.startswith(mark)), None)
    try:
        if expand:  # It has no listing to check first, so no more than the limit is ever expanded.
            data = expand(io.BytesIO(data)).read(most_bytes + 1)
            Allowance(most_bytes, 1).spend(len(data))
        if data[257:262] != b"ustar":
            return [Item(lone_name, len(data), lambda: data)] if expand else None
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as tar:
            return [_tar_item(data, member) for member in islice(tar, most_files + 1)]
    except (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError, tarfile.TarError) as error:
        raise ArchiveError(f"it is not a readable archive ({error})") from None


def _tar_item(data: bytes, member: tarfile.TarInfo) -> Item:
    name, start = text.decode_typed(os.fsencode(member.name)), member.offset_data
    if member.isreg():
        return Item(name, member.size, lambda: data[start : start + member.size])
    return Item(f"{name}/" if member.isdir() else name, 0, None)


def read_all(data: bytes, allowance: Allowance) -> dict[str, bytes] | None:
    """An archive's plain files by name; None if `data` is no archive."""
    items = items_in(data, allowance.most_bytes, allowance.most_files)
    if items is None:
        return None
    for item in items:
        allowance.spend(item.size)
    return {"/".join(safe_parts(item.name)): item.read() for item in items if item.read}
