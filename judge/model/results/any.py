"""A result of any kind."""

from judge.model.results.assignment import AssignmentResult
from judge.model.results.audit import AuditResult
from judge.model.results.grade import GradeResult
from judge.model.results.infer import InferResult
from judge.model.results.kinds import ResultKind
from judge.model.results.run import RunResult
from judge.model.results.similar import SimilarResult
from judge.model.results.stress import StressResult

Result = GradeResult | StressResult | AuditResult | SimilarResult | InferResult | RunResult
RESULT_TYPES: dict[ResultKind, type[Result]] = {
    ResultKind.STRESS: StressResult,
    ResultKind.ASSIGNMENT: AssignmentResult,
    ResultKind.AUDIT: AuditResult,
    ResultKind.RUN: RunResult,
    ResultKind.INFER: InferResult,
    ResultKind.SIMILAR: SimilarResult,
}
"""Every other kind is a `GradeResult`."""
