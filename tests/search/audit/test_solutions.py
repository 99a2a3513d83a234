"""What the audit says of known solutions."""

import pytest

from judge.core.results.audit import CheckStatus, SolutionAudit
from judge.core.verdict import Verdict
from judge.search.audit.solutions import solution_checks


def row(verdict, seconds, status=CheckStatus.PASS):
    return SolutionAudit(
        "a.py", "AC", Verdict(verdict), status, slowest_seconds=seconds, time_limit_seconds=1
    )


@pytest.mark.parametrize(
    ("rows", "statuses"),
    [
        ([row("AC", 0.5), row("TLE", 1.5)], ["pass", "pass"]),
        ([row("AC", 0.6)], ["pass", "warn"]),
        ([row("TLE", 1.2)], ["pass", "warn"]),
        ([row("WA", 0.1, CheckStatus.FAIL)], ["fail", "skip"]),
        ([row("SKIPPED", 0, CheckStatus.SKIP)], ["skip", "skip"]),
    ],
)
def test_verdicts_and_margins(rows, statuses):
    assert [check.status for check in solution_checks(rows)] == statuses
