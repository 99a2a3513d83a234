"""Builds a project with its own tool: confined, offline, and with the dependencies that the machine has."""

import fnmatch
import os
import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from judge.core import store, text
from judge.core.errors import UnavailableError
from judge.core.program import Family, Program, Project
from judge.core.spool import Spool
from judge.programs import cargo, diagnostics
from judge.programs.build_cache import find_build, keep_build, record_path
from judge.programs.compilation import as_go_module, failed_build, log_of
from judge.programs.compile_command import also_reading, compile_command
from judge.programs.detection import EXECUTABLE_MARKS
from judge.programs.executable import BINARY_NAME, Build
from judge.programs.precompiled import with_go_library
from judge.programs.recognise import listing
from judge.programs.toolchain import find_toolchain, tool_names
from judge.sandbox.facts import Command
from judge.sandbox.runner import Runner
from judge.sandbox.scratch import PROJECT_SCRATCH

_SECONDS = 300
_MEMORY = 4096 * text.MIB
_NEEDS_NETWORK = re.compile(
    r"offline|as a dependency of package|no matching package|failed to download|GOPROXY=off|"
    r"no required module|missing go\.sum|resolve host|Network is unreachable|FetchContent"
)
_BY_PRODUCT = re.compile(r"\.(o|obj|dylib|so(\.[\d.]+)?)$|(^|/)CMakeFiles/|^target/.*/(deps|build)/")
_ADVICE = "to judge a program that you have built, pass its executable in place of the folder"


def build_either_way(
    runner: Runner,
    program: Program,
    from_sources: Callable[[Program], Build],
    seconds: float | None,
    prefers_sources: bool,
) -> Build:
    """By its tool or, if that fails or is missing, from its sources. A failure of both is the tool's."""
    project, plain = program.project, program.without_project
    if project is None or project.made_for != program.text_digest:
        return from_sources(replace(program, project=None))
    if plain and prefers_sources and not (built := from_sources(plain)).failure:
        return built
    try:
        by_tool = _by_its_tool(runner, program, project, seconds)
    except UnavailableError:
        if plain and not (built := from_sources(plain)).failure:
            return built
        raise
    if by_tool.failure and plain and not (built := from_sources(plain)).failure:
        return replace(
            built, remark=f"built from its sources alone, since {by_tool.failure.partition('; ')[0]}"
        )
    return _with_paths_in_full(by_tool)


def _by_its_tool(runner: Runner, program: Program, project: Project, seconds: float | None) -> Build:
    """Raises UnavailableError if the tool is not installed."""
    variant = _as_its_tool_sees_it(program, project)
    draft = Build(variant, find_toolchain(variant.language))
    record = record_path(runner, draft.toolchain, "project", program.digest)
    with store.locked(record):
        if found := find_build(record, draft):
            return found
        files = {name: Spool(content) for name, content in project.files}
        if variant.language.compile:
            command = _command(runner, draft, seconds or _SECONDS)
            outcome = runner.run(command)
            draft = replace(draft, log=log_of(outcome))
            if not outcome.succeeded:
                return _refused(failed_build(runner, draft, command, outcome), project)
            files = {name: file for name, file in outcome.files.items() if not name.startswith("vendor/")}
        if any("{binary}" in word for word in variant.language.run) and BINARY_NAME not in files:
            made = _executables(files, project)
            if len(made) != 1:
                found_instead = (
                    f"several programs ({listing(made)}); --entry names one" if made else "no program"
                )
                return _refused(replace(draft, failure=f"it made {found_instead}"), project)
            files[BINARY_NAME] = files.pop(made[0])
        return keep_build(record, draft, files)


def _as_its_tool_sees_it(program: Program, project: Project) -> Program:
    """It keeps its language's name, and so its time limit. A tool may call that language's compiler."""
    own, tool = program.language, project.tool
    language = replace(tool, run=tool.run or own.run or ("{binary}",))
    if own.id != tool.id and not tool.locate:
        language = replace(
            language,
            tools=tuple(dict.fromkeys([*tool_names(own), *tool.tools])),
            locate=own.locate,
            version=own.version,
            env=(*own.env, *tool.env),
            readable=(*own.readable, *tool.readable),
            alternatives=(*own.alternatives, *tool.alternatives),
            library_paths=own.library_paths,
            out_of_memory=tool.out_of_memory or own.out_of_memory,
            install=tool.install or own.install,
        )
    language = replace(language, id=own.id, name=own.name)
    return Program(
        program.name,
        program.path,
        language,
        project.files,
        project.main,
        entry_class=program.entry_class,
        data=program.data,
    )


def _with_paths_in_full(built: Build) -> Build:
    """A program runs in its test's folder, so the words of its command that name its own files lead back."""
    own = {str(path) for name in built.digests for path in (Path(name), *Path(name).parents)}
    first, *rest = built.program.language.run
    words = (f"{{build}}/{word}" if word and posixpath.normpath(word) in own else word for word in rest)
    language = replace(built.program.language, run=(first, *words))
    return replace(built, program=replace(built.program, language=language))


def _command(runner: Runner, draft: Build, seconds: float) -> Command:
    command = compile_command(replace(draft, program=replace(draft.program, data=())), seconds)
    access = command.access._replace(scratch_bytes=PROJECT_SCRATCH)
    command = replace(command, access=access, memory_bytes=_MEMORY, idle_seconds=30)
    if "cargo" in draft.toolchain.tools and "Cargo.toml" in command.files:
        return cargo.offline(draft, command)
    if draft.program.language.family is Family.GO:
        return _with_go_modules(as_go_module(draft, with_go_library(runner, draft, command)))
    return command


def _with_go_modules(command: Command) -> Command:
    home = os.environ.get("GOPATH", "").partition(os.pathsep)[0] or os.path.expanduser("~/go")
    cache = Path(os.environ.get("GOMODCACHE") or f"{home}/pkg/mod")
    env = {**command.env, "GOSUMDB": "off"}
    if "vendor/modules.txt" in command.files or not cache.is_dir():
        return replace(command, env=env)
    env |= {"GOMODCACHE": str(cache), "GOFLAGS": f"{env.get('GOFLAGS', '')} -mod=mod"}
    return also_reading(replace(command, env=env), str(cache))


def _executables(files: Mapping[str, Spool], project: Project) -> list[str]:
    """The programs that the build made; only one, if a name that is wanted tells which."""
    given = dict(project.files)
    made = [
        name
        for name, file in sorted(files.items())
        if name not in given and file.read(0, 8).startswith(EXECUTABLE_MARKS) and not _BY_PRODUCT.search(name)
    ]
    stems = {name: posixpath.splitext(posixpath.basename(name))[0].lower() for name in made}
    for pattern in project.wanted:
        if len(matching := [name for name in made if fnmatch.fnmatchcase(stems[name], pattern.lower())]) == 1:
            return matching
    return [name for name in made if "test" not in name.lower()] or made


def _refused(built: Build, project: Project) -> Build:
    """An error in the user's code speaks for itself. Any other comes with a way round it."""
    said = f"{project.tool.name} failed: {built.failure}"
    if _NEEDS_NETWORK.search(built.log) and "/etc/gitconfig" not in built.failure:
        said = said.partition("; confinement")[0]  # The way to the network is not one to open.
        said += "; builds have no network, so vendor its dependencies or fetch them on this machine first"
    elif diagnostics.own_place(built.failure, built.program):
        return replace(built, failure=said)
    return replace(built, failure=f"{said}; {_ADVICE}")
