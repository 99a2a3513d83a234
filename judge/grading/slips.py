"""Compares two outputs piece by piece, and names each small difference in words for a beginner."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import groupby
from os.path import commonprefix
from typing import NamedTuple

from judge.core.results.cause import CauseKind
from judge.core.text import count, one_line

NUMBER = re.compile(r"(?:(?<![\w-])-)?[0-9]+(?:\.[0-9]+)?")
_PIECE = re.compile(rf"{NUMBER.pattern}|[^\W\d_]+|.", re.S)
_MOST_PIECES, _MOST_LINES, _MOST_KINDS, _LONGEST_NUMBER = 400, 300, 3, 25
_SHORTEST_MISSPELT, _SHORT_LINE = 4, 30
_ASCII_SPACE = " \t\n"
_TWINS = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2010\u2013\u2014\u2212\u00d7\u0430\u0435\u043e\u0440\u0441\u0445\u03bf",
    "''\"\"----xaeopcxo",
    "\u200b\ufeff\u00ad",
)
_NAMES = {
    "\n": "line break",
    "\t": "tab",
    "\\": "backslash",
    "/": "slash",
    "\b": "backspace character",
    "\r": "carriage return",
    "\0": "null character ('\\0')",
    "\udcff": "EOF character (byte 255)",
}


class Slip(NamedTuple):
    kind: CauseKind
    words: str


Forgives = Callable[[str, str], bool]


def slips(expected: str, got: str, forgives: Forgives) -> list[Slip]:
    """One slip of each kind, if they account for every difference that the checker minds; else none."""
    wanted, printed = expected.split("\n"), got.split("\n")
    if whole := _spacing(expected, got) or _whole_lines(wanted, printed):
        return [whole]
    pairs = list(zip(wanted, printed, strict=True)) if len(wanted) == len(printed) else [(expected, got)]
    differing = [(number, *pair) for number, pair in enumerate(pairs, 1) if pair[0] != pair[1]]
    if len(differing) > _MOST_LINES:
        return []
    found: dict[CauseKind, Slip] = {}
    for number, want, have in differing:
        for slip in _in_line(want, have, forgives):
            if slip is None:
                return []
            if slip.kind is CauseKind.PADDING and len(want) <= _SHORT_LINE:  # As in 1:0 for 01:00.
                reason = slip.words.partition(": ")[2]
                slip = slip._replace(words=f"{quoted(have)} should be {quoted(want)}: {reason}")
            place = f"on line {number}, " if len(pairs) > 1 else ""
            found.setdefault(slip.kind, Slip(slip.kind, place + slip.words))
    return list(found.values()) if len(found) <= _MOST_KINDS else []


def name_of(character: str) -> str:
    if character in _NAMES:
        return _NAMES[character]
    if "\udc80" <= character <= "\udcff":
        return f"byte {ord(character) - 0xDC00}"
    name = unicodedata.name(character, "control character").lower()
    if not (character.isascii() and character.isprintable()):
        return f"{name} (U+{ord(character):04X})"
    return name if character == " " else f"{'letter' if character.isalpha() else name} '{character}'"


def _named(characters: str) -> str:
    runs = [(name_of(each), len(list(run))) for each, run in groupby(characters)]
    if len(runs) > 2:
        return quoted(characters)
    return " and ".join(
        f"{'an' if name[0] in 'aeioE' else 'a'} {name}"
        if times == 1
        else re.sub(r"^(.*?)( ['(].*)?$", rf"{times} \1s\2", name, count=1)
        for name, times in runs
    )


def quoted(text: str) -> str:
    return '"' + one_line(text.encode("utf-8", "replace").decode(), 50) + '"'


def _change(want: str, have: str, before: str) -> str:
    """`before` is what the line holds up to that place."""
    shown = before.strip(_ASCII_SPACE)
    place = f"after {quoted(shown[-20:])}" if shown else "at the start of the line"
    if not before and (want + have) == "\n":
        return "the output lacks an empty line" if want else "the output has an empty line too many"
    if want and have:
        return f"the output has {_named(have)} {place}, where it should have {_named(want)}"
    return (
        f"the output lacks {_named(want)} {place}"
        if want
        else f"the output has {_named(have)} too many {place}"
    )


def _spacing(expected: str, got: str) -> Slip | None:
    """The first gap that differs, if nothing but the gaps does."""
    if re.sub("[ \t\n]", "", expected) != re.sub("[ \t\n]", "", got):
        return None
    numbers = [len(NUMBER.findall(each)) for each in (expected, got)]
    if sorted(numbers) == [1, 2]:  # "1 2" and "12" may well be two different answers.
        return None
    gaps = (re.finditer(r"([ \t\n]*)(?:[^ \t\n]|\Z)", each) for each in (expected, got))
    for want, have in zip(*gaps, strict=False):
        if want[1] != have[1]:
            shared = len(commonprefix([want[1], have[1]]))
            before = got[: have.start() + shared]
            words = _change(want[1][shared:], have[1][shared:], before.rpartition("\n")[2])
            line = before.count("\n") + 1
            place = f"on line {line}, " if "\n" in (expected + got).strip() else ""
            return Slip(CauseKind.SPACING, f"only the spacing is wrong: {place}{words}")
    return None


def _whole_lines(wanted: list[str], printed: list[str]) -> Slip | None:
    if len(wanted) == len(printed):
        if sorted(wanted) == sorted(printed):
            return Slip(CauseKind.ORDER, "the output has the right lines, but in another order")
        return None
    is_extra = len(printed) > len(wanted)
    short, long = (wanted, printed) if is_extra else (printed, wanted)
    spare, matched = [], 0
    for number, line in enumerate(long, 1):
        if matched < len(short) and line == short[matched]:
            matched += 1
        else:
            spare.append((number, line))
    # A short output is often found within a long one by chance, but seldom in one piece at its start.
    is_beginning = long[: len(short)] == short
    if matched < len(short) or not any(short) or not (is_beginning or len(spare) <= len(short) + 1):
        return None
    number, line = spare[0]
    which = f"line {number}, {quoted(line) if line else 'an empty one'}"
    which = which if len(spare) == 1 else f"the first is {which}"
    if is_extra:
        return Slip(CauseKind.EXTRA_LINE, f"the output has {count(len(spare), 'line')} too many: {which}")
    return Slip(CauseKind.MISSING_LINE, f"the output lacks {count(len(spare), 'line')}: {which}")


def _in_line(expected: str, got: str, forgives: Forgives) -> Iterator[Slip | None]:
    """None stands for a difference that is no slip."""
    wanted, printed = _PIECE.findall(expected), _PIECE.findall(got)
    if max(len(wanted), len(printed)) > _MOST_PIECES:
        yield None
        return
    is_drawing = not any(map(str.isalnum, expected))  # Its signs are the answer itself.
    for want, have, at in _differences(wanted, printed):
        if forgives(want, have):
            continue
        before = "".join(printed[:at])
        if NUMBER.fullmatch(want) and NUMBER.fullmatch(have):
            yield _of_numbers(want, have)
        elif any(map(str.isalnum, want + have)):
            is_label = not want and not before and bool(expected) and have.rstrip().endswith((":", "=", "?"))
            label = Slip(CauseKind.WORDING, f"the output has {quoted(have)} before the answer")
            yield label if is_label else _lookalike(want, have) or _of_words(want, have)
        elif not (want + have).strip(_ASCII_SPACE):
            yield Slip(CauseKind.SPACING, _change(want, have, before))
        elif twin := _lookalike(want, have):
            yield twin
        elif (is_drawing and (want + have).isprintable()) or len(set(want + have)) > 3:
            yield None
        else:
            yield Slip(CauseKind.CHARACTER, _change(want, have, before))


def _differences(wanted: list[str], printed: list[str]) -> Iterator[tuple[str, str, int]]:
    """What was wanted, what stands in its place, and at which piece of the output."""

    def shape(piece: str) -> str:
        return "0" if NUMBER.fullmatch(piece) else piece.casefold()

    matcher = difflib.SequenceMatcher(None, [*map(shape, wanted)], [*map(shape, printed)], autojunk=False)
    for _, start, end, at, stop in matcher.get_opcodes():
        if end - start == stop - at:
            pairs = enumerate(zip(wanted[start:end], printed[at:stop], strict=True), at)
            yield from ((want, have, place) for place, (want, have) in pairs if want != have)
        else:
            yield "".join(wanted[start:end]), "".join(printed[at:stop]), at


def _of_numbers(want: str, have: str) -> Slip | None:
    if max(len(want), len(have)) > _LONGEST_NUMBER:
        return None
    wanted, printed = (len(each.partition(".")[2]) for each in (want, have))
    gap, instead = abs(Decimal(want) - Decimal(have)), f"{have} should be {want}"
    unit = Decimal(10) ** -min(wanted, printed)
    if wanted != printed:
        words = f"{instead}: it is printed with {count(printed, 'decimal')}, and needs {wanted or 'none'}"
        is_close = gap < unit and (not gap or min(wanted, printed) > 0 or abs(Decimal(want)) >= 1)
        return Slip(CauseKind.PRECISION, words) if is_close else None
    if not gap and want.startswith("-") == have.startswith("-"):
        zeros = (
            "the zeros in front are missing" if len(have) < len(want) else "it has too many zeros in front"
        )
        return Slip(CauseKind.PADDING, f"{instead}: {zeros}")
    if not gap:
        return Slip(CauseKind.CHARACTER, f"{instead}: only the sign of the zero differs")
    is_close = wanted > 1 and gap <= unit and gap * 100 < abs(Decimal(want))
    return Slip(CauseKind.PRECISION, f"{instead}: it is off by one in the last decimal") if is_close else None


def _lookalike(want: str, have: str) -> Slip | None:
    plain = {unicodedata.normalize("NFKC", each).translate(_TWINS) for each in (want, have)}
    if len(plain) > 1:
        return None
    want, have = _core(want, have)
    words = f"the output has {_named(have) or 'nothing'} where it should have {_named(want) or 'nothing'}"
    return Slip(CauseKind.LOOKALIKE, f"{words}; they only look the same")


def _of_words(want: str, have: str) -> Slip | None:
    instead = f"{quoted(have)} should be {quoted(want)}"
    if want.casefold() == have.casefold():
        return Slip(CauseKind.LETTER_CASE, f"{instead}: capital and small letters differ")
    if want.replace(" ", "") == have.replace(" ", "") and not any(map(str.isdigit, want)):
        return Slip(CauseKind.SPACING, f"{instead}: only the spaces differ")
    if not (want.isalpha() and have.isalpha()) or len(want) < _SHORTEST_MISSPELT:
        return None
    lacking, spare = _core(want, have)
    if len(lacking) == 2 and lacking == spare[::-1]:
        return Slip(CauseKind.TYPO, f"{instead}: two letters have changed places")
    if max(len(lacking), len(spare)) > 1:
        return None
    if lacking and spare:
        return Slip(CauseKind.TYPO, f"{instead}: one letter differs")
    return Slip(
        CauseKind.TYPO, f"{instead}: {_named(lacking + spare)} is {'missing' if lacking else 'extra'}"
    )


def _core(want: str, have: str) -> tuple[str, str]:
    """Without the beginning and the end that they share."""
    for _ in range(2):
        shared = len(commonprefix([want, have]))
        want, have = want[shared:][::-1], have[shared:][::-1]
    return want, have
