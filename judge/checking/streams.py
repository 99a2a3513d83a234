"""Stretches of output as streams of chunks, with what does not matter taken out."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from judge.core.spool import Spool

BOM = b"\xef\xbb\xbf"
_PIECE = re.compile(rb"\s+|\S+")
_TOKEN = re.compile(rb"\S+")


class Span(NamedTuple):
    spool: Spool
    start: int
    end: int

    @classmethod
    def whole(cls, spool: Spool, skip_bom: bool = True) -> "Span":
        return cls(spool, 3 if skip_bom and spool.read(0, 3) == BOM else 0, spool.size)

    @property
    def size(self) -> int:
        return self.end - self.start

    def chunks(self) -> Iterator[bytes]:
        return self.spool.chunks(self.start, self.end)

    def read(self, most: int | None = None) -> bytes:
        return self.spool.read(self.start, self.end if most is None else min(self.end, self.start + most))

    def newlines(self) -> int:
        return sum(chunk.count(b"\n") for chunk in self.chunks())

    def is_blank(self) -> bool:
        return all(chunk.isspace() for chunk in self.chunks())

    def after(self, offset: int) -> "Span":
        return Span(self.spool, min(self.start + offset, self.end), self.end)


def same_bytes(first: Span, second: Span) -> bool:
    return first.size == second.size and all(map(bytes.__eq__, first.chunks(), second.chunks()))


def differing_line(first: Iterable[bytes], second: Iterable[bytes]) -> int | None:
    """How many newlines come before the first difference of two streams, however they are chunked."""
    left_chunks, right_chunks = filter(None, first), filter(None, second)
    left = right = b""
    lines = 0
    while True:
        left, right = left or next(left_chunks, b""), right or next(right_chunks, b"")
        shared = min(len(left), len(right))
        if not shared:
            return lines if left or right else None
        if left[:shared] != right[:shared]:
            return lines + left.count(b"\n", 0, next(i for i in range(shared) if left[i] != right[i]))
        lines += left.count(b"\n", 0, shared)
        left, right = left[shared:], right[shared:]


def tidy_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Without carriage returns and spaces at line ends, and without blank lines at the end."""
    held: list[bytes] = []
    for chunk in chunks:
        body = chunk.rstrip(b" \t\r\n")
        if body:
            text = b"".join([*held, body]).replace(b"\r\n", b"\n")
            if b" \n" in text or b"\t\n" in text or b"\r\n" in text:
                text = b"\n".join([line.rstrip(b" \t\r") for line in text.split(b"\n")])
            held = []
            yield text
        held.append(chunk[len(body) :])


def token_lists(chunks: Iterable[bytes], keep_spaces: bool = False) -> Iterator[list[bytes]]:
    """The tokens, a list at a time. With `keep_spaces`, each run of white space is a token too."""
    held: list[bytes] = []
    for chunk in chunks:
        pieces = _PIECE.findall(chunk) if keep_spaces else chunk.split()
        if held and chunk[:1].isspace() == held[0].isspace():
            held.append(pieces.pop(0))
            if not pieces and (keep_spaces or not chunk[-1:].isspace()):
                continue
        if held:
            pieces.insert(0, b"".join(held))
        held = [pieces.pop()] if keep_spaces or not chunk[-1:].isspace() else []
        yield pieces
    if held:
        yield [b"".join(held)]


def from_token(span: Span, index: int) -> Span:
    """The span from one of its tokens on."""
    offset, inside_token = 0, False
    for chunk in span.chunks():
        continued = inside_token and not chunk[:1].isspace()
        starts = len(chunk.split()) - continued
        if index < starts:
            found = next(match for n, match in enumerate(_TOKEN.finditer(chunk)) if n == index + continued)
            return span.after(offset + found.start())
        offset, index, inside_token = offset + len(chunk), index - starts, not chunk[-1:].isspace()
    return span.after(offset)


def from_line(span: Span, index: int) -> Span:
    offset = 0
    for chunk in span.chunks():
        if index <= (lines := chunk.count(b"\n")):
            return span.after(offset + len(chunk) - len(chunk.split(b"\n", index)[-1]))
        offset, index = offset + len(chunk), index - lines
    return span.after(offset)
