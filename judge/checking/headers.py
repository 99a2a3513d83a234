"""Case headers: recognising their style, and finding them in an output."""

import functools
import re
from array import array
from collections.abc import Iterator

from judge.checking.streams import Span
from judge.core.spool import CHUNK

_LONGEST = 160
_FIRST = re.compile(
    rb"\s*([A-Za-z\x80-\xff][A-Za-z\x80-\xff _-]{0,30}?[ #]*|#) ?1(?![0-9]|\.[0-9])( ?[:.)])?"
)
_TITLES = re.compile(
    rb"#|\b(case|caso|cas|test|testcase|scenario|set|dataset|data|game|maze|problem|instance|round|query)\b",
    re.I,
)
# Anything that may have been meant as a header: 'case 1:', 'Case #1', 'Cas1:', 'Test 1:'.
_ATTEMPT = rb"(?:[A-Za-z][A-Za-z ]{0,24}[ \t#]{0,8}(?=[0-9]+[ \t]*[:.](?![0-9]))|(?i:%b)[ \t#:]{0,8})"


class Header:
    def __init__(self, template: str) -> None:
        self.template = template
        before, _, after = template.encode("utf-8", "surrogateescape").partition(b"{k}")
        self._before, self._after = before, after
        start, end = (
            rb"[ \t]{1,8}".join(map(re.escape, part.split(b" ")))
            for part in (_single(before), _single(after))
        )
        number = rb"([0-9]{1,9})(?![0-9])"
        self.strict = re.compile(rb"\n[ \t]{0,8}" + start + number + end)
        attempt = _ATTEMPT % (re.escape(before.rstrip(b" #")) or rb"(?!)")
        self.loose = re.compile(
            rb"\n[ \t]{0,8}(?:" + start + b"|" + attempt + b")" + number + rb"(?:" + end + rb"|[ \t]*[:.]|)"
        )
        self._words = (before + b"\0" + after).split()
        place = next(index for index, word in enumerate(self._words) if b"\0" in word)
        self._word_before = self._words[place - 1] if place else None
        self._numbered = re.compile(b"[0-9]+".join(map(re.escape, self._words[place].split(b"\0"))))

    def of(self, number: int) -> bytes:
        return b"%b%d%b" % (self._before, number, self._after)

    def owns(self, previous: bytes, token: bytes) -> bool:
        """Whether a token of the answer is part of a header."""
        if token in self._words:
            return True
        return self._word_before in (previous, None) and self._numbered.match(token) is not None


def _single(part: bytes) -> bytes:
    return re.sub(b" +", b" ", part)


header_for = functools.lru_cache(Header)


class Sections:
    """Where the headers of an output are, in the order in which they stand."""

    def __init__(self, span: Span, pattern: re.Pattern[bytes]) -> None:
        self.span, self._pattern = span, pattern
        self.numbers, self._starts = array("I"), array("I" if span.end < 1 << 32 else "Q")
        for offset in range(span.start, span.end, CHUNK):
            before = span.spool.read(offset - 1, offset) if offset > span.start else b"\n"
            for found in pattern.finditer(
                before + span.spool.read(offset, min(span.end, offset + CHUNK + _LONGEST))
            ):
                if found.start() < CHUNK:
                    self.numbers.append(int(found[1]))
                    self._starts.append(offset + found.start())
        self._starts.append(span.end)

    def __len__(self) -> int:
        return len(self.numbers)

    def counts_up_to(self, last: int) -> bool:
        return len(self) == last and all(map(int.__eq__, self.numbers, range(1, last + 1)))

    @property
    def preamble(self) -> Span:
        return Span(self.span.spool, self.span.start, self._starts[0])

    def section(self, index: int) -> Span:
        """A header and all that follows it, up to the next."""
        return Span(self.span.spool, self._starts[index], self._starts[index + 1])

    def parts(self, index: int) -> tuple[bytes, Span]:
        """The header as it was written, and the body."""
        section = self.section(index)
        found = self._pattern.match(b"\n" + section.read(_LONGEST))
        assert found
        return found[0][1:], section.after(found.end() - 1)

    def bodies(self) -> Iterator[Span]:
        return (self.parts(index)[1] for index in range(len(self)))


def answer_sections(answer: Span, template: str | None) -> tuple[Header, Sections] | None:
    """The header and the cases of an answer, or None if it is one case. No template means: recognise it."""
    is_certain = template is not None
    if template is None:
        found = _FIRST.match(answer.read(_LONGEST))
        if not found:
            return None
        before = found[0][found.start(1) :].rpartition(b"1")[0]
        template = (before + b"{k}" + (found[2] or b"")).decode("utf-8", "surrogateescape")
        is_certain = _TITLES.search(before) is not None
        if not is_certain and not found[2]:
            return None
    if not template:
        return None
    header = header_for(template)
    sections = Sections(answer, header.strict)
    if len(sections) < (1 if is_certain else 2) or not sections.counts_up_to(len(sections)):
        return None
    return header, sections
