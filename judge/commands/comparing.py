"""Comparing a result with an earlier one. Its imports wait, since few runs compare."""

import dataclasses

from judge.core.errors import UsageError
from judge.core.options import StrPath
from judge.core.results.grade import GradeResult


def earlier_result(path: StrPath | None) -> GradeResult | None:
    if path is None:
        return None
    from judge.reports.json_format import load_result

    if not isinstance(result := load_result(path), GradeResult):
        raise UsageError(f"{path}: only the result of grading can be compared with")
    return result


def compared(result: GradeResult, earlier: GradeResult | None) -> GradeResult:
    if earlier is None:
        return result
    from judge.grading.changes import changes_between

    return dataclasses.replace(result, changes=changes_between(earlier, result))
