"""Runs of tokens, as numbers that renaming does not change."""

import zlib
from collections.abc import Iterator, Sequence

from judge.classroom.similarity.tokens import SourceToken, blocks_of
from judge.core.results.grade import SourceText

RUN_LENGTH = 8
_FIXED = 1 << 32


def runs_of(source: SourceText, keep_unused: bool = False) -> Iterator[tuple[int, Sequence[SourceToken]]]:
    """Each run's number and its tokens. No run crosses from one function into the next."""
    for block in filter(None, blocks_of(source.name, source.text, keep_unused)):
        codes = _codes(block)
        for start in range(max(1, len(block) - RUN_LENGTH + 1)):
            window = enumerate(codes[start : start + RUN_LENGTH])
            # A name counts only by where it last stood in the same run.
            number = hash(tuple([0 if place < code < _FIXED else code for place, code in window]))
            yield number, block[start : start + RUN_LENGTH]


def fingerprint(sources: Sequence[SourceText], keep_unused: bool = False) -> set[int]:
    return {number for source in sources for number, _ in runs_of(source, keep_unused)}


def _codes(block: Sequence[SourceToken]) -> list[int]:
    """For a name, how far back it last stood; for any other token, a number from its text."""
    codes, last_seen = [], dict[str, int]()
    for index, token in enumerate(block):
        if token.is_name:
            codes.append(index - last_seen.get(token.text, index))
            last_seen[token.text] = index
        else:
            codes.append(_FIXED + zlib.crc32(token.text.encode(errors="replace")))
    return codes
