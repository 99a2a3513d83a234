"""An online-judge style grader that names the failing case, shrinks it and draws it.

The names in `__all__` are the public API, described in docs/api.md. Every other submodule is internal.
"""

import importlib

__version__ = "0.1.0"

TYPE_CHECKING = False  # Importing `typing` would slow down every start.
if TYPE_CHECKING:
    from judge import shapes as shapes
    from judge.api.assignment import grade_assignment as grade_assignment
    from judge.api.audit import audit as audit
    from judge.api.authoring import generate as generate
    from judge.api.authoring import list_problems as list_problems
    from judge.api.authoring import new_problem as new_problem
    from judge.api.authoring import solve as solve
    from judge.api.authoring import validate as validate
    from judge.api.batch import grade_batch as grade_batch
    from judge.api.batch import write_upload as write_upload
    from judge.api.export import export as export
    from judge.api.grade import grade as grade
    from judge.api.infer import infer as infer
    from judge.api.ports import check_ports as check_ports
    from judge.api.run import run as run
    from judge.api.similar import similar as similar
    from judge.api.stress import stress as stress
    from judge.errors import InternalError as InternalError
    from judge.errors import InvalidInputError as InvalidInputError
    from judge.errors import JudgeError as JudgeError
    from judge.errors import ProblemError as ProblemError
    from judge.errors import UsageError as UsageError
    from judge.formats.reader import Reader as Reader
    from judge.model.comparison import Failure as Failure
    from judge.model.progress import Progress as Progress
    from judge.model.results.assignment import AssignmentResult as AssignmentResult
    from judge.model.results.audit import AuditResult as AuditResult
    from judge.model.results.counterexample import Counterexample as Counterexample
    from judge.model.results.grade import GradeResult as GradeResult
    from judge.model.results.grade import SubmissionResult as SubmissionResult
    from judge.model.results.grade import TestResult as TestResult
    from judge.model.results.infer import InferResult as InferResult
    from judge.model.results.run import RunResult as RunResult
    from judge.model.results.similar import SimilarResult as SimilarResult
    from judge.model.results.stress import StressResult as StressResult
    from judge.model.verdict import Verdict as Verdict
    from judge.options import Options as Options
    from judge.reporting.json_format import load_result as load_result
    from judge.reporting.terminal import format_result as format_result
    from judge.reporting.writers import write_report as write_report
    from judge.rng import Rng as Rng
    from judge.workers.shared import Workers as Workers

_HOMES = {
    "api.assignment": "grade_assignment",
    "api.audit": "audit",
    "api.authoring": "generate list_problems new_problem solve validate",
    "api.batch": "grade_batch write_upload",
    "api.export": "export",
    "api.grade": "grade",
    "api.infer": "infer",
    "api.ports": "check_ports",
    "api.run": "run",
    "api.similar": "similar",
    "api.stress": "stress",
    "errors": "InternalError InvalidInputError JudgeError ProblemError UsageError",
    "formats.reader": "Reader",
    "model.comparison": "Failure",
    "model.progress": "Progress",
    "model.results.assignment": "AssignmentResult",
    "model.results.audit": "AuditResult",
    "model.results.counterexample": "Counterexample",
    "model.results.grade": "GradeResult SubmissionResult TestResult",
    "model.results.infer": "InferResult",
    "model.results.run": "RunResult",
    "model.results.similar": "SimilarResult",
    "model.results.stress": "StressResult",
    "model.verdict": "Verdict",
    "options": "Options",
    "reporting.json_format": "load_result",
    "reporting.terminal": "format_result",
    "reporting.writers": "write_report",
    "rng": "Rng",
    "workers.shared": "Workers",
}
__all__ = sorted(["shapes", *" ".join(_HOMES.values()).split()])


def __getattr__(name: str) -> object:
    if name == "shapes":
        return importlib.import_module("judge.shapes")
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(importlib.import_module(f"judge.{module}"), name)
    raise AttributeError(f"module 'judge' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
