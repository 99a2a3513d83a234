"""Finds the program in a folder: its sources, its data, and the tool that builds it, if it names one."""

import fnmatch
import functools
import posixpath
import re
import shlex
import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from judge.core.errors import UsageError
from judge.core.program import Language, Program, Project
from judge.programs.data_files import Unread, with_data, without_tests
from judge.programs.detection import EXECUTABLE_MARKS, extension, language_of
from judge.programs.recognise import AmbiguousProgramError, NoProgramError, recognise

OWN_COMMANDS = "project"
"""The id of the build tool that --build and --run define."""
_MADE_BY_A_BUILD = ("CMakeCache.txt", "CACHEDIR.TAG", ".rustc_info.json", "project.assets.json")


def with_commands(languages: Sequence[Language], build: str, run: str) -> tuple[Language, ...]:
    """The languages, with a tool that builds and runs every candidate's folder by these commands."""
    if not (build or run):
        return tuple(languages)
    first, words = "".join(_words("--build", build)[:1]), _words("--run", run)
    if words and "/" in words[0] and not words[0].startswith(("/", "{")):
        words[0] = "{build}/" + words[0]
    tool = Language(
        OWN_COMMANDS,
        "the build command",
        manifests=("*",),
        compile=("/bin/sh", "-c", build or ":"),
        run=tuple(words),
        env=(("CLASSPATH", "{build}"), ("PYTHONPATH", "{build}")),
        tools=(first,) if "/" not in first and shutil.which(first) else (),
    )
    return (*(each for each in languages if each.id != OWN_COMMANDS), tool)


def _words(flag: str, line: str) -> list[str]:
    try:
        return shlex.split(line)
    except ValueError as error:
        raise UsageError(f"{flag} `{line}`: {str(error).lower()}") from None


def is_build_folder(names: Collection[str]) -> bool:
    """Whether a folder with these entries was made by CMake, Cargo or .NET."""
    return any(name in names for name in _MADE_BY_A_BUILD) and "CMakeLists.txt" not in names


def has_manifest(names: Iterable[str], languages: Sequence[Language]) -> bool:
    listed = list(names)
    return any(_roots(tool, listed) for tool in languages if tool.manifests)


def program_in(
    name: str,
    path: str,
    files: Mapping[str, bytes],
    languages: Sequence[Language],
    forced: Language | None = None,
    entry: Sequence[str] = (),
    keep_all: bool = False,
    *,
    among: Collection[str] = (),
    encoding: str = "",
) -> Program:
    """As `recognise`, for all the files of a folder or a hand-in."""
    clean = without_tests(files, languages) | {name: files[name] for name in among}
    tools = [each for each in languages if each.manifests]
    if forced and forced.manifests:
        tools, forced = [forced], None
    found = [(tool, root) for tool in tools for root in _roots(tool, list(clean))]
    # The user's own tools come last in the list, and win.
    found.sort(key=lambda each: (each[1].count("/"), -tools.index(each[0])))
    vendored = tuple(f"{root}vendor/" for tool, root in found if tool.builds in (("rust",), ("go",)))
    own = {
        name: each for name, each in (files if keep_all else clean).items() if not name.startswith(vendored)
    }

    plain = functools.partial(
        recognise, name, path, own, languages, forced, entry, keep_all, encoding=encoding
    )
    is_only_way = False
    try:
        program = plain(among=among)
        main = program.given_main
    except (AmbiguousProgramError, NoProgramError) as error:
        if not found or (len(found) > 1 and _are_rivals(*found[:2])):
            raise
        is_only_way, main = True, _likeliest_main(among or own, *found[0], languages)
        if main:
            program = replace(plain(among=[main]), notes=())
        elif isinstance(error, NoProgramError) and not found[0][0].builds:
            program, main = Program(name, path, found[0][0], (), main=""), found[0][1] + "main"
        else:
            raise
    program = with_data(program, main, {name: own[name] for name in clean if name in own}, languages)
    for tool, root in found:
        if main.startswith(root) and (not tool.builds or program.language.id in tool.builds):
            stem = posixpath.splitext(posixpath.basename(main))[0]
            wanted = [posixpath.splitext(posixpath.basename(each))[0] for each in entry if each != "main.*"]
            wanted += [] if is_only_way else [stem]
            wanted += ["main", posixpath.basename(root.rstrip("/")) or name]
            is_only_way |= not tool.builds  # The user has said how it is built.
            project = Project(
                tool,
                _project_files(clean, root),
                main.removeprefix(root),
                tuple(wanted),
                is_only_way,
                program.text_digest,
            )
            return replace(program, project=project)
    return program


def _roots(tool: Language, names: Sequence[str]) -> list[str]:
    """The topmost folders that hold one of the tool's manifests, each empty or ending in a slash."""
    if tool.manifests == ("*",):
        shared = posixpath.commonpath([posixpath.dirname(name) for name in names]) if names else ""
        folders = {re.sub(r"(^|/)(src|bin|lib|cmd)(/.*)?$", "", shared)}  # Those are within a project.
    else:
        named = [name for pattern in tool.manifests for name in fnmatch.filter(names, f"*{pattern}")]
        folders = {
            folder
            for folder, file in map(posixpath.split, named)
            if any(fnmatch.fnmatchcase(file, pattern) for pattern in tool.manifests)
        }
    roots = [posixpath.join(folder, "") for folder in sorted(folders)]
    return [root for root in roots if not any(root.startswith(other) for other in roots if other != root)]


def _are_rivals(first: tuple[Language, str], second: tuple[Language, str]) -> bool:
    return not second[1].startswith(first[1])


def _likeliest_main(names: Iterable[str], tool: Language, root: str, languages: Sequence[Language]) -> str:
    """The source that stands for a project whose files alone do not tell where it starts."""
    sources = [
        name
        for name in names
        if name.startswith(root)
        and (language := language_of(name, b"", languages))
        and (language.id in tool.builds or not (tool.builds or language.fallback))
    ]
    return min(sources, key=lambda name: ("main." not in name.lower(), name.count("/"), name), default="")


def _project_files(files: Mapping[str, bytes], root: str) -> tuple[tuple[str, bytes], ...]:
    """Without what an earlier build left, which the tool might take to be up to date."""
    own = {name.removeprefix(root): each for name, each in files.items() if name.startswith(root)}
    marks = (name for name in own if posixpath.basename(name) in _MADE_BY_A_BUILD and "/" in name)
    built = (
        *(f"{posixpath.dirname(name)}/" for name in marks),
        *(["target/"] if "Cargo.toml" in own else []),
    )
    stems = {name.partition(".")[0] for name in map(posixpath.basename, own) if extension(name) != ".o"}

    def is_left_over(name: str, content: bytes) -> bool:
        if extension(name) == ".o":
            return posixpath.basename(name).partition(".")[0] in stems
        is_program = content.startswith(EXECUTABLE_MARKS) and ".so" not in name
        return is_program or name == "CMakeCache.txt"

    kept = (
        (name, content)
        for name, content in sorted(own.items())
        if not (isinstance(content, Unread) or name.startswith(built) or is_left_over(name, content))
    )
    return tuple(kept)
