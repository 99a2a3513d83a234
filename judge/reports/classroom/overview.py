"""What a class did on one problem: the common failures, their causes, and what is identical."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from judge.core import store
from judge.core.results.cause import CauseKind
from judge.core.results.grade import GradeResult, SubmissionResult
from judge.core.verdict import Verdict
from judge.reports.summary import summary_line

K = TypeVar("K")


class Mention(NamedTuple):
    position: int
    name: str
    link: str
    summary: str
    work: str
    """The same for the members of a group."""


class Overview(NamedTuple):
    name: str
    result: GradeResult
    causes: list[tuple[CauseKind, list[Mention]]]
    accommodations: list[tuple[str, list[Mention]]]
    commonest: list[tuple[tuple[str, int | None, str], int]]
    same_answers: list[list[Mention]]
    same_sources: list[list[Mention]]


def overview_of(name: str, result: GradeResult, links: Sequence[str]) -> Overview:
    causes: defaultdict[CauseKind, list[Mention]] = defaultdict(list)
    accommodations: defaultdict[str, list[Mention]] = defaultdict(list)
    answers: defaultdict[str, list[Mention]] = defaultdict(list)
    sources: defaultdict[str, list[Mention]] = defaultdict(list)
    failing = Counter[tuple[str, int | None, str]]()
    for index, (each, link) in enumerate(zip(result.submissions, links, strict=True)):
        work = each.path if each.student and each.student.group else str(index)
        who = Mention(index, each.name, link, summary_line(each), work)
        rejected = [test for test in each.tests if test.verdict.is_rejection]
        failing.update({(test.name, f.case, test.place_of(f)): 1 for test in rejected for f in test.failures})
        if each.cause:
            causes[each.cause.kind].append(who._replace(summary=each.cause.message or who.summary))
        for accommodation in dict.fromkeys(map(_whatever_the_name, each.accommodations)):
            accommodations[accommodation].append(who)
        if _printed_wrong_answers(each):
            printed = [
                (test.name, test.verdict, [(f.case, f.got) for f in test.failures]) for test in rejected
            ]
            answers[store.key_of(printed)].append(who)
        if each.source_digest:
            sources[each.source_digest].append(who)
    return Overview(
        name,
        result,
        causes=_largest_first(causes),
        accommodations=_largest_first(accommodations),
        commonest=failing.most_common(10),  # Ties stay in the order first met: a student's early tests first.
        same_answers=sorted(_shared(answers.values()), key=len, reverse=True),
        same_sources=_shared(sources.values()),
    )


def _whatever_the_name(accommodation: str) -> str:
    """Everyone calls their files something else, which is no reason to count them apart."""
    return re.sub(r"the file '.*'", "a file of its own naming", accommodation)


def _printed_wrong_answers(submission: SubmissionResult) -> bool:
    """Programs that print nothing each have a reason of their own."""
    has_output = any(failure.got.strip() for test in submission.tests for failure in test.failures)
    return submission.verdict in (Verdict.WA, Verdict.PE) and has_output


def _largest_first(groups: dict[K, list[Mention]]) -> list[tuple[K, list[Mention]]]:
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def _shared(groups: Iterable[list[Mention]]) -> list[list[Mention]]:
    return [group for group in groups if len({each.work for each in group}) > 1]
