"""How close a rejected output is to the answer, in words for a beginner."""

import dataclasses

from judge.checking.compare import by_numbers, token_difference
from judge.checking.streams import Span, token_lists
from judge.core.comparison import Comparison, ComparisonKind
from judge.core.results.cause import Cause, CauseKind
from judge.core.spool import Spool
from judge.grading.patterns import pattern
from judge.grading.slips import slips

_TOLERANCES = ("1e-6", "1e-4", "1e-2")
_BY_LAYOUT = (ComparisonKind.LINES, ComparisonKind.EXACT)
_BY_TOKENS = (ComparisonKind.TOKENS, ComparisonKind.FLOAT, ComparisonKind.ICPC)
_MOST_SEARCHED = 256 << 10


def near_miss(expected: Span, got: Span, rule: Comparison) -> Cause | None:
    """The slips that account for the whole difference. The advice is the flag that forgives them."""
    looser = _looser_checker(expected, got, rule)
    if rule.kind not in (*_BY_LAYOUT, *_BY_TOKENS) or max(expected.size, got.size) > _MOST_SEARCHED:
        return looser
    minds_layout = rule.kind in _BY_LAYOUT or rule.space_sensitive

    def forgives(want: str, have: str) -> bool:
        if not (want + have).strip(" \t\n"):
            return not minds_layout and bool(want and have)
        spans = (Span.whole(Spool(each.encode("utf-8", "surrogateescape"))) for each in (want, have))
        return " " not in want + have and token_difference(next(spans), next(spans), rule, None) is None

    texts = [_as_compared(each, rule, minds_layout) for each in (expected, got)]
    if found := slips(texts[0], texts[1], forgives):
        is_apt = looser and (looser.kind is not CauseKind.WORDING or found[0].kind is not CauseKind.PADDING)
        advice = looser.advice if looser and is_apt else ""
        return Cause(found[0].kind, "; also, ".join(each.words for each in found), advice=advice)
    if looser is None and (whole := pattern(texts[0], texts[1], forgives)):
        return Cause(whole.kind, whole.words)
    return looser


def _as_compared(output: Span, rule: Comparison, minds_layout: bool) -> str:
    whole = output.read().decode("utf-8", "surrogateescape")
    if rule.kind is ComparisonKind.EXACT or rule.space_sensitive:
        return whole
    lines = [line.rstrip(" \t\r") for line in whole.removeprefix("\ufeff").split("\n")]
    if not minds_layout:
        lines = [" ".join(filter(None, line.replace("\t", " ").split(" "))) for line in lines if line]
    return "\n".join(lines).rstrip("\n")


def _looser_checker(expected: Span, got: Span, rule: Comparison) -> Cause | None:
    by_tokens = dataclasses.replace(rule, space_sensitive=False)
    others = [(CauseKind.SPACING, "--checker tokens", by_tokens)]
    others.append((CauseKind.LETTER_CASE, "--ignore-case", dataclasses.replace(by_tokens, ignore_case=True)))
    kind = rule.kind if rule.kind == ComparisonKind.NUMBERS else ComparisonKind.FLOAT
    for written in _TOLERANCES:
        tolerant = dataclasses.replace(by_tokens, kind=kind, absolute=float(written), relative=float(written))
        others.append((CauseKind.PRECISION, f"--tolerance {written}", tolerant))
    for cause, flag, other in others:
        if token_difference(expected, got, other, None) is None:
            return Cause(cause, cause.fixed_words, advice=f"{flag} accepts it")
    numbers = Comparison(ComparisonKind.NUMBERS, 1e-6, 1e-6)
    has_right_numbers = (
        by_numbers(expected, numbers) and token_difference(expected, got, numbers, None) is None
    )
    if rule.wording is None and has_right_numbers:
        advice = "--checker numbers compares the numbers alone"
        return Cause(CauseKind.WORDING, CauseKind.WORDING.fixed_words, advice=advice)
    return None


def is_right_so_far(expected: Span, got: Span, rule: Comparison) -> bool:
    """Whether the output begins the answer, as far as its last whole line."""
    lines = Span(got.spool, got.start, got.start + got.read().rfind(b"\n") + 1)
    printed = sum(map(len, token_lists(lines.chunks())))
    by_tokens = dataclasses.replace(rule, space_sensitive=False)
    return printed > 0 and token_difference(expected, lines, by_tokens, None) in (None, printed)
