"""A problem's input format, as plain data."""

from dataclasses import dataclass
from enum import StrEnum

from judge.model.program import ModuleSource


class FramingStyle(StrEnum):
    COUNT = "count"
    EOF = "eof"
    SENTINEL = "sentinel"
    SINGLE = "single"


@dataclass(frozen=True)
class Framing:
    """How cases are laid out in a file."""

    style: FramingStyle = FramingStyle.SINGLE
    min_cases: int = 1
    max_cases: int = 1
    sentinel: str = ""


@dataclass(frozen=True)
class Format:
    framing: Framing = Framing()
    source: ModuleSource | None = None
    """The Python module whose `read` describes one case. It may also draw, check and generate."""
