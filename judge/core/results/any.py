"""A result of any kind. Making every class would slow each start, so each is imported when it is needed."""

import importlib
from typing import TYPE_CHECKING, Any

from judge.core.results.kinds import ResultKind

if TYPE_CHECKING:
    from judge.core.results.audit import AuditResult
    from judge.core.results.grade import GradeResult
    from judge.core.results.infer import InferResult
    from judge.core.results.run import RunResult
    from judge.core.results.similar import SimilarResult
    from judge.core.results.strengthen import StrengthenResult
    from judge.core.results.stress import StressResult

    Result = (
        GradeResult | StressResult | AuditResult | StrengthenResult | SimilarResult | InferResult | RunResult
    )
else:
    Result = Any

_GRADING = (ResultKind.BATCH, ResultKind.DRY_RUN, ResultKind.PORTS, ResultKind.DEMO)


def result_type(kind: ResultKind) -> "type[Result]":
    name = ResultKind.GRADE if kind in _GRADING else kind
    module = importlib.import_module(f"judge.core.results.{name}")
    found: type[Result] = getattr(module, f"{name.capitalize()}Result")
    return found
