"""The command that starts a program's fork server: a driver for Python, a second build for C and C++."""

import functools
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from judge.core.program import Family, Program
from judge.programs.build_cache import record_path
from judge.programs.compilation import compile_once
from judge.programs.executable import Build
from judge.sandbox.facts import Command
from judge.sandbox.runner import Runner

_RUNTIME = Path(__file__).with_name("runtime")
_SERVER_SOURCE = "judge_fork_server.c"
_TRACING_FLAGS = ("-fsanitize-coverage=trace-pc,trace-cmp", "-DJUDGE_TRACING")
RUNS_BEFORE_BUILDING = 300
"""These take about as long as a second build of C++. A program that fails sooner never waits for one."""
_C_BUILDS_SOONER = 5
ordinary_runs: Counter[str] = Counter()
"""By a build's folder: how many runs this worker has made that a server might have made."""
_second_builds: dict[tuple[str, bool], Build | None] = {}


def server_command(runner: Runner, built: Build, ordinary: Command, traced: bool = False) -> Command | None:
    """`ordinary`, changed to start the server. None if the program has none, or none is worth making yet.

    A program that cannot be `traced` gets the plain server.
    """
    language = built.program.language
    if language.id == "python" and language.run[-1] == "{main}":
        driver = (_runtime("tracing.py") if traced else b"") + _runtime("fork_server.py")
        *interpreter, script = ordinary.argv
        return replace(ordinary, argv=(*interpreter, "-c", driver.decode(), script))
    is_plain_c = language.family is Family.C and language.compile and language.run == ("{binary}",)
    if not is_plain_c or built.accommodations or sys.platform != "linux":
        return None
    key = built.folder, traced
    if key not in _second_builds:
        if not traced and not _pays(runner, built):
            return None
        builds = (compile_once(runner, each) for each in _with_server(built, traced))
        _second_builds[key] = next(
            (replace(each, debug=built.debug) for each in builds if not each.failure), None
        )
    if second := _second_builds[key]:
        limits = ordinary.cpu_seconds, ordinary.memory_bytes, ordinary.output_bytes
        return second.command(*limits, ordinary.access.role)
    return server_command(runner, built, ordinary) if traced else None


def _pays(runner: Runner, built: Build) -> bool:
    """Whether the second build is in the cache, or the ordinary runs have cost as much as making it."""
    runs = ordinary_runs[built.folder] * (_C_BUILDS_SOONER if built.program.language.id == "c" else 1)
    if runs >= RUNS_BEFORE_BUILDING:
        return True
    return any(
        record_path(runner, built.toolchain, each.digest).exists() for each in _with_server(built, False)
    )


def _with_server(built: Build, traced: bool) -> list[Program]:
    """The ways to link the server in. A static build forks sooner, but not every system can link it."""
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
