"""A result of any kind."""

from judge.model.results.audit import AuditResult
from judge.model.results.grade import GradeResult
from judge.model.results.kinds import ResultKind
from judge.model.results.stress import StressResult

Result = GradeResult | StressResult | AuditResult
RESULT_TYPES: dict[ResultKind, type[Result]] = {
    ResultKind.STRESS: StressResult,
    ResultKind.AUDIT: AuditResult,
}
"""Every other kind is a `GradeResult`."""
