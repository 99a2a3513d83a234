"""Whether two stretches of output are the same, by each built-in checker's rule."""

import math
import re
from collections.abc import Callable, Iterable, Iterator

from judge.checking.headers import Header
from judge.checking.numbers import has_numbers, judged_tokens
from judge.checking.streams import Span, differing_line, same_bytes, tidy_lines, token_lists
from judge.checking.unordered import unordered_difference
from judge.core.comparison import Comparison, ComparisonKind
from judge.core.verdict import Verdict

# Not nan, inf, hexadecimal or underscores, all of which float() would take.
_NUMBER = re.compile(rb"[-+]?(?:[0-9]+(\.[0-9]*)?|(\.[0-9]+))([eE][-+]?[0-9]+)?")
STRUCTURED = (ComparisonKind.JSON, ComparisonKind.UNORDERED)
"""The checkers to which an output is not a row of tokens."""


def compare(expected: Span, got: Span, rule: Comparison, header: Header | None) -> Verdict:
    if same_bytes(expected, got):
        return Verdict.AC
    if rule.kind in STRUCTURED:
        return Verdict.WA if structure_difference(expected, got, rule, header) else Verdict.AC
    by_layout = rule.kind in (ComparisonKind.LINES, ComparisonKind.EXACT)
    if by_layout and not rule.ignore_case and layout_difference(expected, got, rule) is None:
        return Verdict.AC
    if token_difference(expected, got, rule, header) is not None:
        return Verdict.WA
    return Verdict.PE if by_layout and layout_difference(expected, got, rule) is not None else Verdict.AC


def structure_difference(expected: Span, got: Span, rule: Comparison, header: Header | None = None) -> str:
    """How two outputs differ to a `STRUCTURED` checker, in words. Empty if they do not."""
    if rule.kind == ComparisonKind.UNORDERED:
        return unordered_difference(expected, got, rule, header)
    from judge.checking.json_values import json_difference  # It needs `decimal`, which is slow to load.

    return json_difference(expected.read(), got.read(), rule)


def layout_difference(expected: Span, got: Span, rule: Comparison) -> int | None:
    """The first line that differs, from 0."""

    def stream(span: Span) -> Iterator[bytes]:
        chunks = tidy_lines(span.chunks()) if rule.kind == ComparisonKind.LINES else span.chunks()
        return map(bytes.lower, chunks) if rule.ignore_case else chunks

    return differing_line(stream(expected), stream(got))


def token_difference(expected: Span, got: Span, rule: Comparison, header: Header | None) -> int | None:
    """The first token that differs, from 0. To the `numbers` checker, only `judged_tokens` count."""
    if by_numbers(expected, rule):
        # The digits of 'num1' or 'cm2' are no number, but those of 'is5' are: either reading will do.
        for skips_names in (True, False):
            wanted, given = judged_tokens(expected, got, rule, skips_names)
            if (index := _first_difference([wanted], [given], rule, None)) is None:
                break
        return index
    left, right = (token_lists(span.chunks(), rule.space_sensitive) for span in (expected, got))
    return _first_difference(left, right, rule, header if rule.kind != ComparisonKind.ICPC else None)


def by_numbers(expected: Span, rule: Comparison) -> bool:
    """An answer without a number is compared by its words, since any output would match its numbers."""
    return rule.kind == ComparisonKind.NUMBERS and has_numbers(expected)


def _first_difference(
    expected: Iterable[list[bytes]], got: Iterable[list[bytes]], rule: Comparison, exact: Header | None
) -> int | None:
    matches = _matcher(rule)
    left_lists, right_lists = filter(None, expected), filter(None, got)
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
        if rule.kind == ComparisonKind.NUMBERS and (
            wanted_form.lastindex is None
            or (target.is_integer() and value.is_integer() and abs(target) < 2**53)
        ):
            # A whole number may be written as a real, but its tolerance does not grow with it.
            return _within_exactly(wanted, given, absolute if absolute >= 0 else relative, 0)
        excess = abs(value - target) - max(absolute, relative * abs(target) if relative >= 0 else -1)
        is_borderline = 0 < excess <= 4 * math.ulp(max(abs(value), abs(target)))
        return excess <= 0 or (is_borderline and _within_exactly(wanted, given, absolute, relative))

    return as_numbers if absolute >= 0 or relative >= 0 else as_words


def _within_exactly(wanted: bytes, given: bytes, absolute: float, relative: float) -> bool:
    """In binary, 0.500001 - 0.5 is a little over 1e-6."""
    import decimal  # Few comparisons come so close, and every start would pay.

    with decimal.localcontext(decimal.Context(prec=100, traps=[])) as context:
        target, value = (context.create_decimal(token.decode()) for token in (wanted, given))
        bounds = decimal.Decimal(repr(absolute)), decimal.Decimal(repr(relative)) * abs(target)
        return abs(value - target) <= max(bounds)
