"""What a search has tried, and what it could not."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from judge.core.text import count, one_line, size
from judge.search.answers import Limit
from judge.search.rounds import Round

_LARGE_BYTES = 500
"""A longer case is counted as large. A round's time is shared among its cases by their length."""
_BARREN_ROUNDS = 12


@dataclass
class Tally:
    cases: int = 0
    compared: int = 0
    inputs: int = 0
    large_cases: int = 0
    seconds: float = 0.0
    large_seconds: float = 0.0
    distinct: set[str] = field(default_factory=set)
    set_aside: int = 0
    first_objection: str = ""
    limit: Limit | None = None
    magnitude: int | None = None
    """How far the values were kept down for the reference's sake."""
    is_read_slow: bool = False
    barren_rounds: int = 0

    @property
    def is_stuck(self) -> bool:
        return self.barren_rounds >= _BARREN_ROUNDS

    def add(self, done: Round) -> None:
        self.cases += len(done.case_bytes)
        self.compared += done.compared
        self.inputs += len(done.digests)
        self.seconds += done.seconds
        if large := [length for length in done.case_bytes if length > _LARGE_BYTES]:
            self.large_cases += len(large)
            self.large_seconds += done.seconds * sum(large) / sum(done.case_bytes)
        if len(self.distinct) < 1000:
            self.distinct.update(done.digests)
        self.set_aside += len(done.set_aside)
        self.first_objection = self.first_objection or next(iter(done.set_aside), "")
        self.barren_rounds = 0 if done.case_bytes else self.barren_rounds + 1

    def note_limit(self, limit: Limit) -> None:
        self.limit = min(limit, self.limit or limit)

    def gaps(self) -> Iterator[str]:
        """What was not compared, and why."""
        if self.limit:
            crash = self.limit.crash.splitlines()
            why = f"fails ({one_line(crash[-1], 120)})" if crash else "is too slow"
            where = f"on an input of {size(self.limit.input_bytes)}"
            if self.magnitude:
                where = f"on large values, so those compared are small (about {self.magnitude:,} at most)"
            rest = count(self.cases - self.compared, "case")
            yield f"the reference {why} {where}; {rest} beyond it ran for crashes and timeouts only"
        if self.is_read_slow:
            yield "`read` is too slow to make the largest inputs, so smaller ones took their place"
        if self.set_aside:
            first = one_line(self.first_objection, 200)
            yield f"{count(self.set_aside, 'input')} set aside as invalid or in doubt; the first: {first}"
