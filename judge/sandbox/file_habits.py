"""How a program does its input and output, found by watching it. No answer is ever looked at."""

import dataclasses
import re

from judge.core.spool import Spool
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
_MAY_CUT_LINES = r": *(len\(\w+\) *)?- *1 *\]|\bchop\b|, *0, *-1\)|\A(?=[\s\S]*\bfgets\b)[\s\S]*\bstrlen\b"


def choose_redirection(runner: Runner, command: Command, source: str = "") -> Redirection | None:
    """None for a program that uses the standard streams. `command` runs it on one test.

    Its `source` only tells which further runs are worth their time.
    """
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
    if (has_input or chosen.input_name) and lacks_last_newline(command.stdin):
        if not shown.succeeded:
            chosen = _with_last_newline(runner, command, chosen) or chosen
        # One that wants arguments was shown without them, so that run's failure says nothing.
        may_cut = (shown.succeeded or chosen.arguments) and re.search(_MAY_CUT_LINES, source)
        if may_cut and not chosen.ends_last_line:
            chosen = dataclasses.replace(chosen, ends_last_line=_cuts_last_line(runner, command, chosen))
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


def _with_last_newline(runner: Runner, command: Command, chosen: Redirection) -> Redirection | None:
    """For one that reads up to a newline, and hangs or crashes where the test ends without."""
    if chosen.arguments and watch(runner, command, chosen).succeeded:
        return None
    ended = watch(runner, command, dataclasses.replace(chosen, ends_last_line=True))
    if not ended.succeeded:
        return None
    output_name = _output_name(ended, reads_standard_input=not chosen.input_name)
    return dataclasses.replace(chosen, output_name=output_name, ends_last_line=True)


def _cuts_last_line(runner: Runner, command: Command, chosen: Redirection) -> bool:
    """Whether the test's last character counts only once a newline follows it, as with `line[:-1]`."""

    def output_on(test: bytes) -> bytes | None:
        outcome = watch(runner, dataclasses.replace(command, stdin=Spool(test)), chosen)
        return outcome.stdout.read() if outcome.succeeded else None

    test = command.stdin.read()
    choices = b"12" if test[-1:].isdigit() else b"ab"
    other = test[:-1] + choices.replace(test[-1:], b"")[:1]
    if (as_it_is := output_on(test)) is None or as_it_is != output_on(other):
        return False
    ended = output_on(test + b"\n")
    return ended is not None and ended != output_on(other + b"\n")
