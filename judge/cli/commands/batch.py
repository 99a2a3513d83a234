"""judge grade --batch"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import judge
from judge.cli import flags
from judge.cli.output import check_targets, deliver, say, short
from judge.core.errors import UsageError
from judge.core.options import flag_of
from judge.core.results.any import Result
from judge.core.results.grade import GradeResult, Interrupted


def add_flags(parser: ArgumentParser) -> None:
    about = "PROBLEM may then be an assignment's YAML file, which lists several problems"
    add = parser.add_argument_group("a whole class", about).add_argument
    add("--batch", metavar="PATH", help="a folder or zip: a file or folder each, or a platform's download")
    add(
        "--layout",
        metavar="NAME",
        help="moodle, canvas, blackboard, brightspace, gradescope, github or plain (default: recognised)",
    )
    given = "code that the class was given, which counts for nothing in the likeness of sources"
    add("--starter", action="append", default=[], metavar="PATH", help=given)
    add("--dry-run", action="store_true", help="show who was found and what would be run")
    add("--resume", action="store_true", help="run only what has changed, or had not finished")
    add_upload_flags(parser)


def add_upload_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the class list, and the way back to the platform").add_argument
    add("--roster", metavar="FILE", help="a CSV or .xlsx of ids and names, or the platform's own sheet")
    add(
        "--upload",
        metavar="DIR",
        help="write grades.csv and feedback.zip for Moodle or Canvas; needs --roster",
    )
    add("--column", metavar="TITLE", help="the assignment's column in a Canvas gradebook")


def _is_assignment(problem: str) -> bool:
    path = Path(problem)
    return (
        path.suffix.lower() in (".yaml", ".yml")
        and not path.is_dir()
        and path.stem not in ("problem", "judge")
    )


def refuse_flags(arguments: Namespace) -> None:
    for name in ("roster", "dry_run", "resume", "layout", "starter", "upload", "column"):
        if getattr(arguments, name):
            raise UsageError(f"{flag_of(name)} goes with --batch")
    if _is_assignment(arguments.problem):
        raise UsageError(f"{arguments.problem}: an assignment is graded with --batch FOLDER or --batch ZIP")


def run(arguments: Namespace) -> int:
    if arguments.commands:
        raise UsageError("--command does not go with --batch")
    is_assignment = _is_assignment(arguments.problem)
    if is_assignment and arguments.candidates:
        raise UsageError("an assignment takes its programs from --batch alone")
    check_targets(arguments)
    _check_upload(arguments)
    try:
        if is_assignment:
            result = flags.call(judge.grade_assignment, arguments, assignment=arguments.problem)
        else:
            result = flags.call(judge.grade_batch, arguments)
    except Interrupted as stop:
        return deliver(arguments, stop.result)
    if arguments.dry_run:
        say("\n".join([*result.warnings, judge.format_result(result)]))
        return 0
    exit_code = deliver(arguments, result)
    upload(arguments, result)
    return exit_code


def _check_upload(arguments: Namespace) -> None:
    if not arguments.upload:
        return
    if not arguments.roster:
        raise UsageError("--upload fills in your Moodle worksheet or Canvas gradebook; name it with --roster")
    from judge.reports.classroom.upload import check_folder, platforms_sheet

    platforms_sheet(Path(arguments.roster), getattr(arguments, "encoding", None))
    inputs = (getattr(arguments, name, None) for name in ("roster", "batch", "csv"))
    check_folder(Path(arguments.upload), [Path(each) for each in inputs if each])


def upload(arguments: Namespace, result: Result) -> None:
    if not arguments.upload:
        return
    _check_upload(arguments)
    if not isinstance(result, GradeResult) or result.interrupted:
        raise UsageError("--upload needs the whole result of a batch")
    notices = judge.write_upload(
        result,
        arguments.upload,
        arguments.roster,
        column=arguments.column,
        encoding=getattr(arguments, "encoding", None),
        show_counterexamples=arguments.show_counterexamples,
        show_inferred=arguments.show_inferred,
    )
    for notice in notices:
        say(f"judge: {notice}", to_stderr=True)
    say(f"Upload: {short(arguments.upload)}", arguments.json == "-")
