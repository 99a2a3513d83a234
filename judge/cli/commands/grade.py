"""judge grade"""

from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags
from judge.cli.commands import batch
from judge.core.errors import UsageError
from judge.core.options import Topic


def define_grade(parser: ArgumentParser) -> None:
    flags.add_candidates(parser, "CANDIDATE", flags.CANDIDATE)
    add = parser.add_argument
    add("--explain", action="store_true", help="shrink and diagnose each rejected candidate's failure")
    add("--reference", metavar="PROGRAM", help="a solution that you trust, for --explain")
    add("--validator", metavar="PROGRAM", help="exits with 0 or 42 on a valid input, for --explain")
    add("--compare", metavar="RESULT.json", help="show who moved since an earlier result, and why")
    add("--watch", action="store_true", help="grade again on each save, the last failing test first")
    batch.add_flags(parser)
    flags.add_reports(parser)
    flags.add_options(parser, *Topic)


def run_grade(arguments: Namespace) -> int:
    if arguments.batch:
        if arguments.watch:
            raise UsageError("--watch does not go with --batch")
        return batch.run(arguments)
    batch.refuse_flags(arguments)
    return _watch(arguments) if arguments.watch else flags.call_and_report(judge.grade, arguments)


def _watch(arguments: Namespace) -> int:
    from judge.cli.watch import show_and_report, watch

    failing: list[str] = []

    def once(workers: "judge.Workers") -> int:
        result: judge.GradeResult = flags.call(judge.grade, arguments, workers=workers, first=failing)
        if any(each.tests for each in result.submissions):  # A compile error forgets nothing.
            failing[:] = [each.deciding_test.name for each in result.submissions if each.deciding_test]
        return show_and_report(arguments, result)

    programs = [*arguments.candidates, arguments.reference, arguments.validator, arguments.read]
    return watch(arguments, [arguments.problem, *programs], once)
