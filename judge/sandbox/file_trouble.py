"""Why files or confinement made a program fail, found by watching it."""

import dataclasses
import posixpath
import re
from enum import StrEnum
from typing import NamedTuple

from judge.core import text
from judge.sandbox.facts import Command, FileResult, FileUse, Outcome, Stop
from judge.sandbox.file_habits import by_arguments, by_listing
from judge.sandbox.mediation import file_names
from judge.sandbox.runner import Runner
from judge.sandbox.watched_runs import (
    files_read,
    is_given_files,
    quoted,
    takes_the_test,
    watch_briefly,
)

_SECONDS_WITHOUT_INPUT = 0.5
"""One that finds no input, and ends well all the same, is quicker than this."""
_ROUTINE_REFUSALS = re.compile(
    r"/(proc|sys|run|var/run|dev/(tty|pts))\b|/etc/(nsswitch|passwd|group|ld\.so|locale|timezone|ssl|os-release)"
)
"""Runtimes ask for these and do without them."""
_USER_ERROR = re.compile(r"getpw|passwd|cannot find name for user")
_NETWORK_ERROR = re.compile(rb"not permitted|EPERM", re.IGNORECASE)


class Trouble(StrEnum):
    READS_FILE = "reads a file"
    WRITES_FILE = "writes a file"
    READS_ARGUMENTS = "reads its arguments"
    REFUSED = "refused by confinement"


class FileTrouble(NamedTuple):
    kind: Trouble
    path: str
    message: str


def find_file_trouble(runner: Runner, command: Command, outcome: Outcome) -> FileTrouble | None:
    """Why a rejected run may have gone wrong, if files or confinement are the cause."""
    has_output = bool(outcome.stdout.size or outcome.files)
    has_worked = has_output and outcome.succeeded and outcome.cpu_seconds > _SECONDS_WITHOUT_INPUT
    has_read = outcome.input_read or is_given_files(command)
    is_beside_the_point = outcome.stopped is Stop.IDLE or (has_read and (outcome.stopped or has_worked))
    if is_beside_the_point or not runner.can_observe:
        return None
    if outcome.network_refused and _NETWORK_ERROR.search(outcome.stderr):
        message = "confinement refused to let the program use the network; only --sandbox off allows that"
        return FileTrouble(Trouble.REFUSED, "", message)
    seen = watch_briefly(runner, command, command.redirection)
    has_input = takes_the_test(runner, command, seen)
    if has_input and has_output and outcome.succeeded:
        return None
    if refused := _telling_refusal(seen):
        return _refusal(refused)
    source = "the file it is given" if is_given_files(command) else "standard input"
    target = quoted(command.collect[0]) if command.collect else "standard output"
    written = [use.path for use in seen.file_uses if use.writing and not file_names.names_a_log(use.path)]
    missing = files_read(seen, FileResult.MISSING)
    # Some runtimes ask about a file before they make it.
    lacks_input = not has_input and not files_read(seen, FileResult.OPENED)
    if missing := [
        path for path in missing if path not in written or (lacks_input and file_names.may_be_the_input(path))
    ]:
        path = next(filter(file_names.may_be_the_input, missing), missing[0])
        message = f"the program tried to read the file {quoted(path)}, which is not there"
        return FileTrouble(Trouble.READS_FILE, path, f"{message}; it must read {source} and write {target}")
    if command.redirection:
        return None
    if not has_input and by_arguments(runner, command, starts_slowly=not outcome.stopped):
        message = f"the program expects a file's name on its command line (argv); it must read {source}"
        return FileTrouble(Trouble.READS_ARGUMENTS, "", message)
    gave_up = not (outcome.stopped or (has_output and outcome.succeeded))
    if gave_up and not (has_input or outcome.input_read) and by_listing(runner, command):
        message = f"the program searches its folder for a file of input; it must read {source}"
        return FileTrouble(Trouble.READS_FILE, "", message)
    if written and not has_output:
        path = next(filter(file_names.names_an_output, written), written[0])
        message = f"the program writes to the file {quoted(path)}; it must write {target}"
        return FileTrouble(Trouble.WRITES_FILE, path, message)
    return None


def explain_refusal(runner: Runner, command: Command) -> str:
    """For a failed compile or the like: what confinement refused, if its messages name that file."""
    if not (runner.can_observe and runner.sandbox.confined):
        return ""
    seen = runner.run(dataclasses.replace(command, observed=True))
    said = text.decode(seen.stderr + seen.stdout.read(0, 8000))
    uses = (*seen.file_uses, *seen.system_refusals)
    named = [use for use in uses if use.result is FileResult.REFUSED and posixpath.basename(use.path) in said]
    return _refusal(named[0]).message if named else ""


def _telling_refusal(outcome: Outcome) -> FileUse | None:
    refused = [use for use in outcome.file_uses if use.result is FileResult.REFUSED]
    said = text.decode(outcome.stderr)
    named = [use for use in (*refused, *outcome.system_refusals) if use.path in said]
    if _USER_ERROR.search(said):
        named += [use for use in outcome.system_refusals if use.path == "/etc/passwd"]
    unusual = [use for use in outcome.system_refusals if not _ROUTINE_REFUSALS.match(use.path)]
    unusual = [use for use in unusual if use.path.startswith("/etc/") and not outcome.succeeded]
    return next(iter([*named, *refused, *unusual]), None)


def _refusal(use: FileUse) -> FileTrouble:
    if use.writing:
        advice = "it may write in its current folder and in /tmp, and only --sandbox off allows more"
    else:
        advice = "to allow that, add the path to its language's `readable` in languages.yaml"
    verb = "write" if use.writing else "read"
    message = f"confinement refused to let the program {verb} {quoted(use.path)}; {advice}"
    return FileTrouble(Trouble.REFUSED, use.path, message)
