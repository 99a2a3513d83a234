"""judge grade --batch"""

from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags
from judge.cli.output import say
from judge.errors import UsageError
from judge.options import flag_of


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("a whole class").add_argument
    add(
        "--batch", metavar="PATH", help="a folder or zip: a file or folder each, or a Moodle or Canvas export"
    )
    add("--roster", metavar="FILE", help="a CSV of ids and names")
    add("--dry-run", action="store_true", help="show who was found and what would be run")
    add("--resume", action="store_true", help="run only what has changed, or had not finished")


def refuse_flags(arguments: Namespace) -> None:
    for name in ("roster", "dry_run", "resume"):
        if getattr(arguments, name):
            raise UsageError(f"{flag_of(name)} goes with --batch")


def run(arguments: Namespace) -> int:
    if arguments.commands:
        raise UsageError("--command does not go with --batch")
    if not arguments.dry_run:
        return flags.call_and_report(judge.grade_batch, arguments)
    result = flags.call(judge.grade_batch, arguments)
    say("\n".join([*result.warnings, judge.format_result(result)]))
    return 0
