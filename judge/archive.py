"""Unpacks zip files that anyone may have made."""

import bz2
import contextlib
import copy
import os
import re
import stat
import struct
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from judge import text
from judge.errors import UsageError

MAX_ENTRIES = 500_000
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1


class ArchiveError(UsageError):
    """An archive is damaged, unsafe or past a limit."""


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


def member_name(member: zipfile.ZipInfo) -> str:
    """Without the UTF-8 flag, a name is in its maker's code page: UTF-8 on macOS, GBK in China."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAMES and not name.isascii():
        with contextlib.suppress(UnicodeEncodeError):  # Newer Pythons may have found a Unicode name already.
            name = repair_name(name.encode("cp437"), "cp437")
    return name.replace("\\", "/")


def repair_name(raw: bytes, otherwise: str = "cp1252") -> str:
    encoding = text.guess_encoding(raw)
    return raw.decode(encoding if encoding in ("utf-8", "gb18030") else otherwise, "replace")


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
    members = {
        "/".join(safe_parts(name)): each
        for each in archive.infolist()
        if (name := member_name(each))[-1:] != "/"
    }
    plan: list[tuple[str, zipfile.ZipInfo, int]] = [(name, member, 0) for name, member in members.items()]
    files = []
    for name, member, hops in plan:
        allowance.spend(member.file_size)
        if not is_link(member):
            files.append((target.joinpath(*safe_parts(name)), member))
            continue
        aim = os.fsdecode(b"".join(read_member(archive, member))) if member.file_size < 4096 else "/"
        aim = os.path.normpath(os.path.join(os.path.dirname(member_name(member)), aim))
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
