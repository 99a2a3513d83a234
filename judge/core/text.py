"""Turning users' bytes and text into something safe and short to show."""

import re

# Controls, bidirectional overrides, lone surrogates and non-characters: unsafe in a terminal or in XML.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
MIB = 1 << 20
# What Windows and spreadsheets write today. A short text fits too many of the rare ones by chance.
LIKELY_ENCODINGS = (
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 gb18030 big5 cp932 cp949 "
    "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256"
)


def decode(data: bytes) -> str:
    """For display only: bytes that are not UTF-8 appear as \\xNN."""
    return data.decode("utf-8", "backslashreplace")


def decode_typed(data: bytes, encoding: str | None = None) -> str:
    """Text as an editor or spreadsheet saved it. `guess_encoding` gives the name to tell the user."""
    return data.decode(encoding or guess_encoding(data), "replace").removeprefix("\ufeff")


def is_utf8(data: bytes) -> bool:
    return data.isascii() or data.decode("utf-8", "ignore").encode() == data


def guess_encoding(data: bytes, among: str = LIKELY_ENCODINGS) -> str:
    """A codec's name: 'utf-8' for what is valid as that, with or without a mark; else chardet's guess."""
    if b"\0" not in data and is_utf8(data):
        return "utf-8"
    import chardet

    # The code or numbers around a few foreign words would outweigh them. UTF-16 cannot be cut up so.
    words = b",".join(piece for piece in re.split(rb"[\"',;\t\n]", data) if not piece.isascii())
    found = chardet.detect(
        data if b"\0" in data else words, include_encodings=among.split(), compat_names=False
    )
    return found["encoding"] or "utf-8"


def printable(text: str) -> str:
    """Spells out every character that a terminal or an XML parser would act on; keeps newlines and tabs."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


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
