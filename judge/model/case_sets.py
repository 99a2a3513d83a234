"""How a workspace's tests are made."""

from dataclasses import dataclass
from enum import StrEnum

from judge.model.program import Program
from judge.model.scoring import Scoring


class ParameterKind(StrEnum):
    VALUE = "value"
    RANGE = "range"
    """Two values."""
    CHOICE = "choice"
    """One of the values."""
    LIST = "list"
    """All of the values."""


@dataclass(frozen=True)
class Value:
    """A YAML scalar as written. Its type is settled by the generator's signature."""

    text: str
    quoted: bool = False


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: ParameterKind
    values: tuple[Value, ...]
    line: int


@dataclass(frozen=True)
class Entry:
    """One item of a case set: a literal case, or calls of a generator function or program."""

    line: int
    input: str | None = None
    input_line: int = 0
    expected: str | None = None
    generator: str = ""
    program: Program | None = None
    args: tuple[str, ...] = ()
    seed: str = "0"
    count: int = 1
    params: tuple[Parameter, ...] = ()


@dataclass(frozen=True)
class Recipe:
    """Entries whose cases share a test file, or several if they do not fit in one."""

    entries: tuple[Entry, ...]
    mix: bool = False


@dataclass(frozen=True)
class CaseSet:
    name: str
    path: str
    recipes: tuple[Recipe, ...]
    scoring: Scoring = Scoring()
