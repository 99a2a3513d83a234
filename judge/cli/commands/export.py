"""judge export"""

from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags
from judge.cli.output import say
from judge.core.options import Topic


def define_export(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("out", metavar="OUT", help="a new folder, or a .zip")
    parser.add_argument("--all-solutions", action="store_true", help="also those not in C, C++ or Python")
    flags.add_options(parser, Topic.RUNNING)


def run_export(arguments: Namespace) -> int:
    for note in flags.call(judge.export, arguments):
        say(f"note: {note}")
    say(f"Package: {arguments.out}")
    return 0
