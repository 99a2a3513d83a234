"""What the search loop looks for: a trusted input against each program, and a varied pool to choose from."""

import functools
import zlib
from collections.abc import Hashable, Iterator, Sequence

from judge.core.verdict import Verdict
from judge.search.corpus import Corpus, CorpusEntry
from judge.search.hunting import HUNTING_FEEDBACK
from judge.search.loop import Objective
from judge.search.plan import Plan
from judge.search.strengthening.doubts import Panel
from judge.search.strengthening.matrix import Prospect

LEAST_ROUNDS = 12
"""The smallest inputs come first. Larger ones catch more programs at once, so the search waits for some."""
_VARIED_BYTES, _OF_EACH_SIZE = 1000, 12


def prospect_of(entry: CorpusEntry, plan: Plan, indexes: Sequence[int]) -> Prospect:
    """`indexes` gives each program of the search its index among the entrants."""
    failures = {indexes[who]: mark.verdict for who, mark in entry.marks.items() if mark.verdict.is_rejection}
    return Prospect(entry.given, entry.answer or b"", plan.basis_of(entry.given), failures, entry.effects)


def is_settled(who: int, corpus: Corpus) -> bool:
    return ("settled", who) in corpus.features


class Exposure(Objective):
    """A program stays until it fails an input that is in no doubt."""

    stops_at_failure = False

    def __init__(self, plan: Plan, panel: Panel, indexes: Sequence[int]) -> None:
        self._indexes = indexes
        self.feedback = (functools.partial(_features, plan, panel, indexes), *HUNTING_FEEDBACK)
        # Only the inputs that are chosen need vetting, but only a vetted entry has the whole of its answer.
        self.vets_entries = bool(plan.exit_codes or plan.compares_files)

    def keeps(self, program: int, corpus: Corpus) -> bool:
        return not is_settled(self._indexes[program], corpus)

    def is_met(self, staying: Sequence[int], corpus: Corpus) -> bool:
        return not staying and corpus.rounds >= LEAST_ROUNDS


def _features(plan: Plan, panel: Panel, indexes: Sequence[int], entry: CorpusEntry) -> Iterator[Hashable]:
    prospect = prospect_of(entry, plan, indexes)
    data, basis, failures, doubt = (
        entry.given.read(),
        prospect.basis,
        prospect.failures,
        panel.doubt(prospect),
    )
    for who, verdict in failures.items():
        yield "fails", who, basis, bool(doubt), entry.answer is None
        # Keeping a program that times out would cost the others their turn.
        if not doubt or verdict is Verdict.TLE:
            yield "settled", who
    if len(data) <= _VARIED_BYTES and entry.answer is not None:
        yield "together", frozenset(failures), bool(doubt)
        yield "varied", basis, len(data).bit_length(), zlib.crc32(data) % _OF_EACH_SIZE
