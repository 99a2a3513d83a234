"""judge ports"""

from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags
from judge.options import Topic


def define_ports(parser: ArgumentParser) -> None:
    flags.add_candidates(parser, "PORT", "default: those in reference/PROBLEM/ports/")
    add, seconds = parser.add_argument, flags.at_least(0, float)
    add("--seconds", type=seconds, default=5.0, metavar="S", help="for fresh random cases (default: 5)")
    add("--seed", type=int, metavar="N", help="default: a new one")
    flags.add_reports(parser)
    flags.add_options(parser, Topic.INPUTS, Topic.JUDGING, Topic.RUNNING)


def run_ports(arguments: Namespace) -> int:
    return flags.call_and_report(judge.check_ports, arguments, ports=arguments.candidates)
