"""judge report"""

from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags
from judge.cli.commands import batch
from judge.cli.output import check_targets, deliver
from judge.core.errors import UsageError
from judge.core.results.grade import GradeResult


def define_report(parser: ArgumentParser) -> None:
    parser.add_argument("result", metavar="RESULT.json")
    parser.add_argument(
        "--compare", metavar="EARLIER.json", help="show who moved since an earlier result, and why"
    )
    flags.add_workspace(parser)
    flags.add_reports(parser)
    batch.add_upload_flags(parser)


def run_report(arguments: Namespace) -> int:
    check_targets(arguments)
    result = judge.load_result(arguments.result)
    if arguments.compare:
        from judge.api.grade import compared, earlier_result

        if not isinstance(result, GradeResult):
            raise UsageError("--compare needs two results of grading")
        result = compared(result, earlier_result(arguments.compare))
    deliver(arguments, result)
    batch.upload(arguments, result)
    return 0
