"""Builds a program, confined, and keeps the result in the cache under a key of all that went into it."""

import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from judge import store, text
from judge.errors import InternalError, UnavailableError
from judge.languages import syntax
from judge.languages.executable import BINARY_NAME, Build
from judge.languages.recognise import recognise
from judge.languages.toolchain import Toolchain, find_toolchain
from judge.model.program import Language, Program
from judge.sandbox.causes import cause_of_end, cause_with_stderr
from judge.sandbox.facts import Access, Command, Outcome
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.text import MIB

COMPILE_SECONDS = 30
COMPILE_MEMORY = 2048 * MIB
_COMPILE_SCRATCH = 512 * MIB
_MAX_BUILD_BYTES = 256 * MIB
_PAYS_FROM = 4
"""Precompiling a header costs about two ordinary compiles, and then saves most of each."""
_HEADERS: dict[Path, str] = {}
_PROVEN: set[Language] = set()


def content_key(program: Program) -> str:
    return store.key_of(program.content)


def can_precompile(program: Program) -> bool:
    header = program.language.precompile
    return bool(header) and syntax.begins_by_including(dict(program.files).get(program.main, b""), header)


def build(runner: Runner, program: Program, sanitize: bool = False, peers: Sequence[str] = ()) -> Build:
    """`peers` are the content keys of this run's programs that could share a precompiled header."""
    toolchain = find_toolchain(program.language)
    record = _record_path(runner, content_key(program), toolchain, sanitize)
    if found := _cached(record, program, toolchain):
        return found
    with store.locked(record):
        if found := _cached(record, program, toolchain):
            return found
        draft = Build(program, toolchain)
        files = {name: Spool(content) for name, content in program.files}
        if program.language.compile:
            command, outcome = _compile(runner, draft, files, sanitize, peers)
            said = outcome.stdout.read(0, 8000) + outcome.stderr
            log = text.decode(said).replace("./" + program.main, program.main)
            draft = replace(draft, log=program.in_own_words(log))
            if not outcome.succeeded:
                return _failed(runner, draft, command, outcome)
            files = outcome.files
        if program.defect:
            return replace(draft, failure=program.defect)
        if sum(file.size for file in files.values()) > _MAX_BUILD_BYTES:
            return replace(draft, failure=f"the build is larger than {text.size(_MAX_BUILD_BYTES)}")
        return _keep(record, draft, files)


def _record_path(runner: Runner, content: str, toolchain: Toolchain, sanitize: bool = False) -> Path:
    # An unconfined compile could have read an answer, so a confined run never reuses one.
    key = store.key_of(content, toolchain.identity, sanitize, runner.sandbox.confined)
    return store.cache_folder("builds") / key


def _cached(record: Path, program: Program, toolchain: Toolchain) -> Build | None:
    saved = store.read_record(record)
    if saved is None:
        return None
    found = Build(program, toolchain, str(record.with_name(saved["folder"])), saved["digests"], saved["log"])
    return found if found.is_intact() and os.path.isdir(found.folder) else None


def _keep(record: Path, draft: Build, files: Mapping[str, Spool]) -> Build:
    # A new name each time: a launcher's right to read a folder does not pass to its replacement.
    folder = record.with_name(f"{record.name}-{os.urandom(4).hex()}")
    digests = {}
    try:
        folder.mkdir()
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with open(os.open(folder / name, os.O_WRONLY | os.O_CREAT, 0o755), "wb", buffering=0) as file:
                content.copy_to(file.fileno())
            digests[name] = store.file_digest(folder / name)
        store.write_record(record, {"folder": folder.name, "digests": digests, "log": draft.log})
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return replace(draft, folder=str(folder), digests=digests)


def _compile(
    runner: Runner, draft: Build, files: Mapping[str, Spool], sanitize: bool, peers: Sequence[str]
) -> tuple[Command, Outcome]:
    language = draft.program.language
    argv, env = draft.expand(language.compile + (language.sanitize if sanitize else ()), ".", COMPILE_MEMORY)
    access = Access(draft.toolchain.readable, 64 * MIB, _COMPILE_SCRATCH, "compiler")
    command = Command(
        argv=tuple(argv),
        env=env,
        access=access,
        cpu_seconds=COMPILE_SECONDS,
        idle_seconds=10,
        memory_bytes=COMPILE_MEMORY,
        output_bytes=4 * MIB,
        files=files,
        collect=("*",),
    )
    if "{each}" in argv:  # A checker that takes one file at a time.
        for source in draft.program.sources:
            each = replace(command, argv=tuple(f"./{source}" if word == "{each}" else word for word in argv))
            if not (outcome := runner.run(each)).succeeded or source == draft.program.sources[-1]:
                return each, outcome
    if not sanitize and (header := _precompiled_header(runner, draft, peers)):
        widened = access._replace(readable=(*access.readable, header))
        quick = replace(command, argv=(*argv, f"-I{header}"), access=widened)
        outcome = runner.run(quick)
        if outcome.succeeded or outcome.stopped:  # An error stands only if the ordinary compile repeats it.
            return quick, outcome
    return command, runner.run(command)


def _failed(runner: Runner, draft: Build, command: Command, outcome: Outcome) -> Build:
    if outcome.stopped:
        return replace(draft, failure=f"the compiler {cause_of_end(outcome, command)}")
    is_quoting = any(b"No space left" in content for _, content in draft.program.files)
    if (
        b"No space left" in outcome.stderr
        and not is_quoting
        and "namespaces" not in runner.sandbox.mechanisms
    ):
        raise InternalError("the disk filled up during a compile")
    if outcome.exit_code == -9:
        raise InternalError("the compiler was killed from outside")
    prove_toolchain(runner, draft.program)
    lines = [line.strip() for line in draft.log.splitlines() if line.strip()]
    telling = next((line for line in lines if "error" in line.lower()), lines[-1] if lines else "")
    return replace(draft, failure=telling or f"the compiler {cause_of_end(outcome, command)}")


def _precompiled_header(runner: Runner, draft: Build, peers: Sequence[str]) -> str:
    """The folder that holds it, if there is one or enough compiles are still to come."""
    language, toolchain = draft.program.language, draft.toolchain
    if not can_precompile(draft.program) or "clang" in toolchain.version:
        return ""
    source = f"#include <{language.precompile}>\n".encode()
    header = Build(Program("header", "", language, (("all.h", source),), "all.h", ("all.h",)), toolchain)
    record = _record_path(runner, content_key(header.program), toolchain)
    if record not in _HEADERS:
        with store.locked(record, wait=False) as is_ours:  # While another worker makes it, do without.
            unbuilt = sum(not _record_path(runner, peer, toolchain).exists() for peer in set(peers))
            if found := _cached(record, header.program, toolchain):
                _HEADERS[record] = found.folder
            elif is_ours and unbuilt >= _PAYS_FROM:
                outcome = _compile(runner, header, {"all.h": Spool(source)}, False, ())[1]
                made = outcome.files.get(BINARY_NAME) if outcome.succeeded else None
                _HEADERS[record] = (
                    _keep(record, header, {f"{language.precompile}.gch": made}).folder if made else ""
                )
    return _HEADERS.get(record, "")


def hello_program(language: Language) -> Program:
    files = {"hello" + "".join(language.extensions[:1]): language.hello.encode()}
    return recognise("hello", "", files, [language], language)


def prove_toolchain(runner: Runner, suspect: Program) -> None:
    """Before a program is blamed for failing to build or start, shows that a sound one does not fail too."""
    language = suspect.language
    if not language.hello or language in _PROVEN:
        return
    if suspect.content == (hello := hello_program(language)).content:
        return
    built = build(runner, hello)
    cause = text.tail(built.log) or built.failure
    if not built.failure:
        command = built.command(10, 512 * MIB, MIB)
        outcome = runner.run(command)
        if outcome.succeeded:
            _PROVEN.add(language)
            return
        cause = cause_with_stderr(outcome, command)
    raise UnavailableError(
        f"the {language.name} toolchain fails on a trivial program too; see `judge doctor`. It said: {cause}"
    )
