"""The command that starts a program's fork server: a driver for Python, a second build for C and C++."""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from judge.core.program import Family
from judge.programs.compilation import compile_once
from judge.programs.executable import Build
from judge.sandbox.facts import Command
from judge.sandbox.runner import Runner

_RUNTIME = Path(__file__).with_name("runtime")
_SERVER_SOURCE = "judge_fork_server.c"
RUNS_BEFORE_BUILDING = 300
"""Most wrong programs fail sooner than this, and so never wait for a second build."""
ordinary_runs: Counter[str] = Counter()
"""By a build's folder: how many runs this worker has made that a server might have made."""
_second_builds: dict[str, Build | None] = {}


def server_command(runner: Runner, built: Build, ordinary: Command) -> Command | None:
    """`ordinary`, changed to start the server. None if the program has none, or none is worth making yet."""
    language = built.program.language
    if language.id == "python" and language.run[-1] == "{main}":
        driver = (_RUNTIME / "fork_server.py").read_text(encoding="utf-8")
        *interpreter, script = ordinary.argv
        return replace(ordinary, argv=(*interpreter, "-c", driver, script))
    is_plain_c = language.family is Family.C and language.compile and language.run == ("{binary}",)
    if not is_plain_c or built.accommodations or sys.platform != "linux":
        return None
    if ordinary_runs[built.folder] < RUNS_BEFORE_BUILDING:
        return None
    if built.folder not in _second_builds:
        _second_builds[built.folder] = _second_build(runner, built)
    if second := _second_builds[built.folder]:
        limits = ordinary.cpu_seconds, ordinary.memory_bytes, ordinary.output_bytes
        return second.command(*limits, ordinary.access.role)
    return None


def _second_build(runner: Runner, built: Build) -> Build | None:
    """The program with the server linked in. A static one forks sooner, but not every system can link it."""
    program, language = built.program, built.program.language
    linked = replace(
        program,
        files=(*program.files, (_SERVER_SOURCE, (_RUNTIME / "fork_server.c").read_bytes())),
        sources=(*program.sources, _SERVER_SOURCE),
    )
    for flags in [language.sanitize] if built.debug else dict.fromkeys([language.quick_start, ()]):
        flagged = replace(language, compile=(*language.compile, *flags, "-Wl,--wrap=main"))
        second = compile_once(runner, replace(linked, language=flagged))
        if not second.failure:
            return replace(second, debug=built.debug)
    return None
