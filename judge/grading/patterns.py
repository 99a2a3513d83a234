"""Names what a whole output gets wrong in one regular way, where no small slip accounts for it."""

import re
from collections import Counter
from collections.abc import Iterator

from judge.core.results.cause import CauseKind
from judge.core.text import count
from judge.grading.slips import NUMBER, Forgives, Slip, name_of, quoted

_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f\udc80-\udcff]")
_NO_NUMBER = re.compile(r"(?i)(?<!\w)-?(nan|inf|infinity)\b")
_WORDS = re.compile(r"[^\W\d_]{2,}(?: [^\W\d_]+)*")
_LONGEST_NUMBER = 40


def pattern(expected: str, got: str, forgives: Forgives) -> Slip | None:
    """Those that account for the whole difference come first."""
    wanted, printed = expected.split("\n"), got.split("\n")
    lines = zip(wanted, printed, strict=True) if len(wanted) == len(printed) else [(expected, got)]
    pairs = [(want, have) for want, have in lines if want != have]
    numbers = list(_differing_numbers(expected, got, forgives))
    return (
        (_at_the_ends(pairs) if len(pairs) in (1, len(wanted)) else None)
        or _reordered(pairs)
        or _by_arithmetic(numbers, len(NUMBER.findall(expected)))
        or _shifted(wanted, printed)
        or _by_signs(expected, got)
        or _by_decimals(numbers, forgives)
        or _foreign(expected, got)
    )


def _at_the_ends(pairs: list[tuple[str, str]]) -> Slip | None:
    """One line, or every line, has too much or too little, at the same end."""
    found = [_overhang(want, have) for want, have in pairs]
    if not (found and found[0]) or len({each and each[:2] for each in found}) > 1:
        return None
    is_extra, side, text = found[0]
    kind = CauseKind.EXTRA_TEXT if is_extra else CauseKind.MISSING_TEXT
    if len(pairs) > 1:
        fault = "have too much" if is_extra else "lack something"
        example = f"{quoted(pairs[0][1])} should be {quoted(pairs[0][0])}"
        return Slip(kind, f"{len(pairs)} lines {fault} at their {side}: {example}")
    if is_extra:
        return Slip(
            kind, f"the output has {quoted(text)} {'after' if side == 'end' else 'before'} the answer"
        )
    return Slip(kind, f"the output lacks {quoted(text)} at the {side} of {quoted(pairs[0][0])}")


def _overhang(want: str, have: str) -> tuple[bool, str, str] | None:
    """Whether the output is the longer, at which end, and by what."""
    short, long = sorted((want, have), key=len)
    if not short.strip() or (short is have and 2 * len(have) + 1 < len(want)):
        return None
    if long.startswith(short):
        side, rest, seam = "end", long[len(short) :], short[-1] + long[len(short) :][:2]
    elif long.endswith(short):
        side, rest, seam = "start", long[: -len(short)], long[-len(short) - 1] + short[0]
    else:
        return None
    # 12 is no part of 123 or of -12, and 'prime' is another answer than 'not prime'.
    is_within_word = seam[:2].isalpha() and (" " not in short or side == "start")
    is_other_word = rest.strip().isalpha() and " " in rest and not NUMBER.search(want)
    if re.match(r"[-.0-9][0-9]|[0-9][.,][0-9]", seam) or is_within_word or is_other_word:
        return None
    return long is have, side, rest


def _reordered(pairs: list[tuple[str, str]]) -> Slip | None:
    if not pairs or any("\n" in want for want, _ in pairs):
        return None
    example = f"{quoted(pairs[0][1])} should be {quoted(pairs[0][0])}"
    values = [(re.findall(r"[^\s,;]+", want), re.findall(r"[^\s,;]+", have)) for want, have in pairs]
    is_drawing = not any(map(str.isalnum, pairs[0][0]))
    if not is_drawing and all(want != have and sorted(want) == sorted(have) for want, have in values):
        order = "reverse" if all(want == have[::-1] for want, have in values) else "another"
        return Slip(CauseKind.ORDER, f"the output has the right values in {order} order: {example}")
    if all(len(want.strip()) > 2 and want.strip() == have.strip()[::-1] for want, have in pairs):
        return Slip(CauseKind.ORDER, f"the output is written backwards: {example}")
    return None


def _differing_numbers(expected: str, got: str, forgives: Forgives) -> Iterator[tuple[str, str]]:
    """None unless all else is the same."""
    if NUMBER.sub("0", expected).split() == NUMBER.sub("0", got).split():
        for want, have in zip(NUMBER.findall(expected), NUMBER.findall(got), strict=False):
            if want != have and not forgives(want, have):
                yield want[:_LONGEST_NUMBER], have[:_LONGEST_NUMBER]


def _by_arithmetic(numbers: list[tuple[str, str]], total: int) -> Slip | None:
    if not numbers or any("." in want + have or len(want) == _LONGEST_NUMBER for want, have in numbers):
        return None
    values, example = (
        [(int(want), int(have)) for want, have in numbers],
        "{1} should be {0}".format(*numbers[0]),
    )
    for bits in (64, 32):
        if all(
            abs(want) >= 1 << bits - 1 > abs(have) / 2 and (want - have) % (1 << bits) == 0
            for want, have in values
        ):
            return Slip(
                CauseKind.OVERFLOW, f"{example}: the value does not fit in {bits} bits, and wrapped around"
            )
    gaps = {have - want for want, have in values}
    if gaps in ({1}, {-1}) and len(values) >= max(2, min(total, 4)):
        size = "large" if gaps == {1} else "small"
        return Slip(CauseKind.OFF_BY_ONE, f"all {len(values)} wrong numbers are 1 too {size}: {example}")
    return None


def _shifted(wanted: list[str], printed: list[str]) -> Slip | None:
    if len(wanted) != len(printed) or len(set(wanted)) < 3:
        return None
    if wanted[:-1] == printed[1:]:
        words = f"a line too early: it has one more at its start, and lacks {quoted(wanted[-1])}"
    elif wanted[1:] == printed[:-1]:
        words = f"a line too late: it lacks {quoted(wanted[0])}, and has one more at its end"
    else:
        return None
    return Slip(CauseKind.OFF_BY_ONE, f"the output starts and stops {words}")


def _by_signs(expected: str, got: str) -> Slip | None:
    """All is right but for how often one or two characters occur."""
    wanted, printed = Counter(expected), Counter(got)
    wrong = [each for each in wanted + printed if wanted[each] != printed[each] and not each.isspace()]
    rest, other = (
        "".join(text.translate(dict.fromkeys(map(ord, wrong))).split()) for text in (expected, got)
    )
    is_value = any(each.isdigit() or (each in "-." and NUMBER.search(expected)) for each in wrong)
    has_letters = any(map(str.isalpha, wrong))
    if rest != other or is_value or not 0 < len(wrong) <= 2 - has_letters or sum(map(str.isalnum, rest)) < 4:
        return None
    faults = (f"the {name_of(each)} {count(printed[each], 'time')}, not {wanted[each]}" for each in wrong)
    return Slip(
        CauseKind.CHARACTER, f"the output has {', and '.join(faults)}; the other characters are right"
    )


def _by_decimals(numbers: list[tuple[str, str]], forgives: Forgives) -> Slip | None:
    for want, have in numbers:
        wanted, printed = (len(each.partition(".")[2]) for each in (want, have))
        if wanted and printed and wanted != printed and not forgives(want, want + "0"):
            words = (
                f"the value is wrong, and it is printed with {count(printed, 'decimal')} but needs {wanted}"
            )
            return Slip(CauseKind.PRECISION, f"{have} should be {want}: {words}")
    return None


def _foreign(expected: str, got: str) -> Slip | None:
    """What no answer of this kind holds, whatever else is wrong."""
    if (found := _NOT_TEXT.search(got)) and not _NOT_TEXT.search(expected):
        place = f"after {quoted(got[: found.start()][-20:])}" if found.start() else "at its start"
        return Slip(CauseKind.CHARACTER, f"the output has a {name_of(found[0])} {place}, which is not text")
    if not NUMBER.search(expected) or _WORDS.search(expected):
        return None
    if found := _NO_NUMBER.search(got):
        words = "which comes of dividing by zero, of a negative root or of a value that is too large"
        return Slip(CauseKind.OVERFLOW, f"the output has {quoted(found[0])} for a number, {words}")
    labelled = (line for line in got.split("\n") if NUMBER.search(line))
    if found := next(filter(None, map(_WORDS.search, labelled)), None):
        words = f"the answer has no words, but the output has {quoted(found[0])}; its numbers differ too"
        return Slip(CauseKind.EXTRA_TEXT, words)
    return None
