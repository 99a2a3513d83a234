"""A result of any kind."""

from judge.model.results.audit import AuditResult
from judge.model.results.grade import GradeResult
from judge.model.results.stress import StressResult

Result = GradeResult | StressResult | AuditResult
