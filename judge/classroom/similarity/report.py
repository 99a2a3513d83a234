"""The most alike pairs of a class, with what a reader needs to judge them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.classroom.similarity.fingerprints import fingerprint, runs_of
from judge.classroom.similarity.scores import RunWeights
from judge.core.results.grade import SourceText
from judge.core.results.similar import MarkedSource, SimilarPair
from judge.core.text import count, one_line

SHOWN_PAIRS = 20
SHOWN_FROM = 0.3
"""Only so many pairs, of at least this score, carry their sources."""
_SHOWN_CHARACTERS = 20_000
_RARE_SHARE = 0.1


class ComparedWork(NamedTuple):
    name: str
    sources: Sequence[SourceText]
    wrong_answers: frozenset[tuple[str, str]] = frozenset()
    """Each is a place, such as a test and a case, and what was printed there."""


def likeness(works: Iterable[ComparedWork], starter: Iterable[SourceText] = ()) -> tuple[SimilarPair, ...]:
    """The pairs that are worth a look, for the staff report."""
    return tuple(pair for pair in all_pairs(works, starter) if pair.a_sources)


def all_pairs(works: Iterable[ComparedWork], starter: Iterable[SourceText] = ()) -> Iterator[SimilarPair]:
    """Every pair that was scored and shares anything, the most alike first."""
    works = [work for work in works if work.sources]
    weights = RunWeights(
        (fingerprint(work.sources) for work in works), fingerprint(list(starter), keep_unused=True)
    )
    printed = Counter(answer for work in works for answer in work.wrong_answers)
    ranked = sorted((each for each in weights.scored_pairs() if each[0]), key=lambda each: -each[0])
    for rank, (score, first, second) in enumerate(ranked):
        a, b = works[first], works[second]
        if rank >= SHOWN_PAIRS or score < SHOWN_FROM:
            yield SimilarPair(a.name, b.name, score)
            continue
        shared = weights.telling_runs(first, second)
        rare = sorted(
            (printed[answer], answer)
            for answer in a.wrong_answers & b.wrong_answers
            if answer[1].strip() and printed[answer] <= max(2, _RARE_SHARE * len(works))
        )
        yield SimilarPair(
            a.name,
            b.name,
            score,
            a_sources=_marked(a.sources, shared),
            b_sources=_marked(b.sources, shared),
            wrong_answers=tuple(_in_words(*answer, times - 2) for times, answer in rare[:5]),
        )


def _in_words(place: str, output: str, others: int) -> str:
    company = f"as did {count(others, 'other')}" if others else "and nobody else did"
    return f"{place}: both printed '{one_line(output)}', {company}"


def _marked(sources: Sequence[SourceText], shared: set[int]) -> tuple[MarkedSource, ...]:
    marked, room = [], _SHOWN_CHARACTERS
    for source in sources:
        spans: list[tuple[int, int]] = []
        for start, end in sorted(
            (run[0].start, run[-1].end) for key, run in runs_of(source) if key in shared
        ):
            if spans and start <= spans[-1][1]:
                start, earlier_end = spans.pop()
                end = max(end, earlier_end)
            spans.append((start, end))
        if room > 0 and (spans or len(sources) == 1):
            shown = tuple((start, min(end, room)) for start, end in spans if start < room)
            marked.append(MarkedSource(source.name, source.text[:room], shown, len(source.text) > room))
            room -= len(source.text)
    return tuple(marked)
