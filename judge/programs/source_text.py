"""Turns a source file, as its editor saved it, into the UTF-8 that toolchains are given."""

import codecs
import contextlib
import re
from typing import NamedTuple

from judge.core import text

# Code holds little text, so more single-byte encodings than one would be told apart by chance.
_AMONG = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 gb18030 big5 cp932 cp949 cp1252"
_CODING_LINE = re.compile(rb"(?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")
_NAMES = {"gb18030": "GBK", "utf-8-sig": "UTF-8 with a BOM", "cp1252": "Windows-1252", "cp932": "Shift JIS"}


class Converted(NamedTuple):
    content: bytes
    encoding: str = ""
    """The codec that it was in, unless that was plain UTF-8."""

    @property
    def encoding_name(self) -> str:
        return _NAMES.get(self.encoding, self.encoding.upper())


def to_utf8(data: bytes, stated: str = "", honours_coding_line: bool = False) -> Converted:
    """`stated` applies to a file that is not Unicode already. Newlines become plain."""
    encoding = _encoding_of(data, stated, honours_coding_line)
    converted = text.decode_typed(data, encoding).encode()
    converted = converted.replace(b"\r\n", b"\n").replace(b"\r", b"\n").removesuffix(b"\x1a")
    if honours_coding_line and (declared := _CODING_LINE.match(converted)):
        converted = converted[: declared.start(1)] + b"utf-8" + converted[declared.end(1) :]
    return Converted(converted, "" if encoding == "utf-8" else encoding)


def _encoding_of(data: bytes, stated: str, honours_coding_line: bool) -> str:
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    guess = text.guess_encoding(data, _AMONG)
    if guess.startswith("utf"):
        return guess
    if honours_coding_line and (declared := _CODING_LINE.match(data)):
        with contextlib.suppress(LookupError, UnicodeError):  # A false declaration counts for nothing.
            data.decode(declared[1].decode())
            return declared[1].decode()
    return stated or guess
