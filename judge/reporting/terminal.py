"""Results as text. Users' text can hold no escape sequence by the time it is printed."""

from collections import Counter
from collections.abc import Iterator, Sequence

from judge.model.results.any import Result
from judge.model.results.audit import AuditResult, Check
from judge.model.results.counterexample import Counterexample
from judge.model.results.grade import GradeResult, SubmissionResult, case_key
from judge.model.results.stress import StressResult
from judge.model.verdict import Verdict
from judge.reporting.summary import counterexample_line, number, shrinking_line, summary_line
from judge.text import clip, count, one_line, printable, tail

_MARKS = {"pass": "ok", "fail": "FAIL", "warn": "warn", "skip": "skip"}
_MOST_LINES = 30


def format_result(result: Result) -> str:
    """The text that the command prints for a result."""
    lines = (
        _stress(result)
        if isinstance(result, StressResult)
        else _audit(result)
        if isinstance(result, AuditResult)
        else _grade(result)
    )
    return printable("\n".join(line.rstrip() for line in lines))


def notices(result: Result) -> list[str]:
    unconfined = result.sandbox.warning if result.kind != "dry-run" else ""
    return [*result.warnings, *filter(None, [unconfined])]


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [min(44, max(map(len, column))) for column in zip(*rows, strict=True)]
    return (
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
    )


def _block(text: str, label: str = "") -> Iterator[str]:
    lines = text.splitlines() or ["(nothing)"]
    yield from [f"  {label}:"] * bool(label)
    yield from ("    " + clip(line, 160) for line in lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        yield f"    ... and {count(len(lines) - _MOST_LINES, 'more line')}"


def _grade(result: GradeResult) -> Iterator[str]:
    rows, details, verdicts = [], [], Counter[str]()
    is_brief = result.kind in ("batch", "dry-run", "demo")
    for each in result.submissions:
        student = each.student
        state = student.status if student and student.status != "graded" else each.verdict.value
        verdicts[state] += 1
        row = [
            one_line(each.name, 200),
            each.language if result.kind == "dry-run" and each.language else state,
        ]
        if student:
            row[0] += f" ({one_line(student.id)})" * (student.id != each.name) + " late" * student.late
            row += [number(each.score)] * (result.kind == "batch")
        unexpected = (
            f"  [declared {' or '.join(each.declared)}]"
            if each.declared and each.verdict not in each.declared
            else ""
        )
        rows.append([*row, summary_line(each) + unexpected])
        if result.kind == "dry-run":
            details.append([f"  note: {note}" for note in each.notes])
        else:
            details.append([] if result.kind == "batch" else list(_details(result, each, is_brief)))
    for line, below in zip(table(rows), details, strict=True):
        yield line
        yield from below
    if result.kind == "batch":
        tally = ", ".join(f"{times} {state}" for state, times in verdicts.most_common())
        yield (
            f"\n{count(len(rows), 'student')}: {tally}"
            + f"; {result.reused} taken from the earlier run" * bool(result.reused)
        )
    if result.kind == "demo" and not result.interrupted:
        yield f"\n{count(len(rows), 'bundled solution')}: " + (
            "each got its declared verdict" if result.ok else "NOT all as declared"
        )
    yield from _ports(result)
    yield from _changes(result)
    if result.interrupted:
        yield f"\nInterrupted, with {len(rows)} finished." + " Add --resume to the same command to go on." * (
            result.kind == "batch"
        )


def _details(result: GradeResult, submission: SubmissionResult, is_brief: bool) -> Iterator[str]:
    test = submission.deciding_test
    if submission.counterexample:
        yield from _counterexample(submission.counterexample)
    elif is_brief:
        return
    elif submission.verdict is Verdict.CE and submission.compile_log:
        yield from _block(submission.compile_log)
    elif submission.verdict is Verdict.JE:
        rest = (test.message if test else submission.message).partition("\n")[2]
        yield from _block(rest) if rest else ()
    elif test:
        view = result.cases.get(case_key(test.name, test.failures[0].case))
        if view and (not view.whole_file or (not view.clipped and view.input.count("\n") <= _MOST_LINES)):
            yield from _block(view.input, "input file" if view.whole_file else "input")
        if test.stderr.strip() and test.verdict is Verdict.RE:
            yield from _block(tail(test.stderr), "end of standard error")
    if (
        submission.tests
        and submission.score is not None
        and not is_brief
        and submission.score not in (0, result.max_score)
    ):
        yield f"  score: {number(submission.score)}" + (
            f" of {number(result.max_score)}" if result.max_score else ""
        )
    yield from (f"  note: {note}" for note in submission.notes)


def _counterexample(example: Counterexample) -> Iterator[str]:
    yield f"  smallest failure found: {example.verdict}, {counterexample_line(example)}"
    yield from _example_body(example)


def _example_body(example: Counterexample) -> Iterator[str]:
    if example.verdict is Verdict.CE:
        yield from _block(example.stderr)
        return
    yield from _block(example.input, "input")
    if example.verdict in (Verdict.WA, Verdict.PE):
        yield from _block(example.expected, "expected")
        yield from _block(example.got, "got")
    elif example.stderr.strip():
        yield from _block(tail(example.stderr), "end of standard error")
    yield from (f"  {each.message}" for each in example.diagnoses)
    yield f"  {shrinking_line(example)}"


def _ports(result: GradeResult) -> Iterator[str]:
    if not result.ports:
        return
    rows = [["port", "agrees", "fresh cases", "time", "memory"]]
    for port in result.ports:
        ratios = ("" if ratio is None else f"{ratio:.2f}x" for ratio in (port.time_ratio, port.memory_ratio))
        rows.append(
            [one_line(port.name, 200), "yes" if port.agrees else "NO", f"{port.cases_tried:,}", *ratios]
        )
    yield ""
    yield from table(rows)
    yield f"Time and memory are relative to the reference. Seed {result.seed}."
    if result.reference_suspect:
        yield "The ports all agree with each other against the reference: the reference is suspect."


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


def _stress(result: StressResult) -> Iterator[str]:
    example, name = result.counterexample, one_line(result.candidate, 200)
    effort = f"{count(result.cases_tried, 'case')} in {result.seconds:.1f} s, seed {result.seed}"
    if example is None:
        yield f"{name}  no counterexample found  ({effort}{'; interrupted' * result.interrupted})"
        return
    yield f"{name}  {example.verdict}  {counterexample_line(example)}  ({effort})"
    yield from _example_body(example)
    saved = (
        ("Input", result.input_path),
        ("Answer", result.answer_path),
        ("Kept as", result.kept),
        ("Reproduce", result.reproduce),
    )
    yield from (f"{label}: {value}" for label, value in saved if value)


def check_lines(checks: Sequence[Check]) -> Iterator[str]:
    for check, line in zip(
        checks, table([[_MARKS[each.status], each.name, each.summary] for each in checks]), strict=True
    ):
        yield line
        yield from (f"        {detail}" for detail in check.details if detail)


def _audit(result: AuditResult) -> Iterator[str]:
    yield from check_lines(result.checks)
    sets = list(dict.fromkeys(name for row in result.solutions for name in row.sets))[:12]
    rows = [["solution", "declared", "got", "slowest", *sets, ""]]
    for row in result.solutions:
        cells = (
            {"AC": ".", "SKIPPED": "-"}.get(row.sets.get(name, ""), row.sets.get(name, "")) for name in sets
        )
        time = f"{row.slowest_seconds:.2f} of {row.time_limit_seconds:g} s" if row.time_limit_seconds else ""
        rows.append(
            [
                one_line(row.name, 200),
                row.declared,
                row.verdict,
                time,
                *cells,
                "" if row.status == "pass" else f"{_MARKS[row.status]} {row.note}",
            ]
        )
    yield from ["", *table(rows)] if result.solutions else ()
    for hole in result.holes[:20]:
        assert hole.counterexample
        yield (
            f"\nhole: {result.mutated}:{hole.line}: "
            f"{hole.change} passes the tests, but {counterexample_line(hole.counterexample)} on"
        )
        yield from _block(hole.counterexample.input)
        yield from [f"  kept as {hole.kept}"] * bool(hole.kept)
    if len(result.holes) > 20:
        yield f"\n... and {count(len(result.holes) - 20, 'more hole')}, in the report"
    undecided = [mutant for mutant in result.mutants if mutant.fate == "not told apart"]
    yield from ["\nNot told apart (these may be equivalent to the original):"] * bool(undecided)
    yield from (f"  {result.mutated}:{mutant.line}: {mutant.change}" for mutant in undecided)
