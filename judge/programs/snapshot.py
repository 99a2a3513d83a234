"""Takes a snapshot of a program: a source file, an executable, a folder or a command line."""

import contextlib
import dataclasses
import functools
import os
import shlex
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.core import text
from judge.core.errors import UsageError, did_you_mean, users_files
from judge.core.files import note_inputs
from judge.core.program import Language, Program
from judge.programs import detection
from judge.programs.data_files import Unread, may_be_data, with_named_data
from judge.programs.libraries import libraries_of
from judge.programs.neighbours import MayCopy, neighbours_of
from judge.programs.projects import OWN_COMMANDS, has_manifest, is_build_folder, program_in
from judge.programs.recognise import NoProgramError, recognise
from judge.programs.toolchain import tool_names

MAX_SOURCE_BYTES = 16 * text.MIB
MAX_EXECUTABLE_BYTES = 200 * text.MIB
MAX_FILES = 1000
MAX_PROJECT_FILES = 30_000
MAX_PROJECT_BYTES = 400 * text.MIB
BINARY = Language("binary", "Executable", run=("{main}",))
_NOISE = "__MACOSX __pycache__ node_modules venv site-packages CMakeFiles Thumbs.db desktop.ini"


def is_noise(name: str) -> bool:
    """What editors, build tools and operating systems leave beside code."""
    is_made_by_a_tool = name.startswith((".", "cmake-build-", "tempCodeRunnerFile."))
    return is_made_by_a_tool or name.endswith((".dSYM", "~")) or name in _NOISE.split()


def walk_files(folder: Path, follow_links: bool = False) -> Iterator[str]:
    """Plain files below a folder, without noise. A link could lead to an answer, so links are left out."""
    for parent, folders, names in os.walk(folder):
        if ("pyvenv.cfg" in names or is_build_folder(names)) and parent != str(folder):
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not is_noise(name))
        below = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        for name in sorted(names):
            path = f"{parent}/{name}"
            if not is_noise(name) and os.path.isfile(path) and (follow_links or not os.path.islink(path)):
                yield below + name


def read_files(folder: Path, names: Sequence[str], most_bytes: int = MAX_SOURCE_BYTES) -> dict[str, bytes]:
    if len(names) > MAX_FILES:
        raise UsageError(f"a program may have at most {MAX_FILES:,} files")
    if sum((folder / name).stat().st_size for name in names) > most_bytes:
        raise UsageError(f"a program may be at most {text.size(most_bytes)}")
    return {name: (folder / name).read_bytes() for name in names}


@contextlib.contextmanager
def _naming(subject: str) -> Iterator[None]:
    with users_files():
        try:
            yield
        except UsageError as error:
            raise type(error)(f"{subject}: {error}") from None


def load_program(
    where: str | Path,
    languages: Sequence[Language],
    forced: Language | None = None,
    name: str = "",
    entry: Sequence[str] = ("main.*",),
    trusted: bool = False,
    *,
    encoding: str = "",
    neighbours: MayCopy | None = None,
) -> Program:
    """A lone source takes along what it includes or imports: if `trusted`, or as far as `neighbours` allows.

    The problem's own programs are trusted.
    """
    path = Path(where)
    name = name or Path(os.path.abspath(path)).name
    find = functools.partial(recognise, name, str(where), languages=languages, encoding=encoding)
    # Commands that the user gives for candidates are not for the problem's own programs.
    tools = [each for each in languages if not (trusted and each.id == OWN_COMMANDS)]
    find_in = functools.partial(program_in, name, str(where), languages=tools, encoding=encoding)
    with _naming(str(where)):
        if path.is_dir():
            files = _folder_files(path, languages, trusted)
            return find_in(files, forced=forced, entry=entry, keep_all=trusted)
        if (
            path.is_file()
            and detection.is_executable(path)
            and not detection.language_of(path.name, b"", languages)
        ):
            content = read_files(path.parent, [path.name], MAX_EXECUTABLE_BYTES)[path.name]
            return Program(name, str(where), BINARY, files=(("program", content),), main="program")
        if path.is_file():
            content = read_files(path.parent, [path.name])[path.name]
            if unpacked := _archived_files(content):
                return find_in(unpacked, forced=forced, entry=entry)
            forced = forced or _language_of_unnamed(path.name, content, languages)
            program = find({path.name: content}, forced=forced)
            may_copy = Path.is_file if trusted else neighbours
            files = _with_neighbours(path, program.language, may_copy, trusted) if may_copy else {}
            program = find(files, forced=forced, keep_all=True, among=list(files)[:1]) if files else program
            return with_named_data(program, path.parent, may_copy) if may_copy else program
        if path.exists():
            raise UsageError("not a plain file or folder")
        import difflib  # Only a mistake needs it.

        siblings = os.listdir(path.parent) if path.parent.is_dir() else []
        close = [each for each in siblings if difflib.get_close_matches(path.name.lower(), [each.lower()])]
        raise UsageError(f"no such file or folder{did_you_mean(path.name, close)}")


def _folder_files(folder: Path, languages: Sequence[Language], trusted: bool) -> dict[str, bytes]:
    """Every name, with the bytes of the files that may be needed."""
    names = list(walk_files(folder, trusted))
    wanted = {suffix for language in languages for suffix in language.extensions + language.companions}
    needed = [name for name in names if trusted or detection.extension(name) in wanted]
    files: dict[str, bytes] = dict.fromkeys(names, Unread())
    if is_project := has_manifest(names, languages):
        needed, room, most = [], MAX_PROJECT_BYTES, MAX_PROJECT_FILES
        settings = folder / ".cargo" / "config.toml"
        if settings.is_file() and settings.resolve().is_relative_to(folder.resolve()):
            files[".cargo/config.toml"] = settings.read_bytes()
    else:
        room, most = 2 * MAX_SOURCE_BYTES, MAX_FILES  # For data, and for sources under other names.
    files |= read_files(folder, needed)
    others = sorted(((folder / name).stat().st_size, name) for name in set(names) - set(needed))
    if is_project and len(others) > most:
        raise UsageError(f"a project may have at most {most:,} files; build it, and pass the executable")
    for size, name in others[:most]:
        if size <= room and (
            is_project or may_be_data(name) or detection.may_be_source(name, size, languages)
        ):
            files[name], room = (folder / name).read_bytes(), room - size
    return files


def _archived_files(content: bytes) -> dict[str, bytes]:
    if b"\0" not in content and text.is_utf8(content):  # No archive is, and their modules are slow to load.
        return {}
    from judge.core import archive
    from judge.workers.repacking import readable

    content = readable(content, MAX_SOURCE_BYTES, MAX_FILES)
    unpacked = archive.read_all(content, archive.Allowance(MAX_SOURCE_BYTES, MAX_FILES)) or {}
    return {name: data for name, data in unpacked.items() if not any(map(is_noise, name.split("/")))}


def _with_neighbours(path: Path, language: Language, may_copy: MayCopy, trusted: bool) -> dict[str, bytes]:
    """The source first, then what it uses; nothing if it uses nothing."""
    found = neighbours_of(path, language, may_copy, any_kind=trusted)
    if folders := [Path(each) for each in libraries_of(language).compiled]:  # Only a worker opens these.
        note_inputs(neighbours_of(path, language, Path.is_file, any_kind=True, folders=folders))
    root = Path(os.path.commonpath([file.parent for file in found]))
    return read_files(root, [str(file.relative_to(root)) for file in found]) if len(found) > 1 else {}


def _language_of_unnamed(name: str, content: bytes, languages: Sequence[Language]) -> Language | None:
    """A script is run as its first line says. None leaves the language to the extension or the text."""
    command = detection.shebang(content)
    usual = {"python", *(each for language in languages for each in tool_names(language))}
    is_usual = len(command) == 1 and command[0].removeprefix("/usr").removeprefix("/bin/") in usual
    if is_usual or detection.language_of(name, content, languages):
        return None  # It is built and run just as it would be with its extension.
    if command:
        return _language_running([*command, "{main}"], languages)
    if detection.guess_language(name, content, languages):
        return None
    known = " ".join(each for language in languages for each in language.extensions)
    kind = "a Windows program" if content[:2] == b"MZ" else "neither an executable nor in a known language"
    raise NoProgramError(f"it is {kind} ({known}); name one with --language, or add it to languages.yaml")


def _language_running(words: Sequence[str], languages: Sequence[Language]) -> Language:
    """A language for one command line. A known language's tool is found and confined as usual."""
    base = detection.language_running(words, languages) or Language("command", "Command", version=())
    unbuilt = dataclasses.replace(
        base, compile=(), tools=(), sanitize=(), quick_start=(), precompile="", older=()
    )
    return dataclasses.replace(unbuilt, run=tuple(words), entry="", hello="", otherwise=None)


def load_command(line: str, languages: Sequence[Language]) -> Program:
    """The files and folders that a command line names are copied; it can read no others."""
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise UsageError(f"the command `{line}`: {error}") from None
    if not words:
        raise UsageError("the command is empty")
    if "/" in words[0] and not words[0].startswith("{") and not os.path.exists(words[0]):
        raise UsageError(f"{words[0]}: no such file")
    files: dict[str, bytes] = {}
    for index, word in enumerate(words):
        if not (os.path.isdir(word) or os.path.isfile(word)) or (index == 0 and _is_installed_tool(word)):
            continue
        path, local = Path(word), os.path.relpath(word)
        local = f"{index}/{path.name}" if local.startswith("..") else local
        with _naming(f"the command `{line}`"):
            found = read_files(path, list(walk_files(path)) if path.is_dir() else ["."], MAX_EXECUTABLE_BYTES)
        files |= {os.path.normpath(f"{local}/{name}"): content for name, content in found.items()}
        words[index] = "{build}/" + local
    return Program(line, line, _language_running(words, languages), tuple(sorted(files.items())), main="")


def _is_installed_tool(word: str) -> bool:
    is_on_path = "/" not in word and shutil.which(word) is not None
    return is_on_path or Path(os.path.abspath(word)).parent.name == "bin"


def load_candidate(
    given: str | Path,
    languages: Sequence[Language],
    forced: Language | None = None,
    entry: Sequence[str] = (),
    *,
    encoding: str = "",
    neighbours: MayCopy | None = None,
) -> Program:
    """A path, or else a command line such as 'python3 -O sol.py'."""
    first, *rest = str(given).split() or [""]
    if isinstance(given, str) and rest and not os.path.lexists(given) and shutil.which(first):
        return load_command(given, languages)
    return load_program(
        given, languages, forced, entry=[*entry, "main.*"], encoding=encoding, neighbours=neighbours
    )
