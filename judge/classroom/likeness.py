"""Hands a graded class to the comparison of sources."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from judge.classroom.similarity.report import ComparedWork, likeness
from judge.core.results.grade import SourceText, SubmissionResult
from judge.core.results.similar import SimilarPair
from judge.core.verdict import Verdict

_ANSWERS_COMPARED = 200


def alike_pairs(
    submissions: Sequence[SubmissionResult], starter: Iterable[SourceText]
) -> tuple[SimilarPair, ...]:
    return likeness(_works(submissions), starter)


def _works(submissions: Sequence[SubmissionResult]) -> Iterator[ComparedWork]:
    """A group's work counts once, or its members would be the most alike of all."""
    members = Counter(each.path for each in submissions)
    namesakes, seen = Counter(each.name for each in submissions), set()
    for each in submissions:
        if not each.student or not each.sources or each.path in seen:
            continue
        seen.add(each.path)
        name = each.name if namesakes[each.name] == 1 else f"{each.name} ({each.student.id})"
        answers = [
            (test.place_of(failure), failure.got)
            for test in each.tests
            if test.verdict is Verdict.WA
            for failure in test.failures
        ]
        label = each.student.group if members[each.path] > 1 and each.student.group else name
        yield ComparedWork(label, each.sources, frozenset(answers[:_ANSWERS_COMPARED]))
