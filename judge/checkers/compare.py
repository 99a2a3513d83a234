"""Whether two stretches of output are the same, by each built-in checker's rule."""

import math
import re
from collections.abc import Callable, Iterator

from judge.checkers.headers import Header
from judge.checkers.streams import Span, differing_line, same_bytes, tidy_lines, token_lists
from judge.model.comparison import Comparison, ComparisonKind
from judge.model.verdict import Verdict

# Not nan, inf, hexadecimal or underscores, all of which float() would take.
_NUMBER = re.compile(rb"[-+]?(?:[0-9]+(\.[0-9]*)?|(\.[0-9]+))([eE][-+]?[0-9]+)?")


def compare(expected: Span, got: Span, rule: Comparison, header: Header | None) -> Verdict:
    if same_bytes(expected, got):
        return Verdict.AC
    by_layout = rule.kind in (ComparisonKind.LINES, ComparisonKind.EXACT)
    if by_layout and not rule.ignore_case and layout_difference(expected, got, rule) is None:
        return Verdict.AC
    if token_difference(expected, got, rule, header) is not None:
        return Verdict.WA
    return Verdict.PE if by_layout and layout_difference(expected, got, rule) is not None else Verdict.AC


def layout_difference(expected: Span, got: Span, rule: Comparison) -> int | None:
    """The first line that differs, from 0."""

    def stream(span: Span) -> Iterator[bytes]:
        chunks = tidy_lines(span.chunks()) if rule.kind == ComparisonKind.LINES else span.chunks()
        return map(bytes.lower, chunks) if rule.ignore_case else chunks

    return differing_line(stream(expected), stream(got))


def token_difference(expected: Span, got: Span, rule: Comparison, header: Header | None) -> int | None:
    """The first token that differs, from 0."""
    matches = _matcher(rule)
    exact = header if rule.kind != ComparisonKind.ICPC else None
    left_lists, right_lists = (
        filter(None, token_lists(span.chunks(), rule.space_sensitive)) for span in (expected, got)
    )
    left: list[bytes] = []
    right: list[bytes] = []
    done, previous = 0, b""
    while True:
        left, right = left or next(left_lists, []), right or next(right_lists, [])
        shared = min(len(left), len(right))
        if not shared:
            return done if left or right else None
        if left[:shared] != right[:shared]:
            for index, (wanted, given) in enumerate(zip(left, right, strict=False)):
                if wanted != given and (
                    not matches(wanted, given)
                    or (exact and exact.owns(left[index - 1] if index else previous, wanted))
                ):
                    return done + index
        done, previous = done + shared, left[shared - 1]
        left, right = left[shared:], right[shared:]


def _matcher(rule: Comparison) -> Callable[[bytes, bytes], bool]:
    absolute, relative = (-1.0 if bound is None else bound for bound in (rule.absolute, rule.relative))

    def as_words(wanted: bytes, given: bytes) -> bool:
        return rule.ignore_case and wanted.lower() == given.lower()

    def as_numbers(wanted: bytes, given: bytes) -> bool:
        wanted_form, given_form = _NUMBER.fullmatch(wanted), _NUMBER.fullmatch(given)
        if not wanted_form or math.isinf(target := float(wanted)):
            return as_words(wanted, given)
        if not given_form or math.isinf(value := float(given)):
            return False
        if (
            rule.kind != ComparisonKind.ICPC
            and wanted_form.lastindex is None
            and given_form.lastindex is None
        ):
            # Two integers: no tolerance, and no rounding to 53 bits.
            return value == target and wanted.lstrip(b"+-0") == given.lstrip(b"+-0")
        error = abs(value - target)
        return error <= absolute or (relative >= 0 and error <= relative * abs(target))

    return as_numbers if absolute >= 0 or relative >= 0 else as_words
