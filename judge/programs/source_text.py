"""Turns a source file, as its editor saved it, into the UTF-8 that toolchains are given."""

import codecs
import contextlib
import re
from typing import NamedTuple

from judge.core import text

_CODING_LINE = r"(?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)"


class Converted(NamedTuple):
    content: bytes
    encoding: str = ""
    """The codec that it was in, unless that was plain UTF-8."""


def to_utf8(data: bytes, stated: str = "", honours_coding_line: bool = False) -> Converted:
    """`stated` applies to a file that is not Unicode already. Newlines become plain."""
    if honours_coding_line and (declared := re.match(_CODING_LINE, data[:1000].decode("latin-1"))):
        with contextlib.suppress(LookupError, UnicodeError):  # A false declaration counts for nothing.
            data.decode(declared[1])
            stated = declared[1]
    source, encoding, _ = text.to_text(data, stated)
    source = source.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if honours_coding_line and (declared := re.match(_CODING_LINE, source)):
        source = source[: declared.start(1)] + "utf-8" + source[declared.end(1) :]
    if data.startswith(codecs.BOM_UTF8):
        encoding = "UTF-8 with a BOM"
    return Converted(source.encode(), "" if encoding == "utf-8" else encoding)
