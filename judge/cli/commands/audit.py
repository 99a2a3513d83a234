"""judge audit"""

from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags
from judge.cli.output import deliver
from judge.core.options import Topic
from judge.core.results.audit import AuditInterrupted


def define_audit(parser: ArgumentParser) -> None:
    add, seconds = parser.add_argument, flags.at_least(0, float)
    add("problem", metavar="PROBLEM", help="an id, a package, or a folder of tests with --read")
    add("--reference", metavar="PROGRAM", help="a right solution, for a problem that has none")
    flags.add_sets(parser)
    add("--keep", action="store_true", help="add a shrunk case for each hole to the regressions")
    add(
        "--mutate",
        default=True,
        metavar="FILE",
        help="the Python solution to mutate (default: the reference)",
    )
    add("--no-mutate", dest="mutate", action="store_false", help="skip mutation testing")
    add("--seconds", type=seconds, metavar="S", help="for stressing the surviving mutants")
    add("--seed", type=int, default=1, metavar="N")
    flags.add_reports(parser, has_grades=False)
    flags.add_options(parser, Topic.INPUTS, Topic.JUDGING, Topic.RUNNING)


def run_audit(arguments: Namespace) -> int:
    try:
        return flags.call_and_report(judge.audit, arguments)
    except AuditInterrupted as stop:
        return deliver(arguments, stop.result)
