"""The part of an answer and of an output that shows how they differ."""

import dataclasses
import re

from judge.checking.compare import (
    STRUCTURED,
    by_numbers,
    layout_difference,
    structure_difference,
    token_difference,
)
from judge.checking.numbers import is_number, judged_tokens
from judge.checking.streams import Span, from_line, from_token, token_lists
from judge.core.comparison import Comparison, Failure, FailureKind
from judge.core.text import decode, one_line

_WHOLE = 800
_TOKENS_BEFORE = 12
_SENTENCE = 100


def shown(span: Span) -> str:
    """A body without the space around it, cut short if it is long."""
    text = decode(span.read(_WHOLE)).replace("\r\n", "\n").strip(" \t\r\n")
    return text + " …" * (span.size > _WHOLE)


def checker_failure(case: int | None, expected: Span, got: Span, message: str) -> Failure:
    return Failure(case, shown(expected), shown(got), message, kind=FailureKind.CHECKER)


def token_failure(
    case: int | None, expected: Span, got: Span, rule: Comparison, is_whole: bool = False
) -> Failure:
    """`is_whole` says that these are a test's whole answer and output, and not those of one case."""
    if rule.kind in STRUCTURED:
        message = structure_difference(expected, got, rule) or "a line is in another case than its own"
        return Failure(case, shown(expected), shown(got), message, kind=FailureKind.VALUE)
    index = token_difference(expected, got, dataclasses.replace(rule, space_sensitive=False), None)
    if index is None:
        return Failure(case, shown(expected), shown(got), "the spacing differs", kind=FailureKind.LAYOUT)
    if by_numbers(expected, rule):
        return _number_failure(case, expected, got, rule, index)
    texts, place, message = [shown(expected), shown(got)], index, ""
    if max(expected.size, got.size) > _WHOLE and index > _TOKENS_BEFORE:
        texts = ["… " + shown(from_token(span, index - _TOKENS_BEFORE)) for span in (expected, got)]
        place = _TOKENS_BEFORE + 1
    wanted, given = (_token(from_token(span, index)) for span in (expected, got))
    if any("\n" in text or len(text) > 40 for text in texts):
        where = _where(got if given else expected, index, is_whole)
        said = (_sentences(expected, got, index) if wanted and given else None) or (
            wanted or "nothing more",
            given or "nothing",
        )
        message = f"{where}: expected {said[0]}, got {said[1]}"
    line = _line_of(expected, index) if is_whole and wanted else None
    return Failure(case, texts[0], texts[1], message, token=place, kind=FailureKind.VALUE, line=line)


def _sentences(expected: Span, got: Span, token: int) -> tuple[str, str] | None:
    """The lines that hold a token, if they are short and in words: one word of a sentence says little."""
    wanted, given = (
        decode(from_line(span, _line_of(span, token) - 1).read(_SENTENCE + 1).partition(b"\n")[0]).strip()
        for span in (expected, got)
    )
    has_words = any(" " in line and re.search(r"[^\W\d]{2}", line) for line in (wanted, given))
    if not has_words or max(len(wanted), len(given)) >= _SENTENCE - 10:
        return None
    return f"'{one_line(wanted, _SENTENCE)}'", f"'{one_line(given, _SENTENCE)}'"


def _line_of(span: Span, token: int) -> int:
    return Span(span.spool, span.start, from_token(span, token).start).newlines() + 1


def _where(span: Span, token: int, is_whole: bool) -> str:
    span = span if is_whole else from_token(span, 0)
    line = _line_of(span, token)
    earlier = Span(span.spool, from_line(span, line - 1).start, from_token(span, token).start)
    column = sum(map(len, token_lists(earlier.chunks()))) + 1
    return f"line {line}{'' if is_whole else ' of its answer'}, token {column}"


def _number_failure(case: int | None, expected: Span, got: Span, rule: Comparison, index: int) -> Failure:
    """It names no word of the output: that a word is judged may be known from a hidden test alone."""
    left, right = (
        [decode(token) for token in side[: index + 1]] for side in judged_tokens(expected, got, rule)
    )
    message = f"the words differ: expected '{one_line(shown(expected))}', got '{one_line(shown(got))}'"
    if all(map(is_number, left[index:] + right[index:])):
        wanted, given = (one_line("".join(side[index:]), 40) for side in (left, right))
        place = sum(map(is_number, left[:index])) + 1
        message = f"number {place}: expected {wanted or 'no more numbers'}, got {given or 'none'}"
    return Failure(case, shown(expected), shown(got), message, kind=FailureKind.VALUE)


def layout_failure(
    case: int | None, expected: Span, got: Span, rule: Comparison, is_whole: bool = False
) -> Failure:
    """Keeps the white space, which is the fault."""
    line = layout_difference(expected, got, rule)
    skipped = max(0, (line or 0) - 2) if max(expected.size, got.size) > _WHOLE else 0
    wanted, given = (decode(from_line(span, skipped).read(_WHOLE)) for span in (expected, got))
    if line is None:
        gaps = [text.count("\n", len(text.rstrip())) for text in (wanted, given)]
        detail = "a blank line is missing after it" if gaps[0] > gaps[1] else "an extra blank line follows it"
    else:
        first, second = (from_line(span, line).read(200).partition(b"\n") for span in (expected, got))
        keep_end = first[0].rstrip() == second[0].rstrip()
        lines = [
            one_line(decode(parts[0] + parts[1] if keep_end else parts[0]), 40) for parts in (first, second)
        ]
        detail = f"expected '{lines[0]}', got '{lines[1]}'"
    number = line + 1 if is_whole and line is not None else None
    message = f"right answer in the wrong layout: {f'line {number}: ' if number else ''}{detail}"
    return Failure(case, wanted, given, message, kind=FailureKind.LAYOUT, line=number)


def _token(span: Span) -> str:
    return one_line(decode(b"".join(span.read(100).split()[:1])), 40)
