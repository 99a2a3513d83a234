"""A problem's input format, as plain data."""

from dataclasses import dataclass
from enum import StrEnum

from judge.core.program import ModuleSource

UNSTATED_MAX_CASES = 10**6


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

    @property
    def most_to_generate(self) -> int:
        """Where no limit is stated, a right program may still rely on one."""
        return max(self.min_cases, 20) if self.max_cases == UNSTATED_MAX_CASES else self.max_cases


@dataclass(frozen=True)
class Format:
    framing: Framing = Framing()
    source: ModuleSource | None = None
    """The Python module whose `read` describes one case. It may also draw, check and generate."""
    is_inferred: bool = False
    """Whether it was learned from inputs, and so may miss a rule."""
