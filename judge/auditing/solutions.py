"""Known solutions: their verdicts, which sets catch them, and their margin to the time limit."""

from collections.abc import Sequence

from judge.model.results.audit import Check, SolutionAudit
from judge.model.results.grade import SubmissionResult
from judge.model.verdict import Verdict
from judge.text import count


def audit_row(result: SubmissionResult, declared: str, status: str, note: str = "") -> SolutionAudit:
    slowest = max([0.0, *(test.cpu_seconds for test in result.tests)])
    sets = {each.name: each.verdict for each in result.sets}
    return SolutionAudit(
        result.name,
        declared,
        result.verdict,
        status,
        sets,
        slowest,
        result.time_limit_seconds,
        result.score,
        note,
    )


def solution_checks(rows: Sequence[SolutionAudit]) -> list[Check]:
    checked = [row for row in rows if row.status != "skip"]
    wrong = [
        f"{row.name}: declared {row.declared}, got {row.verdict}. {row.note}".strip()
        for row in checked
        if row.status == "fail"
    ]
    summary = f"{len(checked) - len(wrong)} of {count(len(checked), 'program')} get their declared verdict"
    summary += f"; {len(rows) - len(checked)} not checked" * (len(rows) > len(checked))
    accepted = [row for row in checked if row.verdict is Verdict.AC]
    tight = [
        f"{row.name} needs {row.slowest_seconds:.2f} s of its {row.time_limit_seconds:g} s"
        for row in accepted
        if row.slowest_seconds * 2 > row.time_limit_seconds
    ]
    tight += [
        f"{row.name} is only just too slow: {row.slowest_seconds:.2f} s against {row.time_limit_seconds:g} s"
        for row in checked
        if row.verdict is Verdict.TLE and 1 < row.slowest_seconds / row.time_limit_seconds < 1.4
    ]
    share = max((row.slowest_seconds / row.time_limit_seconds for row in accepted), default=None)
    margin = (
        "no accepted solution was run"
        if share is None
        else f"the slowest accepted solution uses {share:.0%} of its limit"
    )
    return [
        Check("known solutions", "fail" if wrong else "pass" if checked else "skip", summary, tuple(wrong)),
        Check("time margin", "warn" if tight else "pass" if accepted else "skip", margin, tuple(tight)),
    ]
