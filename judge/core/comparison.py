"""How outputs are compared, and what a comparison finds."""

from enum import StrEnum

from judge.core.record import record
from judge.core.verdict import Verdict


class ComparisonKind(StrEnum):
    LINES = "lines"
    TOKENS = "tokens"
    EXACT = "exact"
    FLOAT = "float"
    NUMBERS = "numbers"
    JSON = "json"
    UNORDERED = "unordered"
    ICPC = "icpc"
    """The package format's default validator."""


@record
class Comparison:
    kind: ComparisonKind = ComparisonKind.LINES
    absolute: float | None = None
    relative: float | None = None
    ignore_case: bool = False
    space_sensitive: bool = False
    wording: tuple[str, ...] | None = None
    """For `numbers`: the words that all answers have alike. None to go by the one answer at hand."""
    telling_words: tuple[str, ...] = ()
    """Those in which the answers differ."""
    possible_names: tuple[str, ...] = ()
    """Those of `wording` that may be results all the same, since there are few answers."""


WORD_LISTS = ("wording", "telling_words", "possible_names")


class FailureKind(StrEnum):
    UNKNOWN = "unknown"
    """In results that were saved before failures had kinds."""
    VALUE = "value"
    LAYOUT = "layout"
    STRUCTURE = "structure"
    """A case is missing, extra, repeated or out of order, or a header is wrong."""
    CHECKER = "checker"
    """The message is a checker's or an interactor's."""
    EFFECT = "effect"
    """The exit code, or a file that was to be written."""
    RUN = "run"
    """A crash, a limit, or a fault of the judge."""


@record
class Failure:
    """One wrong case, or a fault of the whole run."""

    case: int | None
    expected: str = ""
    got: str = ""
    message: str = ""
    """Empty when `expected` and `got` say it all."""
    token: int | None = None
    """Which token of `expected` and `got` is the first to differ, from 0."""
    kind: FailureKind = FailureKind.UNKNOWN
    line: int | None = None
    """In an answer with no headers, the line of the first difference, from 1."""


@record
class Finding:
    verdict: Verdict
    failures: tuple[Failure, ...] = ()
    wrong_cases: int = 0
    credit: float | None = None
    """The share of the test's points, when a checker gives one."""
    points: float | None = None
    """The score, when a checker program gives one."""
    message: str = ""
    team_message: str = ""
    cases: int | None = None
    """How many cases the format found in a test whose answer has no headers."""
    staff_only: bool = False
    """Whether the messages are a checker program's, which may give the answer away."""

    @classmethod
    def of_run(cls, verdict: Verdict, message: str) -> "Finding":
        return cls(verdict, (Failure(None, message=message, kind=FailureKind.RUN),), message=message)
