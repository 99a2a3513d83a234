"""An audit as text."""

from collections.abc import Iterator, Sequence

from judge.core.results.audit import AuditResult, Check, CheckStatus, Fate
from judge.core.results.counterexample import Validity
from judge.core.text import count, one_line
from judge.reports.summary import counterexample_line
from judge.reports.terminal.layout import block, table

_MARKS = {"pass": "ok", "fail": "FAIL", "warn": "warn", "skip": "skip"}


def check_lines(checks: Sequence[Check]) -> Iterator[str]:
    for check, line in zip(
        checks, table([[_MARKS[each.status], each.name, each.summary] for each in checks]), strict=True
    ):
        yield line
        yield from (f"        {detail}" for detail in check.details if detail)


def lines(result: AuditResult) -> Iterator[str]:
    yield from check_lines(result.checks)
    if result.interrupted:
        yield "Interrupted: the other checks were not finished."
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
                "" if row.status is CheckStatus.PASS else f"{_MARKS[row.status]} {row.note}",
            ]
        )
    yield from ["", *table(rows)] if result.solutions else ()
    for hole in result.holes[:20]:
        assert hole.counterexample
        yield (
            f"\nhole: {result.mutated}:{hole.line}: "
            f"{hole.change} passes the tests, but {counterexample_line(hole.counterexample)} on"
        )
        yield from block(hole.counterexample.input)
        if hole.counterexample.validity is Validity.INFERRED:
            yield "  validity: inferred; the report has the unshrunk input"
        if hole.kept:
            yield f"  kept as {hole.kept}"
    if len(result.holes) > 20:
        yield f"\n... and {count(len(result.holes) - 20, 'more hole')}, in the report"
    undecided = [mutant for mutant in result.mutants if mutant.fate is Fate.NOT_TOLD_APART]
    if undecided:
        yield "\nNot told apart (these may be equivalent to the original):"
    yield from (f"  {result.mutated}:{mutant.line}: {mutant.change}" for mutant in undecided)
