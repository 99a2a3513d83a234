"""judge similar"""

from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags


def define_similar(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("batch", metavar="PATH", help="a folder or download, as for `judge grade --batch`")
    add("--starter", action="append", default=[], metavar="PATH", help="code that everyone was given")
    add("--layout", metavar="NAME", help="the download's platform, where its names do not tell")
    flags.add_reports(parser, only=("json", "html"))
    flags.add_named_options(parser, "language", "entry", "encoding", "languages", "workspace")


def run_similar(arguments: Namespace) -> int:
    return flags.call_and_report(judge.similar, arguments)
