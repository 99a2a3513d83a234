"""Tells what a token is, and turns many into numbers at once."""

import json
import re
from dataclasses import dataclass, field

SENTINEL = re.compile(r"(-1|0(\.0+)?)( (-1|0(\.0+)?))*|[#*.$=-]+|(?i:end\w*|quit|stop|exit|eof|done)")
"""A line that looks like one that ends a list."""
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
WITHOUT_INTEGERS = str.maketrans("", "", "0123456789-")
PLAIN_REAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_TO_SHAPE = str.maketrans("23456789", "11111111")


@dataclass
class Spelling:
    """How the tokens of a real are written."""

    decimals: set[int] = field(default_factory=set)
    is_loose: bool = False


def is_number(token: str) -> bool:
    return token.isdecimal() or _NUMBER.fullmatch(token) is not None


def integers_from_tokens(tokens: list[str]) -> list[int] | None:
    text = ",".join(tokens)
    return integers_from_list(text) if len(text.translate(WITHOUT_INTEGERS)) == len(tokens) - 1 else None


def integers_from_list(text: str) -> list[int] | None:
    """From digits, minus signs and commas. JSON spells integers as `read` does, and parses fastest."""
    try:
        numbers: list[int] = json.loads(f"[{text}]")
    except ValueError:
        return None
    return numbers if numbers and "-0" not in text else None


def is_real(token: str) -> bool:
    return len(token) < 300 and token.isascii() and is_number(token) and abs(float(token)) < 1e300


def note_spelling(tokens: list[str], spelling: Spelling) -> bool:
    """False if one is no number. Tokens that differ only in their digits are looked at once."""
    shapes = set(" ".join(tokens).translate(_TO_SHAPE).split())
    if (
        not all(map(is_real, shapes))
        or any("e" in shape.lower() for shape in shapes)
        and not all(map(is_real, tokens))
    ):
        return False
    spelling.is_loose |= not all(map(PLAIN_REAL.fullmatch, shapes))
    spelling.decimals.update(len(shape.partition(".")[2]) for shape in shapes if "e" not in shape.lower())
    return True
