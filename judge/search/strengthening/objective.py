"""What the search loop looks for: a trusted input against each program, and a varied pool to choose from."""

import functools
import zlib
from collections.abc import Hashable, Iterator, Sequence

from judge.core.verdict import Verdict
from judge.search.corpus import Corpus, CorpusEntry, Feedback
from judge.search.loop import Objective
from judge.search.plan import Plan
from judge.search.strengthening.doubts import Panel

_LEAST_ROUNDS = 12
"""The smallest inputs come first. Larger ones catch more programs at once, so the search waits for some."""
_VARIED_BYTES, _OF_EACH_SIZE = 1000, 12


def failures_in(entry: CorpusEntry, indexes: Sequence[int]) -> dict[int, Verdict]:
    """`indexes` gives each program of the search its index among the entrants."""
    return {indexes[who]: mark.verdict for who, mark in entry.marks.items() if mark.verdict.is_rejection}


class Exposure(Objective):
    """A program stays until it fails an input that is in no doubt."""

    stops_at_failure = False

    def __init__(
        self, plan: Plan, panel: Panel, indexes: Sequence[int], guides: Sequence[Feedback] = ()
    ) -> None:
        self._indexes = indexes
        self.feedback = (functools.partial(_features, plan, panel, indexes), *guides)

    def keeps(self, program: int, corpus: Corpus) -> bool:
        return ("settled", self._indexes[program]) not in corpus.features

    def is_met(self, staying: Sequence[int], corpus: Corpus) -> bool:
        return not staying and corpus.rounds >= _LEAST_ROUNDS


def _features(plan: Plan, panel: Panel, indexes: Sequence[int], entry: CorpusEntry) -> Iterator[Hashable]:
    data, basis, failures = entry.given.read(), plan.basis_of(entry.given), failures_in(entry, indexes)
    doubt = panel.doubt(basis, failures)
    for who, verdict in failures.items():
        yield "fails", who, basis, bool(doubt), entry.answer is None
        # Keeping a program that times out would cost the others their turn.
        if not doubt or (verdict is Verdict.TLE and not panel.doubt(basis, {})):
            yield "settled", who
    if len(data) <= _VARIED_BYTES and entry.answer is not None:
        yield "together", frozenset(failures), bool(doubt)
        yield "varied", basis, len(data).bit_length(), zlib.crc32(data) % _OF_EACH_SIZE
