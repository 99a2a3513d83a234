"""What a statement may say about its values."""

from enum import Enum, IntEnum, auto

from judge.core.input import Basis
from judge.core.record import record
from judge.core.schema import Origin
from judge.schema.statements.language.sentences import Sentence


class Certainty(IntEnum):
    """How plainly a fact is stated. A bound of a lower certainty only fills a gap that the higher leave."""

    STATED = auto()
    SUBTASK = auto()
    LEGEND = auto()
    IMPLIED = auto()
    """Its sentence does not name the value."""
    USUAL = auto()
    """It goes without saying, as that a word may have one letter, or that positions lie in their sequence."""
    OBSERVED = auto()
    """Nothing states it, but the examples keep to it."""


class Promise(Enum):
    """Each value is the fact in words."""

    DISTINCT = "the values of {names} are distinct"
    UNORDERED = "no pair {names} comes twice, in either order"
    RISING = "the values of {names} never fall"
    FALLING = "the values of {names} never rise"
    TREE = "the edges {names} form a tree"
    ROOTED = "the parents {names} form one rooted tree"
    FOREST = "the parents {names} form no cycle"
    CONNECTED = "the edges {names} connect all the vertices"
    ACYCLIC = "the edges {names} form no cycle"
    EDGES = "the pairs {names} are edges"
    DIRECTED = "the edges {names} are directed"
    GENERAL = "no three points {names} lie on a line"
    CONVEX = "the points {names} form a convex polygon"
    APART = "no two figures {names} touch"
    SYMMETRIC = "{names} is symmetric"
    DIAGONAL = "the diagonal of {names} is all {detail}"
    ALPHABET = "{names} is made of {detail}"
    ONE_OF = "{names} is one of {detail}"
    AMONG = "{names} is one of the values of {detail}"
    ONCE = "{detail} stands once in {names}"
    BORDER = "the border of {names} is all {detail}"
    NUMERAL = "{names} is an integer from {detail} up, with no leading zero"
    CORNERS = "the first and the last cell of {names} are {detail}"
    PLACES = "the characters of {names} are from {detail} in turn"
    TIME = "{names} is a time of day"
    DATE = "{names} is a date within {detail}"
    REACHABLE = "the edges {names} lead from one to the other of {detail}"
    MOST_CASES = "there are at most {detail} cases"
    BALANCED = "the brackets of {names} are balanced"
    DECIMALS = "{names} has at most {detail} decimals"


@record
class Source:
    certainty: Certainty
    sentence: Sentence | None = None
    words: str = ""
    """If less than the whole sentence."""
    basis: Basis = Basis.STATEMENT

    @property
    def origin(self) -> Origin:
        if self.certainty is Certainty.OBSERVED:
            return Origin(Basis.SAMPLES, is_weak=True)
        words = self.words.replace("$", "") or (self.sentence.words if self.sentence else "")
        return Origin(self.basis, words, is_weak=self.certainty >= Certainty.IMPLIED)


OBSERVED = Source(Certainty.OBSERVED)


@record
class Inequality:
    """Between two formulas, in which the name of a word stands for its length."""

    left: str
    sign: str
    """`<=`, `<` or `==`."""
    right: str
    source: Source

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"

    @property
    def is_on_a_sum(self) -> bool:
        return "sum(" in str(self)


@record
class Condition:
    formula: str
    source: Source

    def __str__(self) -> str:
        return self.formula


@record
class Guarantee:
    promise: Promise
    names: tuple[str, ...]
    source: Source
    detail: str | int | tuple[str, ...] = ""

    def __str__(self) -> str:
        return self.promise.value.format(names=", ".join(self.names), detail=repr(self.detail))


Fact = Inequality | Condition | Guarantee


def compared(left: str, sign: str, right: str, source: Source) -> Inequality | Condition:
    if sign == "!=":
        return Condition(f"{left} != {right}", source)
    if sign in (">", ">="):
        return Inequality(right, sign.replace(">", "<"), left, source)
    return Inequality(left, sign, right, source)


def numbered(name: str, first: int, count: str, source: Source) -> list[Inequality]:
    """That a value is one of so many things, numbered from `first`."""
    return [
        Inequality(str(first), "<=", name, source),
        Inequality(name, "<=" if first else "<", count, source),
    ]
