"""Turning users' bytes and text into something safe and short to show."""

import re
from typing import NamedTuple

# Controls, bidirectional overrides, lone surrogates and non-characters: unsafe in a terminal or in XML.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
MIB = 1 << 20


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_guess: bool
    """If so, name the encoding to the user."""


def to_text(data: bytes, stated: str | None = None) -> Decoded:
    """Reads a file as an editor or spreadsheet saved it. `stated` applies unless it is Unicode already."""
    if b"\0" not in data and is_utf8(data):
        return Decoded(data.decode("utf-8-sig"), "utf-8", False)
    import chardet  # Slow to load, and most files are UTF-8.

    found = (
        chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, compat_names=False)["encoding"]
        or "utf-8"
    )
    is_unicode = found.startswith(("utf-16", "utf-32", "utf-8-sig"))
    encoding = found if is_unicode else stated or found
    return Decoded(
        data.decode(encoding, "replace").removeprefix("\ufeff"), encoding, not (is_unicode or stated)
    )


def decode(data: bytes) -> str:
    """For display only: bytes that are not UTF-8 appear as \\xNN."""
    return data.decode("utf-8", "backslashreplace")


def decode_typed(data: bytes, encoding: str | None = None) -> str:
    return to_text(data, encoding).text


def is_utf8(data: bytes) -> bool:
    return data.isascii() or data.decode("utf-8", "ignore").encode() == data


def printable(text: str) -> str:
    """Spells out every character that a terminal or an XML parser would act on; keeps newlines and tabs."""
    if text.replace("\n", "").isprintable():  # Nearly all is, and the pattern is slow to compile.
        return text
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str, width: int = 60) -> str:
    return clip(printable(text[: width * 2]).replace("\n", "\\n").replace("\t", "\\t"), width)


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def tail(text: str, lines: int = 8) -> str:
    return "\n".join(clip(line, 300) for line in text.strip("\n").splitlines()[-lines:])


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def size(byte_count: int) -> str:
    if byte_count >= MIB:
        return f"{byte_count / MIB:.1f}".removesuffix(".0") + " MiB"
    return f"{byte_count / 1024:.0f} KiB" if byte_count >= 1024 else count(byte_count, "byte")


def slug(name: str) -> str:
    """A file name made of the letters and digits of `name`."""
    return re.sub(r"[^\w.-]+", "-", name).strip("-.")[:50] or "unnamed"


def natural_order(name: str) -> list[str | int]:
    """A sort key that puts 2 before 10."""
    parts = re.split("([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
