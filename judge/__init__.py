"""An online-judge style grader that names the failing case, shrinks it and draws it.

The names in `__all__` are the public API, described in docs/api.md. Every submodule is internal.
"""

import importlib

__version__ = "0.1.0"

TYPE_CHECKING = False  # Importing `typing` would slow down every start.
if TYPE_CHECKING:
    from judge.api.audit import audit
    from judge.api.authoring import generate, list_problems, new_problem, solve, validate
    from judge.api.batch import grade_batch
    from judge.api.export import export
    from judge.api.grade import grade
    from judge.api.ports import check_ports
    from judge.api.stress import stress
    from judge.errors import InternalError, InvalidInputError, JudgeError, ProblemError, UsageError
    from judge.formats.reader import Reader
    from judge.model.comparison import Failure
    from judge.model.progress import Progress
    from judge.model.results.audit import AuditResult
    from judge.model.results.counterexample import Counterexample
    from judge.model.results.grade import GradeResult, SubmissionResult, TestResult
    from judge.model.results.stress import StressResult
    from judge.model.verdict import Verdict
    from judge.options import Options
    from judge.reporting.json_format import load_result
    from judge.reporting.terminal import format_result
    from judge.reporting.writers import write_report
    from judge.rng import Rng
    from judge.workers.shared import Workers

_HOMES = {
    "api.audit": "audit",
    "api.authoring": "generate list_problems new_problem solve validate",
    "api.batch": "grade_batch",
    "api.export": "export",
    "api.grade": "grade",
    "api.ports": "check_ports",
    "api.stress": "stress",
    "options": "Options",
    "errors": "InternalError InvalidInputError JudgeError ProblemError UsageError",
    "model.comparison": "Failure",
    "model.progress": "Progress",
    "model.results.audit": "AuditResult",
    "model.results.counterexample": "Counterexample",
    "model.results.grade": "GradeResult SubmissionResult TestResult",
    "model.results.stress": "StressResult",
    "model.verdict": "Verdict",
    "formats.reader": "Reader",
    "reporting.writers": "write_report",
    "reporting.json_format": "load_result",
    "reporting.terminal": "format_result",
    "rng": "Rng",
    "workers.shared": "Workers",
}
__all__ = [
    "AuditResult", "Counterexample", "Failure", "GradeResult", "InternalError", "InvalidInputError",
    "JudgeError", "Options", "ProblemError", "Progress", "Reader", "Rng", "StressResult",
    "SubmissionResult", "TestResult", "UsageError", "Verdict", "Workers", "audit", "check_ports", "export",
    "format_result", "generate", "grade", "grade_batch", "list_problems", "load_result", "new_problem",
    "solve", "stress", "validate", "write_report",
]  # fmt: skip


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(importlib.import_module(f"judge.{module}"), name)
    raise AttributeError(f"module 'judge' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
