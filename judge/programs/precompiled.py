"""What is compiled once and then shared, read-only: GCC's header of everything, and Go's library."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core import store
from judge.programs.build_cache import find_shared, keep_shared, record_path
from judge.programs.compile_command import also_reading, compile_command
from judge.programs.executable import BINARY_NAME, Build
from judge.programs.includes import PAYS_FROM, can_precompile
from judge.sandbox.facts import Command
from judge.sandbox.runner import Runner

_AFTER_THE_HEADER = ("-Wl,", "-static", "-fsanitize-coverage", "-DJUDGE_TRACING")
_GO_PACKAGES = "bufio bytes container/heap container/list fmt io/ioutil log math/big math/rand sort strings"
_GO_LIBRARY_SECONDS = 600


def with_header(runner: Runner, draft: Build, command: Command, peers: Sequence[str]) -> Command:
    """Uses the precompiled header if there is one, or if enough compiles were made or are still to come."""
    # A fork server's build differs only in flags that leave the header as it is, so it shares that.
    flags = tuple(word for word in draft.program.language.compile if not word.startswith(_AFTER_THE_HEADER))
    language, toolchain = replace(draft.program.language, compile=flags), draft.toolchain
    draft = replace(draft, program=replace(draft.program, language=language))
    if not can_precompile(draft.program) or "clang" in toolchain.version:
        return command
    record = record_path(runner, toolchain, "header", language.compile, language.precompile)
    if not (folder := find_shared(record)):
        with store.locked(record, wait=False) as is_ours:  # While another worker makes it, do without.
            if is_ours and not (folder := find_shared(record)):
                to_come = sum(not record_path(runner, toolchain, peer).exists() for peer in set(peers))
                folder = _header_if_it_pays(runner, draft, record, max(1, to_come))
    return also_reading(replace(command, argv=(*command.argv, f"-I{folder}")), folder) if folder else command


def _header_if_it_pays(runner: Runner, draft: Build, record: Path, to_come: int) -> str:
    tally = record.with_suffix(".compiles")
    made = store.read_record(tally) or 0
    if made + to_come < PAYS_FROM:
        store.write_record(tally, made + 1)
        return ""
    name = draft.program.language.precompile
    source = (("all.h", f"#include <{name}>\n".encode()),)
    header = replace(draft.program, files=source, main="all.h", sources=("all.h",), data=())
    outcome = runner.run(compile_command(replace(draft, program=header)))
    if not outcome.succeeded or BINARY_NAME not in outcome.files:
        store.write_record(tally, -10 * PAYS_FROM)  # So that failing again and again costs little.
        return ""
    return keep_shared(record, {f"{name}.gch": outcome.files[BINARY_NAME]})


def with_go_library(runner: Runner, draft: Build, command: Command) -> Command:
    """Go 1.20 and later ship their library as source, which each compile would otherwise build anew."""
    if "go" not in draft.toolchain.tools or any(Path(draft.toolchain.prefix).glob("pkg/*/fmt.a")):
        return command
    env = {**command.env, "GODEBUG": "installgoroot=all"}
    record = record_path(runner, draft.toolchain, "library", _GO_PACKAGES, env)
    with store.locked(record):
        if not (folder := find_shared(record)):
            script = f'"$0" install -pkgdir "$PWD" $("$0" list -deps {_GO_PACKAGES})'
            argv = ("/bin/sh", "-c", script, draft.toolchain.tools["go"])
            outcome = runner.run(
                replace(command, argv=argv, env=env, files={}, cpu_seconds=_GO_LIBRARY_SECONDS)
            )
            if not outcome.succeeded:  # The ordinary compile will say why.
                return command
            folder = keep_shared(record, outcome.files)
    env["GOFLAGS"] = f"{env.get('GOFLAGS', '')} '-pkgdir={folder}'"
    return also_reading(replace(command, env=env), folder)
