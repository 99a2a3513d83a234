"""judge report"""

from typing import Annotated

from judge.commands.batch import ReplaceGrades, check_upload, deliver_with_upload
from judge.commands.command_line import ALL_REPORTS, Call, Subcommand
from judge.commands.comparing import compared, earlier_result
from judge.commands.parameters import (
    Column,
    Compare,
    Roster,
    Upload,
)
from judge.core.errors import UsageError
from judge.core.options import Option, StrPath
from judge.core.results.any import Result
from judge.core.results.grade import GradeResult
from judge.reports.json_format import load_result


def saved_result(
    result: Annotated[StrPath, Option("RESULT.json", "what --json saved, or a file in reports/")],
    *,
    compare: Compare = None,
) -> Result:
    loaded = load_result(result)
    if not compare:
        return loaded
    if not isinstance(loaded, GradeResult):
        raise UsageError("--compare needs two results of grading")
    return compared(loaded, earlier_result(compare))


def main(
    call: Call,
    *,
    roster: Roster = None,
    upload: Upload = None,
    column: Column = None,
    replace_grades: ReplaceGrades = False,
) -> int:
    if roster and not upload:
        raise UsageError("--roster goes with --upload")
    if roster:
        call.values["roster"] = roster
    check_upload(call, upload, column, replace_grades)
    deliver_with_upload(
        call,
        saved_result(call.values["result"], compare=call.values.get("compare")),
        upload,
        column,
        replace_grades,
    )
    return 0


COMMAND = Subcommand((saved_result,), main, ("workspace", "encoding"), ALL_REPORTS)
