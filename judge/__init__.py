"""An online-judge style grader that names the failing case, shrinks it and draws it.

The names in `__all__` are the public API, described in docs/api.md. Every other submodule is internal.
"""

import importlib

__version__ = "0.3.0"

TYPE_CHECKING = False  # Importing `typing` would slow down every start.
if TYPE_CHECKING:
    from judge import shapes as shapes
    from judge.commands.assignment import grade_assignment as grade_assignment
    from judge.commands.audit import audit as audit
    from judge.commands.batch import grade_batch as grade_batch
    from judge.commands.batch import write_upload as write_upload
    from judge.commands.export import export as export
    from judge.commands.generate import generate as generate
    from judge.commands.grade import grade as grade
    from judge.commands.infer import infer as infer
    from judge.commands.kit import kit as kit
    from judge.commands.list import list_problems as list_problems
    from judge.commands.new import new_problem as new_problem
    from judge.commands.ports import check_ports as check_ports
    from judge.commands.run import run as run
    from judge.commands.similar import similar as similar
    from judge.commands.solve import solve as solve
    from judge.commands.strengthen import strengthen as strengthen
    from judge.commands.stress import stress as stress
    from judge.commands.validate import validate as validate
    from judge.core.comparison import Failure as Failure
    from judge.core.errors import InternalError as InternalError
    from judge.core.errors import InvalidInputError as InvalidInputError
    from judge.core.errors import JudgeError as JudgeError
    from judge.core.errors import ProblemError as ProblemError
    from judge.core.errors import UsageError as UsageError
    from judge.core.options import Options as Options
    from judge.core.progress import Progress as Progress
    from judge.core.results.assignment import AssignmentResult as AssignmentResult
    from judge.core.results.audit import AuditResult as AuditResult
    from judge.core.results.counterexample import Counterexample as Counterexample
    from judge.core.results.grade import GradeResult as GradeResult
    from judge.core.results.grade import SubmissionResult as SubmissionResult
    from judge.core.results.grade import TestResult as TestResult
    from judge.core.results.infer import InferResult as InferResult
    from judge.core.results.run import RunResult as RunResult
    from judge.core.results.similar import SimilarResult as SimilarResult
    from judge.core.results.strengthen import StrengthenResult as StrengthenResult
    from judge.core.results.stress import StressResult as StressResult
    from judge.core.rng import Rng as Rng
    from judge.core.verdict import Verdict as Verdict
    from judge.reports.json_format import load_result as load_result
    from judge.reports.terminal import format_result as format_result
    from judge.reports.writers import write_report as write_report
    from judge.schema.reader import Reader as Reader
    from judge.workers.shared import Workers as Workers


def _homes() -> dict[str, str]:
    """Each public name's module, read from the imports above, which are too slow to run at every start."""
    with open(__file__, encoding="utf-8") as source:
        lines = [line.split() for line in source if line.startswith("    from judge")]
    return {words[-1]: words[1] for words in lines}


_HOMES = _homes()
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'judge' has no attribute '{name}'")
    if _HOMES[name] == "judge":
        return importlib.import_module(f"judge.{name}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
