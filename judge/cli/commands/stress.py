"""judge stress"""

from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags
from judge.cli.output import check_targets, claim_report, deliver
from judge.options import Topic
from judge.reporting.counterexample_files import save_counterexample


def define_stress(parser: ArgumentParser) -> None:
    add, seconds, whole = parser.add_argument, flags.at_least(0, float), flags.at_least(1, int)
    add("problem", nargs="?", metavar="PROBLEM", help="not needed with --generator and --reference")
    add("candidate", metavar="CANDIDATE", help=flags.CANDIDATE)
    add("--seed", type=int, metavar="N", help="one seed gives one counterexample (default: a new one)")
    add("--seconds", type=seconds, metavar="S", help="how long to search (default: 10)")
    add("--cases", type=whole, metavar="N", help="how many cases to try")
    add("--cases-per-input", type=whole, metavar="N", help="default: as many as a file may hold")
    add("--from", dest="from_file", metavar="FILE", help="shrink this input instead of searching")
    add("--shrink-seconds", type=seconds, default=30.0, metavar="S", help="time for shrinking (default: 30)")
    add("--keep", action="store_true", help="add the counterexample to the problem's regressions")
    add("--generator", metavar="PROGRAM", help="prints one input, given a seed as its argument")
    add("--reference", metavar="PROGRAM", help="a solution that you trust")
    add("--validator", metavar="PROGRAM", help="exits with 0 or 42 on a valid input")
    flags.add_reports(parser, has_grades=False)
    flags.add_options(parser, Topic.INPUTS, Topic.JUDGING, Topic.RUNNING)


def run_stress(arguments: Namespace) -> int:
    check_targets(arguments)
    result = flags.call(judge.stress, arguments)
    if not (result.counterexample and result.counterexample.input):
        return deliver(arguments, result)
    given = flags.options_of(arguments) | {"reference": arguments.reference, "validator": arguments.validator}
    del given["jobs"], given["scheduler"]
    again = [
        "judge",
        "stress",
        *filter(None, [arguments.problem, arguments.candidate]),
        *flags.as_flags(given),
    ]
    base = claim_report(arguments, result)
    return deliver(arguments, save_counterexample(result, base, again), base)
