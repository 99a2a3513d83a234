"""How close a rejected output is to the answer, in words for a beginner."""

import dataclasses
from itertools import chain

from judge.checking.compare import by_numbers, token_difference
from judge.checking.numbers import has_numbers
from judge.checking.streams import Span, token_lists
from judge.core.comparison import Comparison, ComparisonKind
from judge.core.results.cause import Cause, CauseKind

_TOLERANCES = ("1e-6", "1e-4", "1e-2")


def near_miss(expected: Span, got: Span, rule: Comparison) -> Cause | None:
    """The slightest change of checker under which this output would pass."""
    by_tokens = dataclasses.replace(rule, space_sensitive=False)

    def passes(other: Comparison) -> bool:
        return token_difference(expected, got, other, None) is None

    if passes(by_tokens):
        return Cause(
            CauseKind.SPACING,
            "the answer is right but for its spaces or line breaks; --checker tokens accepts it",
        )
    if not rule.ignore_case and passes(dataclasses.replace(by_tokens, ignore_case=True)):
        return Cause(
            CauseKind.LETTER_CASE,
            "the answer is right but for capital and small letters; --ignore-case accepts it",
        )
    kind = rule.kind if rule.kind == ComparisonKind.NUMBERS else ComparisonKind.FLOAT
    for written in _TOLERANCES:
        if passes(
            dataclasses.replace(by_tokens, kind=kind, absolute=float(written), relative=float(written))
        ):
            return Cause(
                CauseKind.PRECISION,
                "the numbers are close, but not written with the same digits, "
                f"so look at how many decimals are printed; --tolerance {written} accepts them",
            )
    return None


def other_wording(expected: Span, got: Span) -> Cause | None:
    """The numbers are right, and what stands between them is not."""
    numbers = Comparison(ComparisonKind.NUMBERS, 1e-6, 1e-6)
    is_right = by_numbers(expected, numbers) and token_difference(expected, got, numbers, None) is None
    if _squeezed(expected) == _squeezed(got) and (is_right or not has_numbers(expected)):
        flag = "; --checker numbers accepts it" if is_right else ""
        return Cause(CauseKind.SPACING, f"the answer is right but for a missing or an extra space{flag}")
    if is_right:
        return Cause(
            CauseKind.WORDING,
            "the numbers are right, but the words around them are not as in the expected output; "
            "--checker numbers compares the numbers alone",
        )
    return None


def is_right_so_far(expected: Span, got: Span, rule: Comparison) -> bool:
    """Whether the output begins the answer, as far as its last whole line."""
    lines = Span(got.spool, got.start, got.start + got.read().rfind(b"\n") + 1)
    printed = sum(map(len, token_lists(lines.chunks())))
    by_tokens = dataclasses.replace(rule, space_sensitive=False)
    return printed > 0 and token_difference(expected, lines, by_tokens, None) in (None, printed)


def _squeezed(span: Span) -> bytes:
    return b"".join(chain.from_iterable(token_lists(span.chunks())))
