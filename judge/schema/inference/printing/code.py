"""Pieces of Python. Text from an input reaches the file through `literal` and in no other way."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from judge.core.text import one_line
from judge.schema.inference.rules import STRONG_BITS

_LONGEST_NUMBER = 10**30


def literal(text: str) -> str:
    written = repr(text)
    return f'"{written[1:-1]}"' if '"' not in text and "'" not in text else written


def literals(texts: Iterable[str]) -> str:
    return ", ".join(map(literal, texts))


def comments(heading: str, remarks: Sequence[str]) -> list[str]:
    return ["", f"# {heading}", *(f"#   {one_line(remark, 300)}" for remark in remarks)] if remarks else []


def number(value: float) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e15 else repr(value)
    digits = str(abs(value))
    if len(digits) > 5 and len(digits.rstrip("0")) == 1:
        factor = "" if digits[0] == "1" else f"{digits[0]} * "
        return f"{'-' if value < 0 else ''}{factor}10**{len(digits) - 1}"
    return str(value)


def rounded(value: float, upward: bool) -> float:
    """A number too long to read becomes the next power of ten."""
    if isinstance(value, float) or abs(value) < _LONGEST_NUMBER:
        return value
    digits = len(str(abs(value))) - (0 if upward == (value > 0) else 1)
    power: int = 10**digits
    return power if value > 0 else -power


def plus(expression: str, offset: int) -> str:
    return f"{expression} {'+' if offset > 0 else '-'} {abs(offset)}" if offset else expression


def call(method: str, name: str, *arguments: str, **options: str | None) -> str:
    named = (f"{key}={value}" for key, value in options.items() if value is not None)
    return f"r.{method}({', '.join([literal(name), *arguments, *named])})"


def flag(is_set: object) -> str | None:
    return "True" if is_set else None


def first_option(first: int) -> str | None:
    return None if first else "0"


def newline(ends_line: bool) -> str | None:
    return None if ends_line else "False"


@dataclass
class Draft:
    """The file as it grows, with what it assumes in words."""

    lines: list[str] = field(default_factory=list)
    rules: dict[str, bool] = field(default_factory=dict)
    """For each, whether it rests on little evidence."""
    unknown: list[str] = field(default_factory=list)
    helpers: dict[str, None] = field(default_factory=dict)
    _depth: int = 0

    def add(self, line: str) -> None:
        self.lines.append("    " * self._depth + line if line else "")

    @contextmanager
    def block(self, opening: str) -> Iterator[None]:
        self.add(opening)
        self._depth += 1
        yield
        self._depth -= 1

    def assume(self, rule: str, bits: float = math.inf) -> None:
        self.rules[rule] = bits < STRONG_BITS

    def require(self, condition: str, rule: str, bits: float) -> None:
        self.add(f"r.require({condition}, {literal(rule)})")
        self.assume(rule, bits)
