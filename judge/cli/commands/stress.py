"""judge stress"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import judge
from judge.cli import flags
from judge.cli.output import check_targets, claim_report, deliver
from judge.core.errors import JudgeError
from judge.core.options import Topic
from judge.core.results.counterexample import Counterexample, Validity
from judge.core.results.stress import StressResult
from judge.reports.counterexample_files import save_counterexample


def add_programs(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--reference", metavar="PROGRAM", help="a solution that you trust; a slow brute force will do")
    about = "prints one input, given a seed as its last argument; or a line such as 'gen -n 10 {seed}'"
    add("--generator", metavar="PROGRAM", help=about)
    add("--validator", metavar="PROGRAM", help="exits with 0 or 42 on a valid input")


def define_stress(parser: ArgumentParser) -> None:
    add, seconds, whole = parser.add_argument, flags.at_least(0, float), flags.at_least(1, int)
    add("problem", nargs="?", metavar="PROBLEM", help="not needed with --reference and --read or --generator")
    add("candidate", metavar="CANDIDATE", help=flags.CANDIDATE)
    add_programs(parser)
    add("--seed", type=int, metavar="N", help="one seed gives one counterexample (default: a new one)")
    add("--seconds", type=seconds, metavar="S", help="how long to search (default: 10)")
    add("--cases", type=whole, metavar="N", help="how many cases to try")
    add("--cases-per-input", type=whole, metavar="N", help="default: as many as a file may hold")
    add("--from", dest="from_file", metavar="FILE", help="shrink this input instead of searching")
    add("--shrink-seconds", type=seconds, default=30.0, metavar="S", help="time for shrinking (default: 30)")
    add("--keep", action="store_true", help="add the counterexample to the problem's regressions")
    add("--keep-inferred", action="store_true", help="keep it even if its validity is only inferred")
    add("--watch", action="store_true", help="run again on each save, the last counterexample first")
    flags.add_reports(parser, has_grades=False)
    flags.add_options(parser, Topic.INPUTS, Topic.JUDGING, Topic.RUNNING)


def run_stress(arguments: Namespace) -> int:
    check_targets(arguments)
    if arguments.watch:
        return _watch(arguments)
    result = flags.call(judge.stress, arguments)
    if not (result.counterexample and result.counterexample.input):
        return deliver(arguments, result)
    base, again = claim_report(arguments, result), _command_for(arguments, result.counterexample)
    return deliver(arguments, save_counterexample(result, base, again), base)


def _command_for(arguments: Namespace, found: Counterexample) -> list[str]:
    """What tries the counterexample again, less the name of its file."""
    given = flags.options_of(arguments) | {"reference": arguments.reference, "validator": arguments.validator}
    del given["jobs"], given["scheduler"]
    if found.validity is Validity.INFERRED or not (arguments.problem or arguments.read):
        given["shrink_seconds"] = 0  # A format learned from one small input would cut it too far.
    programs = filter(None, [arguments.problem, arguments.candidate])
    return ["judge", "stress", *programs, *flags.as_flags(given)]


def _watch(arguments: Namespace) -> int:
    import tempfile

    from judge.cli.watch import show_and_report, watch

    named = [arguments.problem, arguments.candidate, arguments.reference, arguments.validator, arguments.read]
    named += [arguments.from_file, arguments.generator, *(arguments.generator or "").split()]
    with tempfile.TemporaryDirectory(prefix="judge-") as folder:
        last = Path(folder, "last-counterexample.in")

        def once(workers: judge.Workers) -> int:
            result = _on_the_last_counterexample(arguments, workers, last)
            result = result or flags.call(judge.stress, arguments, workers=workers)
            if result.counterexample and result.counterexample.input and not arguments.from_file:
                last.write_text(result.counterexample.input, encoding="utf-8")
            code = show_and_report(arguments, result)
            if result.interrupted:
                raise KeyboardInterrupt
            return code

        return watch(arguments, named, once)


def _on_the_last_counterexample(
    arguments: Namespace, workers: judge.Workers, file: Path
) -> StressResult | None:
    """The result, if the candidate still fails on it."""
    if not file.exists():
        return None
    try:
        result: StressResult = flags.call(
            judge.stress, arguments, workers=workers, from_file=file, shrink_seconds=0
        )
    except JudgeError:  # The edit may have made it invalid. If not, the search meets the same error.
        return None
    return None if result.ok else result
