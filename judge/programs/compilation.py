"""Compiles one program exactly as it is, confined, unless the cache has the result."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core import store, text
from judge.core.errors import InternalError
from judge.core.program import Family, Program
from judge.core.spool import Spool
from judge.programs import diagnostics, libraries
from judge.programs.build_cache import find_build, keep_build, record_path
from judge.programs.compile_command import COMPILE_SECONDS, compile_command
from judge.programs.executable import Build
from judge.programs.neighbours import neighbours_of
from judge.programs.precompiled import with_go_library, with_header
from judge.programs.toolchain import find_toolchain
from judge.sandbox.causes import cause_of_end
from judge.sandbox.facts import Command, Outcome, Stop
from judge.sandbox.runner import Runner

_MAX_BUILD_BYTES = 256 * text.MIB
_TOO_LARGE = (
    f"the build is larger than the limit of {text.size(_MAX_BUILD_BYTES)}; "
    "a large array that is given initial values is stored in it whole"
)
_TELLING_WARNINGS = ("-Wreturn-type", "-Wformat", "-Wuninitialized", "-Wno-maybe-uninitialized")


def compile_once(
    runner: Runner, program: Program, peers: Sequence[str] = (), seconds: float = COMPILE_SECONDS
) -> Build:
    """The log and the failure name files as the compiler saw them."""
    draft = Build(program, find_toolchain(program.language))
    record = record_path(runner, draft.toolchain, program.digest, *_read_from_outside(runner, program))
    if found := find_build(record, draft):
        return found
    with store.locked(record):
        if found := find_build(record, draft):
            return found
        files = {name: Spool(content) for name, content in program.files}
        if program.language.compile:
            command, outcome = _run_compiler(runner, draft, compile_command(draft, seconds), peers)
            draft = replace(draft, log=log_of(outcome), compile_seconds=outcome.cpu_seconds)
            if not outcome.succeeded:
                return failed_build(runner, draft, command, outcome)
            files = outcome.files
        if program.defect:
            return replace(draft, failure=program.defect)
        if sum(file.size for file in files.values()) > _MAX_BUILD_BYTES:
            return replace(draft, failure=_TOO_LARGE, hit_limit=True)
        if program.sources:
            from judge.programs.telling_warnings import telling_warnings  # A cached build needs no parser.

            draft = replace(draft, warnings=telling_warnings(draft.log, program))
        return keep_build(record, draft, files)


def _read_from_outside(runner: Runner, program: Program) -> list[str]:
    """A stamp of the files that it names by their full paths, which only an unconfined compiler can read."""
    if runner.sandbox.confined or not program.language.compile:
        return []
    named = re.findall(
        r'["<](/[^">\n\0]+)[">]', "\n".join(program.text_of(name) for name, _ in program.files)
    )
    files = [Path(name) for name in (*named, *program.language.compile) if name.startswith("/")]
    files = [file for file in files if os.path.isfile(file)]
    for header in [file for file in files if file.suffix in program.language.companions]:
        files += neighbours_of(header, program.language, Path.is_file, any_kind=True)
    return [libraries.stamp(list(map(str, files)))] if files else []


def as_go_module(draft: Build, command: Command) -> Command:
    """Go ignores a go.mod in its temporary folder, and refuses one that names a newer Go than itself."""
    module = dict(draft.program.files).get("go.mod")
    own = re.search(r"go1\.(\d+)", draft.toolchain.version)
    if module is None or own is None:
        return command
    module = re.sub(rb"(?m)^toolchain .*", b"", module)
    module = re.sub(rb"(?m)^go 1\.(\d+)\S*", lambda go: b"go 1.%d" % min(int(go[1]), int(own[1])), module)
    env = {**command.env, "GOTMPDIR": "{scratch}", "TMPDIR": "{scratch}/.cache"}
    return replace(command, env=env, files={**command.files, "go.mod": Spool(module)})


def _run_compiler(
    runner: Runner, draft: Build, command: Command, peers: Sequence[str]
) -> tuple[Command, Outcome]:
    program = draft.program
    if "{each}" in command.argv:  # A checker that takes one file at a time.
        for source in program.sources:
            argv = tuple(f"./{source}" if word == "{each}" else word for word in command.argv)
            if not (outcome := runner.run(replace(command, argv=argv))).succeeded:
                break
        return command, outcome
    if program.language.family is Family.GO:
        command = as_go_module(draft, with_go_library(runner, draft, command))
    helped = with_header(runner, draft, command, peers)
    if re.fullmatch(
        r"(.*-)?(gcc|g\+\+|clang|clang\+\+|cc|c\+\+)(-[\d.]+)?", os.path.basename(command.argv[0])
    ):
        helped = replace(helped, argv=(helped.argv[0], *_TELLING_WARNINGS, *helped.argv[1:]))
    outcome = runner.run(helped)
    if (
        outcome.succeeded
        or outcome.stopped
        or helped is command
        or diagnostics.is_plain_error(log_of(outcome))
    ):
        return helped, outcome
    return command, runner.run(command)  # What the judge added must never be the cause of an error.


def log_of(outcome: Outcome) -> str:
    return re.sub(r"(?<![\w./])(\./)+(?=\w)", "", text.decode(outcome.stdout.read(0, 8000) + outcome.stderr))


def failed_build(runner: Runner, draft: Build, command: Command, outcome: Outcome) -> Build:
    is_quoting = any(b"No space left" in content for _, content in draft.program.files)
    is_full = b"No space left" in outcome.stderr and not is_quoting
    if is_full and "namespaces" not in runner.sandbox.mechanisms:  # With them, only its own space is full.
        raise InternalError("the disk filled up during a compile")
    if is_full or outcome.stopped is Stop.SCRATCH or b"File size limit exceeded" in outcome.stderr:
        return replace(draft, failure=_TOO_LARGE, hit_limit=True)
    ending = f"the compiler {cause_of_end(outcome, command)}"
    if outcome.stopped:
        return replace(draft, failure=ending, hit_limit=True)
    if outcome.exit_code == -9:
        raise InternalError("the compiler was killed from outside")
    failure = diagnostics.first_error(draft.log, draft.program) or ending
    if b"Permission denied" in outcome.stderr:
        from judge.sandbox.file_trouble import explain_refusal  # Few builds are refused a file.

        failure = "; ".join(filter(None, [failure, explain_refusal(runner, command)]))
    return replace(draft, failure=failure)
