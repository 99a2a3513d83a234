"""The command that starts a program's fork server, or what stands in for one on the JVM."""

import contextlib
import functools
import os
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from judge.core.errors import UnavailableError
from judge.core.program import Family, Program
from judge.programs.build_cache import record_path
from judge.programs.compilation import compile_once
from judge.programs.compile_command import also_reading
from judge.programs.definitions import built_in_languages
from judge.programs.executable import BINARY_NAME, Build
from judge.sandbox.facts import Command
from judge.sandbox.runner import Runner

_RUNTIME = Path(__file__).with_name("runtime")
_SERVER_SOURCE, _JVM_CLASS = "judge_fork_server.c", "JudgeServer"
_TRACING_FLAGS = ("-fsanitize-coverage=trace-pc,trace-cmp", "-DJUDGE_TRACING")
_LIBRARY_FLAGS = ("-shared", "-fPIC", "-DJUDGE_PRELOADED", "-ldl")
RUNS_FOR_A_COMPILE_SECOND, _LINKING_SECONDS = 1500, 0.4
"""A static second build forks sooner than the program as it is, but only a long search repays its making."""
served_runs: Counter[str] = Counter()
"""By a build's folder, in this worker."""
_second_builds: dict[tuple[str, bool], Build | None] = {}
_server_folders: dict[str, str] = {}


def server_command(runner: Runner, built: Build, ordinary: Command, traced: bool = False) -> Command | None:
    """`ordinary`, changed to start the server. None if the program has none.

    A program that cannot be `traced` gets the plain server.
    """
    language, argv = built.program.language, ordinary.argv
    if language.id == "python" and language.run[-1] == "{main}":
        driver = (_runtime("tracing.py") if traced else b"") + _runtime("fork_server.py")
        return replace(ordinary, argv=(*argv[:-1], "-c", driver.decode(), argv[-1]))
    if built.accommodations or sys.platform != "linux":
        return None
    if os.path.basename(argv[0]) == "java":
        return _on_the_jvm(runner, ordinary)
    if second := _second_build(runner, built, traced) or (traced and _second_build(runner, built, False)):
        limits = ordinary.cpu_seconds, ordinary.memory_bytes, ordinary.output_bytes
        return second.command(*limits, ordinary.access.role)
    is_own_binary = len(argv) == 1 and argv[0].startswith(built.folder)
    return _preloaded(runner, ordinary) if is_own_binary and _starts_through_glibc(argv[0]) else None


def _on_the_jvm(runner: Runner, ordinary: Command) -> Command | None:
    match ordinary.argv:
        case (*java, "-cp", class_path, main_class):
            started = class_path, main_class
        case (*java, "-jar", archive):
            started = archive, ""
        case _:
            return None
    folder = _server_folder(runner, "java", f"{_JVM_CLASS}.java")
    server = replace(ordinary, argv=(*java, "-cp", folder, _JVM_CLASS, *started))
    return also_reading(server, folder) if folder else None


def _preloaded(runner: Runner, ordinary: Command) -> Command | None:
    folder = _server_folder(runner, "c", "fork_server.c", _LIBRARY_FLAGS)
    if not folder or set(folder) & set(" :"):  # They part the list of libraries.
        return None
    env = {**ordinary.env, "LD_PRELOAD": f"{folder}/{BINARY_NAME}", "LD_BIND_NOW": "1"}
    env["ASAN_OPTIONS"] += ":verify_asan_link_order=0"
    return also_reading(replace(ordinary, env=env), folder)


@functools.cache
def _starts_through_glibc(binary: str) -> bool:
    """Only such a program takes a preloaded server. A static one, as of Go, does not."""
    with contextlib.suppress(OSError):  # The ordinary run mends a damaged build.
        content = Path(binary).read_bytes()
        return b"/ld-linux" in content[:2048] and b"__libc_start_main" in content
    return False


def _server_folder(runner: Runner, language_id: str, source: str, flags: tuple[str, ...] = ()) -> str:
    """Of the one build that serves every program. Empty if this machine cannot make it."""
    if source not in _server_folders or not os.path.isdir(_server_folders[source] or "/"):
        language = next(each for each in built_in_languages() if each.id == language_id).with_flags(flags)
        program = Program(source, source, language, ((source, _runtime(source)),), source, (source,))
        try:
            _server_folders[source] = compile_once(runner, program).folder
        except UnavailableError:
            _server_folders[source] = ""
    return _server_folders[source]


def _second_build(runner: Runner, built: Build, traced: bool) -> Build | None:
    """Of a C or C++ program, with the server linked in. None if it fails, or is not worth making yet."""
    language, key = built.program.language, (built.folder, traced)
    if language.family is not Family.C or not language.compile or language.run != ("{binary}",):
        return None
    if key not in _second_builds and (traced or _pays(runner, built)):
        builds = (compile_once(runner, each) for each in _with_server(built, traced))
        _second_builds[key] = next(
            (replace(each, debug=built.debug) for each in builds if not each.failure), None
        )
    return _second_builds.get(key)


def _pays(runner: Runner, built: Build) -> bool:
    """Whether the search is a long one, or the static build is in the cache."""
    if built.debug:  # Sanitizers cannot be linked statically.
        return False
    runs_that_repay = RUNS_FOR_A_COMPILE_SECOND * (built.compile_seconds + _LINKING_SECONDS)
    return served_runs[built.folder] >= runs_that_repay or any(
        record_path(runner, built.toolchain, each.digest).exists() for each in _with_server(built, False)
    )


def _with_server(built: Build, traced: bool) -> list[Program]:
    """The ways to link the server in. Not every system can link statically."""
    program, language = built.program, built.program.language
    files = (*program.files, (_SERVER_SOURCE, _runtime("fork_server.c")))
    added: tuple[str, ...] = ("-Wl,--wrap=main",)
    if traced:
        files, added = (*files, ("judge_tracing.h", _runtime("tracing.h"))), (*_TRACING_FLAGS, *added)
    linked = replace(program, files=files, sources=(*program.sources, _SERVER_SOURCE))
    choices = [language.sanitize] if built.debug else dict.fromkeys([language.quick_start, ()])
    return [replace(linked, language=language.with_flags((*flags, *added))) for flags in choices]


@functools.cache
def _runtime(name: str) -> bytes:
    return (_RUNTIME / name).read_bytes()
