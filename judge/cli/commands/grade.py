"""judge grade"""

from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags
from judge.cli.commands import batch
from judge.options import Topic


def define_grade(parser: ArgumentParser) -> None:
    flags.add_candidates(parser, "CANDIDATE", flags.CANDIDATE)
    add = parser.add_argument
    add("--explain", action="store_true", help="shrink and diagnose each rejected candidate's failure")
    add("--compare", metavar="RESULT.json", help="show who moved since an earlier result, and why")
    batch.add_flags(parser)
    flags.add_reports(parser)
    flags.add_options(parser, *Topic)


def run_grade(arguments: Namespace) -> int:
    if arguments.batch:
        return batch.run(arguments)
    batch.refuse_flags(arguments)
    return flags.call_and_report(judge.grade, arguments)
