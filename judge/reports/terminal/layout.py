"""Tables, indented blocks of text, and the parts that results share."""

import shlex
from collections.abc import Iterator, Sequence

from judge.core.results.grade import GradeResult, SubmissionResult
from judge.core.results.kinds import ResultKind
from judge.core.text import clip, count, one_line
from judge.core.verdict import Verdict
from judge.reports.summary import number

MOST_LINES = 30


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [min(44, max(map(len, column))) for column in zip(*rows, strict=True)]
    return (
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
    )


def block(text: str, label: str = "") -> Iterator[str]:
    lines = text.splitlines() or ["(nothing)"]
    yield from [f"  {label}:"] * bool(label)
    yield from ("    " + clip(line, 160) for line in lines[:MOST_LINES])
    if len(lines) > MOST_LINES:
        yield f"    ... and {count(len(lines) - MOST_LINES, 'more line')}"


def argument_lines(args: Sequence[str]) -> list[str]:
    return [f"  arguments: {one_line(shlex.join(args), 300)}"] if args else []


def who(submission: SubmissionResult) -> str:
    is_late = submission.student and submission.student.late
    return _named(submission.name, submission.key) + (" late" if is_late else "")


def _named(name: str, key: str) -> str:
    return one_line(name, 200) + ("" if key == name else f" ({one_line(key)})")


def change_lines(result: GradeResult) -> Iterator[str]:
    if result.changes is None:
        return
    moved, is_total = result.changes, result.kind is ResultKind.ASSIGNMENT

    def outcome(verdict: Verdict | None, score: float | None) -> str:
        return (number(score) or "-") if is_total else f"{verdict or '-'} {number(score)}".rstrip()

    yield f"\n{len(moved) or 'Nobody'} moved since the earlier result{':' if moved else '.'}"
    rows = []
    for each in moved:
        was = outcome(each.verdict_before, each.score_before)
        now = outcome(each.verdict_after, each.score_after)
        rows.append([f"  {_named(each.name, each.id)}", f"{was} -> {now}", "; ".join(each.reasons)])
    yield from table(rows)
