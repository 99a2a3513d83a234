"""Known solutions: their verdicts, which sets catch them, and their margin to the time limit."""

from collections.abc import Sequence

from judge.core.problem import Problem, Solution
from judge.core.results.audit import Check, CheckStatus, SolutionAudit
from judge.core.results.grade import SubmissionResult
from judge.core.text import count
from judge.core.verdict import Verdict

_MOST_NAMED = 4


def audit_row(result: SubmissionResult, declared: str, status: CheckStatus, note: str = "") -> SolutionAudit:
    slowest = max([0.0, *(test.cpu_seconds for test in result.tests)])
    return SolutionAudit(
        result.name,
        declared,
        result.verdict,
        status,
        sets={each.name: each.verdict for each in result.sets},
        slowest_seconds=slowest,
        time_limit_seconds=result.time_limit_seconds,
        score=result.score,
        note=note,
    )


def declared_row(solution: Solution, result: SubmissionResult, problem: Problem) -> SolutionAudit:
    """By its verdict, and by any score or verdicts for single sets that it declares."""
    wishes = [" or ".join(solution.verdicts)] if len(solution.verdicts) < _MOST_NAMED else []
    faults = [] if result.verdict in solution.verdicts else [result.message]
    sets = {each.name: each.verdict for each in result.sets}
    is_whole = {each.name for each in problem.case_sets} <= sets.keys()
    for wanted in solution.expectations:
        if wanted.score:
            low, high = wanted.score
            wishes.append(f"{low:g} points" if low == high else f"{low:g} to {high:g} points")
            if is_whole and not low - 1e-4 <= (result.score or 0) <= high + 1e-4:
                faults.append(f"it scores {result.score or 0:g}")
        else:
            wishes.append(f"{wanted.tests}: {' or '.join(wanted.permitted)}")
            if wanted.tests in sets and sets[wanted.tests] not in wanted.permitted:
                faults.append(f"it gets {sets[wanted.tests]} on {wanted.tests}")
    status = CheckStatus.FAIL if faults else CheckStatus.PASS
    note = "; ".join(filter(None, faults)) or result.message
    return audit_row(result, ", ".join(wishes) or "a rejection", status, note)


def solution_checks(rows: Sequence[SolutionAudit]) -> list[Check]:
    checked = [row for row in rows if row.status != CheckStatus.SKIP]
    wrong = [
        f"{row.name}: declared {row.declared}, got {row.verdict}. {row.note}".strip()
        for row in checked
        if row.status == CheckStatus.FAIL
    ]
    summary = f"{len(checked) - len(wrong)} of {count(len(checked), 'program')} get their declared verdict"
    if len(rows) > len(checked):
        summary += f"; {len(rows) - len(checked)} not checked"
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
    known = Check.of("known solutions", summary, wrong)
    share = max((row.slowest_seconds / row.time_limit_seconds for row in accepted), default=0)
    said = f"the slowest accepted solution uses {share:.0%} of its limit"
    margin = Check.of("time margin", said if accepted else "no accepted solution was run", doubts=tight)
    return [
        known if checked else Check(known.name, CheckStatus.SKIP, known.summary),
        margin if accepted or tight else Check(margin.name, CheckStatus.SKIP, margin.summary),
    ]
