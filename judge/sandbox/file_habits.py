"""How a program does its input and output, found by watching it. No answer is ever looked at."""

import dataclasses

from judge.sandbox.facts import Command, FileResult, FileUse, Outcome, Redirection, Stop
from judge.sandbox.mediation import file_names
from judge.sandbox.mediation.redirection import lacks_last_newline, likeliest_output
from judge.sandbox.runner import Runner
from judge.sandbox.watched_runs import (
    files_read,
    quoted,
    takes_the_test,
    watch,
    watch_briefly,
)

_ARGUMENTS = ("given-input.txt", "given-output.txt")
_LISTED_NAMES = ("input.txt", "input.in")
_ANY_NAME = "*"


def choose_redirection(runner: Runner, command: Command) -> Redirection | None:
    """None for a program that uses the standard streams. `command` runs it on one test."""
    if not runner.can_observe:
        return None
    plain = shown = watch(runner, command, Redirection())
    wanted = files_read(plain, FileResult.MISSING)
    has_input = takes_the_test(runner, command, plain)
    if has_input and plain.succeeded and (plain.stdout.size or plain.files):
        chosen = Redirection(output_name=_output_name(plain, has_input))
    elif any(map(file_names.may_be_the_input, wanted)) or _looked_for_folder(plain):
        shown = watch(runner, command, Redirection(_ANY_NAME))
        chosen = _as_shown(shown, ())
    else:
        chosen = Redirection(output_name=_output_name(plain, has_input))
    if not chosen.input_name and not has_input:
        found = by_arguments(runner, command, starts_slowly=plain.stopped is not Stop.CPU)
        if not (found or plain.stopped or plain.input_read):
            found = by_listing(runner, command)
        chosen = found or chosen
    if not shown.succeeded and (has_input or chosen.input_name) and lacks_last_newline(command.stdin):
        # It may have hung or crashed for want of that newline, before it showed where it writes.
        ended = watch(runner, command, dataclasses.replace(chosen, ends_last_line=True))
        if ended.succeeded:
            chosen = dataclasses.replace(chosen, output_name=_output_name(ended, not chosen.input_name))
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
        lines.append(f"was given the test as the file {quoted(redirection.input_name)}")
    if redirection.output_name:
        lines.append(f"the file {quoted(redirection.output_name)} was taken as its output")
    if redirection.ends_last_line:
        lines.append("was given the newline that the test's last line lacks")
    return tuple(lines)


def _looked_for_folder(outcome: Outcome) -> bool:
    """It may have given up at a missing folder, before it named any file."""
    return not outcome.input_read and outcome.exit_code > 0


def _as_shown(outcome: Outcome, arguments: tuple[str, ...]) -> Redirection:
    opened = files_read(outcome, FileResult.OPENED)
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


def by_arguments(runner: Runner, command: Command, starts_slowly: bool = False) -> Redirection | None:
    """Offers a name for the input, and then one for the output too, to see whether it opens them.

    A program that is known to end may be waited for: it `starts_slowly` if it fills a table first.
    """
    found, printing = None, None
    for count in (1, 2):
        offer = Redirection(_ANY_NAME, arguments=_ARGUMENTS[:count])
        outcome = watch_briefly(runner, command, offer)
        if outcome.stopped is Stop.CPU and (starts_slowly or files_read(outcome, FileResult.OPENED)):
            outcome = watch(runner, command, offer)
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


def by_listing(runner: Runner, command: Command) -> Redirection | None:
    """For one that takes whichever file in its folder has the right extension."""
    for name in _LISTED_NAMES:
        offer = Redirection(listed_name=name)
        if (outcome := watch(runner, command, offer)).input_read:
            return dataclasses.replace(offer, output_name=_output_name(outcome, reads_standard_input=False))
    return None
