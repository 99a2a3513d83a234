"""Turning users' bytes and text into something safe and short to show."""

import re

# Controls, bidirectional overrides, lone surrogates and non-characters: unsafe in a terminal or in XML.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
MIB = 1 << 20


def decode(data: bytes) -> str:
    """For display only: bytes that are not UTF-8 appear as \\xNN."""
    return data.decode("utf-8", "backslashreplace")


def decode_typed(data: bytes) -> str:
    """Text as an editor or spreadsheet saved it: UTF-8, UTF-16, GBK or Windows Latin."""
    return data.decode(guess_encoding(data), "replace")


def guess_encoding(data: bytes) -> str:
    marks = {b"\xef\xbb\xbf": "utf-8-sig", b"\xff\xfe\0\0": "utf-32", b"\0\0\xfe\xff": "utf-32"}
    marks |= {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}
    for mark, encoding in marks.items():
        if data.startswith(mark):
            return encoding
    head = data[:512]
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if head[start::2].count(0) * 4 > len(head) and head[1 - start :: 2].count(0) * 20 <= len(head):
            return encoding
    if _decodes(data, "utf-8"):
        return "utf-8"
    # Chinese text has its high bytes in pairs; accents in Latin text mostly stand alone.
    runs = re.findall(rb"[\x80-\xff]+", data)
    if sum(len(run) for run in runs if len(run) > 1) * 3 > sum(map(len, runs)) * 2 and _decodes(
        data, "gb18030"
    ):
        return "gb18030"
    return "cp1252" if _decodes(data, "cp1252") else "latin-1"


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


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
