"""How a workspace's tests are made."""

from enum import StrEnum

from judge.core.program import Program
from judge.core.record import record
from judge.core.scoring import Scoring

ANY_SHAPE = "any"


class ParameterKind(StrEnum):
    VALUE = "value"
    RANGE = "range"
    """Two values."""
    CHOICE = "choice"
    """One of the values."""
    LIST = "list"
    """All of the values."""


@record
class WrittenValue:
    """A YAML scalar as written. Its type is settled by the generator's signature."""

    text: str
    quoted: bool = False


@record
class EntryParameter:
    name: str
    kind: ParameterKind
    values: tuple[WrittenValue, ...]
    line: int


class CaseSize(StrEnum):
    ANY = "any"
    SMALLEST = "smallest"
    LARGEST = "largest"


@record
class NarrowedRange:
    """A narrower range for one of the format's values."""

    name: str
    low: float
    high: float
    line: int


@record
class SetRule:
    """A condition on the format's values, as a formula: `m == n - 1`."""

    text: str
    line: int


SetBounds = tuple[NarrowedRange | SetRule, ...]


@record
class Entry:
    """One item of a case set: a literal case, shapes of the format, or calls of a generator."""

    line: int
    input: str | None = None
    input_line: int = 0
    expected: str | None = None
    generator: str = ""
    program: Program | None = None
    args: tuple[str, ...] = ()
    seed: str = "0"
    count: int = 1
    params: tuple[EntryParameter, ...] = ()
    shapes: tuple[str, ...] = ()
    """Each gets `count` cases."""
    size: CaseSize = CaseSize.ANY
    bounds: SetBounds = ()


@record
class Recipe:
    """Entries whose cases share a test file, or several if they do not fit in one."""

    entries: tuple[Entry, ...]
    mix: bool = False
    bounds: SetBounds = ()
    """Those of its set, which every case must keep."""


@record
class CaseSet:
    name: str
    path: str
    recipes: tuple[Recipe, ...]
    scoring: Scoring = Scoring()
