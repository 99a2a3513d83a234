"""The result of grading as text."""

from collections import Counter
from collections.abc import Iterator

from judge.model.results.cause import CauseKind
from judge.model.results.grade import GradeResult, SubmissionResult, case_key
from judge.model.results.kinds import ResultKind
from judge.model.results.student import Status
from judge.model.verdict import Verdict
from judge.reporting.summary import cause_line, number, summary_line
from judge.reporting.terminal.counterexample import counterexample_lines
from judge.reporting.terminal.layout import MOST_LINES, block, table
from judge.reporting.terminal.ports import port_lines
from judge.text import count, one_line, tail


def lines(result: GradeResult) -> Iterator[str]:
    rows, details, verdicts = [], [], Counter[str]()
    is_brief = result.kind in (ResultKind.BATCH, ResultKind.DRY_RUN, ResultKind.DEMO)
    for each in result.submissions:
        student = each.student
        state = student.status if student and student.status is not Status.GRADED else each.verdict.value
        verdicts[state] += 1
        row = [
            one_line(each.name, 200),
            each.language if result.kind is ResultKind.DRY_RUN and each.language else state,
        ]
        if student:
            row[0] += f" ({one_line(student.id)})" * (student.id != each.name) + " late" * student.late
            row += [number(each.score)] * (result.kind is ResultKind.BATCH)
        unexpected = (
            f"  [declared {' or '.join(each.declared)}]"
            if each.declared and each.verdict not in each.declared
            else ""
        )
        rows.append([*row, summary_line(each) + unexpected])
        if result.kind is ResultKind.DRY_RUN:
            details.append([f"  note: {note}" for note in each.notes])
        else:
            details.append([] if result.kind is ResultKind.BATCH else list(_details(result, each, is_brief)))
    for line, below in zip(table(rows), details, strict=True):
        yield line
        yield from below
    if result.kind is ResultKind.BATCH:
        tally = ", ".join(f"{times} {state}" for state, times in verdicts.most_common())
        yield (
            f"\n{count(len(rows), 'student')}: {tally}"
            + f"; {result.reused} taken from the earlier run" * bool(result.reused)
        )
    if result.kind is ResultKind.DEMO and not result.interrupted:
        yield f"\n{count(len(rows), 'bundled solution')}: " + (
            "each got its declared verdict" if result.ok else "NOT all as declared"
        )
    yield from port_lines(result)
    yield from _changes(result)
    if result.interrupted:
        yield f"\nInterrupted, with {len(rows)} finished." + " Add --resume to the same command to go on." * (
            result.kind is ResultKind.BATCH
        )


def _details(result: GradeResult, submission: SubmissionResult, is_brief: bool) -> Iterator[str]:
    test = submission.deciding_test
    if not is_brief and (why := cause_line(submission)):
        yield f"  {why}"
    if submission.counterexample:
        yield from counterexample_lines(submission.counterexample)
    elif is_brief:
        return
    elif submission.verdict is Verdict.CE and submission.compile_log:
        yield from block(submission.compile_log)
    elif submission.verdict is Verdict.JE:
        rest = (test.message if test else submission.message).partition("\n")[2]
        yield from block(rest) if rest else ()
    elif test:
        view = result.cases.get(case_key(test.name, test.failures[0].case))
        if view and (not view.whole_file or (not view.clipped and view.input.count("\n") <= MOST_LINES)):
            yield from block(view.input, view.caption.lower())
            yield from block(view.sketch, "drawn") if view.sketch else ()
        if view and view.note:
            yield f"  note: {view.note}"
        is_summed_up = test.cause is not None and test.cause.kind is CauseKind.SANITIZER
        if test.stderr.strip() and test.verdict is Verdict.RE and not is_summed_up:
            yield from block(tail(test.stderr), "end of standard error")
    if (
        submission.tests
        and submission.score is not None
        and not is_brief
        and submission.score not in (0, result.max_score)
    ):
        yield f"  score: {number(submission.score)}" + (
            f" of {number(result.max_score)}" if result.max_score else ""
        )
    yield from (f"  lenient: {each}" for each in submission.accommodations)
    yield from (f"  note: {note}" for note in (*submission.notes, *submission.staff_notes))


def _changes(result: GradeResult) -> Iterator[str]:
    if result.changes is None:
        return
    yield f"\n{len(result.changes) or 'Nobody'} moved since the earlier result" + (
        ":" if result.changes else "."
    )
    yield from table(
        [
            [
                "  " + one_line(each.name) + f" ({one_line(each.id)})" * (each.id != each.name),
                f"{each.verdict_before or '-'} {number(each.score_before)}",
                f"-> {each.verdict_after or '-'} {number(each.score_after)}",
                "; ".join(each.reasons),
            ]
            for each in result.changes
        ]
    )
