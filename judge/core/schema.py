"""What a legal input is, as plain data: named fields, their bounds, and rules, each with its origin."""

from enum import StrEnum

from judge.core.input import Basis
from judge.core.program import ModuleSource
from judge.core.record import record

UNSTATED_MAX_CASES = 10**6


class FramingStyle(StrEnum):
    COUNT = "count"
    EOF = "eof"
    SENTINEL = "sentinel"
    SINGLE = "single"


@record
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


@record
class Origin:
    """Why a bound or a rule is believed."""

    basis: Basis
    words: str = ""
    """The statement's own words, or the flag's."""
    is_weak: bool = False
    """Whether it rests on little evidence."""


@record
class Formula:
    """Arithmetic on numbers and on the names of earlier fields, in Python's notation: `n * (n - 1) // 2`.

    `every_a` is the list of the values that `a` has had in the latest run of its loop.
    """

    text: str
    origin: Origin | None = None


@record
class Bounds:
    """At least every one of `low`, and at most every one of `high`."""

    low: tuple[Formula, ...]
    high: tuple[Formula, ...]


@record
class Keyword:
    """A keyword argument of the call that reads a field, such as `distinct` or `alphabet`."""

    name: str
    value: Formula | int | str | tuple[int | str, ...] = True
    origin: Origin | None = None


@record
class Field:
    """One named value: a number, a word, an array, a tree."""

    name: str
    kind: str
    """The method of `Reader` that reads it. `blank`, `end_line` and `cases` need no name."""
    sizes: tuple[Formula, ...] = ()
    """An array's length; a grid's rows and columns; a graph's vertices and edges."""
    bounds: Bounds | None = None
    """Of its numbers, of a word's length, or of a graph's weights."""
    options: tuple[Keyword, ...] = ()
    ends_line: bool = True
    origin: Origin | None = None
    """Of what its kind implies, as that the edges form a tree."""


@record
class Rule:
    """A condition on earlier fields that no bound states."""

    condition: Formula
    message: str


@record
class Unique:
    """The key has no value twice in a case."""

    name: str
    key: Formula


@record
class Total:
    """Bounds a sum over all the cases of a file, from above. By custom it is named as `sum(n)`."""

    name: str
    amount: Formula
    bounds: Bounds


@record
class Let:
    """Gives a name a value that is not in the input, such as the depth of a stack."""

    name: str
    value: Formula


@record
class Repeat:
    """A loop: so many `times`, or else `until` its end, with `bounds` on the number of rounds."""

    name: str
    body: "tuple[Part, ...]"
    times: Formula | None = None
    bounds: Bounds | None = None
    until: str = ""
    index: str = ""
    """What formulas call the number of the round, from 0."""
    ends_line: bool = True
    """If not, `until` is a token within a line."""


@record
class When:
    condition: Formula
    body: "tuple[Part, ...]"


@record
class Variants:
    """A tag, and for each of its values what follows it, from the rest of its line on."""

    name: str
    tags: tuple[str, ...]
    bodies: "tuple[tuple[Part, ...], ...]"
    origin: Origin | None = None


Part = Field | Rule | Unique | Total | Let | Repeat | When | Variants


@record
class Schema:
    framing: Framing = Framing()
    source: ModuleSource | None = None
    """A Python module whose `read` describes one case. It may also draw, check and generate."""
    parts: tuple[Part, ...] = ()
    """One case, where no `read` describes it."""
    preamble: tuple[Part, ...] = ()
    basis: Basis = Basis.WRITTEN
    cases_origin: Origin | None = None
    """Of the framing's bounds on the number of cases."""
    narrowing: tuple[tuple[str, float, float], ...] = ()
    """Narrower ranges for the values of a written `read`: a name, the least and the most, both finite."""

    @property
    def is_given(self) -> bool:
        return bool(self.source or self.parts)

    @property
    def is_inferred(self) -> bool:
        """Whether it was worked out, and so may miss a rule."""
        return self.basis.is_guess
