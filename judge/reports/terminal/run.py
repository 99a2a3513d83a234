"""The result of `judge run` as text."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from judge.core.comparison import FailureKind
from judge.core.results.cause import CauseKind
from judge.core.results.run import ProgramRun, RunResult
from judge.core.text import clip, count, one_line, size
from judge.core.verdict import Verdict
from judge.reports.summary import failure_words, further_cause
from judge.reports.terminal.layout import MOST_LINES, argument_lines, block, table

_MOST_DETAILED = 5
_COMPARED_LINES = 200
_CONTEXT = 2
_WIDTH = 100
_VISIBLE = str.maketrans(" \t\r\n", "·→␍↵")


def lines(result: RunResult) -> Iterator[str]:
    if result.compile_failure:
        yield f"{one_line(result.problem, 200)}  CE  {result.compile_failure}"
        yield from block(result.compile_log) if result.compile_log else ()
    shown = [run for run in result.runs if run.verdict is not Verdict.SKIPPED]
    failed = [run for run in shown if run.failure]
    for run, row in zip(shown, table([_row(run) for run in shown]), strict=True):
        yield row
        if not run.failure or any(run is each for each in failed[:_MOST_DETAILED]):
            yield from _details(run, is_alone=len(shown) == 1)
    yield from (f"lenient: {each}" for each in result.accommodations)
    if len(result.runs) > 1:
        yield _tally(result.runs)
    if result.saved:
        yield f"Saved as {os.path.relpath(result.saved)}"


def command_lines(args: Sequence[str], files: Mapping[str, str]) -> Iterator[str]:
    """What a test gives a program besides standard input."""
    yield from argument_lines(args)
    for name, text in files.items():
        yield from block(text, f"file {one_line(name)}")


def _row(run: ProgramRun) -> list[str]:
    words = "" if run.verdict else "no answer to compare with"
    if run.failure:
        words = f"Case {run.failure.case}: " if run.failure.case and run.cases > 1 else ""
        words += failure_words(run.failure)
    return [
        one_line(run.name, 200),
        run.verdict or "ran",
        f"{run.cpu_seconds:.3f} s",
        size(run.memory_bytes),
        words,
    ]


def _details(run: ProgramRun, is_alone: bool) -> Iterator[str]:
    if run.failure and (why := further_cause(run.cause, failure_words(run.failure))):
        yield f"  {why}"
    if run.cause and run.cause.kind is CauseKind.SANITIZER:
        yield from block(run.input, "input")
        return
    if run.verdict is not Verdict.AC and (run.name != "input" or not is_alone):
        yield from command_lines(run.args, run.files)
        if run.input or not (run.args or run.files):
            yield from block(run.input, "input")
    if run.transcript:
        yield from block(run.transcript, "dialogue (> is the program)") if run.failure else ()
    elif run.failure and run.failure.kind is FailureKind.EFFECT:
        if run.failure.expected or run.failure.got:
            yield from _difference(replace(run, output=run.failure.got), run.failure.expected)
    elif run.verdict in (Verdict.WA, Verdict.PE) and run.expected is not None:
        yield from _difference(run, run.expected)
    elif run.verdict is None and is_alone:  # This is what was asked for, so none of it is cut.
        yield from run.output.splitlines()
    elif run.verdict is None or (run.failure and run.output):
        yield from block(run.output, "output")
    if run.stderr.strip():
        yield from block(run.stderr, "standard error")


def _difference(run: ProgramRun, expected: str) -> Iterator[str]:
    wanted, given = (
        [line.rstrip() for line in text.rstrip().splitlines()] for text in (expected, run.output)
    )
    if wanted == given and run.failure:  # They differ at the end of a line, or past what was kept.
        wanted, given = (text.splitlines(keepends=True) for text in (run.failure.expected, run.failure.got))
    same = len(os.path.commonprefix([wanted, given]))
    column = len(os.path.commonprefix(wanted[same : same + 1] + given[same : same + 1]))
    start = max(0, same - _CONTEXT)
    yield f"  difference (- expected, + got){f', from line {start + 1}' if start else ''}:"
    rows = _diff_rows(wanted[start:], given[start:])
    for mark, text in rows[:MOST_LINES]:
        if _WIDTH - 20 < column < len(text) + 1:
            text = "…" + text[column - 40 :]
        if run.failure and run.failure.kind is FailureKind.LAYOUT:
            text = text.translate(_VISIBLE)
        yield f"    {mark} {clip(text.rstrip(), _WIDTH)}"
    if len(rows) > MOST_LINES:
        yield "    ... and more"


def _diff_rows(wanted: list[str], given: list[str]) -> list[tuple[str, str]]:
    """Only the first lines are compared, since a diff can take quadratic time."""
    import difflib  # Only a wrong answer needs it.

    left, right = wanted[:_COMPARED_LINES], given[:_COMPARED_LINES]
    hunks = list(difflib.SequenceMatcher(None, left, right, autojunk=False).get_grouped_opcodes(_CONTEXT))
    if max(len(wanted), len(given)) > _COMPARED_LINES and len(hunks) > 1 and hunks[-1][-1][0] != "equal":
        hunks.pop()  # It may only show where the lines were cut off.
    rows: list[tuple[str, str]] = []
    for hunk in hunks:
        if rows:
            rows.append(("...", ""))
        for change, first, end, other_first, other_end in hunk:
            rows += [(" " if change == "equal" else "-", line) for line in left[first:end]]
            rows += [("+", line) for line in right[other_first:other_end] if change != "equal"]
    return rows


def _tally(runs: tuple[ProgramRun, ...]) -> str:
    verdicts = [run.verdict for run in runs]
    parts = {
        "passed": verdicts.count(Verdict.AC),
        "failed": sum(run.is_rejected for run in runs),
        "could not be judged": verdicts.count(Verdict.JE),
        "with no answer": verdicts.count(None),
        "not run, as the last failing test still fails": verdicts.count(Verdict.SKIPPED),
    }
    return f"{count(len(runs), 'test')}: " + ", ".join(
        f"{times} {what}" for what, times in parts.items() if times
    )
