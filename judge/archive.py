"""Unpacks zip files that anyone may have made."""

import contextlib
import os
import re
import stat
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
            end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
        # The end record gives the listing's length, so a huge one is refused unread.
        if end and max(end[4], end[5] // 1000) > most_entries:
            raise ArchiveError(f"it holds more than the limit of {most_entries:,} files")
        return zipfile.ZipFile(source)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise ArchiveError(f"it is not a readable zip file ({error})") from None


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
    if (
        member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        and member.compress_size > 1 << 26
    ):
        raise ArchiveError(f"'{name}' is too large for its kind of compression")
    # bzip2 and LZMA expand whatever they are given in one step, so they are given little.
    step = 1 << 18 if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) else 32
    try:
        with archive.open(member) as file:
            file.MIN_READ_SIZE = step  # type: ignore[attr-defined]
            while chunk := file.read(step):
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
