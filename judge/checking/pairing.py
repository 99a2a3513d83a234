"""Matches an output's cases to the answer's by header, so that one fault blames one case."""

import functools
from array import array
from collections.abc import Iterator

from judge.checking.excerpts import shown
from judge.checking.headers import Header, Sections
from judge.checking.streams import Span, same_bytes
from judge.core.comparison import Failure, FailureKind
from judge.core.text import decode, one_line

_MISSING, _REPEATED, _MISORDERED = -1, -2, -3
_broken = functools.partial(Failure, kind=FailureKind.STRUCTURE)


class HeaderPairing:
    def __init__(self, header: Header, wanted: Sections, output: Span) -> None:
        self.header, self.wanted = header, wanted
        self.given = Sections(output, header.strict)
        self.in_step = self.given.counts_up_to(len(wanted))
        # The loose pattern is of use only if it finds nothing but headers in the answer.
        if not self.in_step and len(Sections(wanted.span, header.loose)) == len(wanted):
            self.given = Sections(output, header.loose)

    def __len__(self) -> int:
        return len(self.wanted)

    def official(self, number: int) -> Span:
        return self.wanted.section(number - 1)

    def sections(self, number: int, place: int) -> tuple[Span, Span]:
        return self.official(number), self.given.section(place)

    def bodies(self, number: int, place: int) -> tuple[Span, Span]:
        return self.wanted.parts(number - 1)[1], self.given.parts(place)[1]

    def strays(self) -> Iterator[Failure]:
        """Faults that belong to no case of the answer."""
        if not len(self.given):
            return
        last = len(self.wanted)
        if self.wanted.preamble.is_blank() and not self.given.preamble.is_blank():
            text = shown(self.given.preamble)
            yield _broken(None, "", text, f"text before the first header: '{one_line(text, 40)}'")
        for index, number in enumerate(self.given.numbers if not self.in_step else ()):
            if not 1 <= number <= last:
                written = one_line(decode(self.given.parts(index)[0].strip()))
                message = f"extra case '{written}': the cases are numbered from 1 to {last}"
                yield _broken(None, "", shown(self.given.section(index)), message)

    def cases(self, skip_identical: bool = True) -> Iterator[Failure | tuple[int, int]]:
        """For each case, a fault of structure, or else its number and its index in the output."""
        places = range(len(self.wanted)) if self.in_step else self._places()
        for number, place in enumerate(places, 1):
            if place < 0 or not (skip_identical and same_bytes(*self.sections(number, place))):
                yield self._fault(number, place) or (number, place)

    def _places(self) -> "array[int]":
        places = array("i", [_MISSING]) * len(self.wanted)
        previous = 0
        for index, number in enumerate(self.given.numbers):
            if not 1 <= number <= len(places):
                continue
            if places[number - 1] != _MISSING:
                places[number - 1] = _REPEATED
            else:
                places[number - 1], previous = (index if number > previous else _MISORDERED), number
        return places

    def _fault(self, number: int, place: int) -> Failure | None:
        header, body = self.wanted.parts(number - 1)
        name = decode(header.strip())
        if place >= 0:
            written = self.given.parts(place)[0]
            if written.split() == header.split():
                return None
            wanted, given = self.sections(number, place)
            message = f"misspelt header: expected '{name}', got '{one_line(decode(written.strip()))}'"
            return _broken(number, shown(wanted), shown(given), message)
        if place == _REPEATED:
            return _broken(number, shown(body), "", f"repeated case: '{name}' is printed more than once")
        if place == _MISORDERED:
            return _broken(number, shown(body), "", f"case out of order: '{name}' comes after a later case")
        if len(self.given) or number > 1:
            return _broken(number, shown(body), "", f"missing case: the output has no '{name}'")
        printed = shown(self.given.span)
        cause = f"the output has no '{name}' header" if printed else "the program printed nothing"
        return _broken(number, shown(body), printed, f"missing case: {cause}")
