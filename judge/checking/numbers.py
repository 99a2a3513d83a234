"""The numbers in a text that is written for a person."""

import re
from collections.abc import Iterator

from judge.checking.streams import Span, token_lists

# A sign or a leading point that follows a letter or digit is punctuation: '3-4', 'No.5'.
_NUMBER = rb"(?:(?<![0-9A-Za-z])[-+])?(?:[0-9]+(?:\.[0-9]+)?|(?<![0-9A-Za-z.])\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_ANYWHERE = re.compile(rb"(%b)" % _NUMBER)
_OUTSIDE_WORDS = re.compile(rb"[A-Za-z_][A-Za-z_0-9]*|(%b)" % _NUMBER)
_MINUS_SIGN = "\N{MINUS SIGN}".encode()


def number_lists(span: Span, in_words: bool = True) -> Iterator[list[bytes]]:
    """The numbers, a list at a time. Without `in_words`, digits that follow a letter are left out."""
    pattern = _ANYWHERE if in_words else _OUTSIDE_WORDS
    for tokens in token_lists(span.chunks()):
        yield list(filter(None, pattern.findall(b" ".join(tokens).replace(_MINUS_SIGN, b"-"))))
