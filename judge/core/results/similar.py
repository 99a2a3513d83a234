"""What comparing sources returns."""

from judge.core.record import record
from judge.core.results.kinds import ResultKind


@record
class MarkedSource:
    name: str
    text: str
    matches: tuple[tuple[int, int], ...] = ()
    """Where each stretch that the other work also has begins and ends, in characters."""
    clipped: bool = False


@record
class SimilarPair:
    a: str
    b: str
    score: float
    a_sources: tuple[MarkedSource, ...] = ()
    b_sources: tuple[MarkedSource, ...] = ()
    wrong_answers: tuple[str, ...] = ()
    """Those that both gave and few others did."""


@record
class SimilarResult:
    problem: str
    """The name of the folder or download."""
    pairs: tuple[SimilarPair, ...]
    kind: ResultKind = ResultKind.SIMILAR
    compared: int = 0
    warnings: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return True

    @property
    def exit_code(self) -> int:
        """Likeness is no verdict."""
        return 0
