"""The result of an assignment as text."""

from collections.abc import Iterator

from judge.core.results.assignment import AssignmentResult
from judge.core.results.grade import SubmissionResult
from judge.core.results.kinds import ResultKind
from judge.core.results.student import Status
from judge.core.text import count, one_line
from judge.reports.summary import number
from judge.reports.terminal.layout import table


def lines(result: AssignmentResult) -> Iterator[str]:
    if result.kind is ResultKind.DRY_RUN:
        yield from _plan(result)
    else:
        yield from _standings(result)
        yield from _changes(result)
    if result.interrupted:
        yield "\nInterrupted. Add --resume to the same command to go on."


def _who(each: SubmissionResult) -> str:
    student = each.student
    key = f" ({one_line(student.id)})" if student and student.id != each.name else ""
    return one_line(each.name, 200) + key + (" late" if student and student.late else "")


def _state(each: SubmissionResult) -> str:
    return each.student.status if each.student and each.student.status is not Status.GRADED else each.verdict


def _plan(result: AssignmentResult) -> Iterator[str]:
    for index, total in enumerate(result.submissions):
        yield _who(total)
        yield from (f"  note: {note}" for note in total.notes)
        rows = []
        for problem, each in result.work_of(index):
            notes = [note for note in each.notes if note not in total.notes]
            rows.append(
                [f"  {problem.name}", each.language or _state(each), "; ".join([each.message, *notes])]
            )
        yield from ["  handed in nothing"] if _state(total) == Status.ABSENT else table(rows)


def _standings(result: AssignmentResult) -> Iterator[str]:
    rows = [["", "", *(one_line(each.name) for each in result.problems), "total", ""]]
    for index in result.ranking():
        total, standing = result.submissions[index], result.standings[index]
        work = zip(result.work_of(index), total.sets, strict=True)
        cells = [f"{_state(each)} {number(part.score)}" for (_, each), part in work]
        adjustments = ", ".join(f"{each.kind} {each.points:+g}" for each in standing.adjustments)
        rows.append([number(standing.place), _who(total), *cells, number(standing.score), adjustments])
    yield from table(rows)
    summary = [count(len(result.standings), "student")]
    if result.max_score:
        summary.append(f"{number(result.max_score)} points in all")
    if without := sum(each.score is None for each in result.standings):
        summary.append(f"{without} without a total")
    if result.reused:
        summary.append(f"{count(result.reused, 'result')} taken from the earlier run")
    yield "\n" + "; ".join(summary)


def _changes(result: AssignmentResult) -> Iterator[str]:
    if result.changes is None:
        return
    yield f"\n{len(result.changes)} moved since the earlier result:" if result.changes else "\nNobody moved."
    yield from table(
        [
            [
                f"  {one_line(each.name)}",
                f"{number(each.score_before) or '-'} -> {number(each.score_after) or '-'}",
                "; ".join(each.reasons),
            ]
            for each in result.changes
        ]
    )
