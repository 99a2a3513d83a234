"""A batch's pages: the staff index, a page for each student, and the feedback."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from judge import store
from judge.model.results.grade import GradeResult, SubmissionResult
from judge.model.verdict import Verdict
from judge.reporting.classroom.feedback import for_student
from judge.reporting.pages import Detail, detail_of, render
from judge.reporting.summary import notices, summary_line
from judge.reporting.writers import Audience
from judge.text import slug

ONE_PAGE_UP_TO = 12
_PAGE_BUDGET = 120_000


class Row(NamedTuple):
    id: str
    name: str
    link: str
    verdict: Verdict
    score: float | None
    late: bool
    status: str
    language: str
    summary: str
    source: str


def _with_file_names(result: GradeResult) -> Iterator[tuple[SubmissionResult, str]]:
    taken = {"index"}
    for submission in result.submissions:
        key = submission.student.id if submission.student else submission.name
        name = (
            slug(key)
            if slug(key) == slug(submission.name)
            else f"{slug(submission.name)[:30]}-{slug(key)[:30]}"
        )
        while name.casefold() in taken:
            name = f"{name[:50]}-{store.digest(f'{name}{key}'.encode(errors='replace'))[:6]}"
        taken.add(name.casefold())
        yield submission, f"{name}.html"


def write_feedback(result: GradeResult, folder: Path, audience: Audience) -> None:
    for submission, file in _with_file_names(result):
        shown, views = for_student(submission, result.cases, audience.show_counterexamples)
        page = render(
            "classroom/student.html",
            title=result.title,
            max_score=result.max_score,
            limits=result.limits,
            detail=detail_of(shown, views, _PAGE_BUDGET),
            index="",
        )
        store.write_text(folder / file, [page])


def write_staff_report(result: GradeResult, index: Path) -> None:
    folder = index.with_name(f"{index.stem}-students")
    rows: list[Row] = []
    details: list[Detail] = []
    failing: Counter[tuple[str, int | None]] = Counter()
    alike: defaultdict[str, list[Row]] = defaultdict(list)
    for position, (each, file) in enumerate(_with_file_names(result)):
        detail, student = detail_of(each, result.cases, _PAGE_BUDGET), each.student
        if len(result.submissions) <= ONE_PAGE_UP_TO:
            details.append(detail)
            link = f"#s{position}"
        else:
            link = quote(f"{folder.name}/{file}")
            page = render(
                "classroom/student.html",
                title=result.title,
                max_score=result.max_score,
                limits=result.limits,
                detail=detail,
                index=quote(f"../{index.name}"),
            )
            store.write_text(folder / file, [page])
        identity = (student.id, student.late, student.status) if student else (each.name, False, "graded")
        rows.append(
            Row(
                identity[0],
                each.name,
                link,
                each.verdict,
                each.score,
                *identity[1:],
                each.language,
                summary_line(each),
                each.source_digest,
            )
        )
        failing.update(
            {
                (test.name, failure.case): 1
                for test in each.tests
                if test.verdict.is_rejection
                for failure in test.failures
            }
        )
        if each.verdict in (Verdict.WA, Verdict.PE):
            answers = [
                (test.name, test.verdict, [(f.case, f.got) for f in test.failures])
                for test in each.tests
                if test.failures
            ]
            alike[store.key_of(answers)].append(rows[-1])
    copies: defaultdict[str, list[Row]] = defaultdict(list)
    for row in filter(lambda row: row.source, rows):
        copies[row.source].append(row)
    scores = [row.score for row in rows if row.score is not None]
    page = render(
        "classroom/staff.html",
        result=result,
        notices=notices(result),
        rows=rows,
        details=details,
        states=Counter(
            row.verdict.value if row.status == "graded" else row.status for row in rows
        ).most_common(),
        scores=scores,
        median=statistics.median(scores) if scores else None,
        spread=_spread(scores, result.max_score),
        commonest=failing.most_common(10),  # Ties stay in the order first met: a student's early tests first.
        groups=sorted((group for group in alike.values() if len(group) > 1), key=len, reverse=True),
        copies={
            digest: (number, group)
            for number, (digest, group) in enumerate(((d, g) for d, g in copies.items() if len(g) > 1), 1)
        },
    )
    store.write_text(index, [page])


def _spread(scores: list[float], most: float | None) -> list[tuple[float, int]]:
    """Ten equal bands by their lower ends, and the top score in a band of its own."""
    top = max([most or 0, *scores]) or 1
    bands = Counter(max(0, int(10 * score / top + 1e-9)) for score in scores)
    return [(top * band / 10, bands[band]) for band in range(11)]
