"""The result of grading as text."""

from collections import Counter
from collections.abc import Iterator

from judge.core.results.cause import CauseKind
from judge.core.results.grade import CaseView, GradeResult, SubmissionResult, case_key
from judge.core.results.kinds import ResultKind
from judge.core.text import count, one_line, tail
from judge.core.verdict import Verdict
from judge.reports.summary import cause_line, number, remark_lines, summary_line
from judge.reports.terminal.counterexample import counterexample_lines
from judge.reports.terminal.layout import MOST_LINES, block, change_lines, table, who
from judge.reports.terminal.ports import port_lines
from judge.reports.terminal.run import command_lines

_BRIEF = (ResultKind.BATCH, ResultKind.DRY_RUN, ResultKind.DEMO)


def lines(result: GradeResult) -> Iterator[str]:
    rows, details, states, causes = [], [], Counter[str](), Counter[CauseKind]()
    for each in result.submissions:  # A batch's are read from disk, so they are gone through once.
        states[each.state] += 1
        if each.cause and not each.cause.kind.repeats_verdict:
            causes[each.cause.kind] += 1
        rows.append(_row(result.kind, each))
        details.append(list(_details(result, each)))
    for line, below in zip(table(rows), details, strict=True):
        yield line
        yield from below
    if result.kind is ResultKind.BATCH:
        tally = ", ".join(f"{times} {state}" for state, times in states.most_common())
        reused = f"; {result.reused} taken from the earlier run" if result.reused else ""
        yield f"\n{count(len(rows), 'student')}: {tally}{reused}"
        if shared := [f"{times} {kind.shared_words}" for kind, times in causes.most_common() if times > 1]:
            yield f"Likely causes: {', '.join(shared)}"
    if result.kind is ResultKind.DEMO and not result.interrupted:
        outcome = "each got its declared verdict" if result.ok else "NOT all as declared"
        yield f"\n{count(len(rows), 'bundled solution')}: {outcome}"
    yield from port_lines(result)
    yield from change_lines(result)
    if result.interrupted:
        advice = " Add --resume to the same command to go on." if result.kind is ResultKind.BATCH else ""
        yield f"\nInterrupted, with {len(rows)} finished.{advice}"


def _row(kind: ResultKind, submission: SubmissionResult) -> list[str]:
    name, words = who(submission), summary_line(submission)
    if submission.declared and submission.verdict not in submission.declared:
        words += f"  [declared {' or '.join(submission.declared)}]"
    if kind is ResultKind.DRY_RUN:
        return [name, submission.language or submission.state, words]
    if kind is ResultKind.BATCH:
        return [name, submission.state, number(submission.score), words]
    return [name, submission.state, words]


def _details(result: GradeResult, submission: SubmissionResult) -> Iterator[str]:
    notes = [f"  note: {note}" for note in (*submission.notes, *submission.staff_notes)]
    if result.kind is ResultKind.DRY_RUN:
        yield from notes
    if result.kind is not ResultKind.DEMO:
        yield from (f"  {line}" for line in (cause_line(submission), *remark_lines(submission)) if line)
    elif submission.counterexample:
        yield from counterexample_lines(submission.counterexample)
    if result.kind in _BRIEF:
        return
    if (test := submission.deciding_test) and test.hint:
        yield f"  Hint: {one_line(test.hint, 600)}"
    yield from _evidence(result, submission)
    if submission.tests and submission.score not in (None, 0, result.max_score):
        most = f" of {number(result.max_score)}" if result.max_score else ""
        yield f"  score: {number(submission.score)}{most}"
    yield from (f"  lenient: {each}" for each in submission.accommodations)
    yield from notes


def _evidence(result: GradeResult, submission: SubmissionResult) -> Iterator[str]:
    test = submission.deciding_test
    if submission.counterexample:
        yield from counterexample_lines(submission.counterexample)
    elif submission.verdict is Verdict.CE and submission.compile_log:
        yield from block(submission.compile_log)
    elif submission.verdict is Verdict.JE:
        rest = (test.message if test else submission.message).partition("\n")[2]
        yield from block(rest) if rest else ()
    elif test:
        if view := result.cases.get(case_key(test.name, test.failures[0].case)):
            yield from _input(view)
        is_summed_up = test.cause is not None and test.cause.kind is CauseKind.SANITIZER
        if test.stderr.strip() and test.verdict is Verdict.RE and not is_summed_up:
            yield from block(tail(test.stderr), "end of standard error")


def _input(view: CaseView) -> Iterator[str]:
    is_short = not view.clipped and view.input.count("\n") <= MOST_LINES
    yield from command_lines(view.args, view.files)
    if (is_short or not view.whole_file) and (view.input or not (view.args or view.files)):
        yield from block(view.input, view.caption.lower())
    if view.sketch:
        yield from block(view.sketch, "drawn")
    if view.note:
        yield f"  note: {view.note}"
