"""The result of an assignment as text."""

from collections.abc import Iterator

from judge.core.results.assignment import AssignmentResult
from judge.core.results.kinds import ResultKind
from judge.core.results.student import Status
from judge.core.text import count, one_line
from judge.reports.summary import number
from judge.reports.terminal.layout import change_lines, table, who


def lines(result: AssignmentResult) -> Iterator[str]:
    if result.kind is ResultKind.DRY_RUN:
        yield from _plan(result)
    else:
        yield from _standings(result)
        yield from change_lines(result)
    if result.interrupted:
        yield "\nInterrupted. Add --resume to the same command to go on."


def _plan(result: AssignmentResult) -> Iterator[str]:
    for index, total in enumerate(result.submissions):
        yield who(total)
        yield from (f"  note: {note}" for note in total.notes)
        rows = []
        for problem, each in result.work_of(index):
            notes = [note for note in each.notes if note not in total.notes]
            rows.append([f"  {problem.name}", each.language or each.state, "; ".join([each.message, *notes])])
        yield from ["  handed in nothing"] if total.state == Status.ABSENT else table(rows)


def _standings(result: AssignmentResult) -> Iterator[str]:
    rows = [["", "", *(one_line(each.name) for each in result.problems), "total", ""]]
    for index in result.ranking():
        total, standing = result.submissions[index], result.standings[index]
        work = zip(result.work_of(index), total.sets, strict=True)
        cells = [f"{each.state} {number(part.score)}" for (_, each), part in work]
        adjustments = ", ".join(f"{each.kind} {each.points:+g}" for each in standing.adjustments)
        rows.append([number(standing.place), who(total), *cells, number(standing.score), adjustments])
    yield from table(rows)
    summary = [count(len(result.standings), "student")]
    if result.max_score:
        summary.append(f"{number(result.max_score)} points in all")
    if without := sum(each.score is None for each in result.standings):
        summary.append(f"{without} without a total")
    if result.reused:
        summary.append(f"{count(result.reused, 'result')} taken from the earlier run")
    yield "\n" + "; ".join(summary)
