"""judge infer"""

import sys
from argparse import ArgumentParser, Namespace

from judge.api.infer import infer
from judge.cli import flags
from judge.cli.output import check_targets, show
from judge.core.options import Topic
from judge.reports.json_format import to_json
from judge.reports.writers import write_report


def define_infer(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=flags.PROBLEM)
    flags.add_sets(parser)
    parser.add_argument("--out", metavar="FILE", help="write the `read` here; a test folder uses problem.py")
    flags.add_reports(parser, only=("json",))
    flags.add_named_options(parser, "encoding")
    flags.add_options(parser, Topic.RUNNING)


def run_infer(arguments: Namespace) -> int:
    check_targets(arguments)
    result = flags.call(infer, arguments)
    if arguments.json == "-":
        sys.stdout.writelines(to_json(result))
    else:
        write_report(result, json=arguments.json)
    show(result, to_stderr=arguments.json == "-" or not result.ok)
    return int(result.exit_code)
