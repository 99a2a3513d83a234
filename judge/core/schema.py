"""What a legal input is, as plain data: named fields, their bounds, and rules, each with its origin."""

from dataclasses import dataclass
from enum import StrEnum

from judge.core.input import Basis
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
class Origin:
    """Why a bound or a rule is believed."""

    basis: Basis
    words: str = ""
    """The statement's own words, or the flag's."""
    is_weak: bool = False
    """Whether it rests on little evidence."""


@dataclass(frozen=True)
class Formula:
    """Arithmetic on numbers and on the names of earlier fields, in Python's notation: `n * (n - 1) // 2`."""

    text: str
    origin: Origin | None = None


Argument = Formula | bool | str | tuple["Argument", ...]


@dataclass(frozen=True)
class Field:
    """One named value: a number, a word, an array, a tree."""

    name: str
    kind: str
    """The method of `Reader` that reads it."""
    arguments: tuple[tuple[str, Argument], ...] = ()
    """That method's parameters, by name."""
    ends_line: bool = True


@dataclass(frozen=True)
class Rule:
    """A condition on earlier fields that no bound states."""

    condition: Formula
    message: str


@dataclass(frozen=True)
class Repeat:
    name: str
    body: "tuple[Part, ...]"
    times: Formula | tuple[int, int]
    """A count, or the least and the most rounds of a loop that `until` ends."""
    until: str | None = None


@dataclass(frozen=True)
class Variants:
    """A tag, and what follows each of its values."""

    name: str
    bodies: "tuple[tuple[str, tuple[Part, ...]], ...]"


Part = Field | Rule | Repeat | Variants


@dataclass(frozen=True)
class Schema:
    framing: Framing = Framing()
    source: ModuleSource | None = None
    """A Python module whose `read` describes one case. It may also draw, check and generate."""
    parts: tuple[Part, ...] = ()
    """One case, where no `read` describes it."""
    preamble: tuple[Part, ...] = ()
    basis: Basis = Basis.WRITTEN

    @property
    def is_given(self) -> bool:
        return bool(self.source or self.parts)

    @property
    def is_inferred(self) -> bool:
        """Whether it was worked out, and so may miss a rule."""
        return self.basis.is_guess
