"""How cases are laid out in an input file."""

from dataclasses import dataclass

FRAMINGS = ("count", "eof", "sentinel", "single")


@dataclass(frozen=True)
class Framing:
    style: str = "single"
    min_cases: int = 1
    max_cases: int = 1
    sentinel: str = ""
