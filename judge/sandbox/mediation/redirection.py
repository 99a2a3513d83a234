"""Stand-ins, in the scratch folder, for the files that a program names: the test, and what it writes."""

import dataclasses
import errno
from collections.abc import Mapping
from itertools import chain

from judge.core.spool import Spool
from judge.core.text import MIB
from judge.sandbox.facts import STAND_INS, TEST_STAND_IN, Command, Outcome, Redirection, Stop
from judge.sandbox.mediation import file_names
from judge.sandbox.mediation.path_calls import Intent

_SCRATCH_STEP = 64 * MIB


class StandIns:
    def __init__(self, redirection: Redirection, written: dict[str, str]) -> None:
        """`written` is filled with the program's name for each file that it writes, and its stand-in."""
        self._gives_test = bool(redirection.input_name)
        self._written = written
        self._by_path: dict[str, str] = {}
        self._first_read = ""
        self._folders: set[str] = set()

    def intent_of(self, path: str, intent: Intent) -> Intent:
        """Settles what a file that is opened both ways is for."""
        if intent is Intent.UPDATE:
            is_first = self._first_read in ("", path)
            is_input = file_names.may_be_the_input(path) and (is_first or file_names.names_an_input(path))
            is_own = file_names.normalise(path) in self._by_path
            intent = Intent.READ if is_input and not is_own else Intent.WRITE
        if intent is Intent.READ:
            self._first_read = self._first_read or path
        return intent

    def find(self, path: str, intent: Intent) -> str | int:
        """The stand-in, below the scratch folder; or else the result to give in place of the call."""
        key = file_names.normalise(path)
        if intent in (Intent.MAKE_FOLDER, Intent.ENTER_FOLDER):
            self._folders.add(key)
            return 0
        if intent is Intent.WRITE and key not in self._by_path:
            self._by_path[key] = self._written[path] = f"{STAND_INS}/{len(self._by_path)}"
        if key in self._by_path:
            return self._by_path[key]
        if intent is Intent.LOOK and (key in self._folders or not file_names.names_a_file(path)):
            return STAND_INS if self._gives_test or key in self._folders else -errno.ENOENT
        if not (self._gives_test and file_names.may_be_the_input(path)):
            return -errno.ENOENT
        return 0 if intent is Intent.REMOVE else TEST_STAND_IN


def likeliest_output(written: Mapping[str, Spool]) -> str:
    """Of the files that a program left, by name and then by size. Empty if they are all logs or blank."""
    names = [name for name, content in written.items() if content.size and not file_names.names_a_log(name)]
    return max(names, key=lambda name: (file_names.names_an_output(name), written[name].size), default="")


def lacks_last_newline(test: Spool) -> bool:
    return test.size > 0 and test.read(test.size - 1) != b"\n"


def with_stand_ins(command: Command) -> Command:
    assert command.redirection
    # The scratch folder grows in coarse steps, so that runs can share a launcher.
    steps = -(-(command.stdin.size + command.output_bytes) // _SCRATCH_STEP)
    given = command.stdin
    if command.redirection.ends_last_line and lacks_last_newline(given):
        given = Spool()
        for chunk in chain(command.stdin.chunks(), [b"\n"]):
            given.append(chunk)
    files = {name: given if file is command.stdin else file for name, file in command.files.items()}
    if command.redirection.listed_name:
        files[command.redirection.listed_name] = given
    return dataclasses.replace(
        command,
        stdin=given,
        argv=(*command.argv, *command.redirection.arguments),
        access=command.access._replace(scratch_bytes=command.access.scratch_bytes + steps * _SCRATCH_STEP),
        files={**files, TEST_STAND_IN: given},
    )


def with_written_output(outcome: Outcome, command: Command) -> Outcome:
    """Puts the file that counts in place of standard output. Its name may change from run to run."""
    assert command.redirection
    name = command.redirection.output_name
    if name and name not in outcome.written:
        name = likeliest_output(outcome.written)
    if not name:
        return outcome
    output = outcome.written[name]
    stopped = outcome.stopped or (Stop.OUTPUT if output.size > command.output_bytes else None)
    return dataclasses.replace(outcome, stdout=output, stopped=stopped, reads=())
