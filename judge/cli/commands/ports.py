"""judge ports"""

import os
from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags
from judge.cli.commands.stress import add_programs
from judge.core.options import Topic

_PROBLEM_FILES = (".zip", ".kpp", ".json", ".prob")


def define_ports(parser: ArgumentParser) -> None:
    flags.add_candidates(parser, "PORT", "default: those in reference/PROBLEM/ports/", needs_problem=False)
    add_programs(parser)
    add, seconds = parser.add_argument, flags.at_least(0, float)
    add("--seconds", type=seconds, default=5.0, metavar="S", help="for fresh random cases (default: 5)")
    add("--seed", type=int, metavar="N", help="default: a new one")
    flags.add_reports(parser)
    flags.add_options(parser, Topic.INPUTS, Topic.JUDGING, Topic.RUNNING)


def names_no_problem(word: str) -> bool:
    """Whether the first word, where PROBLEM may be left out, is a plain file or a command line instead."""
    if os.path.exists(word):
        return not os.path.isdir(word) and not word.lower().endswith(_PROBLEM_FILES)
    return word == "-" or " " in word or bool(os.path.splitext(word)[1])


def run_ports(arguments: Namespace) -> int:
    if arguments.reference and arguments.problem and names_no_problem(arguments.problem):
        arguments.problem, arguments.candidates = None, [arguments.problem, *arguments.candidates]
    return flags.call_and_report(judge.check_ports, arguments, ports=arguments.candidates)
