"""How a program does its input and output, found by watching it. No answer is ever looked at."""

import dataclasses
import posixpath
import re
from enum import StrEnum
from typing import NamedTuple

from judge import text
from judge.sandbox.facts import Command, FileResult, FileUse, Outcome, Redirection, Stop
from judge.sandbox.mediation import file_names
from judge.sandbox.mediation.redirection import lacks_last_newline, likeliest_output
from judge.sandbox.runner import Runner

_ARGUMENTS = ("given-input.txt", "given-output.txt")
_LISTED_NAMES = ("input.txt", "input.in")
_ANY_NAME = "*"
_SECONDS_TO_SHOW_HABITS = 1.0
"""Programs open their files first. One that then finds no input often spins."""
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


def choose_redirection(runner: Runner, command: Command) -> Redirection | None:
    """None for a program that uses the standard streams. `command` runs it on one test."""
    if not runner.can_observe:
        return None
    plain = shown = _watch(runner, command, Redirection())
    wanted = _files_read(plain, FileResult.MISSING)
    has_input = _takes_the_test(runner, command, plain)
    if has_input and plain.succeeded and (plain.stdout.size or plain.files):
        chosen = Redirection(output_name=_output_name(plain, has_input))
    elif any(map(file_names.may_be_the_input, wanted)) or _looked_for_folder(plain):
        shown = _watch(runner, command, Redirection(_ANY_NAME))
        chosen = _as_shown(shown, ())
    else:
        chosen = Redirection(output_name=_output_name(plain, has_input))
    if not chosen.input_name and not has_input:
        found = _by_arguments(runner, command, starts_slowly=plain.stopped is not Stop.CPU)
        if not (found or plain.stopped or plain.input_read):
            found = _by_listing(runner, command)
        chosen = found or chosen
    if (has_input or chosen.input_name) and not shown.succeeded and lacks_last_newline(command.stdin):
        chosen = _with_last_newline(runner, command, chosen) or chosen
    # A redirection that gives nothing still keeps an unconfined program from a real file.
    reaches_out = any(file_names.normalise(path).startswith(("/", "../")) for path in wanted)
    writes_outside = any("/" in file_names.normalise(path) for path in plain.written)
    return chosen if chosen != Redirection() or reaches_out or writes_outside else None


def describe_redirection(redirection: Redirection) -> tuple[str, ...]:
    lines = []
    if redirection.arguments:
        lines.append("was given the test as a file named on its command line")
    elif redirection.listed_name:
        lines.append("was given the test as the only file in its folder")
    elif redirection.input_name:
        lines.append(f"was given the test as the file {_quoted(redirection.input_name)}")
    if redirection.output_name:
        lines.append(f"the file {_quoted(redirection.output_name)} was taken as its output")
    if redirection.ends_last_line:
        lines.append("was given the newline that the test's last line lacks")
    return tuple(lines)


def find_file_trouble(runner: Runner, command: Command, outcome: Outcome) -> FileTrouble | None:
    """Why a rejected run may have gone wrong, if files or confinement are the cause."""
    has_output = bool(outcome.stdout.size or outcome.files)
    has_worked = has_output and outcome.succeeded and outcome.cpu_seconds > _SECONDS_WITHOUT_INPUT
    has_read = outcome.input_read or _is_given_files(command)
    is_beside_the_point = outcome.stopped is Stop.IDLE or (has_read and (outcome.stopped or has_worked))
    if is_beside_the_point or not runner.can_observe:
        return None
    if outcome.network_refused and _NETWORK_ERROR.search(outcome.stderr):
        message = "confinement refused to let the program use the network; only --sandbox off allows that"
        return FileTrouble(Trouble.REFUSED, "", message)
    seen = _watch_briefly(runner, command, command.redirection)
    has_input = _takes_the_test(runner, command, seen)
    if has_input and has_output and outcome.succeeded:
        return None
    if refused := _telling_refusal(seen):
        return _refusal(refused)
    source = "the file it is given" if _is_given_files(command) else "standard input"
    target = _quoted(command.collect[0]) if command.collect else "standard output"
    written = [use.path for use in seen.file_uses if use.writing and not file_names.names_a_log(use.path)]
    missing = _files_read(seen, FileResult.MISSING)
    # Some runtimes ask about a file before they make it.
    lacks_input = not has_input and not _files_read(seen, FileResult.OPENED)
    if missing := [
        path for path in missing if path not in written or (lacks_input and file_names.may_be_the_input(path))
    ]:
        path = next(filter(file_names.may_be_the_input, missing), missing[0])
        message = f"the program tried to read the file {_quoted(path)}, which is not there"
        return FileTrouble(Trouble.READS_FILE, path, f"{message}; it must read {source} and write {target}")
    if command.redirection:
        return None
    if not has_input and _by_arguments(runner, command, starts_slowly=not outcome.stopped):
        message = f"the program expects a file's name on its command line (argv); it must read {source}"
        return FileTrouble(Trouble.READS_ARGUMENTS, "", message)
    if written and not has_output:
        path = next(filter(file_names.names_an_output, written), written[0])
        message = f"the program writes to the file {_quoted(path)}; it must write {target}"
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


def _watch_briefly(
    runner: Runner, command: Command, redirection: Redirection | None, paced: bool = False
) -> Outcome:
    seconds = min(command.cpu_seconds, _SECONDS_TO_SHOW_HABITS)
    return runner.run(
        dataclasses.replace(command, redirection=redirection, cpu_seconds=seconds, observed=True, paced=paced)
    )


def _watch(runner: Runner, command: Command, redirection: Redirection) -> Outcome:
    """To the end, unless the start has shown that it lacks a file."""
    outcome = _watch_briefly(runner, command, redirection)
    was_cut_short = outcome.stopped is Stop.CPU and command.cpu_seconds > _SECONDS_TO_SHOW_HABITS
    if not was_cut_short or (_files_read(outcome, FileResult.MISSING) and not redirection.input_name):
        return outcome
    return runner.run(dataclasses.replace(command, redirection=redirection, observed=True, paced=False))


def _takes_the_test(runner: Runner, command: Command, outcome: Outcome) -> bool:
    """Whether it reads the test from where it is. Waiting for a key after the last output is not that."""
    if not outcome.input_read or not _files_read(outcome, FileResult.MISSING):
        return bool(outcome.input_read) or _is_given_files(command)
    paced = _watch_briefly(runner, command, Redirection(), paced=True)
    return not (paced.reads and paced.reads[0] == (paced.stdout.size, 0))


def _is_given_files(command: Command) -> bool:
    """Whether the problem puts the test in a named file."""
    return bool(command.files) and not command.stdin.size


def _files_read(outcome: Outcome, result: FileResult) -> list[str]:
    """Leaves out those that the program had itself written."""
    paths, written = [], set()
    for use in outcome.file_uses:
        if use.writing:
            written.add(use.path)
        elif use.result is result and use.path not in written:
            paths.append(use.path)
    return paths


def _looked_for_folder(outcome: Outcome) -> bool:
    """It may have given up at a missing folder, before it named any file."""
    return not outcome.input_read and outcome.exit_code > 0


def _as_shown(outcome: Outcome, arguments: tuple[str, ...]) -> Redirection:
    opened = _files_read(outcome, FileResult.OPENED)
    has_input = not opened and outcome.input_read > 0
    return Redirection(opened[-1] if opened else "", _output_name(outcome, has_input), arguments)


def _output_name(outcome: Outcome, reads_standard_input: bool) -> str:
    if outcome.files:  # It wrote the file that the problem names.
        return ""
    name = likeliest_output(outcome.written)
    if not name and not outcome.stdout.size:  # It crashed or was stopped before it flushed.
        name = next((each for each in outcome.written if not file_names.names_a_log(each)), "")
    elif not name and not outcome.succeeded:
        name = next(filter(file_names.names_an_output, outcome.written), "")
    is_read_back = FileUse(name, False, FileResult.OPENED) in outcome.file_uses
    prints_too = outcome.stdout.size and (reads_standard_input or is_read_back)
    return "" if prints_too and not file_names.names_an_output(name) else name


def _by_arguments(runner: Runner, command: Command, starts_slowly: bool = False) -> Redirection | None:
    """Offers a name for the input, and then one for the output too, to see whether it opens them.

    A program that is known to end may be waited for: it `starts_slowly` if it fills a table first.
    """
    found, printing = None, None
    for count in (1, 2):
        offer = Redirection(_ANY_NAME, arguments=_ARGUMENTS[:count])
        outcome = _watch_briefly(runner, command, offer)
        if outcome.stopped is Stop.CPU and (starts_slowly or _files_read(outcome, FileResult.OPENED)):
            outcome = _watch(runner, command, offer)
        shown = _as_shown(outcome, _ARGUMENTS[:count])
        if _ARGUMENTS[0].removesuffix(".txt") in shown.input_name:
            if outcome.succeeded and (outcome.files or shown.output_name):
                return shown
            # One that would write to a second name often prints more than its answer.
            if outcome.succeeded and outcome.stdout.size:
                printing = printing or shown
            found = shown if not found or shown.output_name else found
        elif outcome.stopped:  # It is not the lack of a second name that keeps it running.
            break
    return printing or found


def _by_listing(runner: Runner, command: Command) -> Redirection | None:
    """For one that takes whichever file in its folder has the right extension."""
    for name in _LISTED_NAMES:
        offer = Redirection(listed_name=name)
        if (outcome := _watch(runner, command, offer)).input_read:
            return dataclasses.replace(offer, output_name=_output_name(outcome, reads_standard_input=False))
    return None


def _with_last_newline(runner: Runner, command: Command, chosen: Redirection) -> Redirection | None:
    """For one that reads up to a newline, and hangs or crashes where the test ends without."""
    if chosen.arguments and _watch(runner, command, chosen).succeeded:
        return None
    ended = _watch(runner, command, dataclasses.replace(chosen, ends_last_line=True))
    if not ended.succeeded:
        return None
    output_name = _output_name(ended, reads_standard_input=not chosen.input_name)
    return dataclasses.replace(chosen, output_name=output_name, ends_last_line=True)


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
    message = f"confinement refused to let the program {verb} {_quoted(use.path)}; {advice}"
    return FileTrouble(Trouble.REFUSED, use.path, message)


def _quoted(path: str) -> str:
    printable = text.printable(path.encode("utf-8", "replace").decode())
    return f"'{text.one_line(printable, 200)}'"
